"""How a value gains a field, which is keyword-only and has a default, and still loads."""

from typing import TypeVar

from attrs import Factory, fields

C = TypeVar("C", bound=type)


def reads_old_pickles(cls: C) -> C:
    """Let a frozen class fill in the fields that it has gained since a value was pickled."""
    restore = vars(cls)["__setstate__"]

    def load(self: object, state: dict[str, object]) -> None:
        restore(self, state)
        for field in (field for field in fields(cls) if field.name not in state):
            is_made = isinstance(field.default, Factory)  # type: ignore[arg-type]
            default = field.default.factory(self) if is_made else field.default
            object.__setattr__(self, field.name, default)

    cls.__setstate__ = load  # type: ignore[attr-defined]
    return cls
