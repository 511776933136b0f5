"""Matches and scoresheets as JSON data. Reading one replays its actions under the rules."""

import re
from typing import cast

import attrs

from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES, Action, EitherGame, State, classes_of
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_SEED_BITS
from flowerrules.core.seeds import read_seed
from flowerrules.core.text.names import transcript_fault
from flowerrules.match import AnyMatch, EitherMatch, Match
from flowerrules.records.converter import (
    Json,
    field_names,
    require_fields,
    structure,
    tagged,
    unexpected,
    unstructure,
    untagged,
)
from flowerrules.records.decoding import errors_at
from flowerrules.records.envelope import envelope, format_for, list_field, open_document
from flowerrules.scoresheet import Scoresheet


def match_to_data_without_actions(match: EitherMatch) -> Json:
    """A match's document, to which ``to_json`` adds the field "actions"."""
    data = envelope(match.rules, Match) | {
        "rules": unstructure(match.rules),
        "start": position_to_data(match.state_at(0)),
        "names": match.names,
        "seed": None if match.seed is None else str(match.seed),
    }
    if not match.auto_chance:
        data["auto_chance"] = False
    # Format 1 has no auto_chance, and allows only the names that a transcript can carry.
    needs_format_2 = not match.auto_chance or any(map(transcript_fault, match.names))
    if needs_format_2:
        data["format"] = max(2, format_for(match.rules))
    return data


def match_from_data(data: object) -> EitherMatch:
    """Load a saved match by replaying its actions, each of which must be legal."""
    game, fields = open_document(data, Match)
    require_fields(fields, ("rules", "start", "names", "seed", "actions"), optional=["auto_chance"])
    actions = list_field(fields, "actions")
    with errors_at("seed"):
        seed = _seed_from_data(fields["seed"])
    with errors_at("auto_chance"):
        auto_chance: bool = structure(fields.get("auto_chance", True), bool)
        if seed is None and not auto_chance:
            raise InvalidRecordError("it can't be false without a seed to draw from")
    with errors_at("rules"):
        structure(fields["rules"], game.Rules)  # now, so that a fault is not blamed on the start
    with errors_at("start"):
        start = position_from_data(game, fields["rules"], fields["start"])
    with errors_at("names"):
        names: tuple[str, ...] = structure(fields["names"], tuple[str, ...])
        # Every match is replayed as if with real dice, so that it waits for each recorded roll and
        # reveal. It gets its seed only after the replay.
        match: AnyMatch = Match.from_state(start, names=names, real_dice=True)
    for number, action in enumerate(actions, 1):
        with errors_at(f"action {number}"):
            match = match.play(action_from_data(game, action))
    if seed is None:
        return match
    return attrs.evolve(match, auto_chance=auto_chance).with_seed(seed)


def _seed_from_data(data: object) -> int | None:
    if data is None:
        return None
    # 200 digits are more than any seed has. ``read_seed`` applies the exact limit.
    if not isinstance(data, str) or not re.fullmatch(r"[0-9]{1,200}", data):
        raise InvalidRecordError(
            f"expected null, or the digits of at most {MAX_SEED_BITS} bits as a string"
        )
    return read_seed(int(data))


def scoresheet_to_data(sheet: Scoresheet) -> Json:
    start = sheet.view_at(0)
    return {
        "format": 3,  # the oldest format that has scoresheets
        "game": kota.ID,
        "type": "scoresheet",
        "rules": unstructure(start.rules),
        "first": start.to_act,
        "seat": start.seat,
        "hand": list(map(str, start.hand)),
        "names": sheet.names,
        "actions": [tagged(step.action) for step in sheet.history],
    }


@attrs.frozen
class _SheetStart:
    """The fields of a saved scoresheet that :meth:`Scoresheet.start` takes."""

    rules: kota.Rules
    first: int
    seat: int | None
    hand: tuple[kota.Card, ...]
    names: tuple[str, ...]


def scoresheet_from_data(data: object) -> Scoresheet:
    """Load a saved scoresheet by replaying its actions, each of which must be legal."""
    game, fields = open_document(data, Scoresheet)
    if game is not GAMES[kota.ID]:
        raise InvalidRecordError(f"{game.NAME} hides nothing, and has no scoresheet")
    require_fields(fields, ["actions"], others=True)
    actions = list_field(fields, "actions")
    start_fields = {name: value for name, value in fields.items() if name != "actions"}
    with errors_at("scoresheet"):
        start = structure(start_fields, _SheetStart)
        sheet = Scoresheet.start(
            start.rules,
            first=start.first,
            seat=start.seat,
            hand=start.hand or None,  # an onlooker's is saved as an empty list
            names=start.names,
        )
    for number, action in enumerate(actions, 1):
        with errors_at(f"action {number}"):
            sheet = sheet.play(cast(kota.Action, action_from_data(game, action)))
    return sheet


def position_to_data(state: object) -> Json:
    """A state's fields, without its rules."""
    return {name: value for name, value in unstructure(state).items() if name != "rules"}


def position_from_data(game: EitherGame, rules_data: object, position_data: object) -> State:
    """The valid state that the JSON data of some rules and of a position describe."""
    (cls,) = classes_of(game, State)
    names = field_names(cls)
    required = [name for name in names.required if name != "rules"]
    fields = require_fields(position_data, required, names.optional)
    state: State = structure({"rules": rules_data, **fields}, cls)
    game.validate(state)
    return state


def action_from_data(game: EitherGame, data: object) -> Action:
    """A well-formed action of ``game``."""
    if not isinstance(data, dict):
        raise unexpected("an action", data)
    cls, fields = untagged(data, classes_of(game, Action))
    return structure(fields, cls)
