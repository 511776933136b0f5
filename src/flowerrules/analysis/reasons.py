"""The fact that says most about an action. :mod:`flowerrules.render` puts it into words."""

from typing import Literal, cast

from attrs import evolve, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.bella_bluemchen.views import state_of
from flowerrules.bots.certainty import safe_lead
from flowerrules.bots.forcing import node_of
from flowerrules.bots.sets import PER_CARD, best_in, fewest_plays, strength, strongest, without
from flowerrules.kota_bunga.model import Hand


@frozen
class Reason:
    """``size`` and ``number`` are of a set. What ``count`` counts depends on the kind."""

    kind: Literal[
        "out", "then out", "then forced", "forced", "unbeaten", "may lose", "leaves", "must pass",
        "keeps", "out of reach", "last flowers", "takes", "at least a tie", "ends in a tie",
    ]  # fmt: skip
    count: int = 0
    size: int = 0
    number: int = 0
    kept: tuple[int, int] = (0, 0)  # the size and number of the best set that is left


def reason_for(view: View, action: Action, is_certain: bool) -> Reason:
    if isinstance(view, bella.View):
        return _of_a_move(view, cast(bella.Move, action), is_certain)
    if isinstance(action, kota.Play):
        return _of_a_set(view, action.cards, is_certain)
    if is_certain:
        return Reason("forced")
    if len(view.legal_actions) == 1:
        return Reason("must pass", 0, len(view.trick[-1].cards), view.trick[-1].number)
    return Reason("keeps", fewest_plays(view.hand), kept=_best_in(view.hand))


def _of_a_set(view: kota.View, cards: tuple[kota.Card, ...], is_certain: bool) -> Reason:
    made, pool = strength(cards), node_of(view).pool
    plays, its = fewest_plays(rest := without(view.hand, cards)), divmod(made, PER_CARD)
    out_of_it = {view.seat, *(view.passed if view.rules.binding_passes else ())}
    rivals = [size for seat, size in enumerate(view.hand_sizes) if size and seat not in out_of_it]
    answers = {size: best for size in rivals if (best := strongest(pool, size)) > made}
    if not rest:
        return Reason("out")
    if not answers and plays == 1:
        return Reason("then out", len(rest), *its)
    if is_certain:
        return Reason("forced" if answers else "then forced", 0, *its)
    if not answers:
        return Reason("unbeaten", plays, *its)
    if last_cards := [size for size, best in answers.items() if best // PER_CARD == size <= 2]:
        return Reason("may lose", min(last_cards), *its)
    return Reason("leaves", plays, *its, kept=_best_in(rest))


def _best_in(hand: Hand) -> tuple[int, int]:
    return divmod(best_in(hand), PER_CARD)


def _of_a_move(view: bella.View, move: bella.Move, is_certain: bool) -> Reason:
    after, taken = bella.apply(state_of(view), move), view.face_up[move.square]
    if bella.to_act(after) is None:
        return Reason("ends in a tie" if safe_lead(view, move) == 0 else "last flowers", taken)
    if is_certain:
        tower = sum(after.collected[view.turn])
        return Reason("out of reach" if safe_lead(view, move) else "at least a tie", tower)
    # The piles that the next player could get to, leaving aside the flower still to be turned.
    waiting = evolve(after, step=bella.NextStep.ROLL)
    rolled = [bella.apply(waiting, bella.Roll(face)) for face in view.rules.die]
    moves = [cast(tuple[bella.Move, ...], bella.legal_actions(state)) for state in rolled]
    reach = [any(after.face_up[move.square] for move in each) for each in moves]
    return Reason("takes", taken, len(reach), sum(reach))
