"""Kota Bunga's ``legal_actions`` lists what its specification allows.

A lemma shows that only a stretch of neighbouring slots can be played. That leaves few enough
candidates to go through: each stretch, and the pass, must be listed if and only if it is legal.
"""

from collections.abc import Iterator
from functools import partial
from types import ModuleType
from typing import NamedTuple

import z3

from flowerrules import kota_bunga as kota
from proofs.bridge.scope import Case, CitedClaim
from proofs.kota import counting
from proofs.kota.induction import all_stretches
from proofs.kota.scope import TRICK_CLAUSE, TableSize, on_tables, open_scope, tables
from proofs.kota.spec import State
from proofs.kota.values import real_card
from proofs.prover.checks import all_hold, checks_in
from proofs.prover.interpreter.comparing import contains, equal
from proofs.prover.interpreter.values import (
    Items,
    Record,
    Sorted,
    Value,
    as_symbolic,
    entries,
    kind_of,
    length,
    options,
)
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Condition, Equal, Implies, Not, Or


class ListedChoice(NamedTuple):
    """A choice that the library's result may hold. A choice is a stretch or the pass."""

    rank: int  # its place in the promised order
    when: Condition  # whether the result holds it


def legal_stretches(spec: ModuleType, state: State) -> dict[range, Condition]:
    """By stretch of the hand, whether it may be played.

    The stretches are in the order that ``kota.legal_actions`` promises, with lone cards first.
    """
    slots = range(len(state.hands[state.turn]))
    legality_by_stretch = {}
    for stretch in sorted(all_stretches(len(slots)), key=lambda stretch: len(stretch) > 1):
        play = spec.Play(tuple(slot in stretch for slot in slots), len(stretch))
        legality_by_stretch[stretch] = all_hold(spec.action_guards(state, play))
    return legality_by_stretch


def only_stretches(spec: ModuleType, state: State) -> Condition:
    """The claim that nothing else may be played."""
    marks = z3.BoolVector("mark", len(state.hands[state.turn]))
    size = z3.Int("named")

    def is_marked(stretch: range) -> Condition:
        same_slots = (Equal(mark, slot in stretch) for slot, mark in enumerate(marks))
        return And(size == len(stretch), *same_slots)

    is_stretch = Or(is_marked(stretch) for stretch in all_stretches(len(marks)))
    return Implies(all_hold(spec.action_guards(state, spec.Play(marks, size))), is_stretch)


def expected_actions(spec: ModuleType, state: State) -> Items:
    """The result that a counterexample expects. Z3 is asked for ``listing_claims`` instead."""
    hand = state.hands[state.turn]
    actions = []
    for stretch, is_legal in legal_stretches(spec, state).items():
        cards = Items(Sorted, [(True, real_card(hand[slot])) for slot in stretch])
        actions.append((is_legal, Record(kota.Play, {"cards": cards})))
    may_pass = all_hold(spec.action_guards(state, spec.PASS))
    return Items(tuple, [*actions, (may_pass, kota.Pass())])


def as_stretches(state: State, cards: Value) -> Iterator[tuple[range, Condition]]:
    """For each stretch of the hand that these cards may be, the condition that they are."""
    hand = list(map(real_card, state.hands[state.turn]))
    named = [card for _, card in entries(cards)]
    # Unsorted cards would show the order of the hand. They match no stretch, so the proof fails.
    if kind_of(cards) is not Sorted:
        return
    possible = [stretch for stretch in all_stretches(len(hand)) if len(stretch) <= len(named)]
    # Usually the first card is the very term of one slot. Then only the stretch that starts there
    # is tried, which keeps the goal small. If that guess is wrong, the proof fails.
    guessed = [
        stretch
        for stretch in possible
        if len(stretch) == len(named) and equal(named[0], hand[stretch.start]) is True
    ]
    for stretch in guessed or possible:
        has_all = And(contains(cards, hand[slot]) for slot in stretch)
        is_held = stretch.stop <= state.held[state.turn]
        yield stretch, And(is_held, Equal(length(cards), len(stretch)), has_all)


def listed_actions(result: Value) -> Iterator[tuple[Condition, Record]]:
    """(whether the result holds it, action) for each action that it may hold."""
    for is_result, sequence in options(result):
        for present, item in entries(sequence):
            for is_item, action in options(item):
                yield And(is_result, present, is_item), as_symbolic(action)


def listing_claims(spec: ModuleType, state: State, result: Value) -> Iterator[CitedClaim]:
    """Claims that add up to the result being ``expected_actions``, and are far easier for Z3."""
    is_tuple = Or(when for when, value in options(result) if kind_of(value) is tuple)
    yield TRICK_CLAUSE, is_tuple

    legality_by_choice = legal_stretches(spec, state)
    legality_by_choice[spec.PASS] = all_hold(spec.action_guards(state, spec.PASS))
    ranks = {choice: rank for rank, choice in enumerate(legality_by_choice)}
    listed: list[ListedChoice] = []  # for the actions so far
    are_choices = []
    are_in_order = []
    for present, action in listed_actions(result):
        # The choices that this action may be, each with the condition that it is.
        if action.cls is kota.Play:
            matches = list(as_stretches(state, action.fields["cards"]))
        else:
            matches = [(spec.PASS, action.cls is kota.Pass)]
        are_choices.append(Implies(present, Or(is_match for _, is_match in matches)))
        listed_here = [
            ListedChoice(ranks[choice], And(present, is_match)) for choice, is_match in matches
        ]
        for here in listed_here:
            comes_too_late = Or(earlier.when for earlier in listed if earlier.rank >= here.rank)
            are_in_order.append(Implies(here.when, Not(comes_too_late)))
        listed += listed_here

    # Each action is some choice, the choices listed are the legal ones, and their ranks rise.
    yield "kota.set.adjacent", And(*are_choices)
    for choice, is_legal in legality_by_choice.items():
        is_listed = Or(entry.when for entry in listed if entry.rank == ranks[choice])
        clause = "kota.pass.free" if choice == spec.PASS else TRICK_CLAUSE
        yield clause, Equal(is_listed, is_legal)
    yield TRICK_CLAUSE, And(*are_in_order)


@on_tables(
    "kota.shipped.legal-actions",
    functions=(kota.legal_actions,),
    statement="It lists exactly the actions that the specification allows, and so exactly those "
    "that apply accepts: each once, and in the promised order.",
    clauses="set.adjacent set.same-number set.lone-card beat.more-cards beat.higher-number "
    "opening.card lead.any-set lead.must-play trick.follow pass.free",
)
def legal_actions(spec: ModuleType, size: TableSize) -> None:
    *running, finished = tables(spec, *size)
    hand_scope = open_scope(legal_actions, running[0], running[0].hand_facts)
    # This lemma shows that ``expected_actions`` leaves out no play.
    lemma([], only_stretches(spec, running[0].spec_state))
    hand_scope.use(*counting.long_stretches_are_no_sets(spec, size.slots))
    hand_scope.builds_on_claims = False
    # The hand to act has the same unknowns in every seat. So each seat gives the same claims, and
    # ``hand_scope`` can reuse what it has proved.
    for table in running:
        state = table.spec_state
        *asker_guards, _ = spec.guards(state, state.turn, spec.PASS)  # the last is the pass's own
        scope = open_scope(legal_actions, table, table.premises)
        # The whole state implies the premises of ``hand_scope``, and that the seat may act. So it
        # is enough to prove the call there, against the guards of the actions alone.
        scope.lemma(And(all_hold(asker_guards), *table.hand_facts))
        case = Case(
            True, expected_actions(spec, state), TRICK_CLAUSE, partial(listing_claims, spec, state)
        )
        hand_scope.expect(kota.legal_actions, (table.real,), {}, [case])

    scope = open_scope(legal_actions, finished, finished.premises)
    scope.expect(kota.legal_actions, (finished.real,), {}, [Case(True, (), "kota.end.first-out")])


CHECKS = checks_in(globals())
