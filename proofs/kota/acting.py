"""Kota Bunga's shipped functions judge and apply an action as its specification does.

``prove_action`` compares ``check``, ``apply``, ``events`` and ``follow`` with the guards and the
effect, for one seat to act. A pass needs no more. A play is harder, since the library names cards
where the specification marks slots. That part depends only on the hand, so it is proved once, with
the lemmas of ``counting``, and then serves for every seat.
"""

from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import NamedTuple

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
from proofs.kota.scope import FOLLOW, FROM_HAND, VIEW, TableSize, on_tables, open_scope, tables
from proofs.kota.spec import NOBODY, Action
from proofs.kota.values import (
    CARDS,
    PlayedSet,
    Table,
    ascending,
    card_row,
    real_state_after,
    real_view,
    trick_is_bounded,
)
from proofs.prover.checks import Guards, all_hold, checks_in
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
# The specification's asker for chance and for a spectator, who are never to act. ``NOBODY`` would
# not do, since that is whose turn it is in a finished game.
OUTSIDER = NOBODY - 1


def prove_action(
    spec: ModuleType,
    scope: Scope,
    table: Table,
    action: Record | kota.Pass,
    model: Action,
    guards_for: Callable[[Number], Guards],
    played: PlayedSet | None = None,
) -> None:
    """Prove every function that judges or applies this action, on one table.

    ``action`` is the library's, and ``model`` the specification's. ``guards_for`` takes an asker.
    """
    state = table.model
    expected = real_state_after(spec, table, model, played)
    reasons = real_reasons(spec, state, action, model)
    applied = prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards_for,
        reasons,
        all_askers(state.rules.players, state.turn, chance=OUTSIDER, nobody=OUTSIDER),
        after=expected,
        clauses=CLAUSES,
        events=partial(real_events, spec, state, model, played),
        actor=expected.fields["to_act"],
    )

    # The same from a view: that of the seat to act, and then any other.
    if state.turn != NOBODY:
        prove_view_check(scope, table.own_view, action, guards_for(state.turn), reasons, FOLLOW)
        prove_follow(scope, table.own_view, action, guards_for(state.turn), reasons, applied, VIEW)
    if state.turn == NOBODY or model == spec.PASS:  # ``prove_hidden`` covers the other plays
        prove_follow(
            scope, others_view(table), action, guards_for(state.turn), reasons, expected, VIEW
        )
    is_other_seat = And(Below(VIEWER, state.rules.players), state.turn != VIEWER)
    view = real_view(table.real, merge(is_other_seat, VIEWER, None), Opaque(()))
    asker = If(is_other_seat, VIEWER, OUTSIDER)
    prove_view_check(scope, view, action, guards_for(asker), reasons, FOLLOW)

    # ``any_table`` assumes this of the trick, so each action has to preserve it.
    still_bounded = trick_is_bounded(spec.effect(state, model), length(expected.fields["trick"]))
    scope.lemma(Implies(all_hold(guards_for(state.turn)), still_bounded))


@on_tables(
    "kota.shipped.passing",
    functions=(*ACTING, kota.View.check, kota.follow),
    statement="A pass, from any asker, gives the specification's refusal, or its next state and "
    "events.",
    clauses="turn.order lead.must-play pass.free pass.binding trick.won end.first-out "
    "house.passes house.play-on",
)
def passing(spec: ModuleType, size: TableSize) -> None:
    for table in tables(spec, *size):
        scope = open_scope(passing, table, table.premises)
        guards_for = partial(spec.guards, table.model, action=spec.PASS)
        prove_action(spec, scope, table, kota.Pass(), spec.PASS, guards_for)


class AnyPlay:
    """Any short play, of at most ``slots`` cards. With ``is_too_long``, any play of more."""

    def __init__(self, spec: ModuleType, slots: int, *, is_too_long: bool) -> None:
        least = slots + 1 if is_too_long else 0
        most = len(CARDS) if is_too_long else slots
        self.spec = spec
        self.slots = slots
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
        return open_scope(playing, table, [*premises, *self.premises, *more], is_sorted)

    def is_from_hand(self, table: Table) -> Condition:
        return dict(self.spec.action_guards(table.model, self.model))[FROM_HAND]

    def is_short_if_held(self, table: Table) -> Condition:
        """The claim that a long play is never all from the hand. Of a short play it is trivial."""
        return Not(And(self.is_too_long, self.is_from_hand(table)))

    def guards(self, table: Table, asker: Number) -> Guards:
        return self.simplified(self.spec.guards(table.model, asker, self.model))

    def simplified(self, guards: Guards) -> Guards:
        """The guards in a simpler form, which is right where ``is_short_if_held`` is proved."""
        guards = dict(guards)
        if self.is_too_long:
            guards[FROM_HAND] = False
        return list(guards.items())


class HandProof(NamedTuple):
    """What is known of a play from the hand to act alone, and so serves for every seat."""

    scope: Scope  # assumes only ``Table.hand_facts``
    short_if_held: Lemma
    cases: list[Case]  # what a check of the play must give


@on_tables(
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
    # What is hard depends only on the hand. Prove it for seat 0: the others give the same claims.
    table = tables(spec, *size)[0]

    short_play = AnyPlay(spec, size.slots, is_too_long=False)
    short_proof = prove_hand_lemmas(spec, table, short_play)
    played = PlayedSet(short_play.cards, prove_worth(spec, table, short_play))
    rules_scope = short_play.scope(table, [spec.has_valid_options(table.model.rules)])
    in_play_check = prove_check_in_play(
        spec, rules_scope, table, short_play.cards, short_play.named
    )
    prove_on_each_table(spec, size, short_play, short_proof, played, in_play_check)

    long_play = AnyPlay(spec, size.slots, is_too_long=True)
    long_proof = prove_hand_lemmas(spec, table, long_play)
    prove_on_each_table(spec, size, long_play, long_proof, None, in_play_check)


def prove_hand_lemmas(spec: ModuleType, table: Table, play: AnyPlay) -> HandProof:
    """Open the scope of the hand to act, and give it the lemmas of ``counting`` for this play."""
    scope = play.scope(table, table.hand_facts)
    if play.is_too_long:
        lemmas = counting.long_play_lemmas(spec, play.slots)
        scope.abbreviate(map(Sum, counting.times_named(spec)))
    else:
        lemmas = counting.short_play_lemmas(spec, play.slots)
        scope.abbreviate([Count(play.model.marks)])
    scope.use(*lemmas)
    short_if_held = scope.lemma(play.is_short_if_held(table))

    guards = play.simplified(spec.action_guards(table.model, play.model))
    reasons = real_reasons(spec, table.model, play.real, play.model)
    refused, _, is_legal = verdicts(guards, reasons, True, FOLLOW)
    return HandProof(scope, short_if_held, [*refused, Case(is_legal, None, FOLLOW)])


def prove_on_each_table(
    spec: ModuleType,
    size: TableSize,
    play: AnyPlay,
    hand_proof: HandProof,
    played: PlayedSet | None,
    in_play_check: InPlayCheck,
) -> None:
    """Prove ``play`` for each seat to act, and in a finished game."""
    *running, finished = tables(spec, *size)
    hand_scope = hand_proof.scope
    hand_scope.expect(kota.check, (running[0].real, play.real), {}, hand_proof.cases)

    for table in running:
        scope = seat_scope(table, play, hand_proof)
        prove_action(spec, scope, table, play.real, play.model, partial(play.guards, table), played)

        hidden_scope = play.scope(table, table.premises)
        hidden_scope.builds_on_claims = False
        prove_hidden(
            spec, hidden_scope, hand_scope, table, play.real, play.model, played, in_play_check
        )

    finished_scope = play.scope(finished, finished.premises)
    guards_for = partial(play.guards, finished)
    prove_action(spec, finished_scope, finished, play.real, play.model, guards_for, played)


def seat_scope(table: Table, play: AnyPlay, hand_proof: HandProof) -> Scope:
    """A scope of the whole state, which takes ``check_action`` from the proof about the hand."""
    scope = play.scope(table, table.premises)
    scope.lemma(And(*table.hand_facts))
    hand = table.real.fields["hands"][table.model.turn]
    contracts = [
        hand_proof.scope.contract(
            turn.check_action, (state_or_view, hand, play.real), hand_proof.cases
        )
        for state_or_view in (table.real, table.own_view)
    ]
    scope.rely_on(*contracts)
    # Restate the lemma for this seat, since ``play.guards`` relies on it.
    scope.use(hand_proof.short_if_held)
    scope.lemma(play.is_short_if_held(table))
    return scope


def prove_worth(spec: ModuleType, table: Table, play: AnyPlay) -> Number:
    """Prove that the library's ``worth`` of a held play is the specification's, and return it.

    Later goals use the library's term, which is easier for Z3 to compare with the library's result.
    """
    scope = play.scope(table, table.hand_facts, play.is_from_hand(table))
    after = spec.after_action(table.model, play.model)
    card = any_card(spec, "x")
    # The specification counts the marked cards onto the table, and the library lays the named.
    times_named, agreement = counting.copies_agree(spec, play.slots, card)
    scope.use(*counting.short_play_lemmas(spec, play.slots), agreement)
    scope.abbreviate([Count(play.model.marks)])
    scope.lemma(Equal(after.table(card), table.model.table(card) + times_named))
    case = Case(True, after.top.number, "kota.set.worth")
    return scope.expect(turn.worth, (play.cards,), {}, [case])


CHECKS = checks_in(globals())
