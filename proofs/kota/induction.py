"""The induction for Kota Bunga: its invariant, any start, and any legal step from any state.

A theorem shows that something holds of ``any_start``, and that each of ``any_steps`` preserves it.
The functions named ``by_...`` split a goal into cases, which only makes it easier for Z3.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from types import ModuleType
from typing import NamedTuple

import z3

from proofs.kota.spec import Action, Card, Hand, Play, Rules, Set, State
from proofs.prover.checks import all_hold
from proofs.prover.lemmas import lemma
from proofs.prover.solver import NO_SPLIT, Goal
from proofs.prover.terms import (
    And,
    At,
    Below,
    Condition,
    Count,
    Equal,
    If,
    Implies,
    Not,
    Number,
    Or,
    Substitution,
    is_term,
)


def core_invariant(spec: ModuleType, state: State) -> Condition:
    """The part of the invariant about the turn, the passes and the places.

    ``accounted`` says where the cards are, and ``history.coherent`` covers the earlier sets.
    """
    rules = state.rules
    top = state.top
    turn = state.turn
    seats = range(rules.players)
    is_over = spec.is_over(state)
    empty = spec.empty_hands(state)

    running = And(Below(turn, rules.players), Not(At(state.passed, turn)), Not(At(empty, turn)))
    finished = And(turn == spec.NOBODY, top.size > 0, At(empty, top.seat))
    in_trick = And(
        Below(top.seat, rules.players), Not(At(state.passed, top.seat)), top.seat != turn
    )
    # By seat, whether the turn has gone past it since the latest set.
    gone_past = [And(top.size > 0, Not(is_over), between(top.seat, seat, turn)) for seat in seats]
    has_opener = spec.copies(At(state.hands, turn), At(state.held, turn), spec.OPENER) > 0
    may_have_passed = [
        And(Not(empty[seat]), Or(rules.binding_passes, gone_past[seat])) for seat in seats
    ]
    return And(
        spec.has_valid_options(rules),
        And(Below(held, spec.hand_size(rules) + 1) for held in state.held),
        top.size <= spec.hand_size(rules),
        If(is_over, finished, running),
        If(top.size > 0, in_trick, And(top.size == 0, Not(Or(*state.passed)))),
        And(Implies(gone_past[seat], Or(state.passed[seat], empty[seat])) for seat in seats),
        And(Implies(state.passed[seat], may_have_passed[seat]) for seat in seats),
        Implies(state.opening, And(top.size == 0, Not(Or(*empty)), has_opener)),
        If(rules.play_on, placed_in_order(spec, state), And(state.placed == 0, Count(empty) <= 1)),
    )


def between(start: Number, seat: Number, end: Number) -> Condition:
    """Whether a seat comes after ``start`` and before ``end``, clockwise."""
    return If(start < end, And(start < seat, seat < end), Or(start < seat, seat < end))


def placed_in_order(spec: ModuleType, state: State) -> Condition:
    """The seats that have a place are those without cards, each once."""
    players = state.rules.players
    empty = spec.empty_hands(state)
    finishers = [(index < state.placed, seat) for index, seat in enumerate(state.order)]

    def has_place(seat: int) -> Condition:
        return Or(And(present, finisher == seat) for present, finisher in finishers)

    pairs = combinations(finishers, 2)
    return And(
        state.placed == Count(empty),
        state.placed < players,
        *(Implies(present, Below(seat, players)) for present, seat in finishers),
        *(Implies(present, earlier != later) for (_, earlier), (present, later) in pairs),
        *(Equal(empty[seat], has_place(seat)) for seat in range(players)),
    )


def accounted(spec: ModuleType, state: State, card: Card) -> Condition:
    """The invariant for one card: it is in one place if it is in the deck, and else in none."""
    hands = zip(state.hands, state.held, strict=True)
    in_hands = sum(spec.copies(hand, held, card) for hand, held in hands)
    on_table = state.table(card)
    spent = state.spent(card)
    in_deck = If(spec.in_deck(state.rules, card), 1, 0)
    return And(on_table >= 0, spent >= 0, in_hands + on_table + spent == in_deck)


def any_card(spec: ModuleType, name: str) -> Card:
    return spec.Card(*z3.Ints(f"{name}.low {name}.high"))


def any_cards(spec: ModuleType, name: str, count: int) -> tuple[Card, ...]:
    return tuple(any_card(spec, f"{name}.{index}") for index in range(count))


def any_set(spec: ModuleType, name: str) -> Set:
    return spec.Set(*z3.Ints(f"{name}.seat {name}.size {name}.number"))


def any_rules(spec: ModuleType, players: int) -> Rules:
    opening_alone, binding_passes, play_on = z3.Bools("opening_alone binding_passes play_on")
    return spec.Rules(players, opening_alone, z3.Int("hand_size"), binding_passes, play_on)


@cache
def any_state(spec: ModuleType, players: int) -> State:
    """A state of which nothing is assumed, not even that it is sound."""
    table = z3.Function("table", z3.IntSort(), z3.IntSort(), z3.IntSort())
    spent = z3.Function("spent", z3.IntSort(), z3.IntSort(), z3.IntSort())
    return spec.State(
        rules=any_rules(spec, players),
        hands=tuple(any_cards(spec, f"hand{seat}", spec.slots(players)) for seat in range(players)),
        held=tuple(z3.IntVector("held", players)),
        turn=z3.Int("turn"),
        top=any_set(spec, "top"),
        passed=tuple(z3.BoolVector("passed", players)),
        table=lambda card: table(*card),
        spent=lambda card: spent(*card),
        opening=z3.Bool("opening"),
        order=tuple(z3.IntVector("order", players - 1)),
        placed=z3.Int("placed"),
    )


def any_start(spec: ModuleType, players: int, card: Card) -> tuple[State, list[Condition]]:
    """The state after any deal, and the premises that describe that deal.

    The premises are that the options are valid, and that ``spec.dealt`` holds of ``card``. They say
    nothing of any other card.
    """
    state = any_state(spec, players)
    start = spec.start(state.rules, state.hands)
    return start, [spec.has_valid_options(state.rules), spec.dealt(state.rules, state.hands, card)]


class Step(NamedTuple):
    """An action, with the states on either side of it."""

    before: State
    action: Action
    after: State
    asker: Number
    invariant: Condition  # that ``before`` meets ``core_invariant``
    legal: Condition  # that the action meets its guards

    def shows(self, claim: Condition, given: Sequence[Condition] = ()) -> Goal:
        """The goal that a claim holds of this step, split by the seat to act."""
        return Goal([self.invariant, self.legal, *given], claim, by_seat(self.before))


@cache
def any_steps(spec: ModuleType, players: int) -> tuple[Step, ...]:
    """Any legal play and any legal pass, from any state that meets ``core_invariant``."""
    state = any_state(spec, players)
    asker = z3.Int("asker")
    play = spec.Play(tuple(z3.BoolVector("mark", spec.slots(players))), z3.Int("named"))
    invariant = core_invariant(spec, state)
    steps = []
    for action in (play, spec.PASS):
        after = spec.effect(state, action)
        legal = all_hold(spec.guards(state, asker, action))
        steps.append(Step(state, action, after, asker, invariant, legal))
    return tuple(steps)


def by_seat(state: State) -> list[Substitution]:
    """One case for each seat that may be to act."""
    return [[(state.turn, seat)] for seat in range(state.rules.players)]


def with_seat_to_act(state: State, seat: int) -> State:
    """The state with ``seat`` to act, and the hands rotated so that it gets the hand of seat 0.

    The hand to act then has the same unknowns for every seat, so one lemma about it serves for all.
    """
    return state._replace(
        turn=seat,
        hands=state.hands[-seat:] + state.hands[:-seat],
        held=state.held[-seat:] + state.held[:-seat],
    )


def all_stretches(slots: int) -> list[range]:
    """Every run of one or more neighbouring slots."""
    return [range(first, end) for first, end in combinations(range(slots + 1), 2)]


def by_stretch(play: Play, held_before: Number, held_after: Number) -> Iterator[Substitution]:
    """One case for each stretch that may be played, so that most terms of a card count cancel."""
    slots = range(len(play.marks))
    # A case is a list of (term, value) pairs. Each of these pairs says that a slot holds a card.
    used_before = [(slot < held_before, True) for slot in slots]
    used_after = [(slot < held_after, True) for slot in slots]
    for stretch in all_stretches(len(slots)):
        marks = [(mark, slot in stretch) for slot, mark in enumerate(play.marks)]
        # Before the play the hand reaches the stretch's end, and after it at least its start.
        in_use = [*used_before[: stretch.stop], *used_after[: stretch.start]]
        yield [(play.size, len(stretch)), *marks, *in_use]


def prove_proper_hand(spec: ModuleType, state: State) -> list[Condition]:
    """Prove that the hand to act meets ``proper_slots``, and return that fact.

    The fact follows if some seat is to act and each card of its hand is ``accounted`` for. Callers
    assume the fact instead of ``accounted``, which is easier for Z3.
    """
    hand = At(state.hands, state.turn)
    held = At(state.held, state.turn)
    is_running = Below(state.turn, state.rules.players)
    are_accounted = [accounted(spec, state, card) for card in hand]
    cases = by_seat(state) if is_term(state.turn) else NO_SPLIT
    held_once = []
    for card, is_accounted in zip(hand, are_accounted, strict=True):
        claim = spec.copies(hand, held, card) <= If(spec.is_card(card), 1, 0)
        held_once.append(lemma([is_running, is_accounted], claim, cases=cases))
    invariant = [is_running, *are_accounted]
    lemma(invariant, And(*proper_slots(spec, hand, held)), using=held_once)  # raises if it fails
    return proper_slots(spec, hand, held)


def proper_slots(spec: ModuleType, hand: Hand, held: Number) -> list[Condition]:
    """By slot: if it is in use, it holds a valid card that no earlier slot holds."""
    by_slot = []
    for slot, card in enumerate(hand):
        differs = (Not(spec.same_card(card, earlier)) for earlier in hand[:slot])
        by_slot.append(Implies(slot < held, And(spec.is_card(card), *differs)))
    return by_slot
