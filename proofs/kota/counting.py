"""Lemmas on counting cards, which Z3 does not find alone.

In the library a play names cards, and in the specification it marks slots of the hand. Most lemmas
here show that the named cards and the marked slots give the same counts. The last ones show that no
set has ten cards. Both kinds are pigeonhole arguments, so Z3 is led through them card by card.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from types import ModuleType

import z3

from proofs.kota.induction import any_card, any_cards, proper_slots
from proofs.kota.spec import Card, Hand, MarkedCards
from proofs.kota.values import CARDS, card_row, hand_to_act, mark_first
from proofs.prover.interpreter.comparing import equal
from proofs.prover.interpreter.values import entries
from proofs.prover.lemmas import Lemma, assumed, lemma
from proofs.prover.terms import (
    And,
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

HELD = z3.Int("held")  # how many cards the hand to act has
NAMED = z3.Int("named")  # how many cards the play names


def named_cards(spec: ModuleType) -> Hand:
    """The play names the first ``NAMED`` of these."""
    return any_cards(spec, "named", len(CARDS))


def marks(spec: ModuleType, slots: int, most_named: int) -> tuple[Condition, ...]:
    """By slot, whether its card is among the first ``most_named`` cards of the play."""
    named = mark_first(NAMED, named_cards(spec)[:most_named])

    def is_named(card: Card) -> Condition:
        return Or(And(present, spec.same_card(other, card)) for present, other in named)

    hand = mark_first(HELD, hand_to_act(spec, slots))
    return tuple(And(is_held, is_named(card)) for is_held, card in hand)


def _held_and_new(spec: ModuleType, slots: int, most_named: int) -> list[Condition]:
    """For each of the first ``most_named`` cards, that it is held and was not named before."""
    hand = mark_first(HELD, hand_to_act(spec, slots))
    named = named_cards(spec)[:most_named]
    held_and_new = []
    for index, card in enumerate(named):
        is_held = Or(And(present, spec.same_card(card, other)) for present, other in hand)
        is_new = [Not(spec.same_card(card, earlier)) for earlier in named[:index]]
        held_and_new.append(Implies(index < NAMED, And(is_held, *is_new)))
    return held_and_new


@cache
def numbers_agree(spec: ModuleType, slots: int) -> list[Lemma]:
    """All named cards show a number if and only if all marked cards do.

    The lemmas say so only if each named card is held and is named once.
    """
    cards = named_cards(spec)[:slots]
    named = mark_first(NAMED, cards)
    marked = list(zip(marks(spec, slots, slots), hand_to_act(spec, slots), strict=True))
    any_number = z3.Int("number")
    agree = Equal(spec.all_show(named, any_number), spec.all_show(marked, any_number))
    for_any = lemma([], Implies(And(*_held_and_new(spec, slots, slots)), agree))
    # The specification tries every number, and the library only the two on the first card.
    return [for_any.at([(any_number, number)]) for number in (*spec.NUMBERS, *cards[0])]


@cache
def counts_agree(spec: ModuleType, slots: int, most_named: int) -> Lemma:
    """As many slots are marked as cards are named, if and only if each card is held and new.

    A card is new if it was not named before. The proof is by induction on ``most_named``: a further
    card marks one more slot if it is held and new, and otherwise none.
    """
    named_count = Count(index < NAMED for index in range(most_named))
    new_marks = marks(spec, slots, most_named)
    marked_count = Count(new_marks)
    held_and_new = _held_and_new(spec, slots, most_named)
    never_more_marked = marked_count <= named_count
    counts_are_equal = Equal(marked_count, named_count)
    claim = And(never_more_marked, Equal(counts_are_equal, And(*held_and_new)))
    if most_named == 0:
        return lemma([], claim)

    given = [Below(HELD, slots + 1), *proper_slots(spec, hand_to_act(spec, slots), HELD)]
    old_marks = marks(spec, slots, most_named - 1)
    gain = If(And(most_named - 1 < NAMED, held_and_new[-1]), 1, 0)
    added_marks = [And(new, Not(old)) for new, old in zip(new_marks, old_marks, strict=True)]
    slot_by_slot = [
        Equal(If(new, 1, 0), If(old, 1, 0) + If(added, 1, 0))
        for new, old, added in zip(new_marks, old_marks, added_marks, strict=True)
    ]
    lemmas = [lemma(given, And(*slot_by_slot)), lemma(given, Equal(Count(added_marks), gain))]
    one_more = lemma(given, Equal(marked_count, Count(old_marks) + gain), using=lemmas)
    return lemma(given, claim, using=[counts_agree(spec, slots, most_named - 1), one_more])


@cache
def one_is_missing_or_repeated(spec: ModuleType, slots: int) -> Lemma:
    """Of more cards than a hand has, one is not held or is named twice."""
    counted = counts_agree(spec, slots, slots + 1)
    is_too_long = slots < NAMED
    claim = Not(And(*_held_and_new(spec, slots, slots + 1)))
    return lemma([*counted.premises, is_too_long], claim, using=[counted, assumed(is_too_long)])


@cache
def match_grid(spec: ModuleType) -> list[list[Number]]:
    """A grid with a row and a column for each named card. It has 1 where they match, and else 0.

    So the sum of a row is how often that card is named.
    """
    named = entries(card_row(NAMED, named_cards(spec)))
    return [
        [If(And(present, equal(other, card)), 1, 0) for present, other in named]
        for _, card in named
    ]


@cache
def repeats_are_counted(spec: ModuleType, slots: int) -> list[Lemma]:
    """A card that is named twice is counted more than once, however many are named.

    Each lemma is proved for any row of numbers, and then applied to a row of ``match_grid``. Only
    the first ``slots + 1`` rows matter, by ``one_is_missing_or_repeated``. Row 0 is skipped, since
    the first card can't repeat an earlier one.
    """
    any_row = z3.IntVector("one", len(CARDS))
    lemmas = []
    for index, row in enumerate(match_grid(spec)[1 : slots + 1], 1):
        named_before = Or(entry == 1 for entry in any_row[:index])
        is_repeat = And(*(entry >= 0 for entry in any_row), any_row[index] == 1, named_before)
        for_any = lemma([is_repeat], Sum(any_row) > 1).as_implication
        lemmas.append(for_any.at(zip(any_row, row, strict=True)))
    return lemmas


def _one_of_each(named: Sequence[Condition], marked: Sequence[Condition]) -> list[Condition]:
    """Claims that exactly one flag holds in each of the two lists, or that none holds in either."""
    claims = []
    for flags, others in ((named, marked), (marked, named)):
        for index, flag in enumerate(flags):
            claims.append(Implies(flag, And(Or(*others), Not(Or(*flags[:index])))))
    return claims


def copies_agree(spec: ModuleType, slots: int, card: Card) -> tuple[Number, Lemma]:
    """How often ``card`` is named, and a lemma that it is marked as often.

    The lemma says so only if each named card is held and is named once.
    """

    def matches(cards: Iterable[tuple[Condition, Card]]) -> list[Condition]:
        return [And(present, spec.same_card(other, card)) for present, other in cards]

    hand = hand_to_act(spec, slots)
    named = matches(mark_first(NAMED, named_cards(spec)[:slots]))
    marked = matches(zip(marks(spec, slots, slots), hand, strict=True))
    given = [*_held_and_new(spec, slots, slots), *proper_slots(spec, hand, HELD)]
    lemmas = [lemma(given, claim) for claim in _one_of_each(named, marked)]

    any_named = z3.BoolVector("laid", slots)
    any_marked = z3.BoolVector("marked", slots)
    for_any = lemma(_one_of_each(any_named, any_marked), Equal(Count(any_named), Count(any_marked)))
    lemmas.append(
        for_any.as_implication.at(zip(any_named + any_marked, named + marked, strict=True))
    )
    agreement = lemma(given, Equal(Count(named), Count(marked)), using=lemmas)
    return Count(named), agreement.as_implication


def copies_add_up(
    spec: ModuleType,
    cards: MarkedCards,
    copies: Sequence[Number],
    sizes: Sequence[Number],
    slots: int,
) -> Lemma:
    """Counting some hands card by card gives the same total as adding up their sizes.

    ``cards`` lists the slots of all those hands, marked if they are in use. Each hand has ``slots``
    slots and an entry in ``sizes``. ``copies`` says how often each of ``CARDS`` is in the hands.
    """
    one_card = any_card(spec, "x")
    is_there = z3.Bool("there")
    times_counted = Count(And(is_there, spec.same_card(one_card, card)) for card in CARDS)
    counted_once = lemma([spec.is_card(one_card)], times_counted == If(is_there, 1, 0))
    lemmas = [
        counted_once.at(zip((is_there, *one_card), (present, *card), strict=True))
        for present, card in cards
    ]
    slots_in_use = lemma(
        [Below(HELD, slots + 1)], Count(slot < HELD for slot in range(slots)) == HELD
    )
    lemmas += [slots_in_use.at([(HELD, size)]) for size in sizes]
    return lemma([proved.given for proved in lemmas], Sum(copies) == Sum(sizes), using=lemmas)


def short_play_lemmas(spec: ModuleType, slots: int) -> list[Lemma]:
    """What is known of a play that names no more cards than a hand can have."""
    return [counts_agree(spec, slots, slots), *numbers_agree(spec, slots)]


def long_play_lemmas(spec: ModuleType, slots: int) -> list[Lemma]:
    """What is known of a play that names more cards than a hand can have."""
    return [one_is_missing_or_repeated(spec, slots), *repeats_are_counted(spec, slots)]


@cache
def ten_are_no_set(spec: ModuleType) -> tuple[Hand, Lemma]:
    """Ten unknown cards, and a lemma that they share no number if they all differ.

    Only nine cards show any one number. Take a grid with a row for each of the ten, a column for
    each of the nine, and a 1 where they are the same card. No column has two 1s, so some row has
    none, and the card of that row lacks the number.
    """
    ten_cards = [any_card(spec, f"ten.{number}") for number in spec.NUMBERS]
    all_differ = proper_slots(spec, ten_cards, len(ten_cards))
    marked = [(True, card) for card in ten_cards]
    any_grid = [z3.IntVector(f"line{index}", len(ten_cards) - 1) for index in range(len(ten_cards))]
    at_most_one = [Sum(column) <= 1 for column in zip(*any_grid, strict=True)]
    pigeonhole = lemma(at_most_one, Or(Sum(row) < 1 for row in any_grid))
    by_number = []
    for number in spec.NUMBERS:
        with_number = [card for card in CARDS if number in card]
        grid = [
            [If(spec.same_card(card, other), 1, 0) for other in with_number] for card in ten_cards
        ]
        lemmas = [lemma(all_differ, Sum(column) <= 1) for column in zip(*grid, strict=True)]
        lemmas.append(
            pigeonhole.at(zip(chain(*any_grid), chain(*grid), strict=True)).as_implication
        )
        for card, row in zip(ten_cards, grid, strict=True):
            lacks_number = Not(spec.all_show([(True, card)], number))
            lemmas.append(lemma(all_differ, Implies(Sum(row) < 1, lacks_number)))
        by_number.append(lemma(all_differ, Not(spec.all_show(marked, number)), using=lemmas))
    return ten_cards, lemma(all_differ, Not(spec.is_set(marked)), using=by_number)


def first_ten_are_no_set(spec: ModuleType, cards: Hand) -> Iterator[Lemma]:
    """Yield the lemma that the first ten cards are no set, unless one is repeated.

    With fewer than ten cards, this yields nothing.
    """
    if len(cards) >= len(spec.NUMBERS):
        ten_cards, are_no_set = ten_are_no_set(spec)
        yield are_no_set.at(zip(chain(*ten_cards), chain(*cards), strict=False)).as_implication


def long_stretches_are_no_sets(spec: ModuleType, slots: int) -> Iterator[Lemma]:
    """No stretch of ten cards in a hand is a set."""
    hand = hand_to_act(spec, slots)
    given = proper_slots(spec, hand, HELD)
    size = len(spec.NUMBERS)
    for end in range(size, slots + 1):
        stretch = hand[end - size : end]
        claim = Not(And(end <= HELD, spec.is_set([(True, card) for card in stretch])))
        yield lemma(given, claim, using=[*first_ten_are_no_set(spec, stretch), assumed(*given)])
