"""Checking an event that a caller may have made. Those that the rules make need no check."""

from typing import Any, get_args

from attrs import fields

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.actors import seat_at
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import instance, items, whole
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS, MAX_SQUARES
from flowerrules.games import plain_value

_EVENTS = get_args(kota_bunga.Event | bella_bluemchen.Event)


def is_event(value: object) -> bool:
    return isinstance(value, _EVENTS)


def require_event(event: Any, rules: object = None) -> None:
    """Refuse an event with a field of the wrong type, or a seat or square that is not there."""
    players = getattr(rules, "players", MAX_PLAYERS)
    squares = len(getattr(rules, "meadow", range(MAX_SQUARES)))
    for field in fields(type(plain_value(event))):
        value, what = getattr(event, field.name), f"the event's {field.name}"
        match field.name:
            case "seat" | "leader":
                seat_at(players, value, what)
            case "place" if value is not None:
                whole(value, what, 1, players)
            case "place":
                pass
            case "square":
                whole(value, what, most=squares - 1)
            case "seats" | "path":
                last = (players if field.name == "seats" else squares) - 1
                if not [whole(each, what, most=last) for each in items(value, what, MAX_DOTS)]:
                    raise InvalidSetupError(f"{what} can't be empty")
            case "cards":
                kota_bunga.Play(value)
            case "face":
                bella_bluemchen.Roll(value)
            case "clause":
                instance(value, Clause, "a Clause")
            case _:
                whole(value, what)
