"""Our values to and from JSON data, through cattrs with hooks that coerce nothing."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias, TypeVar, get_args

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

_LONGEST_LIST = 128  # more than any value holds; it keeps a huge list from being read at all
_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})


def structure(data: object, cls: type[T]) -> T:
    """``data`` as a ``cls``. An error names the first fault, and the field that has it."""
    try:
        value: T = _converter.structure(data, cls)
    except cattrs.BaseValidationError as errors:
        first = cattrs.transform_error(errors, "$", lambda error, _: str(error))[0]
        cause, _, path = first.rpartition(" @ $")
        raise InvalidRecordError(f"{cause} (at {path.lstrip('.')})" if path else cause) from None
    return value


def unstructure(value: object) -> Any:
    """``value`` as JSON data."""
    return _converter.unstructure(value)


def tagged(value: object) -> Json:
    """An action or an event as JSON data, with its ``type``."""
    return {"type": tag_of(type(value)), **unstructure(value)}


def untagged(data: object, classes: Iterable[type]) -> tuple[type, Json]:
    """The one of these classes that ``type`` names, and the other fields.

    cattrs' own tagged unions would answer an unknown type with a bare ``KeyError``.
    """
    fields, by_tag = (
        dict(require_fields(data, ["type"], others=True)),
        {tag_of(c): c for c in classes},
    )
    if not isinstance(tag := fields.pop("type"), str) or tag not in by_tag:
        raise unexpected(f"the type {' or '.join(by_tag)}", tag)
    return by_tag[tag], fields


def tag_of(cls: type) -> str:
    """``SetPlayed`` as ``set-played``."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", cls.__name__).lower()


def require_fields(
    data: object, names: Collection[str], optional: Collection[str] = (), *, others: bool = False
) -> Json:
    """``data``, if it is an object with these fields, and unless ``others`` no more."""
    if not isinstance(data, dict):
        raise unexpected("an object", data)
    for key in () if others else data:
        if key not in names and key not in optional:
            raise InvalidRecordError(
                f"unknown field {brief_repr(key)}{did_you_mean(str(key), [*names, *optional])}"
            )
    for name in names:
        if name not in data:
            raise InvalidRecordError(f"the field {name!r} is missing")
    return data


def unexpected(expected: str, found: object) -> InvalidRecordError:
    """The error for a value of the wrong type."""
    words = {"None": "null", "True": "true", "False": "false"}
    return InvalidRecordError(
        f"expected {expected}, not {words.get(brief_repr(found), brief_repr(found))}"
    )


def _one_of(
    expected: str, options: Iterable[object] = (), *, also: type | None = None
) -> Callable[[object, object], object]:
    """A hook for one of some values, each by its JSON, or for any value of one JSON type."""
    known = {unstructure(option): option for option in options}

    def hook(data: object, _: object) -> object:
        if isinstance(data, str | None) and data in known:
            return known[data]
        # JavaScript and Godot don't tell 3 from 3.0.
        value = int(data) if isinstance(data, float) and data.is_integer() else data
        if type(value) is not also or (isinstance(value, int) and not 0 <= value <= MAX_WHOLE):
            raise unexpected(expected, data)
        return value

    return hook


def _record_reader(cls: type) -> Callable[[object, object], object]:
    """cattrs alone would fill in every default, and so hide a missing field."""
    build: Callable[..., object] = make_dict_structure_fn(attrs.resolve_types(cls), _converter)
    return lambda data, _: build(require_fields(data, *field_names(cls)), cls)


def field_names(cls: type) -> tuple[list[str], list[str]]:
    """The fields that JSON must give, and the added ones that it may."""
    all_fields = attrs.fields(cls)
    return [f.name for f in all_fields if not f.kw_only], [f.name for f in all_fields if f.kw_only]


def _record_writer(cls: type) -> Callable[[object], object]:
    added: dict[str, Any] = dict.fromkeys(field_names(cls)[1], override(omit_if_default=True))
    return make_dict_unstructure_fn(attrs.resolve_types(cls), _converter, **added)


def _is_set(cls: object) -> bool:
    return getattr(cls, "__origin__", None) is frozenset


def _is_collection(cls: object) -> bool:
    return _is_set(cls) or getattr(cls, "__origin__", None) is tuple


def _collection_hook(cls: type) -> Callable[[object, object], object]:
    """cattrs alone would take a string or an object for a list, and drop a set's repeats."""
    kind, (item, *more) = frozenset if _is_set(cls) else tuple, get_args(cls)

    def hook(data: object, _: object) -> object:
        if not isinstance(data, list):
            raise unexpected("a list", data)
        if len(data) > _LONGEST_LIST:
            raise InvalidRecordError(f"a list of {len(data):,} items is beyond every limit")
        if more and more != [...]:
            if len(data) != 1 + len(more):
                raise unexpected(f"a list of {1 + len(more)}", data)
            return tuple(map(_converter.structure, data, (item, *more)))
        found = _converter.structure(data, list[item])  # type: ignore[valid-type]
        for place, value in enumerate(found if kind is frozenset else ()):
            if value in found[:place]:
                raise InvalidRecordError(f"{value} appears twice")
        return kind(found)

    return hook


def _action_hook(data: object, union: type) -> object:
    if not isinstance(data, dict):
        raise unexpected("an action", data)
    cls, fields = untagged(data, get_args(union))
    return _converter.structure(fields, cls)


# A later hook wins over an earlier one.
_converter.register_unstructure_hook_factory(attrs.has, _record_writer)
_converter.register_unstructure_hook(kota.Card, str)
_converter.register_unstructure_hook(Clause, lambda clause: clause.id)
_converter.register_unstructure_hook_func(
    _is_set, lambda items: list(map(unstructure, sorted(items)))
)
_converter.register_structure_hook_factory(attrs.has, _record_reader)
_converter.register_structure_hook_factory(_is_collection, _collection_hook)
for _union in (kota.Action, bella.Action):
    _converter.register_unstructure_hook(_union, tagged)
    _converter.register_structure_hook(_union, _action_hook)
for _type, _hook in (
    (int, _one_of("a whole number", also=int)),
    (bool, _one_of("true or false", also=bool)),
    (str, _one_of("a string", also=str)),
    (kota.Card, _one_of('a card such as "2/5", with the lower number first', ALL_CARDS)),
    (bella.NextStep, _one_of(" or ".join(bella.NextStep), bella.NextStep)),
    (bella.Face, _one_of('dots or "bella"', [bella.BELLA], also=int)),
    (bella.Face | None, _one_of('dots, "bella" or null', [bella.BELLA, None], also=int)),
    (int | None, _one_of("a whole number or null", [None], also=int)),
    (int | Chance | None, _one_of('a seat, "chance" or null', [CHANCE, None], also=int)),
):
    _converter.register_structure_hook(_type, _hook)
