"""A digest of a function or a class of the library, and of all that it refers to.

It is the same on every Python. Whatever it has no way to write down is refused.
"""

import builtins
import inspect
import re
import reprlib
from enum import Enum
from hashlib import sha256
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType, MemberDescriptorType, ModuleType

import attr
import attrs

from proofs.replay import spelt
from proofs.solver import Unproved

# What Python, attrs, ``enum`` and ``pickle`` note in a class, and differently in each release.
_NOTES = re.compile(
    r"__(module|doc|dict|weakref|slots|slotnames|match_args|firstlineno|static_attributes)__"
    r"|__annotat\w+__|__replace__|__attrs_(attrs|props|own_setattr|types_resolved)__"
    r"|_(member_(names|map|type)|value2member_map|(un)?hashable_values(_map)?)_"
    r"|_(value_repr|new_member|use_args|generate_next_value)_"
)
_GENERATED = ("__init__", "__eq__", "__hash__", "__lt__", "__setattr__")  # by attrs, on request
_SETTINGS = ("alias", "default", "converter", "validator", "init", "kw_only", "eq", "eq_key")


def digest(value, is_left_out):
    """``is_left_out`` takes a class and the name of one of its attributes."""
    return sha256(_Writer(is_left_out).text(value).encode()).hexdigest()[:16]


class _Writer:
    def __init__(self, is_left_out):
        self.is_left_out, self.seen = is_left_out, set()

    def text(self, value):
        kind = type(value)
        if isinstance(value, FunctionType | type):
            return self._named(value)
        if kind in (tuple, list, dict):
            items = value.items() if kind is dict else value
            return f"{kind.__name__}({', '.join(map(self.text, items))})"
        if kind in (int, bool, str, range, type(None), re.Pattern) or value is attrs.NOTHING:
            return repr(value)
        if isinstance(value, Enum) and _is_ours(kind):
            return f"{self.text(kind)}.{value.name}"
        if attrs.has(kind) and _is_ours(kind):
            return f"{self.text(kind)} {spelt(value)}"
        return f"{kind.__name__} {self.text(_parts(value))}"

    def _named(self, value):
        name = f"{value.__module__}.{value.__qualname__}"
        if isinstance(value, FunctionType) and _is_written_out(value):
            parts = self._of_function(value)
        elif isinstance(value, type) and _is_ours(value):
            parts = self._of_class(value)
        else:  # by its package, within which it may move
            inner = "<locals>" in name
            return f"{value.__module__.partition('.')[0]}:{'' if inner else value.__name__}"
        if id(value) in self.seen:
            return name
        self.seen.add(id(value))
        return " ".join([name, *(f"{key}={self.text(part)}" for key, part in parts)])

    def _of_function(self, function):
        code = function.__code__
        names = sorted(_names(code))
        yield "source", inspect.getsource(code)
        yield "defaults", (function.__defaults__, function.__kwdefaults__)
        yield "closure", [cell.cell_contents for cell in function.__closure__ or ()]
        yield "built-ins", function.__builtins__ is vars(builtins)
        for name in (name for name in names if name in function.__globals__):
            found = function.__globals__[name]
            yield name, found
            if isinstance(found, ModuleType) and found.__name__.startswith("flowerrules"):
                yield "in it", {each: vars(found)[each] for each in names if each in vars(found)}

    def _of_class(self, cls):
        yield "bases", (type(cls), *cls.__bases__)
        yield "its own", [name for name in _GENERATED if name in vars(cls)]
        for each in attrs.fields(cls) if attrs.has(cls) else ():
            yield each.name, [getattr(each, setting) for setting in _SETTINGS]
        for name, value in sorted(vars(cls).items()):
            if not (_NOTES.fullmatch(name) or self.is_left_out(cls, name) or _is_usual(cls, name)):
                yield name, value
        if issubclass(cls, Enum):
            yield "members", [(member.name, member.value) for member in cls]


def _is_usual(cls, name):
    """A slot, an enum's member, or what attrs or ``enum`` has put under its usual name."""
    value = vars(cls)[name]
    if issubclass(cls, Enum):
        inherited = getattr(cls._member_type_, name, None) if name == "__format__" else None
        if name in cls.__members__ or (value is inherited and value is not None):
            return True
    if isinstance(value, MemberDescriptorType):
        return value.__name__ == name
    function = getattr(value, "__func__", value)
    if not isinstance(function, FunctionType) or _is_written_out(function):
        return False
    return function.__name__.strip("_").endswith((name.strip("_"), f"{name.strip('_')}s"))


def _parts(value):
    kind = type(value)
    if kind is BuiltinFunctionType and isinstance(value.__self__, ModuleType):
        return value.__self__.__name__, value.__qualname__
    if kind.__name__ in ("wrapper_descriptor", "method_descriptor"):
        return value.__qualname__
    if kind is ModuleType:
        return value.__name__
    if kind is property:
        return value.fget, value.fset, value.fdel
    if kind in (staticmethod, classmethod):
        return value.__func__
    if kind is attrs.Factory:
        return value.factory, value.takes_self
    if kind is reprlib.Repr:
        return sorted(vars(value).items() - vars(reprlib.Repr()).items())
    raise Unproved(f"trusted code refers to a {kind.__name__}, which has no digest: {value!r}")


def _names(code):
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _is_ours(cls):
    return cls.__module__.startswith("flowerrules.")


def _is_written_out(function):
    """Whether something other than attrs or the standard library made this function."""
    file = Path(function.__code__.co_filename)
    if str(file).startswith("<attrs generated") or file.parent == Path(attr.__file__).parent:
        return False
    return not file.is_relative_to(Path(reprlib.__file__).parent) or "site-packages" in file.parts
