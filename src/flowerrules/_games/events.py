"""Checking an event that a caller may have made. Those that the rules make need no check."""

from attrs import fields

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import Event
from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import as_tuple, require_int, require_type
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS, MAX_SQUARES


def require_event(event: Event, rules: object = None) -> None:
    """Refuse an event with a field of the wrong type, or a seat or square that is not there."""
    players = getattr(rules, "players", MAX_PLAYERS)
    squares = len(getattr(rules, "meadow", range(MAX_SQUARES)))
    for field in fields(type(event)):
        value, what = getattr(event, field.name), f"the event's {field.name}"
        match field.name:
            case "seat" | "leader":
                seat_at(players, value, what)
            case "place":
                require_int(1 if value is None else value, what, 1, players)
            case "square":
                require_int(value, what, most=squares - 1)
            case "seats" | "path":
                last = (players if field.name == "seats" else squares) - 1
                if not [
                    require_int(each, what, most=last) for each in as_tuple(value, what, MAX_DOTS)
                ]:
                    raise InvalidSetupError(f"{what} can't be empty")
            case "cards":
                kota_bunga.Play(value)
            case "face":
                bella_bluemchen.Roll(value)
            case "clause":
                require_type(value, Clause, "a Clause")
            case _:
                require_int(value, what)
