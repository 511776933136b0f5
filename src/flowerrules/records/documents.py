"""JSON documents: what is written round a value, and what is checked as one is read."""

import json
import re
from collections.abc import Callable
from operator import index
from random import Random
from typing import Any, Final, TypeVar, cast

import attrs

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.citations import Violation
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.game import A, AnyGame, Game
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_SEED_BITS, MAX_STEPS
from flowerrules.core.names import transcript_fault
from flowerrules.core.options import changed_options, options_of
from flowerrules.core.seeds import read_seed
from flowerrules.core.text import did_you_mean
from flowerrules.events import is_event, require_event
from flowerrules.games import GAMES, by_game, game_of, known_game, plain_value
from flowerrules.match import Match, SomeMatch
from flowerrules.records.converter import (
    field_names,
    require_fields,
    structure,
    tag_of,
    tagged,
    unstructure,
    wrong,
)
from flowerrules.records.decoding import parse_json, reading
from flowerrules.records.messages import violation_from_data

T = TypeVar("T")

FORMAT: Final = max(option.since for game in GAMES.values() for option in options_of(game.Rules))
_ENVELOPE = ("format", "game", "type")
_ACTIONS: Callable[[object], Any] = by_game(kota=kota.Action, bella=bella.Action)
_READABLE = {cls: game for game in GAMES.values() for cls in (game.Rules, game.State, game.View)}


def format_for(rules: object) -> int:
    """The first format that can hold a record with these rules."""
    return max(option.since for option in changed_options(rules))


def to_json(value: object) -> str:
    """A match, state, view, action, event, violation or rules as one line of ASCII JSON.

    A match or a state holds secrets. The others are safe to send to the seat that they are for.
    """
    if isinstance(value, Match):
        return MatchWriter().to_json(value)
    return _dumps(_to_data(plain_value(value)))


def _dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=index)


class MatchWriter:
    """Writes a match again and again as it goes on, and encodes each of its actions only once."""

    def __init__(self) -> None:
        self._steps: list[object] = []
        self._actions: list[str] = []

    def to_json(self, match: SomeMatch) -> str:
        history = match.history
        same = min(len(self._steps), len(history))
        while same and self._steps[same - 1] is not history[same - 1]:  # it was taken back
            same -= 1
        self._steps[same:] = history[same:]
        self._actions[same:] = [_dumps(tagged(step.action)) for step in history[same:]]
        head = _envelope(match.rules, Match) | {
            "rules": unstructure(match.rules),
            "start": position_to_data(match.state_at(0)),
            "names": match.names,
            "seed": None if match.seed is None else str(match.seed),
        }
        if not match.auto_chance:
            head["auto_chance"] = False
        if not match.auto_chance or any(map(transcript_fault, match.names)):
            head["format"] = max(format_for(match.rules), 2)
        return f'{_dumps(head)[:-1]},"actions":[{",".join(self._actions)}]}}'


def _to_data(value: Any) -> dict[str, Any]:
    if isinstance(value, kota.Action | bella.Action):
        return tagged(value)
    if is_event(value):
        require_event(value)
        return tagged(value) | {"clause": value.clause.id}
    if isinstance(value, Violation):
        told = {"clause": value.clause.id, "reason": value.reason, "message": value.message}
        return {"type": "violation", **told, "details": dict(value.details)}
    if type(value) not in _READABLE:
        raise InvalidSetupError(
            f"expected a match, state, view, action, event, violation or rules, not {show(value)}"
        )
    data: dict[str, Any] = unstructure(value)
    return _envelope(getattr(value, "rules", value), type(value)) | data


def _envelope(rules: object, cls: type) -> dict[str, Any]:
    return {"format": format_for(rules), "game": game_of(rules).ID, "type": tag_of(cls)}


def position_to_data(state: object) -> dict[str, Any]:
    """A state's fields, without its rules."""
    return {name: value for name, value in unstructure(state).items() if name != "rules"}


def position_from_data(game: AnyGame, rules: object, position: object) -> Any:
    """The sound state that these rules and this position describe."""
    (_rules, *required), added = field_names(game.State)
    fields = require_fields(position, required, added)
    state: Any = structure({"rules": rules, **fields}, game.State)
    game.validate(state)
    return state


def action_from_data(game: AnyGame, data: object) -> Any:
    """A well-formed action of ``game``."""
    return structure(data, _ACTIONS(game))


def from_json(text: str | bytes, cls: type[T]) -> T:
    """Read rules, a state, a view or a violation. ``cls`` is its class: ``kota_bunga.View``."""
    if cls is Violation:
        return cast(T, violation_from_data(parse_json(text)))
    if not isinstance(cls, type) or cls not in _READABLE:
        raise InvalidSetupError(
            f"from_json reads a Violation, or a game's Rules, State or View, not {show(cls)}; "
            "see also load_match, action_from_json and event_from_json"
        )
    game, fields = _opened(parse_json(text), cls)
    if game is not _READABLE[cls]:
        raise InvalidRecordError(f"expected a record of {_READABLE[cls].NAME}, not of {game.NAME}")
    with reading(tag_of(cls)):
        value: T = structure(fields, cls)
        if cls is game.State:
            game.validate(value)
        elif cls is not game.Rules:
            _require_sound_view(game, value)
    return value


def _require_sound_view(game: AnyGame, view: Any) -> None:
    """A view is sound if it is the view of a sound state."""
    state = game.sample_state(view, Random(0))
    game.validate(state)
    right = game.view(state, view.seat)
    for name in attrs.fields_dict(type(view)):
        if getattr(view, name) != getattr(right, name):
            raise InvalidRecordError(f"{name} contradicts the other fields")


def action_from_json(text: str | bytes, game: Game[Any, Any, Any, A, Any]) -> A:
    """Read any action of ``game``, a game's module. It is not judged."""
    action: A = action_from_data(known_game(game), parse_json(text))
    return action


def require_format(data: Any) -> dict[str, Any]:
    """``data``, if this release reads its format. That comes first: a newer one may be all new."""
    fields = require_fields(data, ["format"], optional=data)
    with reading("format"):
        version: int = structure(fields["format"], int)
        if version > FORMAT:
            raise InvalidRecordError(
                f"version {version} is newer than this release's {FORMAT}; upgrade flowerrules"
            )
        if version < 1:
            raise InvalidRecordError("there is no version 0")
    return fields


def _opened(data: object, cls: type) -> tuple[AnyGame, dict[str, Any]]:
    """The game and the remaining fields of a document that must hold a ``cls``."""
    data = require_format(data)
    name = require_fields(data, _ENVELOPE, optional=data)["game"]
    if not isinstance(name, str) or name not in GAMES:
        raise InvalidRecordError(f"there is no game {show(name)}{did_you_mean(show(name), GAMES)}")
    if data["type"] != tag_of(cls):
        raise wrong(f"the type {tag_of(cls)!r}", data["type"])
    return GAMES[name], {key: value for key, value in data.items() if key not in _ENVELOPE}


def match_from_data(data: object) -> SomeMatch:
    """Referee a saved match."""
    game, fields = _opened(data, Match)
    require_fields(fields, ("rules", "start", "names", "seed", "actions"), optional=["auto_chance"])
    with reading("actions"):
        if not isinstance(fields["actions"], list):
            raise wrong("a list", fields["actions"])
        require_within_steps(len(fields["actions"]))
    with reading("seed"):
        seed = _read_seed(fields["seed"])
    with reading("auto_chance"):
        auto_chance: bool = structure(fields.get("auto_chance", True), bool)
        if seed is None and not auto_chance:
            raise InvalidRecordError("it can't be false without a seed to draw from")
    with reading("rules"):
        structure(fields["rules"], game.Rules)
    with reading("start"):
        start = position_from_data(game, fields["rules"], fields["start"])
    with reading("names"):
        names: tuple[str, ...] = structure(fields["names"], tuple[str, ...])
        match: SomeMatch = Match.from_state(start, names=names, real_dice=True)
    for number, action in enumerate(fields["actions"], 1):
        with reading(f"action {number}"):
            match = match.play(action_from_data(game, action))
    return match if seed is None else attrs.evolve(match, auto_chance=auto_chance).with_seed(seed)


def require_within_steps(count: int) -> None:
    """Refuse a record that is too long, before any of it is replayed."""
    if count > MAX_STEPS:
        raise InvalidRecordError(f"too many steps: the limit is {MAX_STEPS:,}")


def _read_seed(data: object) -> int | None:
    if data is None:
        return None
    if not isinstance(data, str) or not re.fullmatch(r"[0-9]{1,200}", data):
        raise InvalidRecordError(
            f"expected null, or the digits of at most {MAX_SEED_BITS} bits as a string"
        )
    return read_seed(int(data))
