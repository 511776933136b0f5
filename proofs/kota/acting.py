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
    prove_follow_hidden_play,
)
from proofs.kota.induction import any_card
from proofs.kota.reports import real_events, real_reasons
from proofs.kota.scope import (
    FROM_HAND_CLAUSE,
    TRICK_CLAUSE,
    VIEW_CLAUSE,
    TableSize,
    on_tables,
    open_scope,
    tables,
)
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
# For each part of a result, the clause that a wrong value breaks. ``None`` is any other part.
CLAUSES_BY_PART = {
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
    real_action: Record | kota.Pass,
    spec_action: Action,
    guards_for: Callable[[Number], Guards],
    played: PlayedSet | None = None,
) -> None:
    """Prove every function that judges or applies this action, on one table.

    ``guards_for`` gives the action's guards for an asker. ``played`` is ``None`` for a pass, and
    for a play of more cards than any hand has.
    """
    state = table.spec_state
    expected = real_state_after(spec, table, spec_action, played)
    reasons = real_reasons(spec, state, real_action, spec_action)
    applied = prove_acting(
        scope,
        ACTING,
        (table.real, real_action),
        guards_for,
        reasons,
        all_askers(state.rules.players, state.turn, chance=OUTSIDER, nobody=OUTSIDER),
        after=expected,
        clauses=CLAUSES_BY_PART,
        events=partial(real_events, spec, state, spec_action, played),
        actor=expected.fields["to_act"],
    )

    # ``View.check`` and ``follow``, from the view of the seat to act.
    guards = list(guards_for(state.turn))
    if state.turn != NOBODY:
        prove_view_check(scope, table.own_view, real_action, guards, reasons, TRICK_CLAUSE)
        prove_follow(scope, table.own_view, real_action, guards, reasons, applied, VIEW_CLAUSE)

    # ``follow`` from any other view. ``prove_follow_hidden_play`` covers a play in a running game.
    if state.turn == NOBODY or spec_action == spec.PASS:
        prove_follow(scope, others_view(table), real_action, guards, reasons, expected, VIEW_CLAUSE)

    # ``View.check`` from any other view, where the asker is the viewer.
    is_other_seat = And(Below(VIEWER, state.rules.players), state.turn != VIEWER)
    view = real_view(table.real, merge(is_other_seat, VIEWER, None), Opaque(()))
    asker = If(is_other_seat, VIEWER, OUTSIDER)
    prove_view_check(scope, view, real_action, guards_for(asker), reasons, TRICK_CLAUSE)

    # ``any_table`` assumes this of the trick, so each action has to preserve it.
    trick_length = length(expected.fields["trick"])
    still_bounded = trick_is_bounded(spec.effect(state, spec_action), trick_length)
    scope.lemma(Implies(all_hold(guards), still_bounded))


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
        guards_for = partial(spec.guards, table.spec_state, action=spec.PASS)
        prove_action(spec, scope, table, kota.Pass(), spec.PASS, guards_for)


class AnyPlay:
    """A play of unknown cards, as the specification and the library have it.

    A *short* play names at most ``slots`` cards, and so may fit a hand. A *long* play, made with
    ``is_too_long``, names more and is always refused.
    """

    def __init__(self, spec: ModuleType, slots: int, *, is_too_long: bool) -> None:
        least = slots + 1 if is_too_long else 0
        most = len(CARDS) if is_too_long else slots
        self.spec = spec
        self.slots = slots
        self.is_too_long = is_too_long
        self.named = counting.named_cards(spec)[:most]
        self.cards = card_row(NAMED, self.named)
        self.spec_play = spec.Play(counting.marks(spec, slots, most), NAMED)
        self.real = Record(kota.Play, {"cards": self.cards})
        self.premises = [
            least <= self.spec_play.size,
            self.spec_play.size <= most,
            *map(spec.is_card, self.named),
        ]

    def scope(self, table: Table, premises: Sequence[Condition], *more: Condition) -> Scope:
        is_sorted = ascending(NAMED, self.named, strictly=False)
        return open_scope(playing, table, [*premises, *self.premises, *more], is_sorted)

    def is_from_hand(self, table: Table) -> Condition:
        return dict(self.spec.action_guards(table.spec_state, self.spec_play))[FROM_HAND_CLAUSE]

    def not_from_hand_if_long(self, table: Table) -> Condition:
        """For a long play, the claim that it fails the from-hand guard. Otherwise ``True``."""
        return Not(And(self.is_too_long, self.is_from_hand(table)))

    def guards(self, table: Table, asker: Number) -> Guards:
        return self.refuse_if_long(self.spec.guards(table.spec_state, asker, self.spec_play))

    def refuse_if_long(self, guards: Guards) -> Guards:
        """The guards, except that for a long play the from-hand guard is a plain ``False``.

        That is right only in a scope that has proved ``not_from_hand_if_long``.
        """
        guards = dict(guards)
        if self.is_too_long:
            guards[FROM_HAND_CLAUSE] = False
        return list(guards.items())


class HandProof(NamedTuple):
    """What is known of a play from the hand to act alone, and so serves for every seat."""

    scope: Scope  # assumes only ``Table.hand_facts``
    not_from_hand_if_long: Lemma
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
    # The hard claims are only about the hand to act, which has the same unknowns in every seat. So
    # they are proved with seat 0 to act, and reused for the other seats.
    table = tables(spec, *size)[0]

    short_play = AnyPlay(spec, size.slots, is_too_long=False)
    short_proof = prove_hand_lemmas(spec, table, short_play)
    played = prove_played_set(spec, table, short_play)
    rules_scope = short_play.scope(table, [spec.has_valid_options(table.spec_state.rules)])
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
        scope.abbreviate(map(Sum, counting.match_grid(spec)))
    else:
        lemmas = counting.short_play_lemmas(spec, play.slots)
        scope.abbreviate([Count(play.spec_play.marks)])
    scope.use(*lemmas)
    not_from_hand_if_long = scope.lemma(play.not_from_hand_if_long(table))

    guards = play.refuse_if_long(spec.action_guards(table.spec_state, play.spec_play))
    reasons = real_reasons(spec, table.spec_state, play.real, play.spec_play)
    verdict = verdicts(guards, reasons, is_valid=True, turn_clause=TRICK_CLAUSE)
    cases = [*verdict.check_cases, Case(verdict.is_legal, None, TRICK_CLAUSE)]
    return HandProof(scope, not_from_hand_if_long, cases)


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
        prove_action(
            spec, scope, table, play.real, play.spec_play, partial(play.guards, table), played
        )

        follow_scope = play.scope(table, table.premises)
        follow_scope.builds_on_claims = False
        prove_follow_hidden_play(
            spec, follow_scope, hand_scope, table, play.real, play.spec_play, played, in_play_check
        )

    finished_scope = play.scope(finished, finished.premises)
    guards_for = partial(play.guards, finished)
    prove_action(spec, finished_scope, finished, play.real, play.spec_play, guards_for, played)


def seat_scope(table: Table, play: AnyPlay, hand_proof: HandProof) -> Scope:
    """A scope of the whole state, which takes ``check_action`` from the proof about the hand."""
    scope = play.scope(table, table.premises)
    scope.lemma(And(*table.hand_facts))
    hand = table.real.fields["hands"][table.spec_state.turn]
    contracts = [
        hand_proof.scope.contract(
            turn.check_action, (state_or_view, hand, play.real), hand_proof.cases
        )
        for state_or_view in (table.real, table.own_view)
    ]
    scope.rely_on(*contracts)
    # Restate the lemma for this seat, since ``play.guards`` relies on it.
    scope.use(hand_proof.not_from_hand_if_long)
    scope.lemma(play.not_from_hand_if_long(table))
    return scope


def prove_played_set(spec: ModuleType, table: Table, play: AnyPlay) -> PlayedSet:
    """Prove that a play of cards from the hand makes the specification's set, and return that set.

    The returned worth is the library's term, which Z3 compares more easily with later results.
    """
    scope = play.scope(table, table.hand_facts, play.is_from_hand(table))
    after = spec.after_action(table.spec_state, play.spec_play)
    card = any_card(spec, "x")
    # The specification puts the marked cards on the table, and the library puts the named cards
    # there. Show that any one card gets there equally often in both.
    times_named, agreement = counting.copies_agree(spec, play.slots, card)
    scope.use(*counting.short_play_lemmas(spec, play.slots), agreement)
    scope.abbreviate([Count(play.spec_play.marks)])
    scope.lemma(Equal(after.table(card), table.spec_state.table(card) + times_named))

    case = Case(True, after.top.number, "kota.set.worth")
    worth = scope.expect(turn.worth, (play.cards,), {}, [case])
    return PlayedSet(play.cards, worth)


CHECKS = checks_in(globals())
