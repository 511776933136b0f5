"""What has been proved of one call, so that another proof need not run it again.

A contract comes only from ``Scope.contract``, which proves it first, and in the same run. So none
can rest on itself, on other code than is installed, or on a scope that was left out.
"""

from dataclasses import dataclass, replace
from functools import partial

import z3

from proofs.prover.agreement import Raises, Refused, refusal, same
from proofs.prover.interpreter.values import (
    Opaque,
    Record,
    Row,
    first,
    item_at,
)
from proofs.prover.lemmas import PROVED, of_unknowns
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, is_term


@dataclass(frozen=True, eq=False)
class Contract:
    """Given the premises, the call ends as one of the (condition, expected) pairs says."""

    function: object
    arguments: tuple
    premises: tuple
    ends: tuple
    seal: object

    def __post_init__(self):
        if self.seal is not PROVED:
            raise Unproved("a contract that was not proved")

    def at(self, pairs):
        """With terms in place of unknowns, given as (unknown, term) pairs."""
        parts = _substituted((self.arguments, self.premises, self.ends), of_unknowns(pairs))
        return Contract(self.function, *parts, PROVED)


def stand_in(contracts, used):
    """A summary of one function. Each contract serves once in a run, for the first call that fits.

    That the call has its arguments and meets its premises is a goal. Any other is interpreted.
    """

    def summary(machine, *arguments):
        unused = (each for each in contracts if each not in machine.calls)
        fits = ((each, same(arguments, each.arguments)) for each in unused)
        contract, is_alike = next((fit for fit in fits if fit[1] is not False), (None, False))
        if not contract:
            return machine.interpret(contracts[0].function, *arguments)
        for each in (contract, *(x for x in contract.arguments if isinstance(x, Opaque))):
            machine.need(not next(machine.calls[each]), "a stand-in used twice", is_modelled=False)
        machine.need(And(is_alike, *contract.premises), "a call without its contract's premises")
        used.append(contract)
        results = []
        for when, expected in contract.ends:
            if isinstance(expected, Raises):
                error = Record(expected.error, {"args": (Opaque(),)})
                machine.under(when, partial(machine.throw, error))
            else:
                results.append((when, refusal(expected) if type(expected) is Refused else expected))
        return first(results)

    return summary


def _substituted(value, pairs):
    if is_term(value):
        return z3.substitute(value, *pairs)
    if type(value) in (tuple, list):
        return type(value)(_substituted(each, pairs) for each in value)
    if isinstance(value, Record):
        return Record(value.cls, {k: _substituted(part, pairs) for k, part in value.fields.items()})
    if isinstance(value, Row):
        items = _substituted(tuple(item for _, item in value.entries), pairs)
        return replace(value, length=_substituted(value.length, pairs), at=partial(item_at, items))
    if value is None or type(value) in (int, bool, str, frozenset, Raises):
        return value
    raise Unproved(f"a contract about a {type(value).__name__} has no other instances")
