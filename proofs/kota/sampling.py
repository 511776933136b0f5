"""Kota Bunga's ``sample_state`` deals each unseen card once, into hands of the right sizes."""

from itertools import chain

import z3

from flowerrules import kota_bunga as kota
from proofs.bridge.shipped import Case, Scope
from proofs.bridge.summaries import any_rng
from proofs.kota import history, values
from proofs.kota.contracts import Tally
from proofs.kota.counting import add_up
from proofs.kota.induction import any_card, any_state
from proofs.kota.scope import on_positions
from proofs.kota.spec import NOBODY
from proofs.kota.values import CARDS, any_cards, card_set, marked, row
from proofs.prover.checks import checks_in
from proofs.prover.interpreter.values import Record, Row, merge
from proofs.prover.lemmas import assumed, lemma, use
from proofs.prover.terms import And, At, Below, Count, Equal, If, Implies, Not, Sum

VIEWER, AT = z3.Ints("viewer at")  # AT is the place that is drawn for 1/2
_PILE = [z3.Function(f"pile.{name}", z3.IntSort(), z3.IntSort()) for name in ("low", "high")]


def from_the_pile(spec, place):
    return spec.Card(*(number(place) for number in _PILE))


def dealt(spec, sizes, width, holder):
    """For each seat: the places of the pile that it gets, their ends, and its new hand."""
    start = 0
    for seat, size in enumerate(sizes):
        opens = Equal(holder, seat)
        places = [start + If(And(opens, i > AT), i - 1, i) for i in range(width)]
        cards = enumerate(from_the_pile(spec, place) for place in places)
        end = start + size - If(opens, 1, 0)
        yield places, (start, end), [If(And(opens, i == AT), spec.OPENER, x) for i, x in cards]
        start = end


def each_is_dealt_once(spec, n, width):
    """Any card of the pile is in one new hand, and 1/2 is in its holder's. No other is in any."""
    x, is_in_pile, (place, holder) = any_card(spec, "x"), z3.Bool("is in"), z3.Ints("place holder")
    sizes, is_opener = z3.IntVector("size", n), spec.same(x, spec.OPENER)
    fits = assumed(Implies(is_in_pile, Below(place, Sum(sizes) - If(Below(holder, n), 1, 0))))
    given, steps, found = [fits.given], [fits], []
    for seat, (places, (start, end), hand) in enumerate(dealt(spec, sizes, width, holder)):
        own = [Below(sizes[seat], width + 1), Implies(holder == seat, Below(AT, sizes[seat]))]
        for j in places:  # a shuffle is a permutation, so the card lies at one place or at none
            is_there = Equal(spec.same(from_the_pile(spec, j), x), And(is_in_pile, j == place))
            own.append(Implies(And(start <= j, j < end), is_there))
        found.append(spec.copies(hand, sizes[seat], x))
        ways = And(is_in_pile, start <= place, place < end), And(holder == seat, is_opener)
        steps.append(lemma(own, And(found[-1] == Count(ways), start <= end)))
        given += own
    lemma(given, Sum(found) == Count([is_in_pile, And(Below(holder, n), is_opener)]), using=steps)


class AnyView:
    """A view of any sound state, of which only the cards matter here."""

    def __init__(self, spec, n, width, most, longest):
        s, (length, trick) = any_state(spec, n), history.any_sets(spec, most)
        own, laid = values.own_hand(spec, width), any_cards(spec, "set", most, longest)
        held, is_out = If(VIEWER == NOBODY, 0, At(s.held, VIEWER)), z3.BoolVector("out", len(CARDS))
        self.s, self.hand = s, row(held, own)
        self.sizes = [If(p == VIEWER, 0, size) for p, size in enumerate(s.held)]
        shown = marked(held, own) + values.laid_out(length, trick, laid)
        self.seen = Tally(spec, s.rules, shown + list(zip(is_out, CARDS, strict=True)))
        sets = (
            card_set(x.seat, row(x.size, c), x.number) for x, c in zip(trick, laid, strict=True)
        )
        sets, out = values.some(length, sets), values.some_cards(frozenset, is_out)
        self.real = values.state(spec, s, values.rules(s.rules), sets, out)
        self.are_cards = And(spec.is_card(card) for _, card in shown)
        self.premises = [spec.is_table(s.rules), Below(VIEWER + 1, n + 1)]
        self.premises += [Below(size, width + 1) for size in s.held]
        self.premises += [Below(length, most + 1), Below(s.placed, n)]
        self.premises += [Below(each.size, longest + 1) for each in trick]

        # Each card of the deck is seen once or is once in another hand, and no other is anywhere.
        hidden = any_cards(spec, "hand", n, width)
        unseen = Tally(spec, s.rules, list(chain(*map(marked, self.sizes, hidden))))
        counts = list(zip(self.seen.copies, unseen.copies, self.seen.in_deck, strict=True))
        sound = [And(a >= 0, b >= 0, a + b == If(kept, 1, 0)) for a, b, kept in counts]
        sound += [*self.premises, *(spec.is_card(card) for _, card in unseen.cards)]
        nothing_held = And(length == 0, *(size == 0 for size in s.held))
        scope = Scope(kota, sampling.id, sound, bound=n, likely=[], example=nothing_held)
        scope.use(add_up(spec, unseen, self.sizes, width))
        scope.name(self.seen.copies + unseen.copies)
        scope.lemma(
            And(If(x, 1, 0) == b for x, b in zip(self.seen.left, unseen.copies, strict=True))
        )
        enough = scope.lemma(And(self.seen.fits, Count(self.seen.left) == Sum(self.sizes)))
        self.premises.append(use(enough, sound))
        self.example = And(length == 0, *(size <= 1 for size in s.held))


@on_positions(
    "kota.shipped.sampling",
    functions=(kota.sample_state,),
    scope="2 to 8 players and every option; any view of any sound state; every shuffle and draw",
    statement="It deals the cards that the view does not show into hands of the right sizes: each "
    "card once, and 1/2 to whoever must open. All else is as in the view.",
    clauses="view.public opening.holder",
)
def sampling(spec, instance):
    n, width, *_ = instance
    each_is_dealt_once(spec, n, width)
    v = AnyView(spec, *instance)
    contract, is_unseen = v.seen.contract(sampling.id), v.seen.left[0]
    prove_sampling(spec, v, contract, {"opening": False}, NOBODY, [])
    for opener in range(n):  # who is to act, and holds 1/2
        public, held = {"opening": True, "to_act": opener}, v.s.held[opener]
        prove_sampling(spec, v, contract, public, NOBODY, [opener == VIEWER, Not(is_unseen)])
        is_hidden = [opener != VIEWER, is_unseen, Below(AT, held)]
        prove_sampling(spec, v, contract, public, opener, is_hidden)


def prove_sampling(spec, v, contract, public, holder, premises):
    in_pile = [And(v.seen.left[0], holder == NOBODY), *v.seen.left[1:]]
    pile = Row(tuple, Count(in_pile), len(CARDS), lambda j: values.card(from_the_pile(spec, j)))
    is_reversed = And(
        Implies(is_in, spec.same(from_the_pile(spec, Count(in_pile[rank:]) - 1), card))
        for rank, (is_in, card) in enumerate(zip(in_pile, CARDS, strict=True))
    )
    likely = [lambda: And(v.are_cards, is_reversed)]
    given = [*v.premises, *premises]
    scope = Scope(kota, sampling.id, given, bound=len(v.sizes), likely=likely, example=v.example)
    scope.name(v.seen.copies)
    scope.rely_on(contract)

    deal = list(dealt(spec, v.sizes, v.hand.most, holder))
    scope.lemma(deal[-1][1][1] == pile.length)  # the last hand ends with the pile
    new = (row(size, hand) for size, (_, _, hand) in zip(v.sizes, deal, strict=True))
    hands = tuple(merge(p == VIEWER, v.hand, hand) for p, hand in enumerate(new))
    state = Record(kota.State, v.real.fields | public | {"hands": hands})
    view = values.view(state, merge(VIEWER == NOBODY, None, VIEWER), v.hand, v.s.held)
    tickets = () if holder == NOBODY else ((AT, v.s.held[holder]),)
    rng = any_rng(tickets, shuffle=(values.some_cards(list, in_pile), pile))
    case = Case(True, state, {None: "kota.view.public"})
    scope.expect(kota.sample_state, (view, rng), {}, [case])


CHECKS = checks_in(globals())
