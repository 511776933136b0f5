"""Bella Blümchen, a children's dice game. This module is a :class:`flowerrules.Game`."""

from typing import Final

from .board import BELLA, BellaFace, Face, parse_die, parse_meadow
from .boundary import (
    apply,
    chance_outcomes,
    check,
    events,
    follow,
    legal_actions,
    new_game,
    places,
    sample_chance,
    to_act,
    view,
    winners,
)
from .boundary import step as step
from .event_log import Event, GameWon, Missed, Moved, Revealed, Rolled, Took
from .model import Action, Move, NextStep, Reveal, Roll, Rules, State
from .notation import format_action, parse_action
from .positions import position, sample_state, set_up, validate
from .rulebook import RULEBOOK as RULEBOOK
from .views import View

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
    "follow",
    "format_action",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_die",
    "parse_meadow",
    "places",
    "position",
    "sample_chance",
    "sample_state",
    "set_up",
    "to_act",
    "validate",
    "view",
    "winners",
]
