"""Kota Bunga's shipped functions do what its specification says."""

from functools import partial
from itertools import combinations

import z3

from flowerrules import CHANCE, Violation, clause
from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import boundary, turn
from tests.proofs import kota_counting as counting
from tests.proofs import kota_values as values
from tests.proofs.agreement import Refused
from tests.proofs.checks import checks_in, listed, met
from tests.proofs.interpreter.comparing import contains
from tests.proofs.interpreter.values import (
    NOTHING,
    UNBOUND,
    Items,
    Record,
    Sorted,
    entries,
    first,
    item_at,
    kind_of,
    length,
    merge,
    opened,
    options,
)
from tests.proofs.kota_induction import any_card
from tests.proofs.kota_spec import NOBODY, PLAYERS, hand_size
from tests.proofs.kota_values import CARDS, any_table, ascending, card, row, seats
from tests.proofs.shipped import (
    Case,
    Scope,
    all_askers,
    proof,
    prove_acting,
    refuses_strangers,
    verdicts,
)
from tests.proofs.summaries import Draws
from tests.proofs.terms import And, Count, Equal, First, If, Implies, Not, Or, Sum

# (players, the most cards in a hand). The short hands are among the others. They come first to
# make a counterexample small and quick.
SHORT = (3, 4)
TABLES = (SHORT, *((n, hand_size(n)) for n in PLAYERS))
in_play = partial(
    proof,
    instances=TABLES,
    scope_of=lambda instance: "{} players with up to {} cards".format(*instance),
    by_default=lambda instance: instance == SHORT or instance[0] == 5,
    scope=f"{listed(PLAYERS)} players; every sound state; opening_alone on and off",
)
FROM_HAND, FOLLOW = "kota.set.from-hand", "kota.trick.follow"
ACTING = (kota.check, kota.apply, boundary.step, kota.events)
CLAUSES = {  # that a wrong part of a result would break
    "events": "kota.trick.won",
    None: "kota.trick.follow",
    "hands": "kota.hand.gap-closes",
    "to_act": "kota.turn.order",
    "passed": "kota.pass.binding",
    "out_of_play": "kota.trick.won",
    "opening": "kota.opening.card",
}


def tables(spec, n, slots):
    """One for each seat to act, and last the finished games."""
    return [any_table(spec, n, seat, slots) for seat in (*range(n), NOBODY)]


def scope_of(theorem, table, premises, likely=True):
    def sound_and(make):
        return And(*table.premises, make(), likely)

    ladder = [partial(sound_and, make) for make in table.likely]
    bound = max(table.s.rules.players, len(table.s.hands[0]))
    return Scope(kota, theorem.id, premises, bound=bound, likely=ladder)


def prove_action(spec, scope, table, action, model, guards, played=None):
    s, t = table.s, spec.effect(table.s, model)
    after = values.state_after(spec, table, t, played)
    prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards,
        all_askers(s.rules.players, s.turn, NOBODY - 1, NOBODY - 1),
        after=after,
        clauses=CLAUSES,
        events=partial(told, spec, s, t, played),
        actor=after.fields["to_act"],
    )
    legal = met(guards(s.turn))
    scope.lemma(Implies(legal, values.trick_fits(t, length(after.fields["trick"]))))


def told(spec, s, t, played, made):
    """The events. ``made`` is the library's next state, which has been proved right."""
    if made is NOTHING:  # the action is never allowed
        return ()
    if not played:
        passed, won = (
            Record(kota.Passed, {"seat": s.turn}),
            Record(kota.TrickWon, {"seat": s.top.seat}),
        )
        return merge(Equal(t.top.size, 0), (passed, won), (passed,))
    trick = made.fields["trick"]
    number = item_at(trick, length(trick) - 1).fields["number"]
    did = Record(kota.SetPlayed, {"seat": s.turn, "cards": played, "number": number})
    won = Record(kota.GameWon, {"seats": seats(spec.winners(t))})
    return merge(spec.over(t), (did, won), (did,))


@in_play(
    "kota.shipped.passing",
    functions=ACTING,
    statement="A pass, from any asker, is refused under the clause that the specification names, "
    "or gives its next state and events.",
    clauses="turn.order lead.must-play pass.free pass.binding trick.won end.first-out",
)
def passing(spec, instance):
    for table in tables(spec, *instance):
        scope = scope_of(passing, table, table.premises)
        guards = partial(spec.guards, table.s, action=spec.PASS)
        prove_action(spec, scope, table, kota.Pass(), spec.PASS, guards)


@in_play(
    "kota.shipped.playing",
    functions=ACTING,
    statement="Any selection of up to 45 cards, from any asker, is refused under the clause that "
    "the specification names, or gives its next state and events.",
    clauses="hand.order hand.either-number hand.gap-closes set.from-hand set.adjacent "
    "set.same-number set.worth set.lone-card beat.more-cards beat.higher-number turn.order "
    "opening.card lead.any-set trick.follow pass.binding end.first-out",
)
def playing(spec, instance):
    (*running, over), slots, size = tables(spec, *instance), instance[1], counting.NAMED
    for least, most in ((0, slots), (slots + 1, len(CARDS))):
        named = counting.named_cards(spec)[:most]
        cards, model = row(size, named), spec.Play(counting.marks(spec, slots, most), size)
        action, likely = Record(kota.Play, {"cards": cards}), ascending(size, named, strictly=False)
        given = [least <= size, size <= most, *map(spec.is_card, named)]

        # What is hard depends only on the hand, so the other seats then give the same claims.
        table = running[0]
        hand = scope_of(playing, table, table.of_the_hand + given, likely)
        if least:
            lemmas = [
                counting.one_does_not_fit(spec, slots),
                counting.repeats_are_counted(spec, slots),
            ]
            hand.name(map(Sum, counting.times_named(spec)))
        else:
            lemmas = [
                counting.counts_agree(spec, slots, slots),
                counting.numbers_agree(spec, slots),
            ]
        hand.known += lemmas
        hand.lemma(Not(And(least > 0, dict(spec.action_guards(table.s, model))[FROM_HAND])))
        guards = held_only(partial(spec.action_guards, table.s, model), least)
        checked, _, legal = verdicts(guards, True, "kota.turn.order")
        cases = [*checked, Case(legal, None, FOLLOW)]
        hand.expect(kota.check, (table.real, action), {}, cases)
        # The specification counts the marked cards onto the table, and the library lays the named.
        x = any_card(spec, "x")
        laid = Count(And(j < size, spec.same(each, x)) for j, each in enumerate(named))
        grows = Equal(spec.effect(table.s, model).table(x), table.s.table(x) + laid)
        marked = [
            And(m, spec.same(c, x)) for m, c in zip(model.marks, table.s.hands[0], strict=True)
        ]
        is_laid = Or(And(j < size, spec.same(each, x)) for j, each in enumerate(named))
        for count in (laid, Count(marked)):
            hand.lemma(Implies(legal, Equal(count, If(is_laid, 1, 0))))
        hand.lemma(Implies(legal, grows))

        for table in (*running, over):
            premises = table.premises + ([] if least else given)
            scope = scope_of(playing, table, premises, And(likely, *given))
            if table is not over:
                asked = table.real, table.real.fields["hands"][table.s.turn], action
                hand.expect(turn.check_action, asked, {}, cases)
                scope.lemma(And(*table.of_the_hand))
                scope.known += [] if least else lemmas
                scope.machine.summaries[turn.check_action] = partial(as_proved, asked, cases)
            guards = partial(held_only, partial(spec.guards, table.s, action=model), least)
            prove_action(spec, scope, table, action, model, guards, cards)


def as_proved(asked, cases, machine, *arguments):
    """What ``check_action`` has been proved to give for these very arguments."""
    machine.need(
        list(map(id, arguments)) == list(map(id, asked)), "other arguments", is_modelled=False
    )
    refused = [(c.when, violation(c.expected)) for c in cases if isinstance(c.expected, Refused)]
    return first([*refused, (True, None)])


def violation(refused):
    untold = dict.fromkeys(("reason", "message", "details"), UNBOUND)
    return Record(Violation, {"clause": clause(refused.clause), **untold})


def held_only(guards, too_many, *asker):
    """The guards, given the lemma that too many cards are never all in the hand."""
    return [(id, False if too_many and id == FROM_HAND else holds) for id, holds in guards(*asker)]


def choices(spec, s):
    """The legal actions, in the order that is promised."""
    hand, found = s.hands[s.turn], []
    for start, end in sorted(
        combinations(range(len(hand) + 1), 2), key=lambda at: at[1] - at[0] > 1
    ):
        model = spec.Play(tuple(start <= i < end for i in range(len(hand))), end - start)
        cards = Items(Sorted, [(True, card(each)) for each in hand[start:end]])
        found.append((met(spec.action_guards(s, model)), Record(kota.Play, {"cards": cards})))
    return Items(tuple, [*found, (met(spec.action_guards(s, spec.PASS)), kota.Pass())])


def lists_the_choices(spec, s, result):
    """Claims that come to ``result == choices(spec, s)``, and are far easier for Z3."""
    yield "kota.trick.follow", Or(when for when, x in options(result) if kind_of(x) is tuple)
    listed_actions = [
        (And(when, there, if_so), opened(action))
        for when, sequence in options(result)
        for there, item in entries(sequence)
        for if_so, action in options(item)
    ]
    hand, held = s.hands[s.turn], s.held[s.turn]
    marks, slots = tuple(z3.BoolVector("mark", len(hand))), len(hand)
    matches, passes, proper, in_order, latest = [], [], [], [], -1
    for there, action in listed_actions:
        if action.cls is kota.Play:
            cards = action.fields["cards"]
            places = [And(i < held, contains(cards, card(each))) for i, each in enumerate(hand)]
            proper.append(Implies(there, Equal(Count(places), length(cards))))
            matches.append(And(there, *map(Equal, places, marks)))
            start = First(zip(places, range(slots), strict=True), 0)
            key = If(length(cards) > 1, (start + 1) * (slots + 1) + length(cards), start)
        else:
            passes.append(there)
            proper.append(action.cls is kota.Pass or Not(there))
            key = (slots + 2) ** 2
        in_order.append(Implies(there, key > latest))
        latest = If(there, key, latest)
    yield "kota.set.from-hand", And(*proper)
    yield "kota.pass.free", Equal(Or(*passes), met(spec.action_guards(s, spec.PASS)))
    legal = met(spec.action_guards(s, spec.Play(marks, Count(marks))))
    yield "kota.trick.follow", Implies(Or(*matches), legal)
    yield "kota.trick.follow", Implies(legal, Or(*matches))
    yield "kota.trick.follow", And(*in_order)


@in_play(
    "kota.shipped.legal-actions",
    functions=(kota.legal_actions,),
    statement="It lists exactly the actions that the specification allows, and so exactly those "
    "that apply accepts: each once, and in the promised order.",
    clauses="set.adjacent set.same-number set.lone-card beat.more-cards beat.higher-number "
    "opening.card lead.any-set lead.must-play trick.follow pass.free",
)
def legal_actions(spec, instance):
    *running, over = tables(spec, *instance)
    hand = scope_of(legal_actions, running[0], running[0].of_the_hand)
    for table in running:  # the other seats give the same claims as the first
        s = table.s
        may_act = met(list(spec.guards(s, s.turn, spec.PASS))[:-1])
        scope_of(legal_actions, table, table.premises).lemma(And(may_act, *table.of_the_hand))
        case = Case(True, choices(spec, s), FOLLOW, partial(lists_the_choices, spec, s))
        hand.expect(kota.legal_actions, (table.real,), {}, [case])
    none = Case(True, (), "kota.end.first-out")
    scope_of(legal_actions, over, over.premises).expect(
        kota.legal_actions, (over.real,), {}, [none]
    )


@in_play(
    "kota.shipped.status",
    functions=(kota.to_act, kota.winners, kota.chance_outcomes),
    statement="They give the specification's player to act and its winner, and chance has no odds.",
    clauses="turn.order end.first-out",
)
def status(spec, instance):
    for table in tables(spec, *instance):
        prove_status(spec, table)


def prove_status(spec, table):
    scope, real = scope_of(status, table, table.premises), table.real
    for function, expected, id in (
        (kota.to_act, real.fields["to_act"], "kota.turn.order"),
        (kota.winners, seats(spec.winners(table.s)), "kota.end.first-out"),
        (kota.chance_outcomes, (), "kota.setup.shuffle"),
    ):
        scope.expect(function, (real,), {}, [Case(True, expected, id)])
    alone = (kota.to_act, kota.winners, kota.chance_outcomes, kota.legal_actions, kota.deck)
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
    scope=f"{listed(PLAYERS)} players; every order of the deck",
    statement="The deck is the specification's, and whatever the shuffle, the game begins in the "
    "specification's start for that deal.",
    clauses="setup.deal setup.deck setup.shuffle opening.holder",
)
def set_up(spec, n):
    model, size = spec.Rules(n, z3.Bool("opening_alone")), spec.hand_size(n)
    deck = tuple(kota.Card(*each) for each in CARDS if spec.in_deck(n, each))
    order = [any_card(spec, f"dealt.{i}") for i in range(len(deck))]
    hands = tuple(tuple(order[p * size : (p + 1) * size]) for p in range(n))
    is_shuffle = And(z3.Distinct(*map(values.rank, order)), *(spec.in_deck(n, c) for c in order))

    def is_cut():
        cuts = (deck[at:] + deck[:at] for at in range(len(deck)))
        return Or(And(*map(spec.same, order, cut)) for cut in cuts)

    scope = Scope(
        kota,
        set_up.id,
        [spec.dealt(n, hands, spec.OPENER)],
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
