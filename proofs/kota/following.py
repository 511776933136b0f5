"""Kota Bunga's ``follow`` judges a play from a hidden hand by what some deal would allow.

The viewer does not know the hand. So ``follow`` must refuse cards that can't be in it, and judge
the others as if the hand began with them. A second part shows that a play which is legal in the
true hand is legal in that imagined one.
"""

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
from proofs.kota.scope import FOLLOW, FROM_HAND, VIEW
from proofs.kota.spec import Hand, Play, State
from proofs.kota.values import (
    PlayedSet,
    Table,
    card_row,
    cards_in,
    mark_first,
    real_state_after,
    real_view,
)
from proofs.prover.checks import met
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.values import Items, Record, Row, Text, entries, merge
from proofs.prover.terms import And, At, Below, Condition, If, Implies, Not, Or, Put

VIEWER = z3.Int("viewer.seat")


class InPlayCheck(NamedTuple):
    """What has been proved of ``check_in_play``. It is the same for every seat."""

    contract: Contract
    causes: Reasons  # of its refusals


def others_view(table: Table) -> Record:
    """The view of any seat that is not to act, or of a spectator."""
    state = table.model
    is_seated = And(Below(VIEWER, state.rules.players), state.turn != VIEWER)
    hand = card_row(If(is_seated, At(state.held, VIEWER), 0), At(state.hands, VIEWER))
    return real_view(table.real, merge(is_seated, VIEWER, None), hand, state.held)


def as_if_held(
    spec: ModuleType, state: State, action: Record, named: Hand
) -> tuple[dict[str, Condition], dict[str, Reasons]]:
    """By clause, the guards and the causes of refusal for a hand of just the named cards."""
    marked = mark_first(NAMED, named)
    imagined = state._replace(
        hands=Put(state.hands, state.turn, tuple(named)), held=Put(state.held, state.turn, NAMED)
    )
    model = spec.Play(tuple(mark for mark, _ in marked), NAMED)
    guards = dict(spec.action_guards(imagined, model))
    guards[FROM_HAND] = And(NAMED >= 1, Not(has_repeat(spec, marked)))
    return guards, real_reasons(spec, imagined, action, model)


def prove_check_in_play(
    spec: ModuleType, scope: Scope, table: Table, cards: Row, named: Hand
) -> InPlayCheck:
    """It refuses a card that has been played or is not in the deck. ``named`` models ``cards``."""
    rules = table.real.fields["rules"]
    trick = table.real.fields["trick"]
    out_of_play = table.real.fields["out_of_play"]
    on_table = Items(list, cards_in(trick))
    causes = []
    for (present, card), model in zip(entries(cards), named, strict=True):
        was_played = [contains(on_table, card), contains(out_of_play, card)]
        scope.name(was_played)
        not_in_deck = Not(spec.in_deck(table.model.rules, model))
        details = {"card": Text((card,))}
        causes.append((And(present, Or(*was_played)), "played-before", details))
        causes.append((And(present, not_in_deck), "not-in-deck", details))
    is_refused = Or(when for when, _, _ in causes)
    cases = [
        Case(is_refused, Refused(FROM_HAND, causes), FROM_HAND),
        Case(Not(is_refused), None, FROM_HAND),
    ]
    contract = scope.contract(following.check_in_play, (rules, trick, out_of_play, cards), cases)
    return InPlayCheck(contract, causes)


def prove_hidden(
    spec: ModuleType,
    scope: Scope,
    hand_scope: Scope,
    table: Table,
    action: Record,
    model: Play,
    played: PlayedSet | None,
    in_play_check: InPlayCheck,
) -> None:
    """``follow`` on a play, for anyone who does not hold the hand.

    ``played`` is ``None`` if the play has more cards than any hand can.
    ``hand_scope`` is the scope of the true hand.
    """
    state = table.model
    view = others_view(table)
    cards = action.fields["cards"]
    held = state.held[state.turn]
    size = NAMED  # of the play
    is_more_than_held = size > held
    # Why the cards can't be in the hand, as far as the viewer can tell.
    not_held = [(is_more_than_held, "more-than-held", {"size": size, "held": held})]
    guards = {FROM_HAND: False}  # if ``played`` is None, the play is always refused as too long
    causes = {FROM_HAND: []}
    if played:
        guards, causes = as_if_held(spec, state, action, counting.named_cards(spec)[: cards.most])
        refused, _, is_allowed = verdicts(guards.items(), causes, True, FOLLOW)
        cases = [*refused, Case(is_allowed, None, FOLLOW)]
        # A contract serves for one call, and the library has two: one for the viewer's own hand
        # and one for a hidden hand. The interpreter visits both, though no path takes the first.
        contracts = [
            hand_scope.contract(turn.check_action, (view, cards, action), cases) for _ in range(2)
        ]
        scope.rely_on(*contracts)

        # A play that is legal in the true hand meets the guards of the imagined one.
        true_hand = table.real.fields["hands"][state.turn]
        is_legal = met(spec.action_guards(state, model))
        are_held = And(
            Implies(present, contains(true_hand, card)) for present, card in entries(cards)
        )
        for claim in (are_held, size <= held, *guards.values()):
            hand_scope.lemma(Implies(is_legal, claim))

        for present, card in entries(cards):
            viewer_holds_it = And(present, contains(view.fields["hand"], card))
            not_held.append((viewer_holds_it, "in-own-hand", {"card": Text((card,))}))
        not_held += in_play_check.causes
        scope.name(when for when, _, _ in not_held[1:])
        guards[FROM_HAND] = And(Not(Or(when for when, _, _ in not_held)), guards[FROM_HAND])
    scope.rely_on(in_play_check.contract)
    causes[FROM_HAND] = not_held + causes[FROM_HAND]
    after = real_state_after(spec, table, model, played)
    prove_follow(scope, view, action, guards.items(), causes, after, VIEW)
