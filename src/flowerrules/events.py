"""Checking an event that a caller may have made. Those that the rules make need no check."""

from typing import Any

from attrs import fields

from flowerrules.bella_bluemchen import Roll
from flowerrules.core.actors import seat_at
from flowerrules.core.citations import Clause
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import instance, items, whole
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS, MAX_SQUARES
from flowerrules.games import plain_value
from flowerrules.kota_bunga import Play


def require_event(event: Any, players: int = MAX_PLAYERS, squares: int = MAX_SQUARES) -> None:
    """Refuse an event with a field of the wrong type, or a seat or square that is not there."""

    def each(values: object, what: str, count: int) -> None:
        if not [whole(value, what, most=count - 1) for value in items(values, what, MAX_DOTS)]:
            raise InvalidSetupError(f"{what} can't be empty")

    for field in fields(type(plain_value(event))):
        value, what = getattr(event, field.name), f"the event's {field.name}"
        match field.name:
            case "seat":
                seat_at(players, value, what)
            case "seats":
                each(value, what, players)
            case "square":
                whole(value, what, most=squares - 1)
            case "path":
                each(value, what, squares)
            case "cards":
                Play(value)
            case "face":
                Roll(value)
            case "clause":
                instance(value, Clause, "a Clause")
            case _:
                whole(value, what)
