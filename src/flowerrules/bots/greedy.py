"""Rules of thumb: keep the hand that is easiest to empty, or go to the largest pile."""

from collections.abc import Sequence
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.bots.forcing import Search, node_of
from flowerrules.bots.sets import pack, sets_under, without

# A pass counts as lowering the hand's burden by this much. So the bot passes by choice only if
# every play would leave a hand that is hardly easier to empty, or harder.
PASS_BONUS = 0.2
_LOOK_AHEAD_MOVES = 12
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
    win = _quick_win(view, order, sets.set_count(hand))
    # The search ignores that the opening set must contain 1/2, so its play may be illegal.
    if win is not None and win in order:
        order.remove(win)
        order.insert(0, win)
    return order


def _quick_win(view: kota.View, actions: Sequence[Action], set_count: int) -> Action | None:
    """An action that a very short search finds to win for certain.

    A hand with many sets is not searched. One with fewer is checked for a run of unbeatable sets,
    which needs no budget. Only for the smallest hands does the search also try moves.
    """
    if view.finished:  # a seat has gone out, so first place is taken
        return None
    if set_count > most_sets_to_search(view.rules):
        return None
    budget = _LOOK_AHEAD_MOVES if set_count <= _MOST_SETS_TO_LOOK_AHEAD else 0
    return Search(view.rules, node_of(view)).first_win(actions, budget)


def most_sets_to_search(rules: kota.Rules) -> int:
    """The most sets that a hand may have, for a short search for a certain win to be worthwhile."""
    return 4 if rules.players == 2 else 2
