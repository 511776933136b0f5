"""Lemmas, and the one way to use them.

A lemma exists only once it is proved, so none can rest on itself. Whoever uses one has to prove its
premises.
"""

from dataclasses import dataclass

import z3

from proofs.checks import Refuted
from proofs.solver import Goal, Unproved, prove
from proofs.terms import And, Implies

_PROVED = object()


@dataclass(frozen=True, eq=False)
class Lemma:
    """For all values of its unknowns, the premises imply the claim."""

    premises: tuple
    claim: object
    seal: object

    def __post_init__(self):
        if self.seal is not _PROVED:
            raise Unproved("a lemma that was not proved")

    def at(self, pairs):
        """With terms in place of unknowns, given as (unknown, term) pairs."""
        pairs = [(unknown, unknown.sort().cast(term)) for unknown, term in pairs]
        for unknown, _ in pairs:
            if not z3.is_const(unknown) or unknown.decl().kind() != z3.Z3_OP_UNINTERPRETED:
                raise Unproved(f"{unknown} is no unknown")
        premise, claim = (z3.substitute(z3.And(x), *pairs) for x in (self.given, self.claim))
        return Lemma((premise,), claim, _PROVED)

    @property
    def given(self):
        return And(*self.premises)

    @property
    def as_implication(self):
        """The same, for a use in which the premises hold only sometimes."""
        return Lemma((), Implies(self.given, self.claim), _PROVED)


def lemma(premises, claim, using=()):
    """Prove ``claim`` from the premises or, which is far easier for Z3, from those lemmas alone."""
    known = [use(each, premises) for each in using]
    prove(Goal(known or premises, claim))
    return Lemma(tuple(premises), claim, _PROVED)


def assumed(*premises):
    """Some premises, to stand among the lemmas of a step."""
    return Lemma(premises, And(*premises), _PROVED)


def use(lemma, known):
    """The lemma's claim, if its premises follow from what is known."""
    facts = [z3.And(each) for each in known]  # kept, or Z3 would give their ids to others
    ids = {fact.get_id() for fact in facts}
    if missing := [each for each in lemma.premises if z3.And(each).get_id() not in ids]:
        try:
            prove(Goal(known, And(*missing)))
        except Refuted as error:
            raise Unproved(f"a lemma is used without its premises: {error}") from None
    return lemma.claim
