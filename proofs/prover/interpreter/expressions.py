"""Evaluating expressions, in the order in which CPython does."""

import ast
import inspect
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial, reduce

from proofs.prover.interpreter import builtin_models
from proofs.prover.interpreter.comparing import contains, equal, is_same_object, truth
from proofs.prover.interpreter.lookups import global_value, immutable, read_attribute
from proofs.prover.interpreter.paths import BaseMachine
from proofs.prover.interpreter.source import quoted
from proofs.prover.interpreter.values import (
    SETS,
    UNBOUND,
    Items,
    Opaque,
    Row,
    Text,
    Unsupported,
    Value,
    entries,
    first,
    first_or_stop,
    item_at,
    joined,
    kind_of,
    length,
    max_length,
    options,
)
from proofs.prover.terms import And, Condition, Equal, If, Mod, Not, Number, is_term

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_ORDER = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_NO_CONVERSION = -1  # how ``ast`` marks a field of an f-string that has no !s, !r or !a
_AS_STR = (_NO_CONVERSION, ord("s"))  # {x} and {x!s}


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
            return immutable(machine, value)
        case ast.Name() | ast.Attribute() if global_value(machine, node) is not UNBOUND:
            return immutable(machine, global_value(machine, node))
        case ast.Name(name):
            value = machine.frame.names.get(name, UNBOUND)
            return first_or_stop(
                machine.require_options(value, lambda option: option is not UNBOUND, name)
            )
        case ast.Attribute(owner, name):
            return read_attribute(machine, value_of(owner), name)
        case ast.NamedExpr(target, expression):
            value = value_of(expression)
            bind(machine, target, value)
            return value
        case ast.IfExp(test, then, otherwise):
            arms = partial(value_of, then), partial(value_of, otherwise)
            return machine.branch(truth(value_of(test)), *arms)
        case ast.BoolOp(op, operands):
            return _short_circuit(machine, op, operands)
        case ast.UnaryOp(ast.Not(), operand):
            return Not(truth(value_of(operand)))
        case ast.UnaryOp(ast.USub(), operand):
            return -machine.number(value_of(operand))
        case ast.BinOp(left, op, right):
            return binary_operation(machine, op, value_of(left), value_of(right))
        case ast.Compare(left, ops, operands):
            return _compare(machine, value_of(left), ops, operands)
        case ast.Subscript(sequence, ast.Slice(lower, upper, None)):
            sequence = _sequence(machine, value_of(sequence))
            ends = [
                None if end is None else machine.number(value_of(end)) for end in (lower, upper)
            ]
            return _slice(sequence, *ends)
        case ast.Subscript():
            return _subscript(machine, node)
        case ast.Tuple(items):
            return _written_out(machine, tuple, items)
        case ast.List(items):
            return _written_out(machine, list, items)
        case ast.Set(items):  # CPython may hash one item before it works out the next
            members = machine.run_early(partial(_written_out, machine, tuple, items), "a set")
            return builtin_models.make_set(set, machine, members)
        case ast.ListComp(item, loops):
            return _comprehension(machine, item, loops)
        case ast.GeneratorExp(item, loops):
            return machine.make_iterator(lambda: entries(_comprehension(machine, item, loops)))
        case ast.JoinedStr([part]):  # so that f"{x}" is the same as str(x)
            return _formatted(machine, part)
        case ast.JoinedStr(parts):
            return Text(tuple(_formatted(machine, part) for part in parts))
        case ast.Call(function, arguments, keywords) if all(keyword.arg for keyword in keywords):
            return _call(machine, function, arguments, keywords)
    raise Unsupported(quoted(node))


def bind(machine: BaseMachine, target: ast.expr, value: Value) -> None:
    """Assign to a name, or unpack into several."""
    match target:
        case ast.Name(name):
            machine.frame.names[name] = machine.storable(value)
        case ast.Tuple(parts):
            sequence = machine.collection(value)
            machine.fault_unless(Equal(length(sequence), len(parts)), "ValueError")
            for place, part in enumerate(parts):
                bind(machine, part, item_at(sequence, place))
        case _:
            raise Unsupported(f"assigning to this {type(target).__name__}")


def _short_circuit(machine: BaseMachine, op: ast.boolop, operands: Sequence[ast.expr]) -> Value:
    """``and`` or ``or``."""
    value = evaluate(machine, operands[0])
    if len(operands) == 1:
        return value
    goes_on = truth(value) if isinstance(op, ast.And) else Not(truth(value))
    return machine.branch(
        goes_on, partial(_short_circuit, machine, op, operands[1:]), lambda: value
    )


def binary_operation(machine: BaseMachine, op: ast.operator, a: Value, b: Value) -> Value:
    if isinstance(op, ast.BitOr) and kind_of(a) in SETS and kind_of(b) in SETS:
        return builtin_models.METHODS[kind_of(a), "union"](machine, a, b)
    if isinstance(op, ast.Add) and kind_of(a) in (tuple, list) and kind_of(a) is kind_of(b):
        return joined(kind_of(a), a, b)
    if isinstance(op, ast.Mult) and kind_of(a) in (tuple, list):
        return builtin_models.repeated(machine, a, b)
    a = machine.number(a)
    b = machine.number(b)
    if type(op) in _ARITHMETIC:
        return _ARITHMETIC[type(op)](a, b)
    if not isinstance(op, ast.Mod | ast.FloorDiv):
        raise Unsupported(f"the operator {type(op).__name__}")
    machine.fault_unless(Not(Equal(b, 0)), "ZeroDivisionError")
    # Z3 and Python round differently for a negative divisor.
    machine.fault_unless(b >= 0, "a negative divisor", is_modelled=False)
    if isinstance(op, ast.Mod):
        return Mod(a, b)
    # On Z3's whole numbers, ``/`` is division that rounds down.
    return a / b if is_term(a) or is_term(b) else a // b


def _without_opaque(machine: BaseMachine, value: Value) -> Value:
    """``value`` without its stand-ins, each of which is a fault on the paths that have it."""
    if not any(isinstance(option, Opaque) for _, option in options(value)):
        return value
    return first_or_stop(
        machine.require_options(
            value, lambda option: not isinstance(option, Opaque), "a comparison"
        )
    )


def _compare(
    machine: BaseMachine, left: Value, ops: Sequence[ast.cmpop], operands: Sequence[ast.expr]
) -> Condition:
    """A comparison, or a chain of them such as ``a < b <= c``."""
    right = evaluate(machine, operands[0])
    match ops[0]:
        case ast.Eq() | ast.NotEq():
            holds = equal(_without_opaque(machine, left), _without_opaque(machine, right))
        case ast.Is() | ast.IsNot():
            holds = is_same_object(left, right)
        case ast.In() | ast.NotIn():
            left = _without_opaque(machine, left)
            collection = machine.collection(right, in_order=False)
            # A set hashes ``left``. So does ``dict.fromkeys``, whose kind here is ``Iterator``.
            if kind_of(collection) in (*SETS, Iterator):
                builtin_models.require_hashable(left)
            holds = contains(collection, left)
        case order:
            holds = _ORDER[type(order)](machine.number(left), machine.number(right))
    if isinstance(ops[0], ast.NotEq | ast.IsNot | ast.NotIn):
        holds = Not(holds)
    if len(ops) == 1:
        return holds
    rest = partial(_compare, machine, machine.storable(right), ops[1:], operands[1:])
    return machine.branch(holds, rest, lambda: False)


def _sequence(machine: BaseMachine, value: Value) -> Value:
    sequence = machine.collection(value)
    if kind_of(sequence) not in (tuple, list, range):
        raise Unsupported("an index into an iterator")
    return sequence


def checked_index(machine: BaseMachine, sequence: Value, index: Value) -> Number:
    """An index, counted from the start. One that is out of range is a fault."""
    index = machine.number(index)
    size = length(sequence)
    machine.fault_unless(And(-size <= index, index < size), "IndexError")
    return If(index < 0, index + size, index)


def _subscript(machine: BaseMachine, node: ast.Subscript) -> Value:
    """``x[key]``, where ``x`` is a look-up table with a model, a ``Counter`` or a sequence."""
    table = node
    keys = []
    while isinstance(table, ast.Subscript):
        keys.insert(0, table.slice)
        table = table.value
    stand_in = machine.tables.get(id(global_value(machine, table)))
    if stand_in and len(inspect.signature(stand_in).parameters) == len(keys):
        # CPython looks one key up before it works out the next.
        given = machine.run_early(
            lambda: [evaluate(machine, key) for key in keys], "a table's keys"
        )
        return machine.call(stand_in, *given)
    owner = evaluate(machine, node.value)
    index = evaluate(machine, node.slice)
    if kind_of(owner) is Counter:
        builtin_models.require_hashable(index)
        return builtin_models.count(machine, owner, index)
    sequence = _sequence(machine, owner)
    # The first or last item can be found without counting which entries are present.
    if isinstance(sequence, Items) and type(index) is int and index in (0, -1):
        machine.fault_unless(truth(sequence), "IndexError")
        return first(sequence.entries if index == 0 else sequence.entries[::-1])
    return item_at(sequence, checked_index(machine, sequence, index))


def _slice(sequence: Value, lower: Number | None, upper: Number | None) -> Value:
    if type(sequence) is tuple and not is_term(lower) and not is_term(upper):
        return sequence[lower:upper]
    size = length(sequence)
    if lower is None:
        lower = 0
    if upper is None:
        upper = size
    # A negative end counts from the back. Then ``start`` is raised to 0, and ``stop`` is lowered to
    # ``size``. If either is out of range on its other side, the slice is empty anyway.
    start = If(lower < 0, If(lower + size < 0, 0, lower + size), lower)
    stop = If(upper < 0, upper + size, If(upper < size, upper, size))
    # An end that is known lowers the greatest length that the slice may have.
    longest = max_length(sequence)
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


def _written_out(machine: BaseMachine, kind: type, items: Sequence[ast.expr]) -> Value:
    """A tuple or list that is written out, such as ``(a, *b)``."""
    parts = []
    for item in items:
        if isinstance(item, ast.Starred):
            parts.append(machine.collection(evaluate(machine, item.value)))
        else:
            parts.append((machine.storable(evaluate(machine, item)),))
    whole = reduce(partial(joined, tuple), parts) if parts else ()
    return builtin_models.FUNCTIONS[kind](machine, whole)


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

    def add_if_passing(present: Condition, tests: Sequence[ast.expr]) -> None:
        if not tests:
            inner = entries(_comprehension(machine, item, inner_loops))
            results.extend((And(present, when), value) for when, value in inner)
            return
        holds = truth(evaluate(machine, tests[0]))
        machine.under(holds, partial(add_if_passing, And(present, holds), tests[1:]))

    def run_round(present: Condition, value: Value) -> None:
        names = dict(machine.frame.names)
        bind(machine, loop.target, value)
        add_if_passing(present, loop.ifs)
        machine.frame.names = names  # a comprehension's variables are local to it

    source = machine.collection(evaluate(machine, loop.iter))
    for present, value in entries(source):
        machine.under(present, partial(run_round, present, value))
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
            return builtin_models.text_of(machine, evaluate(machine, value))
        case ast.FormattedValue(value, conversion, ast.JoinedStr([ast.Constant(",")])) if (
            conversion == _NO_CONVERSION
        ):
            # This only checks that the number can be printed. Its text with commas is not modelled.
            builtin_models.text_of(machine, machine.number(evaluate(machine, value)))
            return Text()
    raise Unsupported("this format")


def _call(
    machine: BaseMachine,
    function: ast.expr,
    arguments: Sequence[ast.expr],
    keywords: Sequence[ast.keyword],
) -> Value:
    if isinstance(function, ast.Attribute) and global_value(machine, function) is UNBOUND:
        owner = machine.collection(evaluate(machine, function.value), in_order=False)
        method = builtin_models.METHODS.get((kind_of(owner), function.attr))
        if not method or keywords or len(arguments) != 1:
            raise Unsupported(f"this call of .{function.attr}")
        return method(machine, owner, evaluate(machine, arguments[0]))
    callee = evaluate(machine, function)
    given = [evaluate(machine, argument) for argument in arguments]
    named = {keyword.arg: evaluate(machine, keyword.value) for keyword in keywords}
    return machine.call(callee, *given, **named)
