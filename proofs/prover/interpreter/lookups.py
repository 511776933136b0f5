"""Reading global names and attributes.

A proof must hold for later calls too, so the interpreter refuses a global value that could change.
It also refuses an attribute that a hook could compute, since it would not see the hook's code.
"""

import ast
import builtins
import inspect
from enum import Enum, EnumType
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, ModuleType

import attrs

from proofs.prover.interpreter.comparing import INTERNED
from proofs.prover.interpreter.paths import BaseMachine
from proofs.prover.interpreter.values import (
    UNBOUND,
    Unsupported,
    Value,
    as_symbolic,
    first_or_stop,
    is_singleton,
    kind_of,
    options,
)
from proofs.prover.terms import Not


def immutable(machine: BaseMachine, value: object) -> Value:
    """Return a constant, after checking that neither it nor any part of it can change."""
    kind = type(value)
    if attrs.has(kind) or isinstance(value, Enum):
        machine.require_reviewed(kind)
    if kind in INTERNED and kind(*attrs.astuple(value)) is not value:
        raise Unsupported(f"a second instance of a {kind.__name__}")
    if kind in (tuple, frozenset):
        parts = value
    elif attrs.has(kind) and kind.__setattr__.__name__ == "_frozen_setattrs":  # a frozen class
        parts = attrs.astuple(value, recurse=False)
    elif (
        (kind is range and value.step == 1)
        or is_singleton(value)
        or kind in (int, bool, str, FunctionType, BuiltinFunctionType)
    ):
        parts = ()
    else:
        raise Unsupported(f"a constant {kind.__name__}")
    for part in parts:
        immutable(machine, part)
    return value


def global_value(machine: BaseMachine, node: ast.expr) -> object:
    """What a global name, or a name in a module or class, stands for. Otherwise ``UNBOUND``."""
    function = machine.frame.function
    match node:
        case ast.Name(name) if name not in machine.frame.names:
            code = function.__code__
            if name not in code.co_varnames + code.co_cellvars:
                return function.__globals__.get(name, vars(builtins).get(name, UNBOUND))
        case ast.Attribute(owner, name):
            # Only stored attributes are read, since a hook such as a module's ``__getattr__`` could
            # give another answer the next time.
            owner = global_value(machine, owner)
            if type(owner) is ModuleType:
                # Another package's variables may change, and nobody has reviewed them.
                is_ours = _package(owner.__name__) == _package(function.__globals__["__name__"])
                return vars(owner).get(name, UNBOUND) if is_ours else UNBOUND
            if type(owner) is EnumType:
                return owner.__members__.get(name, UNBOUND)
            if owner is dict:
                return getattr(owner, name, UNBOUND)
    return UNBOUND


def _package(module: str) -> str:
    return module.partition(".")[0]


def _is_stored(cls: type, name: str) -> bool:
    """Whether reading this attribute gives the field as it was set, and runs no code."""
    member = inspect.getattr_static(cls, name, None)
    is_plain = member is None or (type(member) is MemberDescriptorType and member.__name__ == name)
    has_no_hook = cls.__getattribute__ is object.__getattribute__
    return name in attrs.fields_dict(cls) and is_plain and has_no_hook


def read_attribute(machine: BaseMachine, owner: Value, name: str) -> Value:
    """A field of an attrs instance, or the ``value`` of an enum member."""

    def is_readable(option: Value) -> bool:
        if isinstance(option, Enum):
            return name == "value" and inspect.getattr_static(option, name) is vars(Enum)[name]
        return attrs.has(kind_of(option)) and _is_stored(kind_of(option), name)

    def read(option: Value) -> Value:
        if isinstance(option, Enum):
            return immutable(machine, option.value)
        return as_symbolic(option).fields[name]

    for when, option in options(owner):
        kind = kind_of(option)
        if attrs.has(kind) and not is_readable(option):
            # A class can supply the attribute itself, through a hook, or from an instance's dict.
            may_have_attribute = {name, "__getattr__", "__dict__"} & set(dir(kind))
            if not may_have_attribute:
                machine.fault_unless(Not(when), "AttributeError")
    owners = machine.require_options(owner, is_readable, f"something with .{name}")
    return first_or_stop([(when, read(option)) for when, option in owners])
