"""Any sound state of Kota Bunga, both as the specification has it and as the library does."""

from collections import namedtuple
from functools import cache, partial
from itertools import combinations, pairwise

import z3

from flowerrules import kota_bunga as kota
from proofs.kota.induction import any_card, any_state, proper, proper_hand, sound
from proofs.kota.spec import NUMBERS, Card
from proofs.prover.interpreter.values import (
    Items,
    Opaque,
    Record,
    Row,
    entries,
    item_at,
    joined,
    merge,
)
from proofs.prover.terms import And, At, Below, Count, Equal, If, Implies, Not, Sum

CARDS = [Card(*pair) for pair in combinations(NUMBERS, 2)]

# ``s`` is the specification's state, and ``real`` the library's. ``of_the_hand`` follows from the
# premises, and is the same for every seat.
Table = namedtuple("Table", "s real own_view premises of_the_hand likely")


def card(model):
    return Record(kota.Card, model._asdict())


def row(length, cards):
    return Row(tuple, length, len(cards), lambda i: card(At(cards, i)))


def face_down(hand):
    """Its cards as stand-ins, so that any look at one fails the proof."""
    return Row(tuple, hand.length, hand.most, lambda i: Opaque(hand.at(i)))


def some(length, items):
    """The first so many of the items."""
    items = tuple(items)
    return Row(tuple, length, len(items), partial(item_at, items))


def any_number_of(spec, hands):
    """From none to one too many, each with whether it is the right number."""
    size, (cards,) = z3.Int("extra"), any_cards(spec, "extra", 1, hands[0].most)
    more = (*hands, row(If(Below(size, len(cards) + 1), size, 0), cards))
    return [(count == len(hands), more[:count]) for count in range(len(more) + 1)]


def marked(length, items):
    return [(i < length, item) for i, item in enumerate(items)]


def laid_out(length, sets, cards):
    """Each set's cards in one list, with whether they are on the table."""
    sets = zip(marked(length, sets), cards, strict=True)
    return [(And(g, h), card) for (g, each), own in sets for h, card in marked(each.size, own)]


def some_cards(kind, flags):
    return Items(kind, [(flag, kota.Card(*each)) for flag, each in zip(flags, CARDS, strict=True)])


def card_set(seat, cards, number):
    return Record(kota.CardSet, {"seat": seat, "cards": cards, "number": number})


def seats(flags):
    return Items(frozenset, [(flag, seat) for seat, flag in enumerate(flags)])


def seat_or_none(spec, seat):
    return merge(Equal(seat, spec.NOBODY), None, seat)


def number_or_none(number):
    """The specification has 0 for no hand size, and for no place."""
    return merge(Equal(number, 0), None, number)


def rules(model):
    return Record(kota.Rules, model._asdict() | {"hand_size": number_or_none(model.hand_size)})


def state(spec, s, real_rules, trick, out_of_play):
    """The library's state for ``s``, which knows only the latest set and counts the other cards."""
    fields = {
        "rules": real_rules,
        "hands": tuple(map(row, s.held, s.hands)),
        "passed": seats(s.passed),
        "trick": trick,
        "out_of_play": out_of_play,
        "opening": s.opening,
        "finished": Row(tuple, s.placed, len(s.order), partial(At, s.order)),
        "to_act": seat_or_none(spec, s.turn),  # last, since a fault in another field shows here too
    }
    return Record(kota.State, fields)


def view(real, seat, hand, hand_sizes=None):
    """What the theorem on views gives. A proof that uses this may look at no other field."""
    public = {name: part for name, part in real.fields.items() if name != "hands"}
    own = {"seat": seat, "hand": hand, "hand_sizes": hand_sizes or Opaque()}
    return Record(kota.View, public | own | dict.fromkeys(("winners", "legal_actions"), Opaque()))


def state_after(spec, table, action, played):
    """The library's state after the specification's action: cards with their worth, or a pass."""
    before, t = table.real.fields, spec.effect(table.s, action)
    trick, out = before["trick"], before["out_of_play"]
    if played:
        trick = joined(tuple, trick, (card_set(spec.acted(table.s, action).top.seat, *played),))
    cleared = Equal(t.top.size, 0)
    gone = [
        (And(cleared, g, h), x)
        for g, each in entries(trick)
        for h, x in entries(each.fields["cards"])
    ]
    out = Items(frozenset, out.entries + [entry for entry in gone if entry[0] is not False])
    return state(spec, t, before["rules"], merge(cleared, (), trick), out)


@cache
def any_table(spec, n, seat, slots):
    """With ``seat`` to act, or ``NOBODY``. The trick may have as many sets as there are cards."""
    s, sets = any_state(spec, n)._replace(turn=seat), z3.Int("sets")
    # The hand to act has the same names in every seat, so that a lemma about it serves for all.
    s = s._replace(
        hands=tuple(own_hand(spec, slots) if p == seat else s.hands[p][:slots] for p in range(n))
    )
    s = s._replace(held=tuple(z3.Int("held") if p == seat else s.held[p] for p in range(n)))
    top_cards = [any_card(spec, f"top.{i}") for i in range(slots)]
    top = card_set(s.top.seat, row(s.top.size, top_cards), s.top.number)
    trick = Row(
        tuple, sets, len(CARDS), lambda t: merge(Equal(t, sets - 1), top, _earlier(slots, t))
    )
    out = some_cards(frozenset, [z3.Bool(f"out.{c.low}/{c.high}") for c in CARDS])
    premises = [
        sound(spec, s),
        *(size <= slots for size in (*s.held, s.top.size)),
        trick_fits(s, sets),
        Equal(sets > 0, s.top.size > 0),
        *(spec.is_card(each) for hand in (*s.hands, top_cards) for each in hand),
    ]
    of_the_hand = []
    if seat != spec.NOBODY:
        hand, held = s.hands[seat], s.held[seat]
        premises += proper_hand(spec, s)
        of_the_hand = [
            And(held >= 1, held <= slots, Below(s.top.size, slots + 1), Below(sets, len(CARDS))),
            Equal(sets > 0, s.top.size > 0),
            Below(s.top.number, max(NUMBERS) + 1),
            Implies(s.opening, And(sets == 0, spec.copies(hand, held, spec.OPENER) > 0)),
            *map(spec.is_card, (*hand, *top_cards)),
            *proper(spec, hand, held),
        ]
    real = state(spec, s, rules(s.rules), trick, out)
    reachable = cache(partial(_reachable, spec, s, sets, top_cards, out))
    published = And(
        s.rules.hand_size == spec.NOT_CHOSEN, s.rules.binding_passes, Not(s.rules.play_on)
    )
    likely = [lambda: And(reachable(), published), reachable, partial(_well_typed, spec, slots)]
    own_view = view(real, seat, real.fields["hands"][seat], s.held)
    return Table(s, real, own_view, premises, of_the_hand, likely)


def trick_fits(s, sets):
    """Each set in the trick came out of a hand, so there can't be more sets than cards.

    The latest is worth one of a card's numbers, which a message can print.
    """
    return And(sets >= 0, sets + Sum(s.held) <= len(CARDS), Below(s.top.number, max(NUMBERS) + 1))


def any_cards(spec, name, rows, width):
    return tuple(tuple(any_card(spec, f"{name}{r}.{i}") for i in range(width)) for r in range(rows))


def own_hand(spec, slots):
    return tuple(any_card(spec, f"hand.{i}") for i in range(slots))


_SET = {
    name: z3.Function(f"set.{name}", *[z3.IntSort()] * 2) for name in ("seat", "size", "number")
}
_CARD = {name: z3.Function(f"set.{name}", *[z3.IntSort()] * 3) for name in ("low", "high")}


def _earlier(slots, t):
    """Any set at all, of which nothing is assumed but that it fits into a hand."""
    size = _SET["size"](t)
    length = If(size < 0, 0, If(size > slots, slots, size))
    cards = Row(tuple, length, slots, lambda i: card(Card(*(f(t, i) for f in _CARD.values()))))
    return card_set(_SET["seat"](t), cards, _SET["number"](t))


def rank(model):
    return 11 * model.low + model.high


def ascending(size, cards, *, strictly):
    pairs = enumerate(pairwise(map(rank, cards)), 1)
    return And(Implies(i < size, a < b if strictly else a <= b) for i, (a, b) in pairs)


def _well_typed(spec, slots):
    """Each earlier set is one real card."""
    cards = [Card(*(f(t, 0) for f in _CARD.values())) for t in range(len(CARDS))]
    return And(And(_SET["size"](t) == 1, spec.is_card(each)) for t, each in enumerate(cards))


def _reachable(spec, s, sets, top_cards, out):
    """What ``validate`` asks besides, for a trick of one set at most."""
    n, top = s.rules.players, s.top
    places = [
        (i < held, each)
        for held, hand in zip((*s.held, top.size), (*s.hands, top_cards), strict=True)
        for i, each in enumerate(hand)
    ]
    latest = marked(top.size, top_cards)
    return And(
        sets <= 1,
        Implies(sets == 1, And(spec.is_set(latest), top.number == spec.worth(latest))),
        ascending(top.size, top_cards, strictly=True),
        At(s.held, top.seat) + top.size <= spec.hand_size(s.rules),
        Implies(Sum(s.held) == n * spec.hand_size(s.rules), s.opening),
        Count(s.passed) < n - 1,
        Implies(
            And(s.placed > 0, At(s.held, top.seat) == 0), At(s.order, s.placed - 1) == top.seat
        ),
        *(
            Count([is_out, *(And(g, spec.same(x, model)) for g, x in places)])
            == If(spec.in_deck(s.rules, model), 1, 0)
            for (is_out, _), model in zip(out.entries, CARDS, strict=True)
        ),
    )
