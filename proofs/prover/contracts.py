"""What has been proved of one call, so that another proof need not run it again.

``Scope.contract`` proves a call and then makes its contract. Contracts are never stored between
runs, so each has been proved in this run, of the installed code, before anything relies on it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import FunctionType

import z3

from proofs.prover.agreement import Pattern, Raises, same
from proofs.prover.interpreter.machine import Machine
from proofs.prover.interpreter.values import Opaque, Record, Row, Value, first, item_at
from proofs.prover.lemmas import SEAL, checked_substitution
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, Condition, Substitution, is_term


@dataclass(frozen=True, eq=False)
class Contract:
    """The proved result of one call, for the values that meet the premises."""

    function: FunctionType
    arguments: tuple[Value, ...]
    premises: tuple[Condition, ...]
    cases: tuple[tuple[Condition, Value], ...]  # (when, what the call returns or raises then)
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not SEAL:
            raise Unproved("a contract that was not proved")

    def at(self, pairs: Substitution) -> "Contract":
        """This contract with terms in place of some unknowns, given as (unknown, term) pairs."""
        pairs = checked_substitution(pairs)
        arguments = _substituted(self.arguments, pairs)
        premises = _substituted(self.premises, pairs)
        cases = _substituted(self.cases, pairs)
        return Contract(self.function, arguments, premises, cases, SEAL)


def summary_from(contracts: Sequence[Contract], used: list[Contract]) -> Callable[..., Value]:
    """A summary that answers calls of one function from its contracts.

    A call is answered by the first contract whose arguments could equal the call's, as far as can
    be told without Z3. The proof must then show that the arguments are equal, and that the
    contract's premises hold. A call that no contract answers is interpreted.

    Each contract answers at most one call in a run of the machine, and is then added to ``used``.
    """

    def summary(machine: Machine, *arguments: Value) -> Value:
        for contract in contracts:
            if contract in machine.uses:  # it has answered an earlier call
                continue
            has_arguments = same(arguments, contract.arguments)
            if has_arguments is not False:
                _use_up(machine, contract)
                machine.fault_unless(
                    And(has_arguments, *contract.premises), "a call without its contract's premises"
                )
                used.append(contract)
                return _return_or_raise(machine, contract)
        return machine.interpret(contracts[0].function, *arguments)

    return summary


def _use_up(machine: Machine, contract: Contract) -> None:
    """Mark a contract as used, and also each stand-in among its arguments.

    A stand-in may be an iterator, which the call would exhaust.
    """
    stand_ins = [argument for argument in contract.arguments if isinstance(argument, Opaque)]
    for single_use in (contract, *stand_ins):
        earlier_uses = machine.count_use(single_use)
        machine.fault_unless(earlier_uses == 0, "a stand-in used twice", is_modelled=False)


def _return_or_raise(machine: Machine, contract: Contract) -> Value:
    """End a call as its contract's cases say."""
    results = []
    for when, expected in contract.cases:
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
