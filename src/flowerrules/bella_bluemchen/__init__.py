"""Bella Blümchen, a children's dice game. This module is a :class:`flowerrules.Game`.

Start reading at ``turn``, which judges an action and carries it out, on the values of ``board`` and
``model``. ``setup`` lays out a game, ``choices`` lists the legal actions and their odds, and
``views`` shows a state to a seat. ``boundary`` has the public functions, which check their
arguments and then call these. ``positions`` builds a state from a caller's description, and
``consistency`` refuses an impossible one. ``refusals`` and ``event_log`` say what was refused or
what happened, and cite the clauses of ``rulebook.toml``.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Final

from .board import BELLA, BellaFace, Face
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

# ``step`` and ``RULEBOOK`` are left out: they are re-exported only for our own layers.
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

# These two parse what a person has typed. The rules don't need them, so they load on first use.
if TYPE_CHECKING:
    from flowerrules.typed_input.boxes import parse_die, parse_meadow
else:

    def __getattr__(name: str) -> object:
        if name not in ("parse_die", "parse_meadow"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("flowerrules.typed_input.boxes"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
