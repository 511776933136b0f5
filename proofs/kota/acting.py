"""Kota Bunga's shipped functions judge and apply an action as its specification does.

``prove_action`` compares ``check``, ``apply``, ``events`` and ``follow`` with the guards and the
effect, for one seat to act. A pass needs no more. A play is harder, since the library names cards
where the specification marks slots. That part depends only on the hand, so it is proved once, with
the lemmas of ``counting``, and then serves for every seat.
"""

from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import turn
from proofs.bridge.following import prove_follow
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import all_askers, prove_acting, prove_view_check, verdicts
from proofs.kota import counting
from proofs.kota.counting import NAMED
from proofs.kota.following import (
    VIEWER,
    InPlayCheck,
    others_view,
    prove_check_in_play,
    prove_hidden,
)
from proofs.kota.induction import any_card
from proofs.kota.reports import real_events, real_reasons
from proofs.kota.scope import FOLLOW, FROM_HAND, VIEW, TableSize, in_play, scope_of, tables
from proofs.kota.spec import NOBODY, Action
from proofs.kota.values import (
    CARDS,
    PlayedSet,
    Table,
    ascending,
    card_row,
    real_state_after,
    real_view,
    trick_fits,
)
from proofs.prover.checks import Guards, checks_in, met
from proofs.prover.interpreter.values import Opaque, Record, length, merge
from proofs.prover.lemmas import Lemma
from proofs.prover.terms import And, Below, Condition, Count, Equal, If, Implies, Not, Number, Sum

ACTING = (kota.check, kota.apply, kota.step, kota.events)
CLAUSES = {  # by part of the result, the clause that a wrong value breaks; None is any other part
    "events": "kota.trick.won",
    None: "kota.trick.follow",
    "hands": "kota.hand.gap-closes",
    "to_act": "kota.turn.order",
    "passed": "kota.pass.binding",
    "out_of_play": "kota.trick.won",
    "opening": "kota.opening.card",
    "finished": "kota.house.play-on",
}
OUTSIDER = NOBODY - 1  # as an asker: one who is never to act, not even after the end


def prove_action(
    spec: ModuleType,
    scope: Scope,
    table: Table,
    action: Record | kota.Pass,
    model: Action,
    guards_for: Callable[[Number], Guards],
    played: PlayedSet | None = None,
) -> None:
    """``action`` is the library's, and ``model`` the specification's. Guards are given by asker."""
    state = table.model
    expected = real_state_after(spec, table, model, played)
    causes = real_reasons(spec, state, action, model)
    applied = prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards_for,
        causes,
        all_askers(state.rules.players, state.turn, OUTSIDER, OUTSIDER),
        after=expected,
        clauses=CLAUSES,
        events=partial(real_events, spec, state, model, played),
        actor=expected.fields["to_act"],
    )

    # The same from a view: that of the seat to act, and then any other.
    if state.turn != NOBODY:
        prove_view_check(scope, table.own_view, action, guards_for(state.turn), causes, FOLLOW)
        prove_follow(scope, table.own_view, action, guards_for(state.turn), causes, applied, VIEW)
    if state.turn == NOBODY or model == spec.PASS:  # prove_hidden has the other plays
        prove_follow(
            scope, others_view(table), action, guards_for(state.turn), causes, expected, VIEW
        )
    is_other_seat = And(Below(VIEWER, state.rules.players), state.turn != VIEWER)
    view = real_view(table.real, merge(is_other_seat, VIEWER, None), Opaque(()))
    asker = If(is_other_seat, VIEWER, OUTSIDER)
    prove_view_check(scope, view, action, guards_for(asker), causes, FOLLOW)

    # ``any_table`` assumes this of the trick, so each action has to preserve it.
    still_fits = trick_fits(spec.effect(state, model), length(expected.fields["trick"]))
    scope.lemma(Implies(met(guards_for(state.turn)), still_fits))


@in_play(
    "kota.shipped.passing",
    functions=(*ACTING, kota.View.check, kota.follow),
    statement="A pass, from any asker, gives the specification's refusal, or its next state and "
    "events.",
    clauses="turn.order lead.must-play pass.free pass.binding trick.won end.first-out "
    "house.passes house.play-on",
)
def passing(spec: ModuleType, size: TableSize) -> None:
    for table in tables(spec, *size):
        scope = scope_of(passing, table, table.premises)
        guards_for = partial(spec.guards, table.model, action=spec.PASS)
        prove_action(spec, scope, table, kota.Pass(), spec.PASS, guards_for)


class AnyPlay:
    """Any play of at most as many cards as a hand has slots, or else any play of more."""

    def __init__(self, spec: ModuleType, slots: int, *, is_too_long: bool) -> None:
        least = slots + 1 if is_too_long else 0
        most = len(CARDS) if is_too_long else slots
        self.is_too_long = is_too_long
        self.named = counting.named_cards(spec)[:most]
        self.cards = card_row(NAMED, self.named)
        self.model = spec.Play(counting.marks(spec, slots, most), NAMED)
        self.real = Record(kota.Play, {"cards": self.cards})
        self.premises = [
            least <= self.model.size,
            self.model.size <= most,
            *map(spec.is_card, self.named),
        ]

    def scope(self, table: Table, premises: Sequence[Condition], *more: Condition) -> Scope:
        is_sorted = ascending(NAMED, self.named, strictly=False)
        return scope_of(playing, table, [*premises, *self.premises, *more], is_sorted)

    def simplified(self, guards: Guards) -> Guards:
        """The guards, given the lemma that too many cards are never all in the hand."""
        guards = dict(guards)
        if self.is_too_long:
            guards[FROM_HAND] = False
        return list(guards.items())


@in_play(
    "kota.shipped.playing",
    functions=(*ACTING, kota.View.check, kota.follow),
    statement="Any selection of up to 45 cards, from any asker, gives the specification's "
    "refusal, or its next state and events.",
    clauses="hand.order hand.either-number hand.gap-closes set.from-hand set.adjacent "
    "set.same-number set.worth set.lone-card beat.more-cards beat.higher-number turn.order "
    "opening.card lead.any-set trick.follow pass.binding trick.won end.first-out house.passes "
    "house.play-on",
)
def playing(spec: ModuleType, size: TableSize) -> None:
    short_play = AnyPlay(spec, size.slots, is_too_long=False)
    in_play_check = prove_plays(spec, size, short_play)
    prove_plays(spec, size, AnyPlay(spec, size.slots, is_too_long=True), in_play_check)


def prove_plays(
    spec: ModuleType, size: TableSize, play: AnyPlay, in_play_check: InPlayCheck | None = None
) -> InPlayCheck:
    """Prove ``play`` for each seat to act, and in a finished game.

    The call for short plays also proves the contract of ``check_in_play``, and returns it. The call
    for long plays must be given that as ``in_play_check``.

    ``hand_scope`` assumes only the facts about the hand to act, so what it proves serves for every
    seat. Each seat then has a scope of the whole state, which relies on those results.
    """
    *running, finished = tables(spec, *size)

    def is_from_hand(table: Table) -> Condition:
        return dict(spec.action_guards(table.model, play.model))[FROM_HAND]

    def guards_at(table: Table, asker: Number) -> Guards:
        return play.simplified(spec.guards(table.model, asker, play.model))

    # What is hard depends only on the hand. Prove it for seat 0: the others give the same claims.
    table = running[0]
    hand_scope = play.scope(table, table.hand_facts)
    if play.is_too_long:
        lemmas = counting.long_play_lemmas(spec, size.slots)
        hand_scope.name(map(Sum, counting.times_named(spec)))
    else:
        lemmas = counting.short_play_lemmas(spec, size.slots)
        hand_scope.name([Count(play.model.marks)])
    hand_scope.use(*lemmas)
    # A long play is never all from the hand. Of a short play, this lemma says nothing.
    long_is_not_held = hand_scope.lemma(Not(And(play.is_too_long, is_from_hand(table))))
    guards = play.simplified(spec.action_guards(table.model, play.model))
    causes = real_reasons(spec, table.model, play.real, play.model)
    refused, _, is_legal = verdicts(guards, causes, True, FOLLOW)
    cases = [*refused, Case(is_legal, None, FOLLOW)]
    played = None
    if not play.is_too_long:
        worth_scope = play.scope(table, table.hand_facts, is_from_hand(table))
        played = PlayedSet(play.cards, prove_worth(spec, worth_scope, table, play, lemmas))
        any_hand_scope = play.scope(table, [spec.is_table(table.model.rules)])
        in_play_check = prove_check_in_play(spec, any_hand_scope, table, play.cards, play.named)
    hand_scope.expect(kota.check, (table.real, play.real), {}, cases)

    for table in running:
        scope = play.scope(table, table.premises)
        hand = table.real.fields["hands"][table.model.turn]
        scope.lemma(And(*table.hand_facts))
        contracts = [
            hand_scope.contract(turn.check_action, (state_or_view, hand, play.real), cases)
            for state_or_view in (table.real, table.own_view)
        ]
        scope.rely_on(*contracts)
        # Restate that lemma for this seat. It is what justifies ``play.simplified``.
        scope.use(long_is_not_held)
        scope.lemma(Not(And(play.is_too_long, is_from_hand(table))))
        prove_action(spec, scope, table, play.real, play.model, partial(guards_at, table), played)

        scope = play.scope(table, table.premises)
        scope.builds_on_claims = False
        prove_hidden(spec, scope, hand_scope, table, play.real, play.model, played, in_play_check)

    scope = play.scope(finished, finished.premises)
    prove_action(spec, scope, finished, play.real, play.model, partial(guards_at, finished), played)
    return in_play_check


def prove_worth(
    spec: ModuleType, scope: Scope, table: Table, play: AnyPlay, lemmas: Sequence[Lemma]
) -> Number:
    """What the library makes a set worth. Once proved, it stands for the specification's number."""
    after = spec.after_action(table.model, play.model)
    card = any_card(spec, "x")
    # The specification counts the marked cards onto the table, and the library lays the named.
    times_named, agreement = counting.copies_agree(spec, len(play.model.marks), card)
    scope.use(*lemmas, agreement)
    scope.name([Count(play.model.marks)])
    scope.lemma(Equal(after.table(card), table.model.table(card) + times_named))
    case = Case(True, after.top.number, "kota.set.worth")
    return scope.expect(turn.worth, (play.cards,), {}, [case])


CHECKS = checks_in(globals())
