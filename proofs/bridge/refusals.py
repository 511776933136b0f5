"""The library's refusals as symbolic values, and the claim that a result is a certain one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import attrs

from flowerrules import Violation, bella_bluemchen, kota_bunga
from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.core.citations import Refusal
from flowerrules.kota_bunga import refusals as kota_refusals
from proofs.prover.agreement import Pattern, same
from proofs.prover.interpreter.values import (
    Opaque,
    Record,
    Value,
    as_symbolic,
    first,
    kind_of,
    options,
)
from proofs.prover.terms import And, Condition, Implies, Not, Or

# Clauses are looked up here, since ``flowerrules.clause`` calls functions that are being proved.
CLAUSES = {**kota_bunga.RULEBOOK.by_id, **bella_bluemchen.RULEBOOK.by_id}
clause = CLAUSES.__getitem__  # the clause with an id
# The template of each refusal's message, by (clause id, reason).
TEMPLATES = {
    (refusal.clause.id, refusal.reason): refusal.template
    for refusal in (*vars(kota_refusals).values(), *vars(bella_refusals).values())
    if isinstance(refusal, Refusal)
}

Facts = Mapping[str, Value]  # what fills a refusal's template
# Each item is a ``prover.reports.Reason``, or a plain tuple of its (when, name, details). The first
# whose condition holds is the reason that the refusal gives.
Reasons = Sequence[tuple[Condition, str, Facts]]


@attrs.frozen
class RefusalPart:
    """What the ``Opaque`` for a violation's message or details holds.

    Nothing else has this class, so no other ``Opaque`` can match a message or details.
    """

    content: tuple


def violation(clause: Value, reason: Value, template: Value, facts: Facts) -> Record:
    """The ``Violation`` for these facts. Interpreted code can't read its message or details."""
    details = tuple(facts.items())
    fields = {
        "clause": clause,
        "reason": reason,
        "message": Opaque(Record(RefusalPart, {"content": (template, details, clause)})),
        "details": Opaque(Record(RefusalPart, {"content": details})),
    }
    return Record(Violation, fields)


@dataclass(frozen=True, eq=False)
class Refused(Pattern):
    """A violation of the clause with this id. Without ``reasons``, any violation of it matches."""

    clause_id: str
    reasons: Reasons = ()

    def as_value(self) -> Value:
        return first([(when, self._violation(name, facts)) for when, name, facts in self.reasons])

    def matches(self, actual: Value) -> Condition:
        if kind_of(actual) is not Violation:
            return False
        fields = as_symbolic(actual).fields
        claims = [same(fields["clause"], CLAUSES[self.clause_id])]
        no_earlier_reason = True
        for when, reason, facts in self.reasons:
            expected = self._violation(reason, facts).fields
            message = _same_part(fields["message"], expected["message"])
            details = _same_part(fields["details"], expected["details"])
            applies = And(no_earlier_reason, when)
            claims.append(Implies(applies, And(same(fields["reason"], reason), message, details)))
            no_earlier_reason = And(no_earlier_reason, Not(when))
        has_a_reason = not self.reasons or Not(no_earlier_reason)
        return And(*claims, has_a_reason)

    def _violation(self, reason: str, facts: Facts) -> Record:
        template = TEMPLATES.get((self.clause_id, reason))
        return violation(CLAUSES[self.clause_id], reason, template, facts)


def _same_part(actual: Value, expected: Opaque) -> Condition:
    """The claim that a violation's message, or its details, is the expected ``RefusalPart``."""
    return Or(
        And(when, same(part.example, expected.example))
        for when, part in options(actual)
        if isinstance(part, Opaque)
    )
