"""JSON documents: what is written round a value, and what is checked as one is read."""

import json
import re
from functools import lru_cache
from operator import index
from random import Random
from typing import Final, TypeVar, cast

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
from flowerrules.core.arguments import shown
from flowerrules.core.citations import Violation
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.game import A, E_co, Game, R, S, V
from flowerrules.core.limits import MAX_SEED_BITS, MAX_STEPS
from flowerrules.core.options import house_rules_in
from flowerrules.core.seeds import read_seed
from flowerrules.core.text import did_you_mean
from flowerrules.core.text.names import transcript_fault
from flowerrules.match import AnyMatch, EitherMatch, Match
from flowerrules.records.converter import (
    Json,
    field_names,
    require_fields,
    structure,
    tag_of,
    tagged,
    unstructure,
    untagged,
    wrong,
)
from flowerrules.records.decoding import parse_json, reading
from flowerrules.records.events import violation_from_data

T = TypeVar("T")

FORMAT: Final = 2
_ENVELOPE = ("format", "game", "type")


def format_for(rules: Rules) -> int:
    """The first format that can hold a record with these rules."""
    return 2 if house_rules_in(rules) else 1


def to_json(value: object) -> str:
    """A match, state, view, action, event, violation or rules as one line of ASCII JSON.

    A match or a state holds secrets. The others are safe to send to the seat that they are for.
    """
    if not isinstance(value, Match):
        return _dumps(_to_data(value))
    actions = ",".join([_action_to_json(step.action) for step in value.history])
    return f'{_dumps(_match_to_data(value))[:-1]},"actions":[{actions}]}}'


def _dumps(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), default=index)


@lru_cache(maxsize=1_024)  # a game that is saved after each move has the same ones again and again
def _action_to_json(action: Action) -> str:
    return _dumps(tagged(action))


def _match_to_data(match: EitherMatch) -> Json:
    """All but its actions."""
    data = _envelope(match.rules, Match) | {
        "rules": unstructure(match.rules),
        "start": position_to_data(match.state_at(0)),
        "names": match.names,
        "seed": None if match.seed is None else str(match.seed),
    }
    if not match.auto_chance:
        data["auto_chance"] = False
    if not match.auto_chance or any(map(transcript_fault, match.names)):
        data["format"] = max(2, format_for(match.rules))
    return data


def _to_data(value: object) -> Json:
    if isinstance(value, Rules | State | View | Action | Event):
        game_of(value)  # refuses a subclass, whose own fields no reader would take
    if isinstance(value, Action):
        return tagged(value)
    if isinstance(value, Event):
        require_event(value)
        return tagged(value) | {"clause": value.clause.id}
    if isinstance(value, Violation):
        told = {"clause": value.clause.id, "reason": value.reason, "message": value.message}
        return {"type": "violation", **told, "details": dict(value.details)}
    if not isinstance(value, Rules | State | View):
        raise InvalidSetupError(
            f"expected a match, state, view, action, event, violation or rules, not {shown(value)}"
        )
    rules = value if isinstance(value, Rules) else value.rules
    return {**_envelope(rules, type(value)), **unstructure(value)}


def _envelope(rules: Rules, cls: type) -> Json:
    return {"format": format_for(rules), "game": game_of(rules).ID, "type": tag_of(cls)}


def position_to_data(state: object) -> Json:
    """A state's fields, without its rules."""
    return {name: value for name, value in unstructure(state).items() if name != "rules"}


def position_from_data(game: EitherGame, rules: object, position: object) -> State:
    """The sound state that these rules and this position describe."""
    (cls,) = classes_of(game, State)
    (_rules, *required), added = field_names(cls)
    state: State = structure({"rules": rules, **require_fields(position, required, added)}, cls)
    game.validate(state)
    return state


def action_from_data(game: EitherGame, data: object) -> Action:
    """A well-formed action of ``game``."""
    if not isinstance(data, dict):
        raise wrong("an action", data)
    cls, fields = untagged(data, classes_of(game, Action))
    return structure(fields, cls)


def from_json(text: str | bytes, cls: type[T]) -> T:
    """Read rules, a state, a view or a violation. ``cls`` is its class: ``kota_bunga.View``."""
    if cls is Violation:
        return cast(T, violation_from_data(parse_json(text)))
    own = [game for game in GAMES.values() if cls in classes_of(game, Rules | State | View)]
    if not own:
        raise InvalidSetupError(
            f"from_json reads a Violation, or a game's Rules, State or View, not {shown(cls)}; "
            "see also load_match, action_from_json and event_from_json"
        )
    game, fields = _opened(parse_json(text), cls)
    if game is not own[0]:
        raise InvalidRecordError(f"expected a record of {own[0].NAME}, not of {game.NAME}")
    with reading(tag_of(cls)):
        value = structure(fields, cls)
        if isinstance(value, State):
            game.validate(value)
        if isinstance(value, View):
            _require_sound_view(game, value)
    return value


def _require_sound_view(game: EitherGame, view: View) -> None:
    """A view is sound if it is the view of a sound state."""
    state = game.sample_state(view, Random(0))
    game.validate(state)
    right = game.view(state, view.seat)
    for name in attrs.fields_dict(type(view)):
        if getattr(view, name) != getattr(right, name):
            raise InvalidRecordError(f"{name} contradicts the other fields")


def action_from_json(text: str | bytes, game: Game[R, S, V, A, E_co]) -> A:
    """Read any action of ``game``, a game's module. It is not judged."""
    return cast(A, action_from_data(known_game(game), parse_json(text)))


def require_format(data: object) -> Json:
    """``data``, if this release reads its format. That comes first: a newer one may be all new."""
    fields = require_fields(data, ["format"], others=True)
    with reading("format"):
        version: int = structure(fields["format"], int)
        if version > FORMAT:
            raise InvalidRecordError(
                f"version {version} is newer than this release's {FORMAT}; upgrade flowerrules"
            )
        if version < 1:
            raise InvalidRecordError("there is no version 0")
    return fields


def _opened(data: object, cls: type) -> tuple[EitherGame, Json]:
    """The game and the remaining fields of a document that must hold a ``cls``."""
    fields = require_format(data)
    name = require_fields(fields, _ENVELOPE, others=True)["game"]
    if not isinstance(name, str) or name not in GAMES:
        raise InvalidRecordError(
            f"there is no game {shown(name)}{did_you_mean(shown(name), GAMES)}"
        )
    if fields["type"] != tag_of(cls):
        raise wrong(f"the type {tag_of(cls)!r}", fields["type"])
    return GAMES[name], {key: value for key, value in fields.items() if key not in _ENVELOPE}


def match_from_data(data: object) -> EitherMatch:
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
        match: AnyMatch = Match.from_state(start, names=names, real_dice=True)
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
