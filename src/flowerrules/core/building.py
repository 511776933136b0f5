"""A quicker way to make the frozen values that every move needs."""

from typing import Any, TypeVar, cast

import attrs

C = TypeVar("C", bound=type)


def quick_constructor(cls: C) -> C:
    """Something to call as ``cls`` is called, for a frozen class with no converters or defaults.

    A frozen class must set each field through ``object.__setattr__``, which is slow. This fills
    an instance of an unfrozen subclass, and then makes it a plain ``cls``.
    """

    def freeze(twin: Any) -> None:
        twin.__class__ = cls

    body: dict[str, object] = {"__attrs_post_init__": freeze}
    plain = attrs.make_class(
        "Twin", list(attrs.fields_dict(cls)), class_body=body, eq=False, repr=False
    )
    body |= {name: vars(object)[name] for name in ("__setattr__", "__delattr__")}
    body |= {"__slots__": (), "__init__": vars(plain)["__init__"]}
    return cast(C, type(cls.__name__, (cls,), body))
