"""Whose side of a saved game a command may show."""

import re

from flowerrules import kota_bunga as kota
from flowerrules.cli.terminal import Failure
from flowerrules.core.arguments import brief_repr
from flowerrules.core.text import fold, match_name
from flowerrules.match import Match
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.loading import is_json

# A save has no field for its bots, so their seats are named after them: "B (greedy bot)".
BOT_SEAT = re.compile(r"(.+) \((random|greedy|search|own) bot\)")


def seat_named(game: MatchOrSheet, name: str) -> int:
    """A bot's seat may be named without its bot."""
    full_names = {fold(each): seat for seat, each in enumerate(game.names)}
    short_names = {key.partition(" (")[0]: seat for key, seat in full_names.items()}
    seats = short_names | full_names
    if not (key := match_name(fold(name), seats)):
        raise Failure(f"there is no player {brief_repr(name)}; choose {', '.join(game.names)}")
    return seats[key]


def has_secret_hands(game: MatchOrSheet, record: str) -> bool:
    """Whether it is a save of a card game that goes on. A transcript shows its hands to anyone."""
    if not isinstance(game, Match) or not isinstance(game.state, kota.State):
        return False
    return is_json(record) and not game.winners


def only_person(game: MatchOrSheet) -> int | None:
    """The one seat that no bot takes, if there is just one."""
    people = [seat for seat, name in enumerate(game.names) if not BOT_SEAT.fullmatch(name)]
    return people[0] if len(people) == 1 else None
