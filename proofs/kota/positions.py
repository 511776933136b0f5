"""Kota Bunga's ``position`` and ``validate`` take just the states that meet the invariants."""

from functools import partial

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import sorted_cards
from flowerrules.kota_bunga.consistency import require_consistent
from proofs.bridge.shipped import Scope, accepted_if, any_whole
from proofs.bridge.summaries import listed, sorted_as, unordered
from proofs.kota import history, values
from proofs.kota.contracts import Tally, is_proper_set, next_of_any, worth_of_any
from proofs.kota.induction import any_state, sound
from proofs.kota.scope import FOLLOW, on_positions
from proofs.kota.spec import NOBODY
from proofs.kota.values import any_cards, ascending, card_set, row, some
from proofs.prover.checks import checks_in
from proofs.prover.interpreter.values import Items, Opaque, Record, merge
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, At, Below, Equal, If, Implies, Or, Sum


class AnyPosition:
    """Any hands, trick, passes and places. ``s`` is the state that they describe."""

    def __init__(self, spec, n, width, most, longest):
        s, (length, sets) = any_state(spec, n), history.any_sets(spec, most)
        hands, self.laid = any_cards(spec, "hand", n, width), any_cards(spec, "set", most, longest)
        sizes = [each.size for each in sets]
        self.marked = list(map(values.marked, sizes, self.laid))
        self.rows = list(map(row, sizes, self.laid))
        worths = zip(sets, map(spec.worth, self.marked), strict=True)
        self.sets = [each._replace(number=worth) for each, worth in worths]
        self.trick, self.latest = history.trick_of(n, length, self.sets), At(self.sets, -1 + length)
        self.turn, self.is_running = s.turn, z3.Bool("is running")
        self.passes, self.passers = z3.Int("passes"), z3.IntVector("passer", n + 1)
        passers = values.marked(self.passes, self.passers)
        self.s = s = s._replace(
            hands=hands,
            turn=If(self.is_running, s.turn, NOBODY),
            top=If(length > 0, self.latest, spec.NO_SET),
            passed=tuple(Or(And(there, each == p) for there, each in passers) for p in range(n)),
            order=z3.IntVector("order", n + 1),
        )
        held = [each for hand in map(values.marked, s.held, hands) for each in hand]
        self.tally = Tally(spec, s.rules, held + values.laid_out(length, sets, self.laid))
        self.are_cards = And(spec.is_card(card) for _, card in self.tally.cards)
        self.premises = [
            spec.is_table(s.rules),
            And(Below(held, width + 1) for held in s.held),
            And(Below(size, longest + 1) for size in sizes),
            And(Below(length, most + 1), Below(self.passes, n + 2), Below(s.placed, n + 2)),
        ]

        sets = self.trick.sets
        seats = [(self.is_running, self.turn), *passers, *values.marked(s.placed, s.order)]
        seats += [(there, each.seat) for there, each in sets]
        in_range = (Implies(there, Below(seat, n)) for there, seat in seats)
        self.seats_exist = And(self.passes <= n, s.placed <= n, *in_range)
        self.are_sets = [is_proper_set(spec, cards) for cards in self.marked]
        parts = history.coherent(spec, s, self.trick, Or(*self.tally.left))
        self.consistency = [*sound(spec, s).children(), *parts]
        # All the invariants, if the cards that are not named are out of play.
        self.is_valid = And(
            self.seats_exist,
            *(Implies(g, is_set) for (g, _), is_set in zip(sets, self.are_sets, strict=True)),
            self.tally.fits,
            *self.consistency,
        )
        sets = (card_set(x.seat, r, x.number) for x, r in zip(self.sets, self.rows, strict=True))
        out = values.some_cards(frozenset, self.tally.left)
        self.real = values.state(spec, s, values.rules(s.rules), some(length, sets), out)

    def scope(self, *premises, likely=True):
        in_order = [
            ascending(each.size, cards, strictly=False)
            for each, cards in zip(self.sets, self.laid, strict=True)
        ]
        bound = max(self.s.rules.players, len(self.s.hands[0]))
        likely = partial(And, self.are_cards, *in_order, likely)
        return Scope(kota, positions.id, [*self.premises, *premises], bound=bound, likely=[likely])


def judged(spec, p):
    """The contract of ``require_consistent``."""
    s, trick, seats = p.s, p.trick, range(p.s.rules.players)
    openers = Sum(spec.copies(*hand, spec.OPENER) for hand in zip(s.hands, s.held, strict=True))
    have_cards = And(Implies(there, each.size > 0) for there, each in trick.sets)
    scope = p.scope(p.seats_exist, have_cards, openers <= 1)

    # What Z3 needs to know of the long terms, so that it can do without them.
    scope.lemma(Implies(trick.length > 0, And(Below(p.latest.seat, len(seats)), p.latest.size > 0)))
    for seat, last in enumerate(trick.lasts):
        own = [And(there, each.seat == seat) for there, each in trick.sets]
        is_last = And(last < trick.length, *(Implies(x, last >= t) for t, x in enumerate(own)))
        scope.use(lemma([trick.length >= 0], is_last))
        laid = history.laid_by(trick.sets, seat)
        scope.use(not_negative := lemma([have_cards], And(size >= 0 for size in laid)))
        has_latest = Implies(
            And(trick.length > 0, p.latest.seat == seat), p.latest.size <= Sum(laid)
        )
        by_length = [[(trick.length, t)] for t in range(len(laid) + 1)]
        given = [not_negative.claim, Below(trick.length, len(laid) + 1)]
        scope.use(lemma(given, has_latest, cases=by_length))
    lasts = [history.last_set_of(trick.sets, seat) for seat in s.order]
    for seat, last in zip(s.order, lasts, strict=True):
        by_seat = [[(seat, each)] for each in seats]
        is_alike = lemma([Below(seat, len(seats))], last == At(trick.lasts, seat), cases=by_seat)
        scope.use(is_alike.as_implication)
    scope.name([*p.latest, *trick.lasts, *lasts, *p.tally.left, *(x.number for x in p.sets)])

    scope.builds_on_claims, for_any = False, next_of_any(positions.id, len(seats))
    answered = [(t, each) for _, t, each, _ in trick.pairs] + [(trick.length - 1, p.latest)]
    scope.rely_on(*(for_any(history.still_in(s, trick, t), each.seat) for t, each in answered))
    return scope.contract(require_consistent, (p.real,), accepted_if(p.consistency, None, FOLLOW))


@on_positions(
    "kota.shipped.positions",
    functions=(kota.position, kota.validate),
    statement="The first gives the state that its arguments describe if that meets the invariants, "
    "and otherwise our error. The second accepts just those states, and so all that play reaches.",
    clauses="setup.deck opening.holder trick.follow turn.order pass.binding end.first-out "
    "house.passes house.play-on",
)
def positions(spec, instance):
    p = AnyPosition(spec, *instance)
    for_any = worth_of_any(spec, positions.id, len(p.laid[0]))
    worths = list(map(for_any, (each.size for each in p.sets), p.laid))
    contracts = worths, [p.tally.contract(positions.id)], [judged(spec, p)]

    def scope_with(unsorted, *premises, likely=True):
        """Each of ``unsorted`` has the cards of its set in some order."""
        scope = p.scope(p.are_cards, *premises, likely=likely)
        orders = dict(zip([*unsorted, *p.rows], p.rows * 2, strict=True))
        scope.machine.summaries[sorted_cards] = partial(sorted_as, orders)
        for each in contracts:
            scope.rely_on(*each)
        scope.name([*p.consistency, *p.tally.copies[1:], *(x.number for x in p.sets)])
        return scope

    prove_position(spec, p, scope_with)
    prove_validate(spec, p, scope_with)


def prove_position(spec, p, scope_with):
    s, unsorted, parts = (
        p.s,
        [Opaque(cards) for cards in p.rows],
        z3.IntVector("parts", len(p.sets)),
    )
    pairs = [
        listed(some(size, (any_whole(each.seat), cards, Opaque(0))))
        for size, each, cards in zip(parts, p.sets, unsorted, strict=True)
    ]
    given = {
        "to_act": merge(p.is_running, any_whole(p.turn), None),
        "trick": listed(some(p.trick.length, pairs)),
        "passed": unordered(some(p.passes, map(any_whole, p.passers))),
        "opening": s.opening,
        "finished": listed(some(s.placed, map(any_whole, s.order))),
    }
    are_pairs = And(
        Implies(there, size == 2) for there, size in values.marked(p.trick.length, parts)
    )
    scope = scope_with(unsorted, *(Below(size, 4) for size in parts), likely=z3.Distinct(p.passers))
    for is_one_each, hands in values.any_number_of(spec, p.real.fields["hands"]):
        cases = accepted_if(And(is_one_each, are_pairs, p.is_valid), p.real, FOLLOW)
        call = p.real.fields["rules"], listed(tuple(map(listed, hands)))
        scope.expect(kota.position, call, given, cases)


def prove_validate(spec, p, scope_with):
    """A state also has what ``position`` works out, which may be wrong."""
    trick, told = p.trick, history.any_sets(spec, len(p.laid))[1]
    shown = any_cards(spec, "shown", len(told), len(p.laid[0]))
    unsorted = [row(each.size, cards) for each, cards in zip(told, shown, strict=True)]
    sets = [card_set(x.seat, cards, x.number) for x, cards in zip(told, unsorted, strict=True)]
    is_out = z3.BoolVector("is out", len(values.CARDS))
    fields = {
        "to_act": merge(p.is_running, p.turn, None),
        "trick": some(trick.length, sets),
        "passed": Opaque(Items(frozenset, values.marked(p.passes, p.passers))),
        "out_of_play": values.some_cards(frozenset, is_out),
    }
    laid = zip(*(values.laid_out(trick.length, told, x) for x in (shown, p.laid)), strict=True)
    are_sorted = And(Implies(there, spec.same(a, b)) for (there, a), (_, b) in laid)
    numbers = zip(trick.sets, told, strict=True)
    is_right = And(
        are_sorted,
        *(Implies(there, Equal(each.number, said.number)) for (there, each), said in numbers),
        *map(Equal, is_out, p.tally.left),
    )
    likely = And(are_sorted, z3.Distinct(p.passers), *(spec.is_card(c) for x in shown for c in x))
    scope = scope_with(unsorted, likely=likely)
    for is_one_each, hands in values.any_number_of(spec, p.real.fields["hands"]):
        state = Record(kota.State, p.real.fields | fields | {"hands": hands})
        cases = accepted_if(And(is_one_each, p.is_valid, is_right), None, FOLLOW)
        scope.expect(kota.validate, (state,), {}, cases)


CHECKS = checks_in(globals())
