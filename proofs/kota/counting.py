"""A play names cards, and the specification marks places in the hand. Counting either is the same.

That is a pigeonhole argument, which Z3 finds only one named card at a time.
"""

from functools import cache
from itertools import chain

import z3

from proofs.kota.induction import any_card, proper
from proofs.kota.values import CARDS, own_hand, row
from proofs.prover.interpreter.comparing import equal
from proofs.prover.interpreter.values import entries
from proofs.prover.lemmas import assumed, lemma
from proofs.prover.terms import And, Below, Count, Equal, If, Implies, Not, Or, Sum

HELD, NAMED = z3.Ints("held named")


def named_cards(spec):
    return [any_card(spec, f"named.{j}") for j in range(len(CARDS))]


def marks(spec, slots, upto):
    """For each place in the hand, whether its card is among the first ``upto`` that are named."""
    named = list(enumerate(named_cards(spec)[:upto]))
    return tuple(
        And(i < HELD, Or(And(j < NAMED, spec.same(each, card)) for j, each in named))
        for i, card in enumerate(own_hand(spec, slots))
    )


def _fit(spec, slots, upto):
    """For each named card, that it is held and not named before."""
    hand, named = own_hand(spec, slots), named_cards(spec)[:upto]
    return [
        Implies(
            j < NAMED,
            And(
                Or(And(i < HELD, spec.same(card, each)) for i, each in enumerate(hand)),
                *(Not(spec.same(card, earlier)) for earlier in named[:j]),
            ),
        )
        for j, card in enumerate(named)
    ]


@cache
def numbers_agree(spec, slots):
    """If the named cards are held, the same numbers are on all of them as on all the marked."""
    named = [(j < NAMED, card) for j, card in enumerate(named_cards(spec)[:slots])]
    marked = list(zip(marks(spec, slots, slots), own_hand(spec, slots), strict=True))

    number = z3.Int("number")
    alike = Equal(spec.on_all(named, number), spec.on_all(marked, number))
    for_any = lemma([], Implies(And(*_fit(spec, slots, slots)), alike))
    return [for_any.at([(number, each)]) for each in (*spec.NUMBERS, *named[0][1])]


@cache
def counts_agree(spec, slots, upto):
    """As many places are marked as cards are named, just if each is held and none is repeated."""
    hand = own_hand(spec, slots)
    count, marked = Count(j < NAMED for j in range(upto)), Count(marks(spec, slots, upto))
    fit = _fit(spec, slots, upto)
    claim = And(marked <= count, Equal(Equal(marked, count), And(*fit)))
    if not upto:
        return lemma([], claim)
    given = [Below(HELD, slots + 1), *proper(spec, hand, HELD)]
    before, now = marks(spec, slots, upto - 1), marks(spec, slots, upto)
    is_new = And(upto - 1 < NAMED, fit[-1])
    news = [And(a, Not(b)) for a, b in zip(now, before, strict=True)]
    each = [
        Equal(If(a, 1, 0), If(b, 1, 0) + If(c, 1, 0))
        for a, b, c in zip(now, before, news, strict=True)
    ]
    steps = [lemma(given, And(*each)), lemma(given, Equal(Count(news), If(is_new, 1, 0)))]
    one_more = lemma(given, Equal(marked, Count(before) + If(is_new, 1, 0)), using=steps)
    return lemma(given, claim, using=[counts_agree(spec, slots, upto - 1), one_more])


@cache
def one_does_not_fit(spec, slots):
    """Of more cards than a hand has, one is not held or is named twice."""
    counted, are_more = counts_agree(spec, slots, slots + 1), slots < NAMED
    claim = Not(And(*_fit(spec, slots, slots + 1)))
    return lemma([*counted.premises, are_more], claim, using=[counted, assumed(are_more)])


@cache
def times_named(spec):
    """For each of the most cards that a play can name, a 1 for each time that it does."""
    named = entries(row(NAMED, named_cards(spec)))
    return [[If(And(g, equal(each, card)), 1, 0) for g, each in named] for _, card in named]


@cache
def repeats_are_counted(spec, slots):
    """A card that is named twice is counted more than once, however many are named."""
    ones, claims = z3.IntVector("one", len(CARDS)), []
    for j, found in enumerate(times_named(spec)[1 : slots + 1], 1):
        twice = And(*(one >= 0 for one in ones), ones[j] == 1, Or(one == 1 for one in ones[:j]))
        claims.append(
            lemma([twice], Sum(ones) > 1).as_implication.at(zip(ones, found, strict=True))
        )
    return claims


def copies_agree(spec, slots, x):
    """The copies of ``x`` that are named, and that as many are marked if the named cards fit."""
    hand, fit = own_hand(spec, slots), _fit(spec, slots, slots)
    laid = [And(j < NAMED, spec.same(card, x)) for j, card in enumerate(named_cards(spec)[:slots])]
    marked = [And(m, spec.same(c, x)) for m, c in zip(marks(spec, slots, slots), hand, strict=True)]
    given = [*fit, *proper(spec, hand, HELD)]

    def one_of_each(laid, marked):
        return [
            Implies(flag, And(Or(*others), Not(Or(*flags[:place]))))
            for flags, others in ((laid, marked), (marked, laid))
            for place, flag in enumerate(flags)
        ]

    steps = [lemma(given, step) for step in one_of_each(laid, marked)]
    some, others = z3.BoolVector("laid", slots), z3.BoolVector("marked", slots)
    for_any = lemma(one_of_each(some, others), Equal(Count(some), Count(others)))
    steps.append(for_any.as_implication.at(zip(some + others, laid + marked, strict=True)))
    return Count(laid), lemma(given, Equal(Count(laid), Count(marked)), using=steps).as_implication


def add_up(spec, tally, sizes, width):
    """The copies of all the 45 cards in hands of these sizes add up to the sum of the sizes."""
    x, there = any_card(spec, "x"), z3.Bool("there")
    is_one = Count(And(there, spec.same(x, card)) for card in CARDS) == If(there, 1, 0)
    for_any = lemma([spec.is_card(x)], is_one)
    steps = [for_any.at(zip((there, *x), (g, *card), strict=True)) for g, card in tally.cards]
    counted = lemma([Below(HELD, width + 1)], Count(i < HELD for i in range(width)) == HELD)
    steps += [counted.at([(HELD, size)]) for size in sizes]
    return lemma([step.given for step in steps], Sum(tally.copies) == Sum(sizes), using=steps)


def few_enough(spec, slots):
    """What is known of a play that names no more cards than a hand can have."""
    return [counts_agree(spec, slots, slots), *numbers_agree(spec, slots)]


def too_many(spec, slots):
    return [one_does_not_fit(spec, slots), *repeats_are_counted(spec, slots)]


@cache
def ten_are_no_set(spec):
    """No ten cards share a number, since only nine bear it.

    Take a grid with a line for each of the ten, and a column for each of the nine.
    """
    ten = [any_card(spec, f"ten.{i}") for i in spec.NUMBERS]
    given, marked = proper(spec, ten, len(ten)), [(True, card) for card in ten]
    grid = [z3.IntVector(f"line{i}", len(ten) - 1) for i in range(len(ten))]
    at_most_one = [Sum(column) <= 1 for column in zip(*grid, strict=True)]
    one_is_empty = lemma(at_most_one, Or(Sum(line) < 1 for line in grid))
    numbers = []
    for number in spec.NUMBERS:
        lines = [[If(spec.same(card, c), 1, 0) for c in CARDS if number in c] for card in ten]
        columns = [lemma(given, Sum(column) <= 1) for column in zip(*lines, strict=True)]
        filled = one_is_empty.at(zip(chain(*grid), chain(*lines), strict=True)).as_implication
        lacks_it = [
            lemma(given, Implies(Sum(line) < 1, Not(spec.on_all([(True, card)], number))))
            for card, line in zip(ten, lines, strict=True)
        ]
        steps = [*columns, filled, *lacks_it]
        numbers.append(lemma(given, Not(spec.on_all(marked, number)), using=steps))
    return ten, lemma(given, Not(spec.is_set(marked)), using=numbers)


def no_long_set(spec, cards):
    """If there are ten of these cards, they are no set unless one is named twice."""
    if len(cards) >= len(spec.NUMBERS):
        ten, no_set = ten_are_no_set(spec)
        yield no_set.at(zip(chain(*ten), chain(*cards), strict=False)).as_implication


def no_long_sets(spec, slots):
    """No stretch of ten cards in a hand is a set."""
    hand, size = own_hand(spec, slots), len(spec.NUMBERS)
    for end in range(size, slots + 1):
        stretch, given = hand[end - size : end], proper(spec, hand, HELD)
        claim = Not(And(end <= HELD, spec.is_set([(True, card) for card in stretch])))
        yield lemma(given, claim, using=[*no_long_set(spec, stretch), assumed(*given)])
