"""The induction for Kota Bunga: its invariant, any start, and any legal step from any state."""

from collections import namedtuple
from functools import cache
from itertools import combinations

import z3

from tests.proofs.checks import met
from tests.proofs.solver import Goal
from tests.proofs.terms import And, At, Below, Count, If, Implies, Not, Or


def sound(spec, s):
    """The invariant, but for the whereabouts of the cards."""
    n, top = s.rules.players, s.top
    running = And(Below(s.turn, n), Not(At(s.passed, s.turn)))
    finished = And(s.turn == spec.NOBODY, top.size > 0, At(s.held, top.seat) == 0)
    in_trick = And(Below(top.seat, n), Not(At(s.passed, top.seat)), top.seat != s.turn)
    way = (s.turn - top.seat) % n
    between = And(Implies(k < way, At(s.passed, (top.seat + k) % n)) for k in range(1, n))
    has_opener = spec.copies(At(s.hands, s.turn), At(s.held, s.turn), spec.OPENER) > 0
    return And(
        And(Below(held, spec.hand_size(n) + 1) for held in s.held),
        top.size <= spec.hand_size(n),
        Count(held == 0 for held in s.held) <= 1,
        If(spec.over(s), finished, running),
        If(top.size > 0, in_trick, And(top.size == 0, Not(Or(*s.passed)))),
        Implies(And(top.size > 0, Not(spec.over(s))), between),
        Implies(s.opening, And(top.size == 0, Not(spec.over(s)), has_opener)),
    )


def accounted(spec, s, card):
    """The rest of the invariant, which holds of every card: it is in one place, if in the deck."""
    in_hands = sum(spec.copies(*hand, card) for hand in zip(s.hands, s.held, strict=True))
    table, spent = s.table(card), s.spent(card)
    in_deck = If(spec.in_deck(s.rules.players, card), 1, 0)
    return And(table >= 0, spent >= 0, in_hands + table + spent == in_deck)


def any_card(spec, name):
    return spec.Card(*z3.Ints(f"{name}.low {name}.high"))


@cache
def any_state(spec, n):
    slots = range(spec.hand_size(n))
    table, spent = (z3.Function(name, *[z3.IntSort()] * 3) for name in ("table", "spent"))
    return spec.State(
        rules=spec.Rules(n, z3.Bool("opening_alone")),
        hands=tuple(tuple(any_card(spec, f"hand{p}.{i}") for i in slots) for p in range(n)),
        held=tuple(z3.IntVector("held", n)),
        turn=z3.Int("turn"),
        top=spec.Set(*z3.Ints("top.seat top.size top.number")),
        passed=tuple(z3.BoolVector("passed", n)),
        table=lambda card: table(*card),
        spent=lambda card: spent(*card),
        opening=z3.Bool("opening"),
    )


def any_start(spec, n, card):
    """The state after any deal, and what being a deal says about one card."""
    s = any_state(spec, n)
    return spec.start(s.rules, s.hands), [spec.dealt(n, s.hands, card)]


class Step(namedtuple("Step", "before action after asker invariant legal")):
    def shows(self, claim, given=(), cases=None):
        """The goal that a claim holds of this step, split by seat unless other cases are given."""
        return Goal([self.invariant, self.legal, *given], claim, cases or by_seat(self.before))


def by_seat(s):
    return [[(s.turn, p)] for p in range(s.rules.players)]


def by_stretch(play):
    """One case for each seat and stretch of slots, so that most terms of a card count cancel."""
    s, (marks, size) = play.before, play.action
    for p in range(s.rules.players):
        was_card = [(i < s.held[p], True) for i in range(len(marks))]
        is_card = [(i < play.after.held[p], True) for i in range(len(marks))]
        for first, end in combinations(range(len(marks) + 1), 2):
            marked = [(mark, first <= i < end) for i, mark in enumerate(marks)]
            yield [(s.turn, p), (size, end - first), *marked, *was_card[:end], *is_card[:first]]


@cache
def any_steps(spec, n):
    """Any legal play and any legal pass, from any state that is ``sound``."""
    s, asker = any_state(spec, n), z3.Int("asker")
    play = spec.Play(tuple(z3.BoolVector("mark", spec.hand_size(n))), z3.Int("named"))
    invariant = sound(spec, s)
    return tuple(
        Step(s, a, spec.effect(s, a), asker, invariant, met(spec.guards(s, asker, a)))
        for a in (play, spec.PASS)
    )


@cache
def proper_hand(spec, n):
    """Slot by slot, that the player to act holds real cards, all different: a proved lemma."""
    s = any_state(spec, n)
    return proper(spec, At(s.hands, s.turn), At(s.held, s.turn))


def proper(spec, hand, held):
    return [
        Implies(i < held, And(spec.is_card(card), *(Not(spec.same(card, c)) for c in hand[:i])))
        for i, card in enumerate(hand)
    ]
