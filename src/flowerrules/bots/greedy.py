"""Rules of thumb: keep the hand that is easiest to empty, or go to the largest pile."""

from collections.abc import Sequence
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, View
from flowerrules.bots.forcing import Search, node_of
from flowerrules.bots.sets import pack, sets_under, without

PASS_BONUS = 0.2  # so it passes only where each answer would leave a worse hand
_LOOK_AHEAD = 12  # moves; without any, a search still finds sets that nobody can beat


def ranked(legal: Sequence[Action], table: View | State, rng: Random) -> Sequence[Action]:
    """The actions of the player to act, best first. Of a state it reads only what they know."""
    if isinstance(table, (bella.View, bella.State)):
        # The largest pile comes first, and a random fraction breaks ties. A fixed order could
        # circle past the last pile for ever.
        moves = [action for action in legal if isinstance(action, bella.Move)]
        return sorted(moves, key=lambda move: rng.random() - table.face_up[move.square])
    return legal if len(legal) == 1 else _ranked_plays(legal, table)


def _ranked_plays(legal: Sequence[Action], table: kota.View | kota.State) -> list[Action]:
    sets = sets_under(table.rules)
    hand = pack(table.hand if isinstance(table, kota.View) else table.hands[table.to_act or 0])

    def burden_after(action: Action) -> float:
        if isinstance(action, kota.Play):
            return sets.burden(without(hand, pack(action.cards)))
        return sets.burden(hand) - PASS_BONUS

    order = sorted(legal, key=burden_after)
    set_count = sets.set_count(hand)
    # Once a seat has finished, there is no first place left to search for.
    if set_count > most_sets_to_search(table.rules) or table.finished:
        return order
    budget = _LOOK_AHEAD if set_count < 4 else 0
    win = Search(table.rules, node_of(table)).first_win(order, budget)
    if win in order:  # the search does not know that the opening needs 1/2
        order.remove(win)
        order.insert(0, win)
    return order


def most_sets_to_search(rules: kota.Rules) -> int:
    """With more sets in the hand, a short search for a certain win finds next to nothing."""
    return 4 if rules.players == 2 else 2
