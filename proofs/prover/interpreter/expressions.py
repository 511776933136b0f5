"""Expressions."""

import ast
import builtins
import inspect
import operator
from collections import Counter
from collections.abc import Iterator
from enum import Enum, EnumType
from functools import partial, reduce
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, ModuleType

import attrs

from proofs.prover.interpreter import library
from proofs.prover.interpreter.comparing import INTERNED, contains, equal, identical, truth
from proofs.prover.interpreter.values import (
    SETS,
    UNBOUND,
    Items,
    Opaque,
    Row,
    Stop,
    Text,
    Unsupported,
    entries,
    first,
    is_unique,
    item_at,
    joined,
    kind_of,
    length,
    most,
    opened,
    options,
)
from proofs.prover.terms import And, Equal, If, Mod, Not, is_term

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}


def evaluate(machine, node):
    value_of = partial(evaluate, machine)
    match node:
        case ast.Constant(value):
            return constant(machine, value)
        case ast.Name() | ast.Attribute() if (found := _global(machine, node)) is not UNBOUND:
            return constant(machine, found)
        case ast.Name(name):
            value = machine.frame.names.get(name, UNBOUND)
            return _some(machine.narrowed(value, lambda option: option is not UNBOUND, name))
        case ast.Attribute(owner, name):
            return _attribute(machine, value_of(owner), name)
        case ast.NamedExpr(target, value):
            bind(machine, target, value := value_of(value))
            return value
        case ast.IfExp(test, then, otherwise):
            arms = partial(value_of, then), partial(value_of, otherwise)
            return machine.branch(truth(value_of(test)), *arms)
        case ast.BoolOp(kind, operands):
            return _short_circuit(machine, kind, operands)
        case ast.UnaryOp(ast.Not(), operand):
            return Not(truth(value_of(operand)))
        case ast.UnaryOp(ast.USub(), operand):
            return -machine.number(value_of(operand))
        case ast.BinOp(left, kind, right):
            return operate(machine, kind, value_of(left), value_of(right))
        case ast.Compare(left, kinds, operands):
            return _chain(machine, value_of(left), kinds, operands)
        case ast.Subscript(sequence, ast.Slice(lower, upper, None)):
            sequence = _sequence(machine, value_of(sequence))
            ends = [end and machine.number(value_of(end)) for end in (lower, upper)]
            return _slice(sequence, *ends)
        case ast.Subscript():
            return _subscript(machine, node)
        case ast.Tuple(items):
            return _display(machine, tuple, items)
        case ast.List(items):
            return _display(machine, list, items)
        case ast.Set(items):  # CPython may hash one item before it works out the next
            listed = machine.early(partial(_display, machine, tuple, items), "a set")
            return library.make_set(set, machine, listed)
        case ast.ListComp(item, loops):
            return _comprehension(machine, item, loops)
        case ast.GeneratorExp(item, loops):
            return machine.lazily(lambda: entries(_comprehension(machine, item, loops)))
        case ast.JoinedStr(parts):
            return Text(tuple(_formatted(machine, part) for part in parts))
        case ast.Call(function, arguments, keywords) if all(each.arg for each in keywords):
            return _call(machine, function, arguments, keywords)
    raise Unsupported(f"this {type(node).__name__}")


def constant(machine, value):
    """``value``, if nothing can change it."""
    kind = type(value)
    if attrs.has(kind) or isinstance(value, Enum):
        machine.require_known(kind)
    if kind in INTERNED and kind(*attrs.astuple(value)) is not value:
        raise Unsupported(f"a second instance of a {kind.__name__}")
    if kind in (tuple, frozenset):
        parts = value
    elif attrs.has(kind) and kind.__setattr__.__name__ == "_frozen_setattrs":
        parts = attrs.astuple(value, recurse=False)
    elif (
        (kind is range and value.step == 1)
        or is_unique(value)
        or kind in (int, bool, str, FunctionType, BuiltinFunctionType)
    ):
        parts = ()
    else:
        raise Unsupported(f"a constant {kind.__name__}")
    for part in parts:
        constant(machine, part)
    return value


def _global(machine, node):
    """What a global name, or a name in a module or class, stands for. Otherwise ``UNBOUND``."""
    function = machine.frame.function
    match node:
        case ast.Name(name) if name not in machine.frame.names:
            code = function.__code__
            if name not in code.co_varnames + code.co_cellvars:
                return function.__globals__.get(name, vars(builtins).get(name, UNBOUND))
        case ast.Attribute(owner, name):
            # Only what is stored: a hook could answer otherwise the next time.
            if type(owner := _global(machine, owner)) is ModuleType:
                # Another package's variables may change, and nobody has reviewed them.
                is_ours = _package(owner.__name__) == _package(function.__globals__["__name__"])
                return vars(owner).get(name, UNBOUND) if is_ours else UNBOUND
            if type(owner) is EnumType:
                return owner.__members__.get(name, UNBOUND)
            if owner is dict:
                return getattr(owner, name, UNBOUND)
    return UNBOUND


def _package(module):
    return module.partition(".")[0]


def _some(choices):
    if not choices:
        raise Stop
    return first(choices)


def _is_stored(cls, name):
    """Whether reading this attribute gives the field as it was set, and runs no code."""
    found = inspect.getattr_static(cls, name, None)
    is_plain = found is None or (type(found) is MemberDescriptorType and found.__name__ == name)
    has_no_hook = cls.__getattribute__ is object.__getattribute__
    return name in attrs.fields_dict(cls) and is_plain and has_no_hook


def _attribute(machine, owner, name):
    def has_it(option):
        if isinstance(option, Enum):
            return name == "value" and inspect.getattr_static(option, name) is vars(Enum)[name]
        return attrs.has(kind_of(option)) and _is_stored(kind_of(option), name)

    def get(option):
        return (
            constant(machine, option.value)
            if isinstance(option, Enum)
            else opened(option).fields[name]
        )

    for when, option in options(owner):
        kind = kind_of(option)
        if (
            attrs.has(kind)
            and not has_it(option)
            and not {name, "__getattr__", "__dict__"} & set(dir(kind))
        ):
            machine.need(Not(when), "AttributeError")
    found = machine.narrowed(owner, has_it, f"something with .{name}")
    return _some([(when, get(option)) for when, option in found])


def bind(machine, target, value):
    match target:
        case ast.Name(name):
            machine.frame.names[name] = machine.kept(value)
        case ast.Tuple(parts):
            sequence = machine.collection(value)
            machine.need(Equal(length(sequence), len(parts)), "ValueError")
            for place, part in enumerate(parts):
                bind(machine, part, item_at(sequence, place))
        case _:
            raise Unsupported(f"assigning to this {type(target).__name__}")


def _short_circuit(machine, kind, operands):
    value = evaluate(machine, operands[0])
    if len(operands) == 1:
        return value
    goes_on = truth(value) if isinstance(kind, ast.And) else Not(truth(value))
    return machine.branch(
        goes_on, partial(_short_circuit, machine, kind, operands[1:]), lambda: value
    )


def operate(machine, kind, a, b):
    if isinstance(kind, ast.BitOr) and kind_of(a) in SETS and kind_of(b) in SETS:
        return library.METHODS[kind_of(a), "union"](machine, a, b)
    if isinstance(kind, ast.Add) and kind_of(a) is kind_of(b) in (tuple, list):
        return joined(kind_of(a), a, b)
    a, b = machine.number(a), machine.number(b)
    if type(kind) in _ARITHMETIC:
        return _ARITHMETIC[type(kind)](a, b)
    if not isinstance(kind, ast.Mod | ast.FloorDiv):
        raise Unsupported(f"the operator {type(kind).__name__}")
    machine.need(Not(Equal(b, 0)), "ZeroDivisionError")
    machine.need(b >= 0, "a negative divisor", is_modelled=False)  # Z3 rounds that otherwise
    if isinstance(kind, ast.Mod):
        return Mod(a, b)
    return a / b if is_term(a) or is_term(b) else a // b


def _modelled(machine, value):
    """``value`` without its stand-ins, each of which is a fault on the paths that have it."""
    if not any(isinstance(option, Opaque) for _, option in options(value)):
        return value
    return _some(machine.narrowed(value, lambda x: not isinstance(x, Opaque), "a comparison"))


def _chain(machine, left, kinds, operands):
    right = evaluate(machine, operands[0])
    match kinds[0]:
        case ast.Eq() | ast.NotEq():
            holds = equal(_modelled(machine, left), _modelled(machine, right))
        case ast.Is() | ast.IsNot():
            holds = identical(left, right)
        case ast.In() | ast.NotIn():
            left, collection = _modelled(machine, left), machine.collection(right, in_order=False)
            if kind_of(collection) in (*SETS, Iterator):  # which may be a dict's keys
                library.make_set(set, machine, (left,))  # it must be hashable
            holds = contains(collection, left)
        case order:
            holds = _ORDER[type(order)](machine.number(left), machine.number(right))
    if isinstance(kinds[0], ast.NotEq | ast.IsNot | ast.NotIn):
        holds = Not(holds)
    if len(kinds) == 1:
        return holds
    rest = partial(_chain, machine, machine.kept(right), kinds[1:], operands[1:])
    return machine.branch(holds, rest, lambda: False)


def _sequence(machine, value):
    sequence = machine.collection(value)
    if kind_of(sequence) not in (tuple, list, range):
        raise Unsupported("an index into an iterator")
    return sequence


def place_in(machine, sequence, index):
    """An index, counted from the start."""
    index, size = machine.number(index), length(sequence)
    machine.need(And(-size <= index, index < size), "IndexError")
    return If(index < 0, index + size, index)


def _subscript(machine, node):
    table, keys = node, []
    while isinstance(table, ast.Subscript):
        table, keys = table.value, [table.slice, *keys]
    stand_in = machine.tables.get(id(_global(machine, table)))
    if stand_in and len(inspect.signature(stand_in).parameters) == len(keys):
        # CPython looks one key up before it works out the next.
        given = machine.early(lambda: [evaluate(machine, key) for key in keys], "a table's keys")
        return machine.call(stand_in, *given)
    owner, index = evaluate(machine, node.value), evaluate(machine, node.slice)
    if kind_of(owner) is Counter:
        library.make_set(set, machine, (index,))  # it must be hashable
        return library.count(machine, owner, index)
    sequence = _sequence(machine, owner)
    if isinstance(sequence, Items) and type(index) is int and index in (0, -1):  # without counting
        machine.need(truth(sequence), "IndexError")
        return first(sequence.entries[:: 1 if index == 0 else -1])
    return item_at(sequence, place_in(machine, sequence, index))


def _slice(sequence, lower, upper):
    if type(sequence) is tuple and not is_term(lower) and not is_term(upper):
        return sequence[lower:upper]
    size = length(sequence)
    lower, upper = 0 if lower is None else lower, size if upper is None else upper
    start = If(lower < 0, If(lower + size < 0, 0, lower + size), lower)
    stop = If(upper < 0, upper + size, If(upper < size, upper, size))
    room = min(most(sequence), upper) if type(upper) is int and upper >= 0 else most(sequence)
    room = room if is_term(start) else max(0, room - start)
    return Row(
        kind_of(sequence),
        If(stop > start, stop - start, 0),
        room,
        lambda i: item_at(sequence, start + i),
    )


def _display(machine, kind, items):
    parts = [
        machine.collection(evaluate(machine, item.value))
        if isinstance(item, ast.Starred)
        else (machine.kept(evaluate(machine, item)),)
        for item in items
    ]
    whole = reduce(partial(joined, tuple), parts) if parts else ()
    return library.FUNCTIONS[kind](machine, whole)


def _comprehension(machine, item, loops):
    if any(isinstance(node, ast.NamedExpr) for part in (item, *loops) for node in ast.walk(part)):
        raise Unsupported(":= in a comprehension")
    if not loops:
        return Items(list, [(True, machine.kept(evaluate(machine, item)))])
    loop, found = loops[0], []

    def passing(there, tests):
        if not tests:
            inner = entries(_comprehension(machine, item, loops[1:]))
            found.extend((And(there, g), x) for g, x in inner)
            return
        holds = truth(evaluate(machine, tests[0]))
        machine.under(holds, partial(passing, And(there, holds), tests[1:]))

    def take(there, value):
        names = dict(machine.frame.names)
        bind(machine, loop.target, value)
        passing(there, loop.ifs)
        machine.frame.names = names  # its own names end with it

    source = machine.collection(evaluate(machine, loop.iter))
    for there, value in entries(source):
        machine.under(there, partial(take, there, value))
    is_one_each = len(loops) == 1 and not loop.ifs and len(found) == len(entries(source))
    if is_one_each and isinstance(source, Row):  # whose items are found without counting
        items = tuple(item for _, item in found)
        return Row(list, source.length, len(items), partial(item_at, items))
    return Items(list, found)


def _formatted(machine, part):
    match part:
        case ast.Constant(text):
            return text
        case ast.FormattedValue(value, -1, None):
            return library.text_of(machine, evaluate(machine, value))
        case ast.FormattedValue(value, -1, ast.JoinedStr([ast.Constant(",")])):
            library.text_of(machine, machine.number(evaluate(machine, value)))
            return Text()
    raise Unsupported("this format")


def _call(machine, function, arguments, keywords):
    if isinstance(function, ast.Attribute) and _global(machine, function) is UNBOUND:
        owner = machine.collection(evaluate(machine, function.value), in_order=False)
        method = library.METHODS.get((kind_of(owner), function.attr))
        if not method or keywords or len(arguments) != 1:
            raise Unsupported(f"this call of .{function.attr}")
        return method(machine, owner, evaluate(machine, arguments[0]))
    callee = evaluate(machine, function)
    given = [evaluate(machine, argument) for argument in arguments]
    return machine.call(callee, *given, **{k.arg: evaluate(machine, k.value) for k in keywords})
