"""Kota Bunga, a climbing card game. This module is a :class:`flowerrules.Game`.

Start reading at ``turn``, which judges an action and carries it out, on the values of ``cards`` and
``model``. ``setup`` deals, and ``choices`` lists the legal actions. ``boundary`` has the public
functions, which check their arguments and then call these. ``views`` hides the other hands, and
``following`` judges an action without them. ``positions`` builds a state from a caller's
description, and ``consistency`` refuses an impossible one. ``refusals`` and ``event_log`` say what
was refused or what happened, and cite the clauses of ``rulebook.toml``.
"""

from typing import Final

from .boundary import (
    apply,
    beats,
    chance_outcomes,
    check,
    deck,
    events,
    follow,
    legal_actions,
    new_game,
    places,
    sample_chance,
    to_act,
    view,
    winners,
    worth,
)
from .boundary import step as step
from .cards import Card
from .event_log import Event, GameWon, Passed, SetPlayed, TrickWon
from .model import Action, CardSet, Pass, Play, Rules, State
from .notation import format_action, parse_action, parse_cards
from .positions import from_hands, position, sample_state, validate
from .rulebook import RULEBOOK as RULEBOOK
from .views import View

ID: Final = "kota-bunga"
NAME: Final = "Kota Bunga"

# ``step`` and ``RULEBOOK`` are left out: they are re-exported only for our own layers.
__all__ = [
    "ID",
    "NAME",
    "Action",
    "Card",
    "CardSet",
    "Event",
    "GameWon",
    "Pass",
    "Passed",
    "Play",
    "Rules",
    "SetPlayed",
    "State",
    "TrickWon",
    "View",
    "apply",
    "beats",
    "chance_outcomes",
    "check",
    "deck",
    "events",
    "follow",
    "format_action",
    "from_hands",
    "legal_actions",
    "new_game",
    "parse_action",
    "parse_cards",
    "places",
    "position",
    "sample_chance",
    "sample_state",
    "to_act",
    "validate",
    "view",
    "winners",
    "worth",
]
