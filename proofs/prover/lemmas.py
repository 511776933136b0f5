"""Lemmas, and the one way to use them.

A lemma exists only once it is proved, so none can rest on itself. Whoever uses one has to prove its
premises.
"""

from dataclasses import dataclass

import z3

from proofs.prover.solver import Goal, Unproved, counterexample, prove
from proofs.prover.terms import And, Implies, is_term

PROVED = object()  # only what has run a proof passes this on


@dataclass(frozen=True, eq=False)
class Lemma:
    """For all values of its unknowns, the premises imply the claim."""

    premises: tuple
    claim: object
    seal: object

    def __post_init__(self):
        if self.seal is not PROVED:
            raise Unproved("a lemma that was not proved")

    def at(self, pairs):
        """With terms in place of unknowns, given as (unknown, term) pairs."""
        pairs = of_unknowns(pairs)
        premise, claim = (z3.substitute(z3.And(x), *pairs) for x in (self.given, self.claim))
        return Lemma((premise,), claim, PROVED)

    @property
    def given(self):
        return And(*self.premises)

    @property
    def as_implication(self):
        """The same, for a use in which the premises hold only sometimes."""
        return Lemma((), Implies(self.given, self.claim), PROVED)


def of_unknowns(pairs):
    pairs = [(unknown, unknown.sort().cast(term)) for unknown, term in pairs]
    for unknown, _ in pairs:
        if not z3.is_const(unknown) or unknown.decl().kind() != z3.Z3_OP_UNINTERPRETED:
            raise Unproved(f"{unknown} is no unknown")
    return pairs


def lemma(premises, claim, using=(), cases=((),)):
    """Prove ``claim`` from the premises or, which is far easier for Z3, from those lemmas alone."""
    known = [use(each, premises) for each in using]
    prove(Goal(known or premises, claim, cases))
    return Lemma(tuple(premises), claim, PROVED)


def for_any_values(claim, terms):
    """A stronger claim, with unknowns in place of long terms whose make-up does not matter."""
    pairs = [
        (term, z3.Const(f"any{i}", term.sort())) for i, term in enumerate(terms) if is_term(term)
    ]
    return z3.substitute(z3.And(claim), *pairs)


def assumed(*premises):
    """Some premises, to stand among the lemmas of a step."""
    return Lemma(premises, And(*premises), PROVED)


def use(lemma, known):
    """The lemma's claim, if its premises follow from what is known."""
    facts = list(_conjuncts(known))  # kept, or Z3 would give their ids to others
    ids = {fact.get_id() for fact in facts}
    missing = [each for each in _conjuncts(lemma.premises) if each.get_id() not in ids]
    if missing and (model := counterexample(facts, And(*missing))) is not None:
        raise Unproved(f"a lemma is used without its premises: {model}")
    return lemma.claim


def _conjuncts(conditions):
    for each in map(z3.BoolSort().cast, conditions):
        if z3.is_and(each):
            yield from _conjuncts(each.children())
        elif not z3.is_true(each):
            yield each
