"""Validating an event that comes from a caller. The constructors of events check nothing."""

from attrs import fields

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import Event
from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import as_tuple, require_int, require_type
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS, MAX_SQUARES


def require_event(event: Event, rules: object = None) -> None:
    """Refuse an event with a field of the wrong type, or a seat or square that is not there.

    Without ``rules``, any seat or square within the limits will do.
    """
    players = getattr(rules, "players", MAX_PLAYERS)
    meadow = getattr(rules, "meadow", None)
    squares = MAX_SQUARES if meadow is None else len(meadow)
    for field in fields(type(event)):
        value = getattr(event, field.name)
        what = f"the event's {field.name}"
        match field.name:
            case "seat" | "leader":
                seat_at(players, value, what)
            case "place":
                if value is not None:
                    require_int(value, what, 1, players)
            case "square":
                require_int(value, what, most=squares - 1)
            case "seats":
                _require_indices(value, what, players)
            case "path":
                _require_indices(value, what, squares)
            case "cards":
                kota_bunga.Play(value)  # the constructor checks them
            case "face":
                bella_bluemchen.Roll(value)  # likewise
            case "clause":
                require_type(value, Clause, "a Clause")
            case _:  # a set's number, or a count of flowers
                require_int(value, what)


def _require_indices(value: object, what: str, count: int) -> None:
    """Check an event's seats, or the squares of its path: one or more numbers below ``count``."""
    # One limit serves both. A path has a square for each dot, and MAX_PLAYERS is below MAX_DOTS.
    indices = as_tuple(value, what, most=MAX_DOTS)
    if not indices:
        raise InvalidSetupError(f"{what} can't be empty")
    for index in indices:
        require_int(index, what, most=count - 1)
