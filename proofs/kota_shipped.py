"""Kota Bunga's shipped functions set a game up, and tell of it, as its specification does."""

from itertools import combinations

import z3

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import sorted_cards
from proofs import kota_values as values
from proofs.checks import checks_in
from proofs.interpreter.values import (
    Opaque,
    Record,
)
from proofs.kota_induction import any_card, any_rules
from proofs.kota_scope import in_play, scope_of, tables
from proofs.kota_spec import NOBODY, PLAYERS
from proofs.kota_values import CARDS, card, row, seats
from proofs.shipped import (
    Case,
    Scope,
    proof,
    refuses_strangers,
)
from proofs.summaries import any_rng, foreign
from proofs.terms import And, Below, Not, Or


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
    "to act. It stays the same whatever cards the other hands hold, and in whatever order.",
    clauses="view.public",
)
def view(spec, instance):
    for table in tables(spec, *instance):
        prove_views(spec, table, instance[0])


def prove_views(spec, table, n):
    s, real, scope = table.s, table.real, scope_of(view, table, table.premises)
    # All that the view should hold is worked out from a state with other secrets.
    secrets = [
        tuple(any_card(spec, f"other{p}.{i}") for i in range(len(s.hands[p]))) for p in range(n)
    ]
    scope.narrow(*(spec.is_card(each) for hand in secrets for each in hand))
    for viewer in (*range(n), None, CHANCE):
        seat = None if viewer is CHANCE else viewer
        hands = tuple(row(s.held[p], s.hands[p] if p == seat else secrets[p]) for p in range(n))
        twin = Record(kota.State, real.fields | {"hands": hands})
        fields = {name: part for name, part in twin.fields.items() if name != "hands"} | {
            "seat": seat,
            "winners": seats(spec.winners(s)),
            "legal_actions": scope.result(kota.legal_actions, twin) if seat == s.turn else (),
            "hand": () if seat is None else hands[seat],
            "hand_sizes": s.held,
        }
        case = Case(True, Record(kota.View, fields), {None: "kota.view.public"})
        for given in [viewer] if seat is None else [seat, foreign(seat)]:
            scope.expect(kota.view, (real, given), {}, [case])


@proof(
    "kota.shipped.set-up",
    functions=(kota.deck, kota.new_game),
    instances=PLAYERS,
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


@proof(
    "kota.shipped.sets",
    functions=(kota.worth, kota.beats),
    instances=(4, 10),  # beyond that, Z3 takes very long to see that so many cards are no set
    scope_of="up to {} cards".format,
    scope="any selection, and any two sets, of up to 10 cards",
    statement="A selection is worth what the specification says, or nothing if it is empty, names "
    "a card twice or is no set. One set beats another just if it does in the specification.",
    clauses="set.same-number set.worth set.lone-card beat.more-cards beat.higher-number",
)
def sets(spec, most):
    named = [any_card(spec, f"named.{j}") for j in range(most)]

    def scope_with(*premises, **more):
        given = [*premises, *map(spec.is_card, named)]
        return Scope(kota, sets.id, given, bound=most, likely=[lambda: True], **more)

    def in_any_order(machine, given):
        """Nothing is assumed of their order, so it may be the one that sorting gives."""
        machine.need(given is selection, "sorting other cards")
        machine.need(not next(machine.calls[in_any_order]), "reading the cards twice")
        return cards

    for size in range(most + 1):
        cards, marked = tuple(map(card, named[:size])), [(True, each) for each in named[:size]]
        twice = Or(spec.same(a, b) for a, b in combinations(named[:size], 2))
        is_set = And(size > 0, Not(twice), spec.is_set(marked))
        cases = [
            Case(is_set, spec.worth(marked), "kota.set.worth"),
            Case(Not(is_set), None, "kota.set.same-number"),
        ]
        scope = scope_with(contracts={sorted_cards: in_any_order})
        selection = Opaque(cards)  # any iterable
        scope.expect(kota.worth, (selection,), {}, cases)

    a, b = (spec.Set(*z3.Ints(f"{name}.seat {name}.size {name}.number")) for name in "ab")
    others = [any_card(spec, f"other.{j}") for j in range(most)]
    given = [
        Record(kota.CardSet, {"seat": s.seat, "cards": row(s.size, own), "number": s.number})
        for s, own in ((a, named), (b, others))
    ]
    scope = scope_with(Below(a.size, most + 1), Below(b.size, most + 1), *map(spec.is_card, others))
    scope.expect(kota.beats, given, {}, [Case(True, spec.beats(a, b), "kota.beat.higher-number")])
    refuses_strangers(scope, [(kota.beats, None, given[1]), (kota.beats, given[0], None)])


CHECKS = checks_in(globals())
