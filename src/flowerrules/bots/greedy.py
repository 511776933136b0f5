"""Rules of thumb: keep the hand that is easiest to empty, or go to the largest pile."""

from collections.abc import Sequence
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.bots.forcing import Search, node_of
from flowerrules.bots.sets import pack, sets_under, without

PASS_BONUS = 0.2  # so it passes only where each answer would leave a worse hand
_LOOK_AHEAD = 12  # the search's budget in moves; even with 0 it finds a run of unbeatable sets
# With more sets than this the budget is 0. Beyond ``most_sets_to_search`` there is no search.
_MOST_SETS_TO_LOOK_AHEAD = 3


def ranked(view: View, rng: Random) -> Sequence[Action]:
    """The legal actions, best first."""
    if isinstance(view, bella.View):
        moves = [action for action in view.legal_actions if isinstance(action, bella.Move)]
        return largest_pile_first(moves, view.face_up, rng)
    return view.legal_actions if len(view.legal_actions) == 1 else _ranked_plays(view)


def largest_pile_first(
    moves: Sequence[bella.Move], face_up: Sequence[int], rng: Random
) -> list[bella.Move]:
    """Ties are broken at random, or else Bella could circle past the last pile for ever."""
    # The random part is below 1, so it orders only piles of equal size.
    return sorted(moves, key=lambda move: rng.random() - face_up[move.square])


def _ranked_plays(view: kota.View) -> list[Action]:
    sets = sets_under(view.rules)
    hand = pack(view.hand)

    def burden_after(action: Action) -> float:
        if isinstance(action, kota.Play):
            return sets.burden(without(hand, pack(action.cards)))
        return sets.burden(hand) - PASS_BONUS

    order: list[Action] = sorted(view.legal_actions, key=burden_after)
    set_count = sets.set_count(hand)
    # Once a seat has finished, there is no first place left to search for.
    if set_count > most_sets_to_search(view.rules) or view.finished:
        return order
    budget = _LOOK_AHEAD if set_count <= _MOST_SETS_TO_LOOK_AHEAD else 0
    win = Search(view.rules, node_of(view)).first_win(order, budget)
    if win in order:  # the search does not know that the opening needs 1/2
        order.remove(win)
        order.insert(0, win)
    return order


def most_sets_to_search(rules: kota.Rules) -> int:
    """With more sets in the hand, a short search for a certain win finds next to nothing."""
    return 4 if rules.players == 2 else 2
