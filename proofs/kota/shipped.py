"""Kota Bunga's shipped functions set a game up, and tell of it, as its specification does."""

from itertools import chain

import z3

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from proofs.bridge.shipped import (
    Case,
    Scope,
    accepted_if,
    any_whole,
    proof,
    refuses_strangers,
)
from proofs.bridge.summaries import any_rng, foreign, listed
from proofs.kota import values
from proofs.kota.contracts import Tally, worth_of_any
from proofs.kota.counting import add_up
from proofs.kota.induction import any_card, any_rules, any_state
from proofs.kota.scope import in_play, on_positions, scope_of, tables
from proofs.kota.spec import NOBODY, PLAYERS
from proofs.kota.values import CARDS, any_cards, card, card_set, marked, row, seats
from proofs.prover.checks import checks_in
from proofs.prover.interpreter.values import (
    Opaque,
    Record,
)
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Below, Equal, If, Implies, Or, Sum


@in_play(
    "kota.shipped.status",
    functions=(kota.to_act, kota.winners, kota.places, kota.chance_outcomes, kota.View.places.fget),
    statement="They give the specification's player to act, winner and places, and chance has "
    "no odds.",
    clauses="turn.order end.first-out house.play-on",
)
def status(spec, instance):
    for table in tables(spec, *instance):
        prove_status(spec, table)


def prove_status(spec, table):
    scope, real = scope_of(status, table, table.premises), table.real
    for function, expected, id in (
        (kota.to_act, real.fields["to_act"], "kota.turn.order"),
        (kota.winners, seats(spec.winners(table.s)), "kota.end.first-out"),
        (
            kota.places,
            tuple(map(values.number_or_none, spec.places(table.s))),
            "kota.house.play-on",
        ),
        (kota.chance_outcomes, (), "kota.setup.shuffle"),
    ):
        scope.expect(function, (real,), {}, [Case(True, expected, id)])
    placed = Case(
        True, tuple(map(values.number_or_none, spec.places(table.s))), "kota.house.play-on"
    )
    scope.expect(kota.View.places.fget, (values.view(real, Opaque(), Opaque()),), {}, [placed])
    alone = (*status.functions[:-1], kota.legal_actions, kota.deck)
    calls = [
        *((each, None) for each in alone),
        (kota.view, None, 0),
        (kota.apply, None, kota.Pass()),
    ]
    if table.s.turn != NOBODY:
        seen = values.view(real, table.s.turn, Opaque(()))
        calls += [(kota.apply, real, None), (kota.View.check, seen, None)]
    refuses_strangers(scope, calls)


@in_play(
    "kota.shipped.view",
    functions=(kota.view,),
    statement="A view holds the public facts, its seat's own hand, and its legal actions if it is "
    "to act. Making it looks at no card of another hand.",
    clauses="view.public",
)
def view(spec, instance):
    for table in tables(spec, *instance):
        prove_views(spec, table, instance[0])


def prove_views(spec, table, n):
    s, scope = table.s, scope_of(view, table, table.premises)
    for viewer in (*range(n), None, CHANCE):
        seat = None if viewer is CHANCE else viewer
        held = enumerate(table.real.fields["hands"])
        hands = tuple(hand if p == seat else values.face_down(hand) for p, hand in held)
        twin = Record(kota.State, table.real.fields | {"hands": hands})
        fields = {name: part for name, part in twin.fields.items() if name != "hands"} | {
            "seat": seat,
            "winners": seats(spec.winners(s)),
            "legal_actions": scope.result(kota.legal_actions, twin) if seat == s.turn else (),
            "hand": () if seat is None else hands[seat],
            "hand_sizes": s.held,
        }
        case = Case(True, Record(kota.View, fields), {None: "kota.view.public"})
        for given in [viewer] if seat is None else [seat, foreign(seat)]:
            scope.expect(kota.view, (twin, given), {}, [case])
        scope.expect(kota.views.view, (twin, seat), {}, [case])  # which follow calls


@proof(
    "kota.shipped.set-up",
    functions=(kota.deck, kota.new_game),
    instances=PLAYERS,
    by_default=lambda n: n == 2,
    scope_of="{} players".format,
    scope="2 to 8 players; every hand size and order of the deck",
    statement="The deck is the specification's, and whatever the shuffle, the game begins in the "
    "specification's start for that deal.",
    clauses="setup.deal setup.deck setup.shuffle opening.holder house.hand-size",
)
def set_up(spec, n):
    for size in range(spec.slots(n) + 1):
        if spec.is_table(model := any_rules(spec, n)._replace(hand_size=size)):
            prove_set_up(spec, model)


def prove_set_up(spec, model):
    n, size = model.players, spec.hand_size(model)
    deck = tuple(kota.Card(*each) for each in CARDS if spec.in_deck(model, each))
    order = [any_card(spec, f"dealt.{i}") for i in range(len(deck))]
    hands = tuple(tuple(order[p * size : (p + 1) * size]) for p in range(n))
    is_shuffle = And(
        z3.Distinct(*map(values.rank, order)), *(spec.in_deck(model, c) for c in order)
    )

    def is_cut():
        cuts = (deck[at:] + deck[:at] for at in range(len(deck)))
        return Or(And(*map(spec.same, order, cut)) for cut in cuts)

    scope = Scope(
        kota,
        set_up.id,
        [spec.dealt(model, hands, spec.OPENER)],
        bound=n,
        likely=[is_cut, lambda: is_shuffle],
    )
    rules, rng = values.rules(model), any_rng(shuffle=(deck, tuple(map(card, order))))
    scope.expect(kota.deck, (rules,), {}, [Case(True, deck, "kota.setup.deck")])
    start = values.state(spec, spec.start(model, hands), rules, (), frozenset())
    scope.lemma(values.trick_fits(spec.start(model, hands), sets=0))
    clauses = {None: "kota.setup.deal", "to_act": "kota.opening.holder"}
    scope.expect(kota.new_game, (rules, rng), {}, [Case(True, start, clauses)])


@on_positions(
    "kota.shipped.known-deal",
    functions=(kota.from_hands,),
    statement="It gives the specification's start if the hands are an even deal of the whole deck, "
    "and otherwise our error.",
    clauses="setup.deal setup.deck opening.holder",
)
def known_deal(spec, instance):
    n, width, *_ = instance
    s, hands = any_state(spec, n), any_cards(spec, "hand", n, width)
    r, tally = s.rules, Tally(spec, s.rules, list(chain(*map(marked, s.held, hands))))
    premises = [spec.is_table(r), *(Below(held, width + 1) for held in s.held)]
    premises += [spec.is_card(card) for _, card in tally.cards]
    scope = Scope(kota, known_deal.id, premises, bound=n, likely=[lambda: True])
    scope.rely_on(tally.contract(known_deal.id))

    # As many different cards of the deck as it has are all of it.
    wanted = [If(kept, 1, 0) for kept in tally.in_deck]
    scope.use(lemma([spec.is_table(r)], Sum(wanted) == n * spec.hand_size(r)))
    scope.use(add_up(spec, tally, s.held, width))
    scope.name(tally.copies[1:])
    counts = list(zip(tally.copies, wanted, strict=True))
    scope.lemma(Implies(tally.fits, And(copies <= most for copies, most in counts)))

    is_even = And(held == spec.hand_size(r) for held in s.held)
    is_deal = And(is_even, *(Equal(*each) for each in counts))
    rules = values.rules(r)
    start = values.state(spec, spec.start(r, hands), rules, (), frozenset())
    for is_one_each, given in values.any_number_of(spec, tuple(map(row, s.held, hands))):
        cases = accepted_if(And(is_one_each, is_deal), start, "kota.setup.deal")
        scope.expect(kota.from_hands, (rules, listed(tuple(map(listed, given)))), {}, cases)


@proof(
    "kota.shipped.sets",
    functions=(kota.worth, kota.beats),
    instances=(4, len(CARDS)),
    by_default=lambda most: most == 4,
    scope_of="up to {} cards".format,
    scope="any selection, and any two sets, of up to 45 cards",
    statement="A selection is worth what the specification says, or nothing if it is empty, names "
    "a card twice or is no set. One set beats another just if it does in the specification.",
    clauses="set.same-number set.worth set.lone-card beat.more-cards beat.higher-number",
)
def sets(spec, most):
    worth_of_any(spec, sets.id, most, is_sorted=False)
    both = [spec.Set(*z3.Ints(f"{name}.seat {name}.size {name}.number")) for name in "ab"]
    cards = any_cards(spec, "set", 2, most)
    a, b = (
        card_set(any_whole(x.seat), row(x.size, own), x.number)
        for x, own in zip(both, cards, strict=True)
    )
    premises = [*(Below(each.size, most + 1) for each in both), *map(spec.is_card, chain(*cards))]
    scope = Scope(kota, sets.id, premises, bound=most, likely=[lambda: True])
    scope.expect(kota.beats, (a, b), {}, [Case(True, spec.beats(*both), "kota.beat.higher-number")])
    refuses_strangers(scope, [(kota.beats, None, b), (kota.beats, a, None)])


CHECKS = checks_in(globals())
