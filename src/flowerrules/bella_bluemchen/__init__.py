"""Bella Blümchen, a children's dice game. This module is a :class:`flowerrules.Game`."""

from typing import Final

from flowerrules.bella_bluemchen.board import BELLA, BellaFace, Face
from flowerrules.bella_bluemchen.boundary import (
    apply,
    chance_outcomes,
    check,
    events,
    legal_actions,
    new_game,
    sample_chance,
    to_act,
    view,
    winners,
)
from flowerrules.bella_bluemchen.event_log import (
    Event,
    GameWon,
    Missed,
    Moved,
    Revealed,
    Rolled,
    Took,
)
from flowerrules.bella_bluemchen.model import Action, Move, NextStep, Reveal, Roll, Rules, State
from flowerrules.bella_bluemchen.notation import format_action, parse_action
from flowerrules.bella_bluemchen.positions import position, sample_state, set_up, validate
from flowerrules.bella_bluemchen.views import View

ID: Final = "bella-bluemchen"
NAME: Final = "Bella Blümchen"


__all__ = [
    "BELLA",
    "ID",
    "NAME",
    "Action",
    "BellaFace",
    "Event",
    "Face",
    "GameWon",
    "Missed",
    "Move",
    "Moved",
    "NextStep",
    "Reveal",
    "Revealed",
    "Roll",
    "Rolled",
    "Rules",
    "State",
    "Took",
    "View",
    "apply",
    "chance_outcomes",
    "check",
    "events",
    "format_action",
    "legal_actions",
    "new_game",
    "parse_action",
    "position",
    "sample_chance",
    "sample_state",
    "set_up",
    "to_act",
    "validate",
    "view",
    "winners",
]
