"""Our values to and from JSON data, through cattrs with hooks that coerce nothing."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar, get_args, get_origin

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_WHOLE
from flowerrules.core.text import did_you_mean
from flowerrules.games import plain_value
from flowerrules.kota_bunga.cards import ALL_CARDS

T = TypeVar("T")

_LONGEST_LIST = 128  # more than any value holds; it keeps a huge list from being read at all
_CARDS = {str(card): card for card in ALL_CARDS}
_converter = cattrs.Converter()


def structure(data: object, cls: type[T] | Any) -> T:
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
    return _converter.unstructure(plain_value(value))


def tagged(value: object) -> dict[str, Any]:
    """An action or an event as JSON data, with its ``type``."""
    return {"type": tag_of(type(plain_value(value))), **unstructure(value)}


def tag_of(cls: type) -> str:
    """``SetPlayed`` as ``set-played``."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", cls.__name__).lower()


def require_fields(
    data: object, names: Collection[str], optional: Collection[str] = ()
) -> dict[str, Any]:
    """``data``, if it is an object with exactly these fields."""
    if not isinstance(data, dict):
        raise wrong("an object", data)
    for key in data:
        if key not in names and key not in optional:
            raise InvalidRecordError(f"unknown field {show(key)}{did_you_mean(key, names)}")
    for name in names:
        if name not in data:
            raise InvalidRecordError(f"the field {name!r} is missing")
    return data


def wrong(expected: str, found: object) -> InvalidRecordError:
    """The error for a value of the wrong type."""
    words = {"None": "null", "True": "true", "False": "false"}
    return InvalidRecordError(f"expected {expected}, not {words.get(show(found), show(found))}")


def _whole(data: object, _: object = None, expected: str = "a whole number") -> int:
    # JavaScript and Godot don't tell 3 from 3.0.
    number = int(data) if isinstance(data, float) and data.is_integer() else data
    if type(number) is not int or not 0 <= number <= MAX_WHOLE:
        raise wrong(expected, data)
    return number


def _just(cls: type, expected: str) -> Callable[[object, object], object]:
    def hook(data: object, _: object) -> object:
        if type(data) is not cls:
            raise wrong(expected, data)
        return data

    return hook


def _one_of(
    options: dict[Any, Any], expected: str, *, or_whole: bool = False
) -> Callable[[object, object], object]:
    def hook(data: object, _: object) -> object:
        if isinstance(data, str | None) and data in options:
            return options[data]
        if or_whole:
            return _whole(data, expected=expected)
        raise wrong(expected, data)

    return hook


def _record_hook(cls: Any) -> Callable[[object, object], object]:
    """cattrs alone would fill in defaults, and so hide a missing field."""
    build, names = (
        make_dict_structure_fn(attrs.resolve_types(cls), _converter),
        attrs.fields_dict(cls),
    )
    return lambda data, _: build(require_fields(data, names), cls)


def _is_collection(cls: Any) -> bool:
    origin: object = get_origin(cls)
    return origin in (tuple, frozenset)


def _collection_hook(cls: Any) -> Callable[[object, object], object]:
    """cattrs alone would take a string or an object for a list, and drop a set's repeats."""
    kind, (item, *more) = get_origin(cls), get_args(cls)

    def hook(data: object, _: object) -> object:
        if not isinstance(data, list):
            raise wrong("a list", data)
        if len(data) > _LONGEST_LIST:
            raise InvalidRecordError(f"a list of {len(data):,} items is beyond every limit")
        if more and more != [...]:
            if len(data) != 1 + len(more):
                raise wrong(f"a list of {1 + len(more)}", data)
            return tuple(map(_converter.structure, data, (item, *more)))
        found = _converter.structure(data, list[item])  # type: ignore[valid-type]
        for place, value in enumerate(found if kind is frozenset else ()):
            if value in found[:place]:
                raise InvalidRecordError(f"{value} appears twice")
        return kind(found)

    return hook


def _action_hook(union: Any) -> Callable[[object, object], object]:
    classes = {tag_of(cls): cls for cls in get_args(union)}

    def hook(data: object, _: object) -> object:
        if not isinstance(data, dict):
            raise wrong("an action", data)
        fields = dict(require_fields(data, ["type"], optional=data))
        tag = fields.pop("type")
        if not isinstance(tag, str) or tag not in classes:
            raise wrong(f"the type {' or '.join(classes)}", tag)
        return _converter.structure(fields, classes[tag])

    return hook


def _register() -> None:
    """A later hook wins over an earlier one."""
    _converter.register_structure_hook_factory(attrs.has, _record_hook)
    _converter.register_structure_hook_factory(_is_collection, _collection_hook)
    _converter.register_unstructure_hook_func(
        _is_collection,
        lambda items: [
            unstructure(i) for i in (sorted(items) if type(items) is frozenset else items)
        ],
    )
    face = {bella.BELLA.value: bella.BELLA}
    readers: list[tuple[object, Callable[[Any, Any], Any]]] = [
        (int, _whole),
        (bool, _just(bool, "true or false")),
        (str, _just(str, "a string")),
        (kota.Card, _one_of(_CARDS, 'a card such as "2/5", with the lower number first')),
        (
            bella.NextStep,
            _one_of({s.value: s for s in bella.NextStep}, " or ".join(bella.NextStep)),
        ),
        (bella.Face, _one_of(face, 'dots or "bella"', or_whole=True)),
        (bella.Face | None, _one_of({None: None, **face}, 'dots, "bella" or null', or_whole=True)),
        (int | None, _one_of({None: None}, "a seat or null", or_whole=True)),
        (
            int | Chance | None,
            _one_of({None: None, CHANCE.value: CHANCE}, 'a seat, "chance" or null', or_whole=True),
        ),
        *((union, _action_hook(union)) for union in (kota.Action, bella.Action)),
    ]
    for kind, hook in readers:
        _converter.register_structure_hook(kind, hook)
    _converter.register_unstructure_hook(kota.Card, str)
    _converter.register_unstructure_hook(Clause, lambda clause: clause.id)


_register()
