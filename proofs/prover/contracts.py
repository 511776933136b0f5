"""What has been proved of one call, so that another proof need not run it again.

A contract comes only from ``Scope.contract``, which proves it first, and in the same run. So none
can rest on itself, on code other than what is installed, or on a proof that this run has skipped.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import FunctionType

import z3

from proofs.prover.agreement import Pattern, Raises, same
from proofs.prover.interpreter.machine import Machine
from proofs.prover.interpreter.values import Opaque, Record, Row, Value, first, item_at
from proofs.prover.lemmas import SEAL, of_unknowns
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, Condition, Substitution, is_term


@dataclass(frozen=True, eq=False)
class Contract:
    """Given the premises, the call ends as one of the (condition, expected) pairs says."""

    function: FunctionType
    arguments: tuple[Value, ...]
    premises: tuple[Condition, ...]
    ends: tuple[tuple[Condition, Value], ...]
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not SEAL:
            raise Unproved("a contract that was not proved")

    def at(self, pairs: Substitution) -> "Contract":
        """With terms in place of unknowns, given as (unknown, term) pairs."""
        parts = _substituted((self.arguments, self.premises, self.ends), of_unknowns(pairs))
        return Contract(self.function, *parts, SEAL)


def stand_in(contracts: Sequence[Contract], used: list[Contract]) -> Callable[..., Value]:
    """A summary of one function. Each contract serves once in a run, for the first call that fits.

    That the call has the contract's arguments and meets its premises is a goal. A call that fits
    no contract is interpreted. The contracts that serve are added to ``used``.
    """

    def summary(machine: Machine, *arguments: Value) -> Value:
        for contract in contracts:
            if contract in machine.calls:  # it has served already
                continue
            has_arguments = same(arguments, contract.arguments)
            if has_arguments is not False:
                _require_premises(machine, contract, has_arguments)
                used.append(contract)
                return _end_call(machine, contract)
        return machine.interpret(contracts[0].function, *arguments)

    return summary


def _require_premises(machine: Machine, contract: Contract, has_arguments: Condition) -> None:
    # The call may use up a stand-in among its arguments, as it would an iterator.
    stand_ins = [argument for argument in contract.arguments if isinstance(argument, Opaque)]
    for single_use in (contract, *stand_ins):
        earlier_uses = next(machine.calls[single_use])
        machine.need(earlier_uses == 0, "a stand-in used twice", is_modelled=False)
    machine.need(And(has_arguments, *contract.premises), "a call without its contract's premises")


def _end_call(machine: Machine, contract: Contract) -> Value:
    """Raise or return, as the contract says."""
    results = []
    for when, expected in contract.ends:
        if isinstance(expected, Raises):
            error = Record(expected.error, {"args": (Opaque(),)})
            machine.under(when, partial(machine.throw, error))
        elif isinstance(expected, Pattern):
            results.append((when, expected.as_value()))
        else:
            results.append((when, expected))
    return first(results)


def _substituted(value: Value, pairs: Substitution) -> Value:
    if is_term(value):
        return z3.substitute(value, *pairs)
    if type(value) in (tuple, list):
        return type(value)(_substituted(item, pairs) for item in value)
    if isinstance(value, Record):
        fields = {name: _substituted(part, pairs) for name, part in value.fields.items()}
        return Record(value.cls, fields)
    if isinstance(value, Row):
        items = _substituted(tuple(item for _, item in value.entries), pairs)
        return replace(value, length=_substituted(value.length, pairs), at=partial(item_at, items))
    if value is None or type(value) in (int, bool, str, frozenset, Raises):
        return value
    raise Unproved(f"a contract about a {type(value).__name__} has no other instances")
