"""How a value gains a field and still reads, and is written, as it was before.

Such a field is keyword-only and has a default. It shows nowhere while it has that default.
"""

from typing import Any, TypeVar

from attrs import Factory, fields

C = TypeVar("C", bound=type)


def added_defaults(cls: type, value: object = None) -> dict[str, Any]:
    """The added fields of ``cls`` with their defaults, some of which depend on ``value``."""
    return {
        field.name: field.default.factory(value)
        if isinstance(field.default, Factory)  # type: ignore[arg-type]
        else field.default
        for field in fields(cls)
        if field.kw_only
    }


def _written_fields(value: Any) -> list[str]:
    """The names of the fields that it takes to write ``value``."""
    unused = [n for n, d in added_defaults(type(value), value).items() if getattr(value, n) == d]
    return [field.name for field in fields(type(value)) if field.name not in unused]


def grows(cls: C) -> C:
    """Let a frozen class load pickles from before its added fields, and print as it did."""
    restore = vars(cls)["__setstate__"]

    def load(self: object, state: dict[str, Any]) -> None:
        restore(self, state)
        restore(self, added_defaults(cls, self) | state)

    def show(self: object) -> str:
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in _written_fields(self))
        return f"{type(self).__name__}({shown})"

    cls.__setstate__ = load  # type: ignore[attr-defined]
    if not any(field.name.startswith("_") for field in fields(cls)):
        cls.__repr__ = show  # type: ignore[method-assign, assignment]
    return cls
