"""Our values to and from JSON data, through cattrs with hooks that coerce nothing."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeAlias, TypeVar, get_args

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.arguments import brief_repr
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_WHOLE
from flowerrules.core.text import did_you_mean
from flowerrules.kota_bunga.cards import ALL_CARDS

T = TypeVar("T")
Json: TypeAlias = dict[str, Any]
_Hook: TypeAlias = Callable[[object, object], object]  # from JSON data and a type, to a value

# No tuple or set in a valid value is this long. A longer list is refused before it is converted.
_LONGEST_LIST = 128
_JSON_SPELLING = {"None": "null", "True": "true", "False": "false"}
_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})


def structure(data: object, cls: type[T]) -> T:
    """``data`` as a ``cls``. An error names the first fault, and the field that has it."""
    try:
        value: T = _converter.structure(data, cls)
    except cattrs.BaseValidationError as errors:
        # cattrs gives each fault as "cause @ $.path.to.field".
        faults = cattrs.transform_error(errors, "$", lambda error, _: str(error))
        cause, _, path = faults[0].rpartition(" @ $")
        raise InvalidRecordError(f"{cause} (at {path.lstrip('.')})" if path else cause) from None
    return value


def unstructure(value: object) -> Any:
    """``value`` as JSON data."""
    return _converter.unstructure(value)


def tagged(value: object) -> Json:
    """An action or an event as JSON data, with its ``type``."""
    return {"type": tag_of(type(value)), **unstructure(value)}


def untagged(data: object, classes: Iterable[type]) -> tuple[type, Json]:
    """The class that the field "type" of ``data`` names among ``classes``, and the other fields.

    cattrs' own tagged unions would answer an unknown type with a bare ``KeyError``.
    """
    fields = dict(require_fields(data, ["type"], others=True))
    tag = fields.pop("type")
    by_tag = {tag_of(cls): cls for cls in classes}
    if not isinstance(tag, str) or tag not in by_tag:
        raise unexpected(f"the type {' or '.join(by_tag)}", tag)
    return by_tag[tag], fields


def require_tag(data: object, classes: Iterable[type]) -> None:
    """Refuse ``data`` unless its field "type" names one of ``classes``."""
    untagged(data, classes)


def tag_of(cls: type) -> str:
    """``SetPlayed`` as ``set-played``."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", cls.__name__).lower()


def require_object(data: object) -> Json:
    """``data``, if it is a JSON object."""
    if not isinstance(data, dict):
        raise unexpected("an object", data)
    return data


def require_fields(
    data: object, names: Collection[str], optional: Collection[str] = (), *, others: bool = False
) -> Json:
    """``data``, if it is an object that has all of ``names``.

    It may have the ``optional`` fields too. Any further field is refused unless ``others`` is true.
    """
    fields = require_object(data)
    if not others:
        for key in fields:
            if key not in names and key not in optional:
                hint = did_you_mean(str(key), [*names, *optional])
                raise InvalidRecordError(f"unknown field {brief_repr(key)}{hint}")
    for name in names:
        if name not in fields:
            raise InvalidRecordError(f"the field {name!r} is missing")
    return fields


def unexpected(expected: str, value: object) -> InvalidRecordError:
    """The error for a value of the wrong type."""
    text = brief_repr(value)
    return InvalidRecordError(f"expected {expected}, not {_JSON_SPELLING.get(text, text)}")


def _scalar_reader(
    expected: str, constants: Iterable[object] = (), *, or_any: type | None = None
) -> _Hook:
    """A hook that accepts the JSON of one of ``constants``, or any value of the type ``or_any``.

    The JSON of each constant must be a string or null. An integer must be from 0 to ``MAX_WHOLE``.
    ``expected`` describes the accepted values, for the error message.
    """
    by_json = {unstructure(constant): constant for constant in constants}

    def hook(data: object, _: object) -> object:
        if isinstance(data, str | None) and data in by_json:
            return by_json[data]
        # JavaScript and Godot don't tell 3 from 3.0.
        value = int(data) if isinstance(data, float) and data.is_integer() else data
        is_out_of_range = isinstance(value, int) and not 0 <= value <= MAX_WHOLE
        has_accepted_type = or_any is not None and type(value) is or_any
        if not has_accepted_type or is_out_of_range:
            raise unexpected(expected, data)
        return value

    return hook


class FieldNames(NamedTuple):
    """The fields of an attrs class, as JSON has them."""

    required: list[str]
    optional: list[str]  # the keyword-only ones, which older records lack


def field_names(cls: type) -> FieldNames:
    return FieldNames(
        required=[field.name for field in attrs.fields(cls) if not field.kw_only],
        optional=[field.name for field in attrs.fields(cls) if field.kw_only],
    )


def _attrs_reader(cls: type) -> _Hook:
    """A hook for an attrs class, which refuses data that lacks a required field.

    cattrs alone would silently use the default of any missing field that has one.
    """
    build: Callable[..., object] = make_dict_structure_fn(attrs.resolve_types(cls), _converter)
    names = field_names(cls)
    return lambda data, _: build(require_fields(data, names.required, names.optional), cls)


def _attrs_writer(cls: type) -> Callable[[object], object]:
    """A function that writes an attrs class as JSON data.

    It leaves out an optional field that has its default, so that older releases can read the data.
    """
    omit_default = override(omit_if_default=True)
    overrides: dict[str, Any] = dict.fromkeys(field_names(cls).optional, omit_default)
    return make_dict_unstructure_fn(attrs.resolve_types(cls), _converter, **overrides)


def _is_set(cls: object) -> bool:
    return getattr(cls, "__origin__", None) is frozenset


def _is_collection(cls: object) -> bool:
    return _is_set(cls) or getattr(cls, "__origin__", None) is tuple


def _collection_reader(cls: type) -> _Hook:
    """A hook for a tuple or a frozenset.

    cattrs alone would take a string or an object for a list, and drop a set's repeats.
    """
    item_types = get_args(cls)
    is_set = _is_set(cls)
    has_fixed_length = len(item_types) > 1 and item_types[-1] is not ...

    def hook(data: object, _: object) -> object:
        if not isinstance(data, list):
            raise unexpected("a list", data)
        if len(data) > _LONGEST_LIST:
            raise InvalidRecordError(f"a list of {len(data):,} items is beyond every limit")
        if has_fixed_length:
            if len(data) != len(item_types):
                raise unexpected(f"a list of {len(item_types)}", data)
            return tuple(map(_converter.structure, data, item_types))
        item_type = item_types[0]
        items = _converter.structure(data, list[item_type])  # type: ignore[valid-type]
        if not is_set:
            return tuple(items)
        for index, item in enumerate(items):
            if item in items[:index]:
                raise InvalidRecordError(f"{item} appears twice")
        return frozenset(items)

    return hook


def _read_action(data: object, union: type) -> object:
    if not isinstance(data, dict):
        raise unexpected("an action", data)
    cls, fields = untagged(data, get_args(union))
    return _converter.structure(fields, cls)


# ``Card`` and ``Clause`` are attrs classes, but their own hooks win over those for ``attrs.has``.
_converter.register_unstructure_hook_factory(attrs.has, _attrs_writer)
_converter.register_unstructure_hook(kota.Card, str)
_converter.register_unstructure_hook(Clause, lambda clause: clause.id)
_converter.register_unstructure_hook_func(
    _is_set, lambda items: list(map(unstructure, sorted(items)))
)
_converter.register_structure_hook_factory(attrs.has, _attrs_reader)
_converter.register_structure_hook_factory(_is_collection, _collection_reader)
for _union in (kota.Action, bella.Action):
    _converter.register_unstructure_hook(_union, tagged)
    _converter.register_structure_hook(_union, _read_action)
for _type, _hook in (
    (int, _scalar_reader("a whole number", or_any=int)),
    (bool, _scalar_reader("true or false", or_any=bool)),
    (str, _scalar_reader("a string", or_any=str)),
    (kota.Card, _scalar_reader('a card such as "2/5", with the lower number first', ALL_CARDS)),
    (bella.NextStep, _scalar_reader(" or ".join(bella.NextStep), bella.NextStep)),
    (bella.Face, _scalar_reader('dots or "bella"', [bella.BELLA], or_any=int)),
    (bella.Face | None, _scalar_reader('dots, "bella" or null', [bella.BELLA, None], or_any=int)),
    (int | None, _scalar_reader("a whole number or null", [None], or_any=int)),
    (int | Chance | None, _scalar_reader('a seat, "chance" or null', [CHANCE, None], or_any=int)),
):
    _converter.register_structure_hook(_type, _hook)
