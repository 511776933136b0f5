"""Evaluating expressions, in the order in which CPython does."""

import ast
import builtins
import inspect
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, EnumType
from functools import partial, reduce
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, ModuleType

import attrs

from proofs.prover.interpreter import library
from proofs.prover.interpreter.comparing import INTERNED, contains, equal, identical, truth
from proofs.prover.interpreter.paths import BaseMachine
from proofs.prover.interpreter.source import quoted
from proofs.prover.interpreter.values import (
    SETS,
    UNBOUND,
    Choice,
    Items,
    Opaque,
    Row,
    Stop,
    Text,
    Unsupported,
    Value,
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
from proofs.prover.terms import And, Condition, Equal, If, Mod, Not, Number, is_term

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_AS_STR = (-1, ord("s"))  # how ``ast`` marks {x} and {x!s} in an f-string


def evaluate(machine: BaseMachine, node: ast.expr) -> Value:
    """The value of an expression. A fault is placed at the line of the innermost one."""
    outer_line = machine.frame.line
    machine.frame.line = node.lineno
    value = _evaluate(machine, node)
    machine.frame.line = outer_line
    return value


def _evaluate(machine: BaseMachine, node: ast.expr) -> Value:
    value_of = partial(evaluate, machine)
    match node:
        case ast.Constant(value):
            return constant(machine, value)
        case ast.Name() | ast.Attribute() if _global(machine, node) is not UNBOUND:
            return constant(machine, _global(machine, node))
        case ast.Name(name):
            value = machine.frame.names.get(name, UNBOUND)
            return _one_of(machine.narrowed(value, lambda option: option is not UNBOUND, name))
        case ast.Attribute(owner, name):
            return _attribute(machine, value_of(owner), name)
        case ast.NamedExpr(target, expression):
            value = value_of(expression)
            bind(machine, target, value)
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
            ends = [
                None if end is None else machine.number(value_of(end)) for end in (lower, upper)
            ]
            return _slice(sequence, *ends)
        case ast.Subscript():
            return _subscript(machine, node)
        case ast.Tuple(items):
            return _display(machine, tuple, items)
        case ast.List(items):
            return _display(machine, list, items)
        case ast.Set(items):  # CPython may hash one item before it works out the next
            members = machine.early(partial(_display, machine, tuple, items), "a set")
            return library.make_set(set, machine, members)
        case ast.ListComp(item, loops):
            return _comprehension(machine, item, loops)
        case ast.GeneratorExp(item, loops):
            return machine.lazily(lambda: entries(_comprehension(machine, item, loops)))
        case ast.JoinedStr([part]):  # so that f"{x}" is the same as str(x)
            return _formatted(machine, part)
        case ast.JoinedStr(parts):
            return Text(tuple(_formatted(machine, part) for part in parts))
        case ast.Call(function, arguments, keywords) if all(keyword.arg for keyword in keywords):
            return _call(machine, function, arguments, keywords)
    raise Unsupported(quoted(node))


def constant(machine: BaseMachine, value: object) -> Value:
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


def _global(machine: BaseMachine, node: ast.expr) -> object:
    """What a global name, or a name in a module or class, stands for. Otherwise ``UNBOUND``."""
    function = machine.frame.function
    match node:
        case ast.Name(name) if name not in machine.frame.names:
            code = function.__code__
            if name not in code.co_varnames + code.co_cellvars:
                return function.__globals__.get(name, vars(builtins).get(name, UNBOUND))
        case ast.Attribute(owner, name):
            # Only what is stored: a hook could answer otherwise the next time.
            owner = _global(machine, owner)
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


def _one_of(choices: Sequence[Choice]) -> Value:
    """The choice that holds. If none is left, every path here has a fault already, and ends."""
    if not choices:
        raise Stop
    return first(choices)


def _is_stored(cls: type, name: str) -> bool:
    """Whether reading this attribute gives the field as it was set, and runs no code."""
    member = inspect.getattr_static(cls, name, None)
    is_plain = member is None or (type(member) is MemberDescriptorType and member.__name__ == name)
    has_no_hook = cls.__getattribute__ is object.__getattribute__
    return name in attrs.fields_dict(cls) and is_plain and has_no_hook


def _attribute(machine: BaseMachine, owner: Value, name: str) -> Value:
    """A field of an attrs instance, or the ``value`` of an enum member."""

    def is_readable(option: Value) -> bool:
        if isinstance(option, Enum):
            return name == "value" and inspect.getattr_static(option, name) is vars(Enum)[name]
        return attrs.has(kind_of(option)) and _is_stored(kind_of(option), name)

    def read(option: Value) -> Value:
        if isinstance(option, Enum):
            return constant(machine, option.value)
        return opened(option).fields[name]

    for when, option in options(owner):
        kind = kind_of(option)
        if attrs.has(kind) and not is_readable(option):
            may_have_it = {name, "__getattr__", "__dict__"} & set(dir(kind))
            if not may_have_it:
                machine.need(Not(when), "AttributeError")
    owners = machine.narrowed(owner, is_readable, f"something with .{name}")
    return _one_of([(when, read(option)) for when, option in owners])


def bind(machine: BaseMachine, target: ast.expr, value: Value) -> None:
    """Assign to a name, or unpack into several."""
    match target:
        case ast.Name(name):
            machine.frame.names[name] = machine.storable(value)
        case ast.Tuple(parts):
            sequence = machine.collection(value)
            machine.need(Equal(length(sequence), len(parts)), "ValueError")
            for place, part in enumerate(parts):
                bind(machine, part, item_at(sequence, place))
        case _:
            raise Unsupported(f"assigning to this {type(target).__name__}")


def _short_circuit(machine: BaseMachine, kind: ast.boolop, operands: Sequence[ast.expr]) -> Value:
    """``and`` or ``or``."""
    value = evaluate(machine, operands[0])
    if len(operands) == 1:
        return value
    goes_on = truth(value) if isinstance(kind, ast.And) else Not(truth(value))
    return machine.branch(
        goes_on, partial(_short_circuit, machine, kind, operands[1:]), lambda: value
    )


def operate(machine: BaseMachine, kind: ast.operator, a: Value, b: Value) -> Value:
    """Apply a binary operator."""
    if isinstance(kind, ast.BitOr) and kind_of(a) in SETS and kind_of(b) in SETS:
        return library.METHODS[kind_of(a), "union"](machine, a, b)
    if isinstance(kind, ast.Add) and kind_of(a) in (tuple, list) and kind_of(a) is kind_of(b):
        return joined(kind_of(a), a, b)
    if isinstance(kind, ast.Mult) and kind_of(a) in (tuple, list):
        return library.repeated(machine, a, b)
    a = machine.number(a)
    b = machine.number(b)
    if type(kind) in _ARITHMETIC:
        return _ARITHMETIC[type(kind)](a, b)
    if not isinstance(kind, ast.Mod | ast.FloorDiv):
        raise Unsupported(f"the operator {type(kind).__name__}")
    machine.need(Not(Equal(b, 0)), "ZeroDivisionError")
    # Z3 and Python round differently for a negative divisor.
    machine.need(b >= 0, "a negative divisor", is_modelled=False)
    if isinstance(kind, ast.Mod):
        return Mod(a, b)
    return a / b if is_term(a) or is_term(b) else a // b


def _modelled(machine: BaseMachine, value: Value) -> Value:
    """``value`` without its stand-ins, each of which is a fault on the paths that have it."""
    if not any(isinstance(option, Opaque) for _, option in options(value)):
        return value
    return _one_of(
        machine.narrowed(value, lambda option: not isinstance(option, Opaque), "a comparison")
    )


def _chain(
    machine: BaseMachine, left: Value, kinds: Sequence[ast.cmpop], operands: Sequence[ast.expr]
) -> Condition:
    """A comparison, or a chain of them such as ``a < b <= c``."""
    right = evaluate(machine, operands[0])
    match kinds[0]:
        case ast.Eq() | ast.NotEq():
            holds = equal(_modelled(machine, left), _modelled(machine, right))
        case ast.Is() | ast.IsNot():
            holds = identical(left, right)
        case ast.In() | ast.NotIn():
            left = _modelled(machine, left)
            collection = machine.collection(right, in_order=False)
            # A set hashes ``left``. So does ``dict.fromkeys``, whose kind here is ``Iterator``.
            if kind_of(collection) in (*SETS, Iterator):
                library.make_set(set, machine, (left,))  # only to check that it is hashable
            holds = contains(collection, left)
        case order:
            holds = _ORDER[type(order)](machine.number(left), machine.number(right))
    if isinstance(kinds[0], ast.NotEq | ast.IsNot | ast.NotIn):
        holds = Not(holds)
    if len(kinds) == 1:
        return holds
    rest = partial(_chain, machine, machine.storable(right), kinds[1:], operands[1:])
    return machine.branch(holds, rest, lambda: False)


def _sequence(machine: BaseMachine, value: Value) -> Value:
    sequence = machine.collection(value)
    if kind_of(sequence) not in (tuple, list, range):
        raise Unsupported("an index into an iterator")
    return sequence


def place_in(machine: BaseMachine, sequence: Value, index: Value) -> Number:
    """An index, counted from the start. One that is out of range is a fault."""
    index = machine.number(index)
    size = length(sequence)
    machine.need(And(-size <= index, index < size), "IndexError")
    return If(index < 0, index + size, index)


def _subscript(machine: BaseMachine, node: ast.Subscript) -> Value:
    """A look-up in a table that has a stand-in, in a ``Counter`` or in a sequence."""
    table = node
    keys = []
    while isinstance(table, ast.Subscript):
        keys.insert(0, table.slice)
        table = table.value
    stand_in = machine.tables.get(id(_global(machine, table)))
    if stand_in and len(inspect.signature(stand_in).parameters) == len(keys):
        # CPython looks one key up before it works out the next.
        given = machine.early(lambda: [evaluate(machine, key) for key in keys], "a table's keys")
        return machine.call(stand_in, *given)
    owner = evaluate(machine, node.value)
    index = evaluate(machine, node.slice)
    if kind_of(owner) is Counter:
        library.make_set(set, machine, (index,))  # it must be hashable
        return library.count(machine, owner, index)
    sequence = _sequence(machine, owner)
    # The first or last item can be found without counting which entries are there.
    if isinstance(sequence, Items) and type(index) is int and index in (0, -1):
        machine.need(truth(sequence), "IndexError")
        return first(sequence.entries if index == 0 else sequence.entries[::-1])
    return item_at(sequence, place_in(machine, sequence, index))


def _slice(sequence: Value, lower: Number | None, upper: Number | None) -> Value:
    if type(sequence) is tuple and not is_term(lower) and not is_term(upper):
        return sequence[lower:upper]
    size = length(sequence)
    if lower is None:
        lower = 0
    if upper is None:
        upper = size
    start = If(lower < 0, If(lower + size < 0, 0, lower + size), lower)
    stop = If(upper < 0, upper + size, If(upper < size, upper, size))
    # An end that is known lowers the greatest length that the slice may have.
    longest = most(sequence)
    if type(upper) is int and upper >= 0:
        longest = min(longest, upper)
    if not is_term(start):
        longest = max(0, longest - start)
    return Row(
        kind_of(sequence),
        If(stop > start, stop - start, 0),
        longest,
        lambda i: item_at(sequence, start + i),
    )


def _display(machine: BaseMachine, kind: type, items: Sequence[ast.expr]) -> Value:
    """A tuple or list that is written out, such as ``(a, *b)``."""
    parts = []
    for item in items:
        if isinstance(item, ast.Starred):
            parts.append(machine.collection(evaluate(machine, item.value)))
        else:
            parts.append((machine.storable(evaluate(machine, item)),))
    whole = reduce(partial(joined, tuple), parts) if parts else ()
    return library.FUNCTIONS[kind](machine, whole)


def _comprehension(
    machine: BaseMachine, item: ast.expr, loops: Sequence[ast.comprehension]
) -> Value:
    """The list of ``item`` over these loops. It runs the first, and calls itself for the others."""
    if any(isinstance(node, ast.NamedExpr) for part in (item, *loops) for node in ast.walk(part)):
        raise Unsupported(":= in a comprehension")
    if not loops:
        return Items(list, [(True, machine.storable(evaluate(machine, item)))])
    loop, *inner_loops = loops
    results = []

    def add_if_passing(there: Condition, tests: Sequence[ast.expr]) -> None:
        if not tests:
            inner = entries(_comprehension(machine, item, inner_loops))
            results.extend((And(there, when), value) for when, value in inner)
            return
        holds = truth(evaluate(machine, tests[0]))
        machine.under(holds, partial(add_if_passing, And(there, holds), tests[1:]))

    def run_round(there: Condition, value: Value) -> None:
        names = dict(machine.frame.names)
        bind(machine, loop.target, value)
        add_if_passing(there, loop.ifs)
        machine.frame.names = names  # its own names end with it

    source = machine.collection(evaluate(machine, loop.iter))
    for there, value in entries(source):
        machine.under(there, partial(run_round, there, value))
    is_one_for_one = not inner_loops and not loop.ifs and len(results) == len(entries(source))
    if is_one_for_one and isinstance(source, Row):  # a ``Row`` is cheaper to index than ``Items``
        items = tuple(value for _, value in results)
        return Row(list, source.length, len(items), partial(item_at, items))
    return Items(list, results)


def _formatted(machine: BaseMachine, part: ast.expr) -> Value:
    """One part of an f-string."""
    match part:
        case ast.Constant(text):
            return text
        case ast.FormattedValue(value, conversion, None) if conversion in _AS_STR:
            return library.text_of(machine, evaluate(machine, value))
        case ast.FormattedValue(value, -1, ast.JoinedStr([ast.Constant(",")])):
            library.text_of(machine, machine.number(evaluate(machine, value)))
            return Text()
    raise Unsupported("this format")


def _call(
    machine: BaseMachine,
    function: ast.expr,
    arguments: Sequence[ast.expr],
    keywords: Sequence[ast.keyword],
) -> Value:
    if isinstance(function, ast.Attribute) and _global(machine, function) is UNBOUND:
        owner = machine.collection(evaluate(machine, function.value), in_order=False)
        method = library.METHODS.get((kind_of(owner), function.attr))
        if not method or keywords or len(arguments) != 1:
            raise Unsupported(f"this call of .{function.attr}")
        return method(machine, owner, evaluate(machine, arguments[0]))
    callee = evaluate(machine, function)
    given = [evaluate(machine, argument) for argument in arguments]
    named = {keyword.arg: evaluate(machine, keyword.value) for keyword in keywords}
    return machine.call(callee, *given, **named)
