"""The wins that a seat can force from its view alone."""

from collections.abc import Sequence

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action, View
from flowerrules.bella_bluemchen.views import state_of
from flowerrules.bots.forcing import Search, node_of


def certain_wins(view: View, actions: Sequence[Action], budget: int) -> list[Action]:
    """Those of the legal actions that are found to win for certain."""
    if isinstance(view, bella.View):
        return [
            each
            for each in actions
            if isinstance(each, bella.Move) and _is_out_of_reach(view, each)
        ]
    if view.finished:
        return []
    found = Search(view.rules, node_of(view)).judge(actions, budget)
    return [action for action, wins in found.items() if wins]


def _is_out_of_reach(view: bella.View, move: bella.Move) -> bool:
    """Whether no other tower could then catch up, even with every flower that is left."""
    after = bella.apply(state_of(view), move)
    towers = list(map(sum, after.collected))
    return towers.pop(view.turn) > max(towers) + sum(after.face_up) + sum(after.face_down)
