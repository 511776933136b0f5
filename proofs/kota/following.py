"""Kota Bunga's ``follow`` judges a play from a hand that the viewer can't see.

``follow`` must refuse a card that can't be in that hand. Otherwise it must judge the play against
an *imagined* hand, which consists of just the named cards. ``prove_legal_if_imagined`` shows that a
play which is legal in the true hand is legal in the imagined hand too.
"""

from collections.abc import Iterable
from types import ModuleType
from typing import NamedTuple

import z3

from flowerrules.kota_bunga import following, turn
from proofs.bridge.following import prove_follow
from proofs.bridge.refusals import Reasons, Refused
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import verdicts
from proofs.kota import counting
from proofs.kota.contracts import has_repeat
from proofs.kota.counting import NAMED
from proofs.kota.reports import real_reasons
from proofs.kota.scope import FROM_HAND_CLAUSE, TRICK_CLAUSE, VIEW_CLAUSE
from proofs.kota.spec import Hand, Play, State
from proofs.kota.values import (
    PlayedSet,
    Table,
    card_row,
    mark_first,
    real_state_after,
    real_trick_cards,
    real_view,
)
from proofs.prover.checks import all_hold
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.values import Items, Record, Row, Text, entries, merge
from proofs.prover.reports import Reason
from proofs.prover.terms import And, At, Below, Condition, If, Implies, Not, Or, Put

VIEWER = z3.Int("viewer.seat")


class InPlayCheck(NamedTuple):
    """What has been proved of ``check_in_play``. It is the same for every seat."""

    contract: Contract
    reasons: Reasons  # why it may refuse


def others_view(table: Table) -> Record:
    """The view of any seat that is not to act, or of a spectator."""
    state = table.spec_state
    is_other_seat = And(Below(VIEWER, state.rules.players), state.turn != VIEWER)
    hand = card_row(If(is_other_seat, At(state.held, VIEWER), 0), At(state.hands, VIEWER))
    return real_view(table.real, merge(is_other_seat, VIEWER, None), hand, state.held)


def imagined_guards_and_reasons(
    spec: ModuleType, state: State, real_play: Record, named: Hand
) -> tuple[dict[str, Condition], dict[str, Reasons]]:
    """The guards and the reasons to refuse, by clause, if the hand were just the named cards."""
    marked = mark_first(NAMED, named)
    imagined = state._replace(
        hands=Put(state.hands, state.turn, tuple(named)), held=Put(state.held, state.turn, NAMED)
    )
    spec_play = spec.Play(tuple(mark for mark, _ in marked), NAMED)
    guards = dict(spec.action_guards(imagined, spec_play))
    # Every named card is in the imagined hand, so only an empty play or a repeat fails this guard.
    guards[FROM_HAND_CLAUSE] = And(NAMED >= 1, Not(has_repeat(spec, marked)))
    return guards, real_reasons(spec, imagined, real_play, spec_play)


def prove_check_in_play(
    spec: ModuleType, scope: Scope, table: Table, cards: Row, named: Hand
) -> InPlayCheck:
    """Prove that ``check_in_play`` refuses a card that has been played or is not in the deck.

    ``cards`` are the library's cards of the play, and ``named`` are the specification's.
    """
    rules = table.real.fields["rules"]
    trick = table.real.fields["trick"]
    out_of_play = table.real.fields["out_of_play"]
    on_table = Items(list, real_trick_cards(trick))
    reasons = []
    for (present, card), spec_card in zip(entries(cards), named, strict=True):
        was_played = [contains(on_table, card), contains(out_of_play, card)]
        scope.abbreviate(was_played)
        not_in_deck = Not(spec.in_deck(table.spec_state.rules, spec_card))
        details = {"card": Text((card,))}
        reasons.append(Reason(And(present, Or(*was_played)), "played-before", details))
        reasons.append(Reason(And(present, not_in_deck), "not-in-deck", details))
    is_refused = Or(reason.when for reason in reasons)
    cases = [
        Case(is_refused, Refused(FROM_HAND_CLAUSE, reasons), FROM_HAND_CLAUSE),
        Case(Not(is_refused), None, FROM_HAND_CLAUSE),
    ]
    contract = scope.contract(following.check_in_play, (rules, trick, out_of_play, cards), cases)
    return InPlayCheck(contract, reasons)


def own_hand_reasons(view: Record, cards: Row) -> list[Reason]:
    """For each of the cards, the reason to refuse it if the viewer holds it."""
    reasons = []
    for present, card in entries(cards):
        viewer_holds_it = And(present, contains(view.fields["hand"], card))
        reasons.append(Reason(viewer_holds_it, "in-own-hand", {"card": Text((card,))}))
    return reasons


def prove_legal_if_imagined(
    spec: ModuleType,
    hand_scope: Scope,
    table: Table,
    cards: Row,
    spec_play: Play,
    imagined_guards: Iterable[Condition],
) -> None:
    """A play that is legal in the true hand is held, and meets the guards of the imagined hand."""
    state = table.spec_state
    true_hand = table.real.fields["hands"][state.turn]
    held = state.held[state.turn]
    is_legal = all_hold(spec.action_guards(state, spec_play))
    are_held = And(Implies(present, contains(true_hand, card)) for present, card in entries(cards))
    for claim in (are_held, spec_play.size <= held, *imagined_guards):
        hand_scope.lemma(Implies(is_legal, claim))


def prove_follow_hidden_play(
    spec: ModuleType,
    scope: Scope,
    hand_scope: Scope,
    table: Table,
    real_play: Record,
    spec_play: Play,
    played: PlayedSet | None,
    in_play_check: InPlayCheck,
) -> None:
    """Prove ``follow`` on a play, for any viewer who does not hold the hand.

    ``played`` is ``None`` if the play has more cards than any hand can.
    ``hand_scope`` is the scope of the true hand.
    """
    state = table.spec_state
    view = others_view(table)
    cards = real_play.fields["cards"]
    held = state.held[state.turn]
    size = spec_play.size
    more_than_held = Reason(size > held, "more-than-held", {"size": size, "held": held})
    if played is None:
        guards = {FROM_HAND_CLAUSE: False}
        reasons = {FROM_HAND_CLAUSE: [more_than_held]}
    else:
        named = counting.named_cards(spec)[: cards.most]
        guards, reasons = imagined_guards_and_reasons(spec, state, real_play, named)
        verdict = verdicts(guards.items(), reasons, is_valid=True, turn_clause=TRICK_CLAUSE)
        cases = [*verdict.check_cases, Case(verdict.is_legal, None, TRICK_CLAUSE)]
        # The library calls ``check_action`` in two branches: for the viewer's own hand, and for a
        # hidden hand. Only the second applies here, but the interpreter runs both, and each call
        # uses up a contract. So there are two copies.
        contracts = [
            hand_scope.contract(turn.check_action, (view, cards, real_play), cases)
            for _ in range(2)
        ]
        scope.rely_on(*contracts)
        prove_legal_if_imagined(spec, hand_scope, table, cards, spec_play, guards.values())

        # Before those guards, ``follow`` refuses cards that the viewer knows are not in the hand.
        seen_elsewhere = [*own_hand_reasons(view, cards), *in_play_check.reasons]
        scope.abbreviate(reason.when for reason in seen_elsewhere)
        not_held = [more_than_held, *seen_elsewhere]
        may_be_held = Not(Or(reason.when for reason in not_held))
        guards[FROM_HAND_CLAUSE] = And(may_be_held, guards[FROM_HAND_CLAUSE])
        reasons[FROM_HAND_CLAUSE] = not_held + reasons[FROM_HAND_CLAUSE]
    scope.rely_on(in_play_check.contract)
    after = real_state_after(spec, table, spec_play, played)
    prove_follow(scope, view, real_play, guards.items(), reasons, after, VIEW_CLAUSE)
