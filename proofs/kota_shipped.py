"""Kota Bunga's shipped functions set a game up, and tell of it, as its specification does."""

import z3

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from proofs import kota_values as values
from proofs.checks import checks_in
from proofs.interpreter.values import (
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
from proofs.summaries import Draws
from proofs.terms import And, Or


@in_play(
    "kota.shipped.status",
    functions=(kota.to_act, kota.winners, kota.places, kota.chance_outcomes),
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
    alone = (*status.functions, kota.legal_actions, kota.deck)
    calls = [
        *((each, None) for each in alone),
        (kota.view, None, 0),
        (kota.apply, None, kota.Pass()),
    ]
    refuses_strangers(
        scope, calls if table.s.turn == NOBODY else [*calls, (kota.apply, real, None)]
    )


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
    for viewer in (*range(n), None, CHANCE):
        seat = None if viewer is CHANCE else viewer
        # All that the view should hold is worked out from a state with other secrets.
        secrets = [
            tuple(any_card(spec, f"other{p}.{i}") for i in range(len(s.hands[p]))) for p in range(n)
        ]
        hands = tuple(row(s.held[p], s.hands[p] if p == seat else secrets[p]) for p in range(n))
        twin = Record(kota.State, real.fields | {"hands": hands})
        scope.known.append(And(spec.is_card(each) for hand in secrets for each in hand))
        fields = {name: part for name, part in twin.fields.items() if name != "hands"} | {
            "seat": seat,
            "winners": seats(spec.winners(s)),
            "legal_actions": scope.result(kota.legal_actions, twin) if seat == s.turn else (),
            "hand": () if seat is None else hands[seat],
            "hand_sizes": s.held,
        }
        case = Case(True, Record(kota.View, fields), {None: "kota.view.public"})
        scope.expect(kota.view, (real, viewer), {}, [case])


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
    rules, rng = (
        values.rules(model),
        Record(Draws, {"tickets": (), "shuffle": (deck, tuple(map(card, order)))}),
    )
    scope.expect(kota.deck, (rules,), {}, [Case(True, deck, "kota.setup.deck")])
    start = values.state(spec, spec.start(model, hands), rules, (), frozenset())
    scope.lemma(values.trick_fits(spec.start(model, hands), sets=0))
    clauses = {None: "kota.setup.deal", "to_act": "kota.opening.holder"}
    scope.expect(kota.new_game, (rules, rng), {}, [Case(True, start, clauses)])


CHECKS = checks_in(globals())
