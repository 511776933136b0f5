"""Kota Bunga's shipped functions do what its specification says."""

from functools import partial
from itertools import combinations

import z3

from flowerrules import CHANCE, Violation, clause
from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import boundary, turn
from tests.proofs import kota_counting as counting
from tests.proofs import kota_spec
from tests.proofs import kota_values as values
from tests.proofs.agreement import Refused
from tests.proofs.checks import checks_in, met
from tests.proofs.interpreter.comparing import contains, equal
from tests.proofs.interpreter.values import (
    NOTHING,
    UNBOUND,
    Items,
    Record,
    Sorted,
    entries,
    first,
    kind_of,
    length,
    merge,
    opened,
    options,
)
from tests.proofs.kota_induction import any_card, any_rules
from tests.proofs.kota_spec import NOBODY, PLAYERS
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
from tests.proofs.terms import And, Count, Equal, Implies, Not, Or, Sum

# (players, the most cards in a hand). The short hands are among the others. They come first to
# make a counterexample small and quick.
SHORT = (3, 4)
TABLES = (SHORT, *((n, kota_spec.slots(n)) for n in PLAYERS))
in_play = partial(
    proof,
    instances=TABLES,
    scope_of=lambda instance: "{} players with up to {} cards".format(*instance),
    by_default=lambda instance: instance == SHORT or instance[0] == 5,
    scope="2 to 8 players; every hand size and sound state; each switch on and off",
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
    "finished": "kota.house.play-on",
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
    """``played`` is the cards of a play, and what they are worth."""
    s, t = table.s, spec.effect(table.s, model)
    after = values.state_after(spec, table, model, played)
    prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards,
        all_askers(s.rules.players, s.turn, NOBODY - 1, NOBODY - 1),
        after=after,
        clauses=CLAUSES,
        events=partial(told, spec, s, model, played),
        actor=after.fields["to_act"],
    )
    legal = met(guards(s.turn))
    scope.lemma(Implies(legal, values.trick_fits(t, length(after.fields["trick"]))))


def told(spec, s, action, played, made):
    """The events."""
    if made is NOTHING:  # the action is never allowed
        return ()
    t, top = spec.effect(s, action), spec.acted(s, action).top
    did = Record(kota.Passed, {"seat": s.turn})
    if played:
        place = merge(s.rules.play_on, values.number_or_none(spec.places(t)[s.turn]), None)
        place = merge(Equal(t.held[s.turn], 0), place, None)
        facts = {"seat": s.turn, "cards": played[0], "number": played[1], "place": place}
        did = Record(kota.SetPlayed, facts)
    won = Record(kota.GameWon, {"seats": seats(spec.winners(t))})
    cleared = Record(kota.TrickWon, {"seat": top.seat, "leader": t.turn})
    return first([(spec.over(t), (did, won)), (t.top.size == 0, (did, cleared)), (True, (did,))])


@in_play(
    "kota.shipped.passing",
    functions=ACTING,
    statement="A pass, from any asker, is refused under the clause that the specification names, "
    "or gives its next state and events.",
    clauses="turn.order lead.must-play pass.free pass.binding trick.won end.first-out "
    "house.passes house.play-on",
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
    "opening.card lead.any-set trick.follow pass.binding trick.won end.first-out house.passes "
    "house.play-on",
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
            lemmas = counting.too_many(spec, slots)
            hand.name(map(Sum, counting.times_named(spec)))
        else:
            lemmas = counting.few_enough(spec, slots)
            hand.name([Count(model.marks)])
        hand.known += lemmas
        hand.lemma(Not(And(least > 0, dict(spec.action_guards(table.s, model))[FROM_HAND])))
        guards = held_only(partial(spec.action_guards, table.s, model), least)
        checked, _, legal = verdicts(guards, True, "kota.turn.order")
        cases, played = [*checked, Case(legal, None, FOLLOW)], None
        if not least:
            played = cards, prove_worth(spec, table, cards, model, [*given, *lemmas], likely)
        hand.expect(kota.check, (table.real, action), {}, cases)

        for table in (*running, over):
            premises = table.premises + ([] if least else given)
            scope = scope_of(playing, table, premises, And(likely, *given))
            if table is not over:
                asked = table.real, table.real.fields["hands"][table.s.turn], action
                hand.expect(turn.check_action, asked, {}, cases)
                scope.lemma(And(*table.of_the_hand))
                scope.machine.summaries[turn.check_action] = partial(as_proved, asked, cases)
            guards = partial(held_only, partial(spec.guards, table.s, action=model), least)
            prove_action(spec, scope, table, action, model, guards, played)


def prove_worth(spec, table, cards, model, premises, likely):
    """What the library makes a set worth. Once proved, it stands for the specification's number."""
    from_hand = dict(spec.action_guards(table.s, model))[FROM_HAND]
    scope = scope_of(playing, table, [*table.of_the_hand, *premises, from_hand], likely)
    acted, x = spec.acted(table.s, model), any_card(spec, "x")
    # The specification counts the marked cards onto the table, and the library lays the named.
    laid, agreement = counting.copies_agree(spec, len(model.marks), x)
    scope.known.append(agreement)
    scope.name([Count(model.marks)])
    scope.lemma(Equal(acted.table(x), table.s.table(x) + laid))
    return scope.expect(turn.worth, (cards,), {}, [Case(True, acted.top.number, "kota.set.worth")])


def as_proved(asked, cases, machine, *arguments):
    """What ``check_action`` has been proved to give for these very arguments."""
    if list(map(id, arguments)) != list(map(id, asked)):  # so it has to be interpreted after all
        del machine.summaries[turn.check_action]
        return machine.call(turn.check_action, *arguments)
    refused = [(c.when, violation(c.expected)) for c in cases if isinstance(c.expected, Refused)]
    return first([*refused, (True, None)])


def violation(refused):
    untold = dict.fromkeys(("reason", "message", "details"), UNBOUND)
    return Record(Violation, {"clause": clause(refused.clause), **untold})


def held_only(guards, too_many, *asker):
    """The guards, given the lemma that too many cards are never all in the hand."""
    return [(id, False if too_many and id == FROM_HAND else holds) for id, holds in guards(*asker)]


def stretches(spec, s):
    """By its ends and in the promised order, whether a stretch of the hand may be played.

    That nothing else may is the theorem ``legal-sets``.
    """
    places = range(len(s.hands[s.turn]))
    ends = sorted(combinations(range(len(places) + 1), 2), key=lambda at: at[1] - at[0] > 1)
    return {
        (a, b): met(spec.action_guards(s, spec.Play(tuple(a <= i < b for i in places), b - a)))
        for a, b in ends
    }


def choices(spec, s):
    """The legal actions."""
    hand, found = s.hands[s.turn], []
    for (a, b), legal in stretches(spec, s).items():
        cards = Items(Sorted, [(True, card(each)) for each in hand[a:b]])
        found.append((legal, Record(kota.Play, {"cards": cards})))
    return Items(tuple, [*found, (met(spec.action_guards(s, spec.PASS)), kota.Pass())])


def as_stretches(s, cards):
    """For each stretch of the hand that these cards may be, the condition that they are."""
    hand, listed = list(map(card, s.hands[s.turn])), entries(cards)
    ends = [(a, b) for a, b in combinations(range(len(hand) + 1), 2) if b - a <= len(listed)]
    plain = [
        (a, b) for a, b in ends if b - a == len(listed) and equal(listed[0][1], hand[a]) is True
    ]
    for a, b in plain or ends:  # a wrong guess fails the proof
        has_all = And(contains(cards, each) for each in hand[a:b])
        yield (a, b), And(b <= s.held[s.turn], Equal(length(cards), b - a), has_all)


def lists_the_choices(spec, s, result):
    """Claims that come to ``result == choices(spec, s)``, and are far easier for Z3."""
    yield "kota.trick.follow", Or(when for when, x in options(result) if kind_of(x) is tuple)
    listed_actions = [
        (And(when, there, if_so), opened(action))
        for when, sequence in options(result)
        for there, item in entries(sequence)
        for if_so, action in options(item)
    ]
    legal = stretches(spec, s) | {spec.PASS: met(spec.action_guards(s, spec.PASS))}
    rank, offered = {choice: place for place, choice in enumerate(legal)}, []
    proper, in_order = [], []
    for there, action in listed_actions:
        kinds = [(spec.PASS, action.cls is kota.Pass)]
        if action.cls is kota.Play:
            kinds = list(as_stretches(s, action.fields["cards"]))
        proper.append(Implies(there, Or(is_it for _, is_it in kinds)))
        now = [(rank[choice], And(there, is_it)) for choice, is_it in kinds]
        in_order += [Implies(g, Not(Or(h for r, h in offered if r >= own))) for own, g in now]
        offered += now
    yield "kota.set.adjacent", And(*proper)
    for choice, is_legal in legal.items():
        is_offered = Or(when for place, when in offered if place == rank[choice])
        yield "kota.pass.free" if choice == spec.PASS else FOLLOW, Equal(is_offered, is_legal)
    yield FOLLOW, And(*in_order)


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
    hand.known.append(counting.no_long_sets(spec, instance[1]))
    hand.builds_on_claims = False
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
