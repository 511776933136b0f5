"""Reading events and violations from JSON, as the client of a game server does."""

from typing import cast

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules._games import EitherGame, Event, classes_of, clause, known_game
from flowerrules._games.events import require_event
from flowerrules.core.citations import Fact, Violation
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import A, E_co, Game, R, S, V
from flowerrules.records.converter import require_fields, require_object, structure, untagged
from flowerrules.records.decoding import errors_at, parse_json

# The clauses that a ``Moved`` event may cite. Every other class of event has one fixed clause.
_MOVE_CLAUSES = ("bella.move.dots", "bella.move.free", "bella.variation.direction")


def event_from_json(text: str | bytes, game: Game[R, S, V, A, E_co]) -> E_co:
    """Read an event of ``game``, a game's module."""
    return cast(E_co, event_from_data(known_game(game), parse_json(text)))


def event_from_data(game: EitherGame, data: object) -> Event:
    with errors_at("event"):
        cls, fields = untagged(data, classes_of(game, Event))
        require_fields(fields, ["clause"], others=True)
        cited = clause(structure(fields.pop("clause"), str))
        event: Event = structure(fields, cls)
        if isinstance(event, bella.Moved) and cited.id in _MOVE_CLAUSES:
            event = evolve(event, clause=cited)
        if event.clause != cited:
            raise InvalidRecordError(f"its clause is {event.clause.id}, not {cited.id}")
        require_event(event)
    return event


def violation_from_data(data: object) -> Violation:
    _, fields = untagged(data, [Violation])
    with errors_at("violation"):
        require_fields(fields, ("clause", "reason", "message", "details"))
        details = require_object(fields["details"])
        clause_id = structure(fields["clause"], str)
        reason = structure(fields["reason"], str)
        message = structure(fields["message"], str)
        facts = tuple((name, _fact_from_data(value)) for name, value in details.items())
        return Violation(clause(clause_id), reason, message, facts)


def _fact_from_data(data: object) -> Fact:
    if isinstance(data, str):
        return data
    if not isinstance(data, list):
        return structure(data, int)
    if data and isinstance(data[0], str):
        return structure(data, tuple[str, ...])
    return structure(data, tuple[int, ...])
