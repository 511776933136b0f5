"""Requests and answers, and the library's own answer to each request."""

import json
from fractions import Fraction
from typing import Any, cast, get_args

from attrs import fields_dict, frozen

from flowerrules import kota_bunga
from flowerrules._games import GAMES, Action, EitherGame, Rules, State
from flowerrules.core.actors import Chance, seat_or_none
from flowerrules.core.errors import IllegalActionError, InvalidRecordError
from flowerrules.records.converter import (
    Json,
    require_fields,
    structure,
    tagged,
    unexpected,
    unstructure,
    untagged,
)
from flowerrules.records.decoding import errors_at
from flowerrules.records.saved_games import action_from_data, position_from_data, position_to_data

# For each question: what its request holds besides the game and its rules, and its answer's field.
ASKS = {
    "apply": (("position", "action", "seat"), "position"),
    "legal": (("position",), "actions"),
    "odds": (("position",), "odds"),
    "winners": (("position",), "winners"),
    "deck": ((), "deck"),
}
_UNORDERED = {"cards", "passed", "out_of_play", "actions", "odds", "winners", "deck"}


@frozen
class Question:
    """A request as the library's values."""

    ask: str
    game: EitherGame
    rules: Rules
    state: State | None = None
    action: Action | None = None
    seat: int | Chance | None = None

    def request(self) -> Json:
        about = {"ask": self.ask, "game": self.game.ID, "rules": unstructure(self.rules)}
        if self.ask != "deck":
            about["position"] = position_to_data(self.state)
        if self.ask == "apply":
            about |= {"action": tagged(self.action), "seat": unstructure(self.seat)}
        return about

    def answer(self) -> Json:
        game, state = self.game, self.state
        if state is None:
            return {"deck": list(map(str, kota_bunga.deck(cast(kota_bunga.Rules, self.rules))))}
        match self.ask:
            case "legal":
                return {"actions": [tagged(action) for action in game.legal_actions(state)]}
            case "winners":
                return {"winners": sorted(game.winners(state))}
            case "odds":
                return {"odds": [_odds(tagged(a), p) for a, p in game.chance_outcomes(state)]}
        try:
            after = game.apply(state, cast(Action, self.action), seat=self.seat)
            return {"position": position_to_data(after)}
        except IllegalActionError as error:
            return {"refused": True, "clause": error.clause.id}


def _odds(action: object, odds: Fraction) -> Json:
    return {"action": action, "numerator": odds.numerator, "denominator": odds.denominator}


def read_request(request: Json) -> Question:
    for key, known in (("ask", ASKS), ("game", GAMES)):
        if not isinstance(request.get(key), str) or request[key] not in known:
            raise unexpected(f"the {key} {' or '.join(known)}", request.get(key))
    ask, game = request["ask"], GAMES[request["game"]]
    require_fields(request, ("ask", "game", "rules", *ASKS[ask][0]), optional=["id"])
    rules: Rules = structure(request["rules"], game.Rules)
    if ask == "deck":
        if not isinstance(rules, kota_bunga.Rules):
            raise InvalidRecordError(f"{game.NAME} has no deck")
        return Question(ask, game, rules)
    state = position_from_data(game, request["rules"], request["position"])
    if ask != "apply":
        return Question(ask, game, rules, state)
    seat: int | Chance | None = structure(request["seat"], cast(type, int | Chance | None))
    seat_or_none(rules.players, seat)
    return Question(ask, game, rules, state, action_from_data(game, request["action"]), seat)


def library_engine(request: Json) -> Json:
    """The library as an engine."""
    return read_request(request).answer()


def canonical(data: Any, key: str = "") -> Any:
    """``data`` without what doesn't count: order in sets, 3.0 for 3, an empty ``finished``."""
    if isinstance(data, dict):
        given = [name for name in sorted(data, key=str) if (name, data[name]) != ("finished", [])]
        return {name: canonical(data[name], name) for name in given}
    if isinstance(data, list | tuple):
        items = [canonical(item) for item in data]
        return sorted(items, key=repr) if key in _UNORDERED else items
    return int(data) if isinstance(data, float) and data.is_integer() else data


def read_answer(ask: str, answer: object) -> Json:
    """What matters of a canonical answer. Raises if it answers no such question."""
    if not isinstance(answer, dict):
        raise unexpected("an object", answer)
    field = ASKS[ask][1]
    if answer.get("unsupported"):
        return {"unsupported": str(answer["unsupported"])}
    if answer.get("refused") is True and (ask == "apply" or field not in answer):
        if answer.get("position") is not None:
            raise InvalidRecordError('expected "refused" or a "position", not both')
        named = {} if answer.get("clause") is None else {"clause": answer["clause"]}
        return {"refused": True, **named}
    if field not in answer and "position" in answer:  # as from one that accepts everything
        return {"position": {}}
    if not isinstance(answer.get(field), dict if ask == "apply" else list):
        fields = '"position" or "refused": true' if ask == "apply" else f'the list "{field}"'
        raise unexpected(f"an answer with {fields}", answer)
    return {field: [_reduced(item) for item in answer[field]] if ask == "odds" else answer[field]}


def _reduced(item: Any) -> Json:
    try:
        return _odds(item["action"], Fraction(item["numerator"], item["denominator"]))
    except (TypeError, KeyError, ZeroDivisionError):
        raise unexpected("an action with a whole numerator and denominator", item) from None


def require_form(got: Json, expected: Json) -> None:
    """Refuse a slip in the JSON, such as a stray field, which would pass for a wrong rule."""
    if "position" in got and "position" in expected:
        with errors_at("in the position"):
            required = [name for name in expected["position"] if name != "finished"]
            position = require_fields(got["position"], required, optional=["finished"])
        for name, right in expected["position"].items():
            with errors_at(f"in the position's {name}"):
                _require_type(position.get(name, right), right)
        for played in position.get("trick", ()):
            with errors_at("in a set of the trick"):
                require_fields(played, fields_dict(kota_bunga.CardSet))
    for action in (*got.get("actions", ()), *(odds["action"] for odds in got.get("odds", ()))):
        with errors_at("in an action"):
            cls, fields = untagged(action, get_args(Action))
            require_fields(fields, fields_dict(cls))


def _require_type(found: object, right: object) -> None:
    """Numbers and null stand in for each other where a rule is wrong. Nothing else does."""
    if isinstance(right, list) and not isinstance(found, list):
        raise unexpected("a list", found)
    if isinstance(right, bool) and not isinstance(found, bool):
        raise unexpected("true or false", found)
    if type(right) is int and type(found) is not int and found is not None:
        raise unexpected("a whole number", found)


def agrees(expected: Json, got: Json) -> bool:
    """Both come from :func:`read_answer`. Naming the clause of a refusal is optional."""
    if got.get("refused") and expected.get("refused"):
        return "clause" not in got or "clause" not in expected or got == expected
    return json.dumps(expected) == json.dumps(got)  # as text, since True == 1 in Python
