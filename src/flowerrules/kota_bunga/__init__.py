"""Kota Bunga, a climbing card game. This module is a :class:`flowerrules.Game`."""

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
