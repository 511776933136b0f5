"""Loading a pickle that was written before its class gained a field.

Such a field must be keyword-only and have a default. If the default is an attrs ``Factory``, it
needs ``takes_self=True``, because the loader always passes it the object that is being loaded.
"""

from typing import TypeVar

from attrs import Factory, fields

C = TypeVar("C", bound=type)


def reads_old_pickles(cls: C) -> C:
    """Let a frozen class fill in the fields that it has gained since a value was pickled."""
    restore = vars(cls)["__setstate__"]

    def load(self: object, state: dict[str, object]) -> None:
        restore(self, state)
        for field in fields(cls):
            if field.name in state:
                continue
            default = field.default
            if isinstance(default, Factory):  # type: ignore[arg-type]
                default = default.factory(self)
            object.__setattr__(self, field.name, default)

    cls.__setstate__ = load  # type: ignore[attr-defined]
    return cls
