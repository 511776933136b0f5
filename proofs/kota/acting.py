"""Kota Bunga's shipped functions judge and apply an action as its specification does."""

from functools import partial

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import turn
from proofs.bridge.following import prove_follow
from proofs.bridge.shipped import (
    Case,
    all_askers,
    prove_acting,
    prove_view_check,
    verdicts,
)
from proofs.kota import counting, values
from proofs.kota.following import FROM_HAND, others_view, prove_hidden, still_in_play
from proofs.kota.induction import any_card
from proofs.kota.refusals import refusals
from proofs.kota.scope import FOLLOW, in_play, scope_of, tables
from proofs.kota.spec import NOBODY
from proofs.kota.values import CARDS, ascending, row, seats
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.values import (
    NOTHING,
    Opaque,
    Record,
    first,
    length,
    merge,
)
from proofs.prover.terms import And, Below, Count, Equal, If, Implies, Not, Sum

VIEW = "kota.view.public"
ACTING = (kota.check, kota.apply, kota.step, kota.events)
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


def prove_action(spec, scope, table, action, model, guards, played=None):
    """``played`` is the cards of a play, and what they are worth."""
    s, t = table.s, spec.effect(table.s, model)
    after = values.state_after(spec, table, model, played)
    told = refusals(spec, s, action, model)
    made = prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards,
        told,
        all_askers(s.rules.players, s.turn, NOBODY - 1, NOBODY - 1),
        after=after,
        clauses=CLAUSES,
        events=partial(events, spec, s, model, played),
        actor=after.fields["to_act"],
    )
    if s.turn != NOBODY:
        prove_view_check(scope, table.own_view, action, guards(s.turn), told, FOLLOW)
        prove_follow(scope, table.own_view, action, guards(s.turn), told, made, VIEW)
    if s.turn == NOBODY or model == spec.PASS:
        prove_follow(scope, others_view(table), action, guards(s.turn), told, after, VIEW)
    seat = z3.Int("viewer.seat")
    is_other = And(Below(seat, s.rules.players), seat != s.turn)
    seen = values.view(table.real, merge(is_other, seat, None), Opaque(()))
    prove_view_check(scope, seen, action, guards(If(is_other, seat, NOBODY - 1)), told, FOLLOW)
    legal = met(guards(s.turn))
    scope.lemma(Implies(legal, values.trick_fits(t, length(after.fields["trick"]))))


def events(spec, s, action, played, made):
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
    functions=(*ACTING, kota.View.check, kota.follow),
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
    functions=(*ACTING, kota.View.check, kota.follow),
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
        hand.use(*lemmas)
        is_held = dict(spec.action_guards(table.s, model))[FROM_HAND]
        not_all_held = hand.lemma(Not(And(least > 0, is_held)))
        guards = held_only(partial(spec.action_guards, table.s, model), least)
        checked, _, legal = verdicts(guards, refusals(spec, table.s, action, model), True, FOLLOW)
        cases, played = [*checked, Case(legal, None, FOLLOW)], None
        if not least:
            played = cards, prove_worth(spec, table, cards, model, given, lemmas, likely)
            any_cards = scope_of(playing, table, [spec.is_table(table.s.rules), *given], likely)
            gone = still_in_play(spec, any_cards, table, cards, named)
        hand.expect(kota.check, (table.real, action), {}, cases)

        for table in (*running, over):
            scope = scope_of(playing, table, table.premises + given, likely)
            if table is not over:
                held = table.real.fields["hands"][table.s.turn]
                asked = [(seen, held, action) for seen in (table.real, table.own_view)]
                scope.lemma(And(*table.of_the_hand))
                scope.rely_on(*(hand.contract(turn.check_action, each, cases) for each in asked))
                scope.use(not_all_held)
                scope.lemma(
                    Not(And(least > 0, dict(spec.action_guards(table.s, model))[FROM_HAND]))
                )
            guards = partial(held_only, partial(spec.guards, table.s, action=model), least)
            prove_action(spec, scope, table, action, model, guards, played)
            if table is not over:
                scope = scope_of(playing, table, table.premises + given, likely)
                scope.builds_on_claims = False
                prove_hidden(spec, scope, hand, table, action, model, played, gone)


def prove_worth(spec, table, cards, model, premises, lemmas, likely):
    """What the library makes a set worth. Once proved, it stands for the specification's number."""
    from_hand = dict(spec.action_guards(table.s, model))[FROM_HAND]
    scope = scope_of(playing, table, [*table.of_the_hand, *premises, from_hand], likely)
    acted, x = spec.acted(table.s, model), any_card(spec, "x")
    # The specification counts the marked cards onto the table, and the library lays the named.
    laid, agreement = counting.copies_agree(spec, len(model.marks), x)
    scope.use(*lemmas, agreement)
    scope.name([Count(model.marks)])
    scope.lemma(Equal(acted.table(x), table.s.table(x) + laid))
    return scope.expect(turn.worth, (cards,), {}, [Case(True, acted.top.number, "kota.set.worth")])


def held_only(guards, too_many, *asker):
    """The guards, given the lemma that too many cards are never all in the hand."""
    return [(id, False if too_many and id == FROM_HAND else holds) for id, holds in guards(*asker)]


CHECKS = checks_in(globals())
