"""The wins that a seat is sure of from its view alone."""

from collections.abc import Sequence
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action, View
from flowerrules.bella_bluemchen.views import state_of
from flowerrules.bots.forcing import Search, node_of


def certain_wins(view: View, actions: Sequence[Action], budget: int) -> list[Action]:
    """The given legal actions that are found to win for certain, without a tie."""
    if isinstance(view, bella.View):
        return [action for action in actions if safe_lead(view, action) > 0]
    if view.finished:  # a seat has gone out, so first place is taken
        return []
    found = Search(view.rules, node_of(view)).judge(actions, budget)
    return [action for action, wins in found.items() if wins]


def certain_ties(view: View, actions: Sequence[Action]) -> list[Action]:
    """The actions after which another tower can at best draw level. A tie counts as a win."""
    if not isinstance(view, bella.View):
        return []
    return [action for action in actions if safe_lead(view, action) == 0]


def safe_lead(view: bella.View, move: Action) -> int:
    """The seat's lead after the move, if its best rival then took every flower that is left."""
    after = bella.apply(state_of(view), cast(bella.Move, move))
    towers = [sum(flowers) for flowers in after.collected]
    own_tower = towers.pop(view.turn)
    return own_tower - max(towers) - sum(after.face_up) - sum(after.face_down)
