"""Kota Bunga's shipped functions set a game up, and report on it, as its specification does.

Each proof opens a ``Scope`` with its premises. ``scope.expect`` then runs the library's source on
unknown arguments, and has Z3 show that the result is the one that each ``Case`` gives.
"""

from itertools import chain
from types import ModuleType

import z3

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import (
    acceptance_cases,
    any_integer_type,
    proof,
    prove_invalid_seats_refused,
    prove_wrong_types_refused,
)
from proofs.bridge.summaries import any_rng, listed, non_int_number
from proofs.kota.contracts import Tally, prove_worth_contract
from proofs.kota.counting import copies_add_up
from proofs.kota.induction import any_cards, any_rules, any_set, any_state
from proofs.kota.scope import (
    VIEW_CLAUSE,
    PositionSize,
    TableSize,
    on_positions,
    on_tables,
    open_scope,
    tables,
)
from proofs.kota.spec import NOBODY, PLAYERS, Rules
from proofs.kota.values import (
    CARDS,
    Table,
    any_card_rows,
    card_row,
    hand_lists,
    mark_first,
    number_or_none,
    public_fields,
    real_card,
    real_rules,
    real_seats,
    real_set,
    real_state,
    real_view,
    sort_key,
    trick_is_bounded,
    unreadable_cards,
)
from proofs.prover.checks import checks_in
from proofs.prover.interpreter.values import Opaque, Record
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Below, Condition, Equal, If, Implies, Or, Sum


@on_tables(
    "kota.shipped.status",
    functions=(kota.to_act, kota.winners, kota.places, kota.chance_outcomes, kota.View.places.fget),
    statement="They give the specification's player to act, winner and places, and chance has "
    "no odds.",
    clauses="turn.order end.first-out house.play-on",
)
def status(spec: ModuleType, size: TableSize) -> None:
    for table in tables(spec, *size):
        prove_status(spec, table)


def prove_status(spec: ModuleType, table: Table) -> None:
    scope = open_scope(status, table, table.premises)
    real = table.real
    places = tuple(map(number_or_none, spec.places(table.spec_state)))
    places_case = Case(True, places, "kota.house.play-on")
    cases = {
        kota.to_act: Case(True, real.fields["to_act"], "kota.turn.order"),
        kota.winners: Case(True, real_seats(spec.winners(table.spec_state)), "kota.end.first-out"),
        kota.places: places_case,
        kota.chance_outcomes: Case(True, (), "kota.setup.shuffle"),
    }
    for function, case in cases.items():
        scope.expect(function, (real,), {}, [case])
    scope.expect(kota.View.places.fget, (real_view(real, Opaque(), Opaque()),), {}, [places_case])

    # ``None`` in place of a state, rules or an action gets InvalidSetupError.
    calls = [(function, None) for function in (*cases, kota.legal_actions, kota.deck)]
    calls += [(kota.view, None, 0), (kota.apply, None, kota.Pass())]
    if table.spec_state.turn != NOBODY:
        own_view = real_view(real, table.spec_state.turn, Opaque(()))
        calls += [(kota.apply, real, None), (kota.View.check, own_view, None)]
    prove_wrong_types_refused(scope, calls)


@on_tables(
    "kota.shipped.view",
    functions=(kota.view,),
    statement="A view holds the public facts, its seat's own hand, and its legal actions if it is "
    "to act. Making it looks at no card of another hand. A number that is no seat gets "
    "InvalidSetupError.",
    clauses="view.public",
)
def view(spec: ModuleType, size: TableSize) -> None:
    for table in tables(spec, *size):
        prove_views(spec, table)


def prove_views(spec: ModuleType, table: Table) -> None:
    state = table.spec_state
    scope = open_scope(view, table, table.premises)
    for viewer in (*range(state.rules.players), None, CHANCE):
        seat = None if viewer is CHANCE else viewer
        hands = tuple(
            hand if owner == seat else unreadable_cards(hand)
            for owner, hand in enumerate(table.real.fields["hands"])
        )
        concealed = Record(kota.State, table.real.fields | {"hands": hands})
        is_to_act = seat == state.turn
        fields = public_fields(concealed) | {
            "seat": seat,
            "winners": real_seats(spec.winners(state)),
            "legal_actions": scope.result(kota.legal_actions, concealed) if is_to_act else (),
            "hand": () if seat is None else hands[seat],
            "hand_sizes": state.held,
        }
        case = Case(True, Record(kota.View, fields), {None: VIEW_CLAUSE})
        scope.expect(kota.view, (concealed, viewer), {}, [case])
        if seat is not None:  # also as another kind of whole number
            scope.expect(kota.view, (concealed, non_int_number(seat)), {}, [case])
        # The proof of ``follow`` stops at its call of ``views.view``, so prove that call here.
        scope.expect(kota.views.view, (concealed, seat), {}, [case])
    prove_invalid_seats_refused(scope, kota.view, table.real, state.rules.players, VIEW_CLAUSE)


@proof(
    "kota.shipped.set-up",
    functions=(kota.deck, kota.new_game),
    instances=PLAYERS,
    by_default=lambda players: players == 2,
    describe_instance="{} players".format,
    covers="2 to 8 players; every hand size and order of the deck",
    statement="The deck is the specification's, and whatever the shuffle, the game begins in the "
    "specification's start for that deal.",
    clauses="setup.deal setup.deck setup.shuffle opening.holder house.hand-size",
)
def new_game(spec: ModuleType, players: int) -> None:
    for hand_size in (spec.NOT_CHOSEN, *range(1, spec.slots(players) + 1)):
        rules = any_rules(spec, players)._replace(hand_size=hand_size)
        if spec.has_valid_options(rules):
            prove_new_game(spec, rules)


def prove_new_game(spec: ModuleType, spec_rules: Rules) -> None:
    """Prove ``deck`` and ``new_game`` for one number of players and one hand size."""
    size = spec.hand_size(spec_rules)
    deck = tuple(kota.Card(*card) for card in CARDS if spec.in_deck(spec_rules, card))
    shuffled = any_cards(spec, "dealt", len(deck))
    hands = tuple(shuffled[seat * size : (seat + 1) * size] for seat in range(spec_rules.players))

    # A counterexample needs a permutation of the deck. A mere cut is the quickest to find.
    def is_cut() -> Condition:
        cuts = (deck[index:] + deck[:index] for index in range(len(deck)))
        return Or(And(*map(spec.same_card, shuffled, cut)) for cut in cuts)

    def is_shuffle() -> Condition:
        all_differ = z3.Distinct(*map(sort_key, shuffled))
        return And(all_differ, *(spec.in_deck(spec_rules, card) for card in shuffled))

    premises = [spec.dealt(spec_rules, hands, spec.OPENER)]
    scope = Scope(
        kota, new_game.id, premises, bound=spec_rules.players, likely=[is_cut, is_shuffle]
    )
    rules = real_rules(spec_rules)
    rng = any_rng(shuffle=(deck, tuple(map(real_card, shuffled))))
    scope.expect(kota.deck, (rules,), {}, [Case(True, deck, "kota.setup.deck")])

    start = spec.start(spec_rules, hands)
    real_start = real_state(spec, start, rules, (), frozenset())
    scope.lemma(trick_is_bounded(start, trick_length=0))
    clauses = {None: "kota.setup.deal", "to_act": "kota.opening.holder"}
    scope.expect(kota.new_game, (rules, rng), {}, [Case(True, real_start, clauses)])


@on_positions(
    "kota.shipped.known-deal",
    functions=(kota.from_hands,),
    statement="It gives the specification's start if the hands are an even deal of the whole deck, "
    "and otherwise InvalidSetupError.",
    clauses="setup.deal setup.deck opening.holder",
)
def known_deal(spec: ModuleType, size: PositionSize) -> None:
    state = any_state(spec, size.players)
    spec_rules = state.rules
    hands = any_card_rows(spec, "hand", size.players, size.slots)
    tally = Tally(spec, spec_rules, list(chain(*map(mark_first, state.held, hands))))
    premises = [
        spec.has_valid_options(spec_rules),
        *(Below(held, size.slots + 1) for held in state.held),
    ]
    premises += [spec.is_card(card) for _, card in tally.cards]
    scope = Scope(kota, known_deal.id, premises, bound=size.players, likely=[lambda: True])
    scope.rely_on(tally.prove_cards_left(known_deal.id))

    # Suppose that the hands hold only cards of the deck, each once. If they hold as many cards as
    # the deck has, then they hold all of them. The next lemmas lead Z3 to that conclusion.
    deck_copies = [If(in_deck, 1, 0) for in_deck in tally.in_deck]
    scope.use(
        lemma(
            [spec.has_valid_options(spec_rules)],
            Sum(deck_copies) == size.players * spec.hand_size(spec_rules),
        )
    )
    scope.use(copies_add_up(spec, tally.cards, tally.copies, state.held, size.slots))
    scope.abbreviate(tally.copies[1:])  # all but those of 1/2, which decide who opens
    counts = list(zip(tally.copies, deck_copies, strict=True))
    scope.lemma(
        Implies(tally.is_part_of_deck, And(in_hands <= in_deck for in_hands, in_deck in counts))
    )

    hands_are_full = And(held == spec.hand_size(spec_rules) for held in state.held)
    is_deal = And(hands_are_full, *(Equal(in_hands, in_deck) for in_hands, in_deck in counts))
    rules = real_rules(spec_rules)
    start = real_state(spec, spec.start(spec_rules, hands), rules, (), frozenset())
    for has_one_per_seat, real_hands in hand_lists(spec, tuple(map(card_row, state.held, hands))):
        cases = acceptance_cases(And(has_one_per_seat, is_deal), start, "kota.setup.deal")
        scope.expect(kota.from_hands, (rules, listed(tuple(map(listed, real_hands)))), {}, cases)


@proof(
    "kota.shipped.sets",
    functions=(kota.worth, kota.beats),
    instances=(4, len(CARDS)),
    by_default=lambda most: most == 4,
    describe_instance="up to {} cards".format,
    covers="any selection, and any two sets, of up to 45 cards",
    statement="A selection is worth what the specification says, or nothing if it is empty, names "
    "a card twice or is no set. One set beats another just if it does in the specification.",
    clauses="set.same-number set.worth set.lone-card beat.more-cards beat.higher-number",
)
def sets(spec: ModuleType, most: int) -> None:
    prove_worth_contract(spec, sets.id, most, takes_any_order=True)

    spec_sets = [any_set(spec, "a"), any_set(spec, "b")]
    cards_by_set = any_card_rows(spec, "set", len(spec_sets), most)
    new, old = (
        real_set(any_integer_type(spec_set.seat), card_row(spec_set.size, cards), spec_set.number)
        for spec_set, cards in zip(spec_sets, cards_by_set, strict=True)
    )
    premises = [Below(spec_set.size, most + 1) for spec_set in spec_sets]
    premises += map(spec.is_card, chain(*cards_by_set))
    scope = Scope(kota, sets.id, premises, bound=most, likely=[lambda: True])
    case = Case(True, spec.beats(*spec_sets), "kota.beat.higher-number")
    scope.expect(kota.beats, (new, old), {}, [case])
    prove_wrong_types_refused(scope, [(kota.beats, None, old), (kota.beats, new, None)])


CHECKS = checks_in(globals())
