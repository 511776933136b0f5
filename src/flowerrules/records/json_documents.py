"""Any of our values to JSON and back."""

import json
import operator
from functools import lru_cache
from random import Random
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, cast, get_args

import attrs

from flowerrules._games import (
    GAMES,
    Action,
    EitherGame,
    Event,
    Rules,
    State,
    View,
    classes_of,
    game_of,
    known_game,
)
from flowerrules._games.events import require_event
from flowerrules.core.actors import CHANCE, Chance, seat_at
from flowerrules.core.arguments import brief_repr
from flowerrules.core.citations import Violation
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.game import A, E_co, Game, R, S, V
from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.match import Match, Step
from flowerrules.records.converter import (
    Json,
    require_fields,
    require_tag,
    structure,
    tag_of,
    tagged,
    unstructure,
)
from flowerrules.records.decoding import errors_at, parse_json
from flowerrules.records.envelope import envelope, list_field, open_document
from flowerrules.records.events import event_from_data, violation_from_data
from flowerrules.records.saved_games import (
    action_from_data,
    match_from_data,
    match_to_data_without_actions,
    scoresheet_from_data,
    scoresheet_to_data,
)
from flowerrules.scoresheet import Scoresheet

if TYPE_CHECKING:
    from typing_extensions import TypeForm  # unlike type[T], it takes a union

T = TypeVar("T")


def to_json(value: object) -> str:
    """A match, scoresheet, step, state, view, action, event, violation or rules as a line of JSON.

    The text is ASCII. A match or a state holds secrets, so send neither to a player. A view, a
    scoresheet or a violation is safe to send to the seat that it belongs to. The rest is public.
    """
    if not isinstance(value, Match):
        return _dumps(_non_match_to_data(value))
    # The JSON text of each action is cached. To use that text, the rest of the match is written
    # first, and the field "actions" is inserted before its closing brace.
    actions = ",".join([_action_to_json(step.action) for step in value.history])
    other_fields = _dumps(match_to_data_without_actions(value)).removesuffix("}")
    return other_fields + ',"actions":[' + actions + "]}"


def to_data(value: object) -> dict[str, Any]:
    """What :func:`to_json` writes, as plain dicts and lists."""
    data: Json = json.loads(to_json(value))
    return data


def _dumps(data: object) -> str:
    # ``operator.index`` turns a NumPy integer, which json can't write, into an ``int``.
    return json.dumps(data, separators=(",", ":"), default=operator.index)


# A game that is saved after each move writes the same actions again and again.
@lru_cache(maxsize=1_024)
def _action_to_json(action: Action) -> str:
    return _dumps(tagged(action))


def _non_match_to_data(value: object) -> Json:
    if isinstance(value, Scoresheet):
        return scoresheet_to_data(value)
    if isinstance(value, Step):
        return _step_to_data(value)
    if isinstance(value, Rules | State | View | Action | Event):
        game_of(value)  # raises for a subclass, whose extra fields could not be read back
    if isinstance(value, Action):
        return tagged(value)
    if isinstance(value, Event):
        require_event(value)
        return tagged(value) | {"clause": value.clause.id}
    if isinstance(value, Violation):
        return {
            "type": "violation",
            "clause": value.clause.id,
            "reason": value.reason,
            "message": value.message,
            "details": dict(value.details),
        }
    if not isinstance(value, Rules | State | View):
        raise InvalidSetupError(
            "expected a match, scoresheet, step, state, view, action, event, violation or rules, "
            f"not {brief_repr(value)}"
        )
    rules = value if isinstance(value, Rules) else value.rules
    return {**envelope(rules, type(value)), **unstructure(value)}


def from_json(text: str | bytes, cls: "TypeForm[T]") -> T:
    """Read a value of the class ``cls``, such as ``kota_bunga.View``.

    ``cls`` may be ``Violation``, ``Step``, ``Match`` or ``Scoresheet``, or a game's ``Rules``,
    ``State``, ``View``, ``Action`` or ``Event``. It may also be one class of action or event, such
    as ``kota_bunga.Play``.
    """
    return from_data(parse_json(text), cls)


def from_data(data: object, cls: "TypeForm[T]") -> T:
    """As :func:`from_json`, from what :func:`to_data` or a JSON parser gives."""
    return cast(T, _from_data(data, cls))


def _from_data(data: object, cls: object) -> object:
    if cls is Violation:
        return violation_from_data(data)
    if cls is Step:
        return _step_from_data(data)
    if cls is Match:
        return match_from_data(data)
    if cls is Scoresheet:
        return scoresheet_from_data(data)
    # A union, such as Action, stands for its classes.
    wanted = get_args(cls) if isinstance(cls, UnionType) else (cls,)
    for game in GAMES.values():
        if _are_among(wanted, classes_of(game, Action)):
            require_tag(data, wanted)
            return action_from_data(game, data)
        if _are_among(wanted, classes_of(game, Event)):
            require_tag(data, wanted)
            return event_from_data(game, data)
        if isinstance(cls, type) and cls in classes_of(game, Rules | State | View):
            return _document_from_data(game, data, cls)
    raise InvalidSetupError(
        "expected Violation, Step, Match, Scoresheet, or a game's Action, Event, Rules, State or "
        f"View, not {brief_repr(cls)}"
    )


def _are_among(wanted: tuple[object, ...], classes: list[type]) -> bool:
    return all(cls in classes for cls in wanted)


def _document_from_data(game: EitherGame, data: object, cls: type) -> object:
    """A game's rules, state or view."""
    named_game, fields = open_document(data, cls)
    if named_game is not game:
        raise InvalidRecordError(f"expected a record of {game.NAME}, not of {named_game.NAME}")
    with errors_at(tag_of(cls)):
        value: object = structure(fields, cls)
        if isinstance(value, State):
            game.validate(value)
        if isinstance(value, View):
            _require_valid_view(game, value)
    return value


def _require_valid_view(game: EitherGame, view: View) -> None:
    """Refuse a view unless it is the view of some valid state."""
    # The view says nothing of how the hidden cards lie, so any one deal of them will do.
    state = game.sample_state(view, Random(0))
    game.validate(state)
    expected = game.view(state, view.seat)
    for name in attrs.fields_dict(type(view)):
        if getattr(view, name) != getattr(expected, name):
            raise InvalidRecordError(f"{name} contradicts the other fields")


def action_from_json(text: str | bytes, game: Game[R, S, V, A, E_co]) -> A:
    """Read any action of ``game``, a game's module. It is not judged."""
    return cast(A, action_from_data(known_game(game), parse_json(text)))


def _step_to_data(step: Step[Action, Event]) -> Json:
    return {
        "format": 3,  # the oldest format that has steps
        "game": game_of(step.action).ID,
        "type": "step",
        "actor": CHANCE.value if step.actor is CHANCE else step.actor,
        "action": _non_match_to_data(step.action),
        "events": [_non_match_to_data(event) for event in step.events],
    }


def _step_from_data(data: object) -> Step[Action, Event]:
    game, fields = open_document(data, Step)
    with errors_at("step"):
        require_fields(fields, ("actor", "action", "events"))
        actor: int | Chance = CHANCE
        if fields["actor"] != CHANCE.value:
            actor = seat_at(MAX_PLAYERS, structure(fields["actor"], int))
        events = tuple(event_from_data(game, event) for event in list_field(fields, "events"))
        return Step(actor, action_from_data(game, fields["action"]), events)
