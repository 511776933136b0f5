"""Reading what a host tells its clients: events and violations."""

from collections.abc import Callable
from typing import Any, get_args

from attrs import evolve, fields_dict

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.citations import Clause, Fact, Violation
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import E_co, Game
from flowerrules.events import require_event
from flowerrules.games import by_game, clause, clauses_of, known_game
from flowerrules.records.converter import require_fields, structure, tag_of, wrong
from flowerrules.records.decoding import parse_json, reading

_EVENTS: Callable[[object], Any] = by_game(kota=kota_bunga.Event, bella=bella_bluemchen.Event)


def event_from_json(text: str | bytes, game: Game[Any, Any, Any, Any, E_co]) -> E_co:
    """Read an event of ``game``, a game's module."""
    known, data = known_game(game), parse_json(text)
    classes = {tag_of(cls): cls for cls in get_args(_EVENTS(known))}
    with reading("event"):
        fields = dict(require_fields(data, ["type"], optional=data))
        if not isinstance(tag := fields.pop("type"), str) or tag not in classes:
            raise wrong(f"the type {' or '.join(classes)}", tag)
        cited = _clause(require_fields(fields, ["clause"], optional=fields).pop("clause"))
        event: Any = structure(fields, classes[tag])
        if "clause" in fields_dict(classes[tag]) and cited in clauses_of(known):
            event = evolve(event, clause=cited)  # a move says which rule allowed it
        if event.clause != cited:
            raise InvalidRecordError(f"its clause is {event.clause.id}, not {cited.id}")
        require_event(event)
    read: E_co = event
    return read


def violation_from_data(data: Any) -> Violation:
    if (tag := require_fields(data, ["type"], optional=data)["type"]) != "violation":
        raise wrong("the type 'violation'", tag)
    with reading("violation"):
        fields = require_fields(data, ("type", "clause", "reason", "message", "details"))
        details = require_fields(fields["details"], (), optional=fields["details"])
        facts = tuple((name, _fact(value)) for name, value in details.items())
        told: tuple[str, str] = structure(fields["reason"], str), structure(fields["message"], str)
        return Violation(_clause(fields["clause"]), *told, facts)


def _clause(id: object) -> Clause:
    return clause(structure(id, str))


def _fact(data: object) -> Fact:
    first = data[0] if isinstance(data, list) and data else data
    kind: Any = str if isinstance(first, str) else int
    fact: Fact = structure(data, tuple[kind, ...] if isinstance(data, list) else kind)
    return fact
