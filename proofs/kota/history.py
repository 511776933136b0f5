"""The invariant about a whole trick. The specification's state has only its latest set."""

from collections import namedtuple
from functools import cache
from itertools import pairwise

import z3

from proofs.kota.induction import any_start, any_state, any_steps, between, by_seat, proper_hand
from proofs.prover.lemmas import assumed, for_any_values, lemma, use
from proofs.prover.solver import Goal
from proofs.prover.terms import And, At, Below, Count, Equal, If, Implies, Not, Or, Sum

MOST_SETS, CARDS = 25, 45
# ``sets`` are (whether it is there, set), and ``pairs`` are (whether there, t, set t, the next).
# By seat, ``lasts`` has the place of its last set or -1, and ``laid`` how many cards it has played.
Trick = namedtuple("Trick", "length sets pairs lasts laid")


def any_set(spec, name):
    return spec.Set(*z3.Ints(f"{name}.seat {name}.size {name}.number"))


def any_sets(spec, most):
    return z3.Int("sets"), [any_set(spec, f"set{t}") for t in range(most)]


def trick_of(n, length, sets):
    """The first so many of these sets, the earliest first."""
    sets = [(t < length, each) for t, each in enumerate(sets)]
    pairs = [(there, t, a, b) for t, ((_, a), (there, b)) in enumerate(pairwise(sets))]
    lasts = [last_set_of(sets, seat) for seat in range(n)]
    return Trick(length, sets, pairs, lasts, [Sum(laid_by(sets, seat)) for seat in range(n)])


def last_set_of(sets, seat):
    last = -1
    for t, (there, each) in enumerate(sets):
        last = If(there, If(Equal(each.seat, seat), t, last), last)
    return last


def laid_by(sets, seat):
    return [If(And(there, Equal(each.seat, seat)), each.size, 0) for there, each in sets]


def with_one_more(trick, latest, new):
    """What ``trick_of`` gives if a set is added."""
    length, seats = trick.length, range(len(trick.lasts))
    pairs = [*trick.pairs, (length > 0, length - 1, latest, new)]
    lasts = [If(new.seat == p, length, trick.lasts[p]) for p in seats]
    laid = [trick.laid[p] + If(new.seat == p, new.size, 0) for p in seats]
    return Trick(length + 1, [*trick.sets, (True, new)], pairs, lasts, laid)


def still_in(s, trick, t):
    """By seat, whether it could answer set ``t``, as far as the trick tells."""
    seats = zip(trick.lasts, s.held, s.passed, strict=True)
    return [Or(last > t, And(held > 0, Not(has_passed))) for last, held, has_passed in seats]


def are_played(spec, trick):
    """Each set has cards, is some seat's, and is worth one of the numbers."""
    n, numbers = len(trick.lasts), len(spec.NUMBERS)
    return [
        Implies(there, And(Below(each.seat, n), each.size >= 1, Below(each.number - 1, numbers)))
        for there, each in trick.sets
    ]


def were_dealt(spec, s, trick):
    return [a + b <= spec.hand_size(s.rules) for a, b in zip(s.held, trick.laid, strict=True)]


def rise(spec, trick):
    return [Implies(there, spec.beats(later, earlier)) for there, _, earlier, later in trick.pairs]


def coherent(spec, s, trick, is_any_spent):
    """What else holds of the trick in a sound state, part by part."""
    r, n = s.rules, s.rules.players
    yield from (*were_dealt(spec, s, trick), And(*rise(spec, trick)))
    yield Or(s.opening, trick.length > 0, is_any_spent)
    for there, t, earlier, later in trick.pairs:
        was_in = still_in(s, trick, t)
        skipped = Or(And(between(earlier.seat, p, later.seat), was_in[p]) for p in range(n))
        yield Implies(there, And(earlier.seat != later.seat, Not(And(r.binding_passes, skipped))))

    # The end came by a set that someone could still answer, or by that of the last to go out.
    by_a_set = If(r.play_on, At(s.order, s.placed - 1) == s.top.seat, Count(s.passed) < n - 1)
    yield Implies(spec.over(s), by_a_set)
    for place, (a, b) in enumerate(pairwise(s.order), 1):
        yield Implies(place < s.placed, At(trick.lasts, a) <= At(trick.lasts, b))


@cache
def is_short(spec, n):
    """The lemma that a trick can't outgrow the cards: each tenth set at least has one more."""
    s, trick = any_state(spec, n), trick_of(n, *any_sets(spec, MOST_SETS + 1))
    played, rising, ten = are_played(spec, trick), rise(spec, trick), len(spec.NUMBERS)
    dealt = [spec.is_table(s.rules), *were_dealt(spec, s, trick)]
    counts = [Below(trick.length, len(trick.sets) + 1), *(held >= 0 for held in s.held)]
    given, so_far, least, steps = [*played, *rising, *dealt, *counts], assumed(), [], []
    for t, (there, each) in enumerate(trick.sets):
        own = assumed(*played[max(t - 1, 0) : t + 1], *rising[max(t - 1, 0) : t])
        is_high = Implies(there, ten * (each.size - 1) + each.number > t)
        so_far = lemma(given, is_high, using=[so_far, own])
        least.append(If(there, 1 + t // ten, 0))
        laid = Sum(laid_by(trick.sets, seat)[t] for seat in range(n))
        steps.append(lemma(given, laid >= least[-1], using=[so_far, own]))
    fit = lemma(given, Sum([*s.held, *least]) <= CARDS, using=[*steps, assumed(*dealt)])
    claim = And(trick.length <= MOST_SETS, Sum(s.held) + trick.length <= CARDS)
    return lemma(given, claim, using=[fit, assumed(*counts)])


def goals(spec, n):
    """The induction, for a trick of any length with any one set and any one pair in it."""

    def parts(s, trick, is_any_spent):
        counts = [And(last >= -1, last < trick.length) for last in trick.lasts]
        counts += [laid >= 0 for laid in trick.laid]
        counts += [trick.length >= 0, Equal(trick.length > 0, s.top.size > 0)]
        counts += [Implies(there, t < trick.length) for there, t, _, _ in trick.pairs]
        yield And(*counts, *are_played(spec, trick))
        yield from coherent(spec, s, trick, is_any_spent)

    is_short(spec, n)
    (start, dealt), empty = any_start(spec, n, spec.OPENER), trick_of(n, 0, [])
    yield Goal(dealt, And(*parts(start, empty, False)))
    s, (length, t), is_any_spent = any_state(spec, n), z3.Ints("sets t"), z3.Bool("is any spent")
    one, other = any_set(spec, "one"), any_set(spec, "other")
    sets, pairs = [(length > 0, one)], [(length > 1, t, one, other)]
    before = Trick(length, sets, pairs, z3.IntVector("last", n), z3.IntVector("laid", n))
    has_cards = proper_hand(spec, s)
    for step in any_steps(spec, n):
        played, after, allowed = spec.acted(s, step.action).top, before, s.top.size > 0
        if step.action != spec.PASS:
            after, is_held = with_one_more(before, s.top, played), played.size <= At(s.held, s.turn)
            allowed = And(is_held, spec.beats(played, s.top), are_played(spec, after)[-1])
        given = [step.invariant, step.legal, *has_cards]
        allowed = use(lemma(given, And(Not(spec.over(s)), allowed), cases=by_seat(s)), given)
        known = And(step.invariant, allowed, *parts(s, before, is_any_spent))
        is_won = step.after.top.size == 0
        claims = [Implies(is_won, And(*parts(step.after, empty, True)))]
        claims += [Or(is_won, part) for part in parts(step.after, after, is_any_spent)]
        claims.append(Or(is_won, And(*map(Equal, step.after.top, played))))  # it is still the last
        for claim in claims:
            known_now, claim = (for_any_values(x, [played.number]) for x in (known, claim))
            yield Goal([known_now], claim, by_seat(s))
