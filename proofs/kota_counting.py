"""A play names cards, and the specification marks places in the hand. Counting either is the same.

That is a pigeonhole argument, which Z3 finds only one named card at a time.
"""

from functools import cache
from itertools import combinations

import z3

from proofs.interpreter.comparing import equal
from proofs.interpreter.values import entries
from proofs.kota_induction import any_card, proper
from proofs.kota_values import CARDS, own_hand, row
from proofs.solver import Goal, prove
from proofs.terms import And, Below, Count, Equal, If, Implies, Not, Or, Sum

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

    def agree_on(number):
        alike = Equal(spec.on_all(named, number), spec.on_all(marked, number))
        return Implies(And(*_fit(spec, slots, slots)), alike)

    prove(Goal([], agree_on(z3.Int("number"))))
    return And(*map(agree_on, (*spec.NUMBERS, *named[0][1])))


@cache
def counts_agree(spec, slots, upto):
    """As many places are marked as cards are named, just if each is held and none is repeated."""
    hand = own_hand(spec, slots)
    count, marked = Count(j < NAMED for j in range(upto)), Count(marks(spec, slots, upto))
    fit = _fit(spec, slots, upto)
    claim = And(marked <= count, Equal(Equal(marked, count), And(*fit)))
    if upto:
        given = [Below(HELD, slots + 1), *proper(spec, hand, HELD)]
        before, now = marks(spec, slots, upto - 1), marks(spec, slots, upto)
        is_new = And(upto - 1 < NAMED, fit[-1])
        one_more = Equal(marked, Count(before) + If(is_new, 1, 0))
        news = [And(a, Not(b)) for a, b in zip(now, before, strict=True)]
        each = [
            Equal(If(a, 1, 0), If(b, 1, 0) + If(c, 1, 0))
            for a, b, c in zip(now, before, news, strict=True)
        ]
        steps = [And(*each), Equal(Count(news), If(is_new, 1, 0))]
        for step in steps:
            prove(Goal(given, step))
        prove(Goal(steps, one_more))
        prove(Goal([counts_agree(spec, slots, upto - 1), one_more], claim))
    return claim


@cache
def one_does_not_fit(spec, slots):
    """Of more cards than a hand has, one is not held or is named twice."""
    claim = Not(And(*_fit(spec, slots, slots + 1)))
    prove(Goal([counts_agree(spec, slots, slots + 1), slots < NAMED], claim))
    return claim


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
        prove(Goal([twice], Sum(ones) > 1))
        claims.append(z3.substitute(Implies(twice, Sum(ones) > 1), *zip(ones, found, strict=True)))
    return And(*claims)


def copies_agree(spec, slots, x):
    """The copies of ``x`` that are named, and that as many are marked if the named cards fit."""
    hand, fit = own_hand(spec, slots), _fit(spec, slots, slots)
    laid = [And(j < NAMED, spec.same(card, x)) for j, card in enumerate(named_cards(spec)[:slots])]
    marked = [And(m, spec.same(c, x)) for m, c in zip(marks(spec, slots, slots), hand, strict=True)]
    given, steps = [*fit, *proper(spec, hand, HELD)], []
    for flags, others in ((laid, marked), (marked, laid)):
        for place, flag in enumerate(flags):
            steps.append(Implies(flag, And(Or(*others), Not(Or(*flags[:place])))))
            prove(Goal(given, steps[-1]))
    unknowns = list(zip(laid + marked, z3.BoolVector("flag", 2 * slots), strict=True))
    claim = Equal(Count(laid), Count(marked))
    prove(Goal([], z3.substitute(Implies(And(*steps), claim), *unknowns)))
    return Count(laid), Implies(And(*given), claim)


def few_enough(spec, slots):
    """What is known of a play that names no more cards than a hand can have."""
    return [counts_agree(spec, slots, slots), numbers_agree(spec, slots)]


def too_many(spec, slots):
    return [one_does_not_fit(spec, slots), repeats_are_counted(spec, slots)]


@cache
def no_long_sets(spec, slots):
    """No ten cards of a hand share a number, since only nine cards bear it.

    Take a grid with a line for each of the ten, and a column for each of the nine.
    """
    one, other, bearer = (any_card(spec, name) for name in ("one", "other", "bearer"))
    lines, columns = len(spec.NUMBERS), len(spec.NUMBERS) - 1
    for number in spec.NUMBERS:  # each line has an entry
        line = [spec.same(one, card) for card in CARDS if number in card]
        bears = [spec.is_card(one), spec.on_all([(True, one)], number)]
        prove(Goal(bears, And(len(line) == columns, Count(line) >= 1)))
    prove(Goal([spec.same(one, bearer), spec.same(other, bearer)], spec.same(one, other)))
    column = z3.BoolVector("entry", lines)  # so no column has two
    prove(Goal([Not(And(*two)) for two in combinations(column, 2)], Count(column) <= 1))
    grid = [z3.IntVector(f"line{i}", columns) for i in range(lines)]
    at_most_one = [Sum(entries) <= 1 for entries in zip(*grid, strict=True)]
    prove(Goal(at_most_one, Or(Sum(line) < 1 for line in grid)))
    hand = [(True, card) for card in own_hand(spec, slots)]
    return And(
        Not(And(end <= HELD, spec.is_set(hand[end - lines : end])))
        for end in range(lines, slots + 1)
    )
