"""The induction for Kota Bunga: its invariant, any start, and any legal step from any state."""

from collections import namedtuple
from functools import cache
from itertools import combinations

import z3

from proofs.prover.checks import met
from proofs.prover.lemmas import lemma, use
from proofs.prover.solver import Goal
from proofs.prover.terms import And, At, Below, Count, Equal, If, Implies, Not, Or, is_term


def sound(spec, s):
    """The invariant, but for the whereabouts of the cards."""
    r, top, over, empty = s.rules, s.top, spec.over(s), spec.empty(s)
    n = r.players
    running = And(Below(s.turn, n), Not(At(s.passed, s.turn)), Not(At(empty, s.turn)))
    finished = And(s.turn == spec.NOBODY, top.size > 0, At(empty, top.seat))
    in_trick = And(Below(top.seat, n), Not(At(s.passed, top.seat)), top.seat != s.turn)
    since = [And(top.size > 0, Not(over), between(top.seat, p, s.turn)) for p in range(n)]
    has_opener = spec.copies(At(s.hands, s.turn), At(s.held, s.turn), spec.OPENER) > 0
    return And(
        spec.is_table(r),
        And(Below(held, spec.hand_size(r) + 1) for held in s.held),
        top.size <= spec.hand_size(r),
        If(over, finished, running),
        If(top.size > 0, in_trick, And(top.size == 0, Not(Or(*s.passed)))),
        And(Implies(since[p], Or(s.passed[p], empty[p])) for p in range(n)),
        And(
            Implies(s.passed[p], And(Not(empty[p]), Or(r.binding_passes, since[p])))
            for p in range(n)
        ),
        Implies(s.opening, And(top.size == 0, Not(Or(*empty)), has_opener)),
        If(r.play_on, placed_in_order(spec, s), And(s.placed == 0, Count(empty) <= 1)),
    )


def between(start, seat, end):
    """Whether a seat comes after ``start`` and before ``end``, clockwise."""
    return If(start < end, And(start < seat, seat < end), Or(start < seat, seat < end))


def placed_in_order(spec, s):
    """The seats that have a place are those without cards, each once."""
    n, empty = s.rules.players, spec.empty(s)
    placed = [(i < s.placed, seat) for i, seat in enumerate(s.order)]
    return And(
        s.placed == Count(empty),
        s.placed < n,
        *(Implies(is_placed, Below(seat, n)) for is_placed, seat in placed),
        *(Implies(later, a != b) for (_, a), (later, b) in combinations(placed, 2)),
        *(Equal(empty[p], Or(And(g, seat == p) for g, seat in placed)) for p in range(n)),
    )


def accounted(spec, s, card):
    """The rest of the invariant, which holds of every card: it is in one place, if in the deck."""
    in_hands = sum(spec.copies(*hand, card) for hand in zip(s.hands, s.held, strict=True))
    table, spent = s.table(card), s.spent(card)
    in_deck = If(spec.in_deck(s.rules, card), 1, 0)
    return And(table >= 0, spent >= 0, in_hands + table + spent == in_deck)


def any_card(spec, name):
    return spec.Card(*z3.Ints(f"{name}.low {name}.high"))


def any_rules(spec, n):
    alone, binding, play_on = z3.Bools("opening_alone binding_passes play_on")
    return spec.Rules(n, alone, z3.Int("hand_size"), binding, play_on)


@cache
def any_state(spec, n):
    slots = range(spec.slots(n))
    table, spent = (z3.Function(name, *[z3.IntSort()] * 3) for name in ("table", "spent"))
    return spec.State(
        rules=any_rules(spec, n),
        hands=tuple(tuple(any_card(spec, f"hand{p}.{i}") for i in slots) for p in range(n)),
        held=tuple(z3.IntVector("held", n)),
        turn=z3.Int("turn"),
        top=spec.Set(*z3.Ints("top.seat top.size top.number")),
        passed=tuple(z3.BoolVector("passed", n)),
        table=lambda card: table(*card),
        spent=lambda card: spent(*card),
        opening=z3.Bool("opening"),
        order=tuple(z3.IntVector("order", n - 1)),
        placed=z3.Int("placed"),
    )


def any_start(spec, n, card):
    """The state after any deal, and what being a deal says about one card."""
    s = any_state(spec, n)
    return spec.start(s.rules, s.hands), [
        spec.is_table(s.rules),
        spec.dealt(s.rules, s.hands, card),
    ]


class Step(namedtuple("Step", "before action after asker invariant legal")):
    def shows(self, claim, given=(), cases=None):
        """The goal that a claim holds of this step, split by seat unless other cases are given."""
        return Goal([self.invariant, self.legal, *given], claim, cases or by_seat(self.before))


def by_seat(s):
    return [[(s.turn, p)] for p in range(s.rules.players)]


def seated(s, seat):
    """Any state in which ``seat`` is to act. Its hand has the same names whichever seat it is."""
    return s._replace(
        turn=seat, hands=s.hands[-seat:] + s.hands[:-seat], held=s.held[-seat:] + s.held[:-seat]
    )


def by_stretch(play, held, left):
    """One case for each stretch of slots, so that most terms of a card count cancel."""
    marks, size = play
    was_card, is_card = ([(i < count, True) for i in range(len(marks))] for count in (held, left))
    for first, end in combinations(range(len(marks) + 1), 2):
        marked = [(mark, first <= i < end) for i, mark in enumerate(marks)]
        yield [(size, end - first), *marked, *was_card[:end], *is_card[:first]]


@cache
def any_steps(spec, n):
    """Any legal play and any legal pass, from any state that is ``sound``."""
    s, asker = any_state(spec, n), z3.Int("asker")
    play = spec.Play(tuple(z3.BoolVector("mark", spec.slots(n))), z3.Int("named"))
    invariant = sound(spec, s)
    return tuple(
        Step(s, a, spec.effect(s, a), asker, invariant, met(spec.guards(s, asker, a)))
        for a in (play, spec.PASS)
    )


def proper_hand(spec, s):
    """That the player to act holds real cards, all different, since every card is accounted for."""
    hand, held = At(s.hands, s.turn), At(s.held, s.turn)
    invariant = [Below(s.turn, s.rules.players), *(accounted(spec, s, card) for card in hand)]
    counted = [
        lemma(
            [invariant[0], is_accounted],
            spec.copies(hand, held, card) <= If(spec.is_card(card), 1, 0),
            cases=by_seat(s) if is_term(s.turn) else [()],
        )
        for card, is_accounted in zip(hand, invariant[1:], strict=True)
    ]
    use(lemma(invariant, And(*proper(spec, hand, held)), using=counted), invariant)
    return proper(spec, hand, held)


def proper(spec, hand, held):
    return [
        Implies(i < held, And(spec.is_card(card), *(Not(spec.same(card, c)) for c in hand[:i])))
        for i, card in enumerate(hand)
    ]
