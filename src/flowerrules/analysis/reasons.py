"""Choosing the fact that says most about an action.

In Kota Bunga, an *answer* to a set is a rival's set that beats it.
"""

from typing import cast

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis import facts
from flowerrules.analysis.stored import Reason as Reason  # older pickles load it from here
from flowerrules.bella_bluemchen.views import state_of
from flowerrules.bots.certainty import safe_lead
from flowerrules.bots.forcing import unseen_pool
from flowerrules.bots.ranking import Kind
from flowerrules.bots.sets import pack, sets_under

_MOST_CARDS_TO_WARN_OF = 2  # in the hand of a rival who may go out


def reason_for(view: View, action: Action, is_certain: bool) -> facts.Fact:
    if isinstance(view, bella.View):
        return _reason_for_move(view, cast(bella.Move, action), is_certain)
    if isinstance(action, kota.Play):
        return _reason_for_play(view, action, is_certain)
    return _reason_for_pass(view, is_certain)


def _reason_for_pass(view: kota.View, is_certain: bool) -> facts.Fact:
    if is_certain:
        return facts.Forces(unbeaten=None)
    if len(view.legal_actions) == 1:
        latest = view.trick[-1]
        return facts.MustPass(Kind(len(latest.cards), latest.number))
    sets = sets_under(view.rules)
    hand = pack(view.hand)
    return facts.PassKeeps(sets.kinds[sets.strongest_in_hand(hand)], sets.fewest_plays(hand))


def _reason_for_play(view: kota.View, play: kota.Play, is_certain: bool) -> facts.Fact:
    sets = sets_under(view.rules)
    strength, rest = sets.move(pack(view.hand), play)
    if not rest:
        return facts.GoesOut()
    played = sets.kinds[strength]
    answers = best_answers(view, strength)
    if not answers and sets.set_count(rest) == 1:
        return facts.ThenGoesOut(played, cards_left=len(rest))
    if is_certain:
        return facts.Forces(unbeaten=None if answers else played)
    if not answers:
        return facts.KeepsTheLead(played, sets.fewest_plays(rest))
    rival = _rival_to_warn_of(view, answers)
    if rival is not None:
        return facts.MayLetOut(played, last_cards=view.hand_sizes[rival], seat=rival)
    return facts.Leaves(played, sets.kinds[sets.strongest_in_hand(rest)], sets.fewest_plays(rest))


def _rival_to_warn_of(view: kota.View, answers: dict[int, Kind]) -> int | None:
    """The rival with the fewest cards, of those whose best answer would empty a short hand."""
    may_go_out = [
        seat
        for seat, answer in answers.items()
        if answer.size == view.hand_sizes[seat] and answer.size <= _MOST_CARDS_TO_WARN_OF
    ]
    return min(may_go_out, key=lambda seat: view.hand_sizes[seat], default=None)


def best_answers(view: kota.View, strength: int) -> dict[int, Kind]:
    """For each rival who may beat a set of this strength, the best set that they may hold."""
    sets = sets_under(view.rules)
    unseen = unseen_pool(view)
    best = {
        seat: sets.strongest_in_pool(unseen, view.hand_sizes[seat])
        for seat in rivals_in_the_trick(view)
    }
    return {seat: sets.kinds[answer] for seat, answer in best.items() if answer > strength}


def rivals_in_the_trick(view: kota.View) -> list[int]:
    """The other seats that may still answer a set."""
    excluded = {view.seat, *view.passed} if view.rules.binding_passes else {view.seat}
    return [seat for seat, size in enumerate(view.hand_sizes) if size and seat not in excluded]


def _reason_for_move(view: bella.View, move: bella.Move, is_certain: bool) -> facts.Fact:
    after = bella.apply(state_of(view), move)
    flowers = view.face_up[move.square]
    may_tie = safe_lead(view, move) == 0
    if bella.to_act(after) is None:
        return facts.TakesTheLast(flowers, is_tie=may_tie)
    if is_certain:
        return facts.OutOfReach(tower=sum(after.collected[view.turn]), may_be_shared=may_tie)
    piles = largest_piles_in_reach(after)
    next_seat = (view.turn + 1) % view.rules.players
    return facts.Takes(flowers, len(piles), count_good_rolls(piles), next_seat)


def largest_piles_in_reach(after: bella.State) -> list[int]:
    """For each side of the die, the most that the next player could take of what is face up now."""
    before_roll = evolve(after, step=bella.NextStep.ROLL)  # this skips a reveal, if one is due
    piles = []
    for face in after.rules.die:
        rolled = bella.apply(before_roll, bella.Roll(face))
        moves = cast(tuple[bella.Move, ...], bella.legal_actions(rolled))
        piles.append(max(after.face_up[move.square] for move in moves))
    return piles


def count_good_rolls(piles_in_reach: list[int]) -> int:
    """How many sides of the die let the next player take at least one flower."""
    return sum(pile > 0 for pile in piles_in_reach)
