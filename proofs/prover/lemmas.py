"""Lemmas, and the one way to use them.

A lemma exists only once it is proved, so none can rest on itself. Whoever uses one has to prove its
premises.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import z3

from proofs.prover.solver import NO_SPLIT, Goal, Split, Unproved, counterexample, prove
from proofs.prover.terms import And, Condition, Implies, Number, Substitution, is_term

# Making a lemma or a contract takes this token, so that none is made by accident. It is passed only
# for a claim that has just been proved, or that follows by logic alone from one that was.
SEAL = object()


@dataclass(frozen=True, eq=False)
class Lemma:
    """For all values of its unknowns, the premises imply the claim."""

    premises: tuple[Condition, ...]
    claim: Condition
    seal: object

    def __post_init__(self) -> None:
        if self.seal is not SEAL:
            raise Unproved("a lemma that was not proved")

    def at(self, pairs: Substitution) -> "Lemma":
        """This lemma with terms in place of some unknowns, given as (unknown, term) pairs."""
        pairs = checked_substitution(pairs)
        # ``z3.And`` of one condition makes a term even of a plain ``bool``.
        premise = z3.substitute(z3.And(self.given), *pairs)
        claim = z3.substitute(z3.And(self.claim), *pairs)
        return Lemma((premise,), claim, SEAL)

    @property
    def given(self) -> Condition:
        """All the premises as one condition."""
        return And(*self.premises)

    @property
    def as_implication(self) -> "Lemma":
        """A lemma without premises, whose claim is that these premises imply this claim."""
        return Lemma((), Implies(self.given, self.claim), SEAL)


def checked_substitution(pairs: Substitution) -> Substitution:
    """The pairs as Z3 terms. Each must replace an unknown, since anything else would be unsound."""
    pairs = [(unknown, unknown.sort().cast(term)) for unknown, term in pairs]
    for unknown, _ in pairs:
        if not z3.is_const(unknown) or unknown.decl().kind() != z3.Z3_OP_UNINTERPRETED:
            raise Unproved(f"{unknown} is no unknown")
    return pairs


def lemma(
    premises: Sequence[Condition],
    claim: Condition,
    using: Iterable[Lemma] = (),
    cases: Split = NO_SPLIT,
) -> Lemma:
    """Prove ``claim`` from the premises.

    The premises of each lemma in ``using`` must follow from ``premises``. If there are such lemmas,
    Z3 gets their claims in place of ``premises``, which makes the goal far easier.
    """
    used_claims = [use(each, premises) for each in using]
    facts_for_z3 = used_claims or premises
    prove(Goal(facts_for_z3, claim, cases))
    return Lemma(tuple(premises), claim, SEAL)


def for_any_values(claim: Condition, terms: Iterable[Number | Condition]) -> z3.BoolRef:
    """The claim, with unknowns in place of long terms whose make-up does not matter.

    Proving the result proves the claim. Calls with the same ``terms`` use the same unknowns, so a
    goal's premises and its claim can be converted separately.
    """
    pairs = [
        (term, z3.Const(f"any{i}", term.sort())) for i, term in enumerate(terms) if is_term(term)
    ]
    return z3.substitute(z3.And(claim), *pairs)


def assumed(*premises: Condition) -> Lemma:
    """The lemma that some premises imply themselves, so that they can be listed in ``using``.

    ``assumed()`` is the lemma that says nothing. It is the starting value for a loop in which each
    lemma uses the previous one.
    """
    return Lemma(premises, And(*premises), SEAL)


def use(lemma: Lemma, known: Iterable[Condition]) -> Condition:
    """The lemma's claim, if its premises follow from what is known."""
    # The list keeps the terms alive, since Z3 reuses the id of a term that has been freed.
    facts = list(_conjuncts(known))
    fact_ids = {fact.get_id() for fact in facts}
    to_prove = [each for each in _conjuncts(lemma.premises) if each.get_id() not in fact_ids]
    model = counterexample(facts, And(*to_prove)) if to_prove else None
    if model is not None:
        raise Unproved(f"a lemma is used without its premises: {model}")
    return lemma.claim


def _conjuncts(conditions: Iterable[Condition]) -> Iterator[z3.BoolRef]:
    """The conditions, with every ``And`` taken apart."""
    for condition in map(z3.BoolSort().cast, conditions):
        if z3.is_and(condition):
            yield from _conjuncts(condition.children())
        elif not z3.is_true(condition):
            yield condition
