"""The invariant about a whole trick, of which the specification's state has only the latest set.

``Trick`` records all its sets, beside the state. ``goals`` is the induction that shows every trick
to be ``coherent``. It follows one arbitrary set and one arbitrary pair of neighbouring sets, and so
covers tricks of any length. ``prove_trick_is_short`` then bounds that length.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple

import z3

from proofs.kota.induction import (
    any_set,
    any_start,
    any_state,
    any_steps,
    between,
    by_seat,
    prove_proper_hand,
)
from proofs.kota.spec import Set, State
from proofs.prover.lemmas import Lemma, assumed, for_any_values, lemma, use
from proofs.prover.solver import Goal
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
    Sum,
)

MOST_SETS = 25  # in one trick, as ``prove_trick_is_short`` shows
MOST_CARDS = 45  # in a deck

MarkedSets = Sequence[tuple[Condition, Set]]  # (whether it is in the trick, a set)


class Answer(NamedTuple):
    """Two neighbouring sets of a trick."""

    present: Condition  # whether the trick has both
    position: Number  # of the earlier one
    earlier: Set
    later: Set


class Trick(NamedTuple):
    """All the sets of a trick, and what the invariant needs to know of them."""

    length: Number
    sets: MarkedSets
    answers: Sequence[Answer]
    last_sets: Sequence[Number]  # by seat, the position of its last set, or -1
    cards_laid: Sequence[Number]  # by seat, how many cards it has played in this trick


def any_sets(spec: ModuleType, most: int) -> tuple[Number, list[Set]]:
    """Any length for a trick, and ``most`` sets to fill it with."""
    return z3.Int("sets"), [any_set(spec, f"set{position}") for position in range(most)]


def trick_of(players: int, length: Number, sets: Sequence[Set]) -> Trick:
    """The trick of the first ``length`` of these sets, the earliest first."""
    marked = [(position < length, played) for position, played in enumerate(sets)]
    answers = [
        Answer(present, position, earlier, later)
        for position, ((_, earlier), (present, later)) in enumerate(pairwise(marked))
    ]
    last_sets = [position_of_last_set(marked, seat) for seat in range(players)]
    cards_laid = [Sum(laid_by(marked, seat)) for seat in range(players)]
    return Trick(length, marked, answers, last_sets, cards_laid)


def position_of_last_set(sets: MarkedSets, seat: Number) -> Number:
    """Where in the trick the seat's last set is, or -1 if the seat has played none."""
    last = -1
    for position, (present, played) in enumerate(sets):
        last = If(present, If(Equal(played.seat, seat), position, last), last)
    return last


def laid_by(sets: MarkedSets, seat: int) -> list[Number]:
    """By set, how many of its cards this seat played: all or none."""
    return [If(And(present, Equal(played.seat, seat)), played.size, 0) for present, played in sets]


def with_set_added(trick: Trick, latest: Set, new: Set) -> Trick:
    """What ``trick_of`` gives if ``new`` is played on ``latest``."""
    length = trick.length
    seats = range(len(trick.last_sets))
    answers = [*trick.answers, Answer(length > 0, length - 1, latest, new)]
    last_sets = [If(new.seat == seat, length, trick.last_sets[seat]) for seat in seats]
    cards_laid = [trick.cards_laid[seat] + If(new.seat == seat, new.size, 0) for seat in seats]
    return Trick(length + 1, [*trick.sets, (True, new)], answers, last_sets, cards_laid)


def still_in(state: State, trick: Trick, position: Number) -> list[Condition]:
    """By seat, whether it is known to have been in the trick when the set at ``position`` was laid.

    That is so if the seat played a later set, or if it still has cards and has not passed.
    """
    seats = zip(trick.last_sets, state.held, state.passed, strict=True)
    return [Or(last > position, And(held > 0, Not(passed))) for last, held, passed in seats]


def are_well_formed(spec: ModuleType, trick: Trick) -> list[Condition]:
    """For each set, that it could have been played: its seat, size and worth are in range."""
    by_set = []
    for present, played in trick.sets:
        has_owner = Below(played.seat, len(trick.last_sets))
        has_number = Below(played.number - 1, len(spec.NUMBERS))
        by_set.append(Implies(present, And(has_owner, played.size >= 1, has_number)))
    return by_set


def within_dealt_cards(spec: ModuleType, state: State, trick: Trick) -> list[Condition]:
    """For each seat, that its cards in hand and in the trick are no more than it was dealt."""
    seats = zip(state.held, trick.cards_laid, strict=True)
    return [held + laid <= spec.hand_size(state.rules) for held, laid in seats]


def are_rising(spec: ModuleType, trick: Trick) -> list[Condition]:
    return [
        Implies(answer.present, spec.beats(answer.later, answer.earlier))
        for answer in trick.answers
    ]


def coherent(
    spec: ModuleType, state: State, trick: Trick, is_any_spent: Condition
) -> Iterator[Condition]:
    """The part of the invariant about all the sets of the trick, one condition at a time.

    ``is_any_spent`` is whether an earlier trick has put some card out of play.
    """
    rules = state.rules
    yield from within_dealt_cards(spec, state, trick)
    yield And(*are_rising(spec, trick))
    yield Or(state.opening, trick.length > 0, is_any_spent)

    # Nobody answers their own set, and with binding passes nobody who was still in was skipped.
    for present, position, earlier, later in trick.answers:
        was_in = still_in(state, trick, position)
        skipped = Or(
            And(between(earlier.seat, seat, later.seat), was_in[seat])
            for seat in range(rules.players)
        )
        in_turn = And(earlier.seat != later.seat, Not(And(rules.binding_passes, skipped)))
        yield Implies(present, in_turn)

    # In a finished game with play_on, the latest set is that of the last player to go out.
    # Without play_on, someone besides the winner has not passed.
    last_out_owns_top = At(state.order, state.placed - 1) == state.top.seat
    a_loser_has_not_passed = Count(state.passed) < rules.players - 1
    yield Implies(spec.is_over(state), If(rules.play_on, last_out_owns_top, a_loser_has_not_passed))

    # Players went out in the order of their last sets.
    for place, (ahead, behind) in enumerate(pairwise(state.order), 1):
        yield Implies(
            place < state.placed, At(trick.last_sets, ahead) <= At(trick.last_sets, behind)
        )


@cache
def prove_trick_is_short(spec: ModuleType, players: int) -> Lemma:
    """A trick has at most ``MOST_SETS`` sets, and at most 45 minus the number of held cards.

    Sets rise and there are ten numbers, so the size grows at least with every tenth set. A longer
    trick would need more cards than there are.
    """
    state = any_state(spec, players)
    trick = trick_of(players, *any_sets(spec, MOST_SETS + 1))
    number_count = len(spec.NUMBERS)
    well_formed = are_well_formed(spec, trick)
    rising = are_rising(spec, trick)
    dealt = [spec.has_valid_options(state.rules), *within_dealt_cards(spec, state, trick)]
    in_range = [Below(trick.length, len(trick.sets) + 1), *(held >= 0 for held in state.held)]
    given = [*well_formed, *rising, *dealt, *in_range]

    # Rank all (size, number) pairs from 1, weakest first. Sets rise, so a set's rank exceeds its
    # position (``has_risen``). That gives it a least size, and some seat has laid that many cards.
    so_far = assumed()
    least_sizes = []
    size_lemmas = []
    for position, (present, played) in enumerate(trick.sets):
        previous = max(position - 1, 0)
        nearby = assumed(*well_formed[previous : position + 1], *rising[previous:position])
        has_risen = Implies(present, number_count * (played.size - 1) + played.number > position)
        so_far = lemma(given, has_risen, using=[so_far, nearby])
        least_size = If(present, 1 + position // number_count, 0)
        least_sizes.append(least_size)
        laid = Sum(laid_by(trick.sets, seat)[position] for seat in range(players))
        size_lemmas.append(lemma(given, laid >= least_size, using=[so_far, nearby]))

    all_cards = Sum([*state.held, *least_sizes])
    cards_suffice = lemma(given, all_cards <= MOST_CARDS, using=[*size_lemmas, assumed(*dealt)])
    claim = And(trick.length <= MOST_SETS, Sum(state.held) + trick.length <= MOST_CARDS)
    return lemma(given, claim, using=[cards_suffice, assumed(*in_range)])


def induction_hypothesis(
    spec: ModuleType, state: State, trick: Trick, is_any_spent: Condition
) -> Iterator[Condition]:
    """The conditions that the trick's numbers are in range, and that the trick is coherent."""
    in_range = [And(last >= -1, last < trick.length) for last in trick.last_sets]
    in_range += [laid >= 0 for laid in trick.cards_laid]
    in_range += [trick.length >= 0, Equal(trick.length > 0, state.top.size > 0)]
    in_range += [
        Implies(answer.present, answer.position < trick.length) for answer in trick.answers
    ]
    yield And(*in_range, *are_well_formed(spec, trick))
    yield from coherent(spec, state, trick, is_any_spent)


def goals(spec: ModuleType, players: int) -> Iterator[Goal]:
    """The goals of the induction, for a trick of any length.

    ``old_trick`` lists only one arbitrary set, ``earlier``, and its answer, ``later``. What is
    proved of those holds for every set and every pair of neighbouring sets.
    """
    prove_trick_is_short(spec, players)  # part of the theorem's claim, though no goal below uses it
    start, is_dealt = any_start(spec, players, spec.OPENER)
    no_trick = trick_of(players, 0, [])
    yield Goal(is_dealt, And(*induction_hypothesis(spec, start, no_trick, is_any_spent=False)))

    state = any_state(spec, players)
    length, position = z3.Ints("sets t")
    is_any_spent = z3.Bool("is any spent")
    earlier = any_set(spec, "one")
    later = any_set(spec, "other")
    old_trick = Trick(
        length=length,
        sets=[(length > 0, earlier)],
        answers=[Answer(length > 1, position, earlier, later)],
        last_sets=z3.IntVector("last", players),
        cards_laid=z3.IntVector("laid", players),
    )
    hand_is_proper = prove_proper_hand(spec, state)
    for step in any_steps(spec, players):
        # Z3 gets only the few consequences of the guards that matter here.
        latest = spec.after_action(state, step.action).top
        if step.action == spec.PASS:
            new_trick = old_trick
            consequences = state.top.size > 0
        else:
            new_trick = with_set_added(old_trick, state.top, latest)
            is_held = latest.size <= At(state.held, state.turn)
            follows = spec.beats(latest, state.top)
            consequences = And(is_held, follows, are_well_formed(spec, new_trick)[-1])
        given = [step.invariant, step.legal, *hand_is_proper]
        from_guards = lemma(
            given, And(Not(spec.is_over(state)), consequences), cases=by_seat(state)
        )
        known = And(
            step.invariant,
            use(from_guards, given),
            *induction_hypothesis(spec, state, old_trick, is_any_spent),
        )

        after = step.after
        is_won = after.top.size == 0
        claims = [
            Implies(is_won, And(*induction_hypothesis(spec, after, no_trick, is_any_spent=True)))
        ]
        claims += [
            Or(is_won, part) for part in induction_hypothesis(spec, after, new_trick, is_any_spent)
        ]
        claims.append(Or(is_won, And(*map(Equal, after.top, latest))))  # it is still the latest
        for claim in claims:
            # How the set's worth comes about does not matter.
            premise = for_any_values(known, [latest.number])
            yield Goal([premise], for_any_values(claim, [latest.number]), by_seat(state))
