"""Running statements, which change the names of the machine's present frame."""

import ast
from collections.abc import Iterator, Sequence
from functools import partial

from proofs.prover.interpreter import expressions
from proofs.prover.interpreter.comparing import truth
from proofs.prover.interpreter.paths import BaseMachine
from proofs.prover.interpreter.source import quoted
from proofs.prover.interpreter.values import (
    Record,
    Row,
    Unsupported,
    Value,
    entries,
    item_at,
    joined,
    kind_of,
    length,
    max_length,
    merge,
    options,
)
from proofs.prover.terms import Equal, Not

# The name of a hidden variable: whether this round of a loop has met ``continue``. It is a keyword,
# so no real variable can have it.
_CONTINUED = "continue"


def run_block(machine: BaseMachine, body: Sequence[ast.stmt]) -> None:
    """Run statements in turn. A path that reaches a ``continue`` skips the remaining ones."""
    outer_line = machine.frame.line
    for place, statement in enumerate(body):
        machine.frame.line = statement.lineno
        if _may_continue(statement):
            machine.frame.names[_CONTINUED] = False
            _execute(machine, statement)
            rest = partial(run_block, machine, body[place + 1 :])
            machine.under(Not(machine.frame.names[_CONTINUED]), rest)
            break
        _execute(machine, statement)
    machine.frame.line = outer_line


def _may_continue(statement: ast.stmt) -> bool:
    """Whether the statement has a ``continue`` for the loop that is around it."""
    if isinstance(statement, ast.If):
        return any(map(_may_continue, statement.body + statement.orelse))
    return isinstance(statement, ast.Continue)


def _loop_body(machine: BaseMachine, body: Sequence[ast.stmt]) -> None:
    run_block(machine, body)
    # A ``continue`` in this loop must not skip the rest of an outer loop's body.
    if _CONTINUED in machine.frame.names:
        machine.frame.names[_CONTINUED] = False


def _execute(machine: BaseMachine, statement: ast.stmt) -> None:
    value_of = partial(expressions.evaluate, machine)
    match statement:
        case ast.Pass():
            pass
        case ast.Continue():
            machine.frame.names[_CONTINUED] = True
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as target, "append"), [item], [])):
            items = value_of(target)  # a list, as source.py has checked
            new_item = machine.storable(value_of(item))
            machine.frame.names[name] = joined(list, items, (new_item,))
        case ast.Expr(value):
            value_of(value)
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            _assign(machine, target, value_of(value))
        case ast.AugAssign(ast.Name() as target, operator, value):
            old = value_of(target)
            if any(kind_of(option) in (list, set) for _, option in options(old)):
                raise Unsupported("changing a list or set in place")
            _assign(
                machine,
                target,
                expressions.binary_operation(machine, operator, old, value_of(value)),
            )
        case ast.If(test, body, orelse):
            arms = partial(run_block, machine, body), partial(run_block, machine, orelse)
            machine.branch(truth(value_of(test)), *arms)
        case ast.For(target, items, body, []):
            collection = machine.collection(value_of(items))
            is_lazy = any(isinstance(node, ast.GeneratorExp) for node in ast.walk(items))
            # In CPython, a generator would see the variables that the loop's body changes.
            if is_lazy and kind_of(collection) is Iterator:
                raise Unsupported("a for statement over a generator")
            for present, item in entries(collection):
                machine.under(present, partial(_round, machine, target, item, body))
        case ast.While(test, body, []):
            _while(machine, test, body, machine.bound)
        case ast.Return(value):
            machine.frame.leave(None if value is None else machine.storable(value_of(value)))
        case ast.Raise(ast.expr() as error, None):
            error = value_of(error)
            if not isinstance(error, Record) or not issubclass(error.cls, Exception):
                raise Unsupported("raising what is no one kind of exception")
            machine.throw(error)
        case _:
            raise Unsupported(quoted(statement))


def _round(machine: BaseMachine, target: ast.expr, item: Value, body: Sequence[ast.stmt]) -> None:
    """One round of a ``for`` loop."""
    _assign(machine, target, item)
    _loop_body(machine, body)


def _while(machine: BaseMachine, test: ast.expr, body: Sequence[ast.stmt], rounds: int) -> None:
    """Unroll a loop into nested branches. It must end within ``rounds``."""
    goes_on = truth(expressions.evaluate(machine, test))
    if not rounds:
        machine.fault_unless(Not(goes_on), "a loop that outlasts the bound")
        return

    def once_more() -> None:
        _loop_body(machine, body)
        _while(machine, test, body, rounds - 1)

    machine.under(goes_on, once_more)


def _assign(machine: BaseMachine, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Subscript(ast.Name(name), index) if not isinstance(index, ast.Slice):
            old = expressions.evaluate(machine, target.value)
            item = machine.storable(value)
            place = expressions.checked_index(machine, old, expressions.evaluate(machine, index))
            machine.frame.names[name] = Row(
                list,
                length(old),
                max_length(old),
                lambda i: merge(Equal(i, place), item, item_at(old, i)),
            )
        case _:
            expressions.bind(machine, target, value)
