"""Reading an engine's answer, and comparing it with the expected one."""

import json
from fractions import Fraction
from typing import Any, get_args

from attrs import fields_dict

from flowerrules import kota_bunga
from flowerrules._games import Action
from flowerrules.conformance.protocol import ASKS, odds_entry
from flowerrules.core.errors import InvalidRecordError
from flowerrules.records.converter import Json, require_fields, unexpected, untagged
from flowerrules.records.decoding import errors_at

# The fields whose lists stand for sets.
_UNORDERED = {"cards", "passed", "out_of_play", "actions", "odds", "winners", "deck"}
# This field of a position lists the seats that have emptied their hands, under the house rule
# play_on. An engine may leave it out when it is empty.
_FINISHED_FIELD = "finished"


def read_answer(ask: str, data: object) -> Json:
    """The part of an answer that matters, in canonical form. Raises if it does not fit ``ask``."""
    answer = _canonical(data)
    if not isinstance(answer, dict):
        raise unexpected("an object", answer)
    if answer.get("unsupported"):
        return {"unsupported": str(answer["unsupported"])}

    # Only "apply" is answered with a refusal or a position. A faulty engine may give one to another
    # request. That counts as a wrong answer and not as a breakdown, so that the run goes on.
    field = ASKS[ask].answer_field
    lacks_its_field = field not in answer
    if answer.get("refused") is True and (ask == "apply" or lacks_its_field):
        return _read_refusal(answer)
    if lacks_its_field and "position" in answer:
        return {"position": {}}  # its contents don't matter, since no position was expected

    value = answer.get(field)
    if ask == "apply":
        if not isinstance(value, dict):
            raise unexpected('an answer with "position" or "refused": true', answer)
        return {field: value}
    if not isinstance(value, list):
        raise unexpected(f'an answer with the list "{field}"', answer)
    if ask == "odds":
        return {field: [_in_lowest_terms(entry) for entry in value]}
    return {field: value}


def _canonical(data: Any, field: str = "") -> Any:
    """``data`` in a form that is equal for answers that mean the same.

    Sets are sorted, 3.0 becomes 3, and the field "finished" is dropped if it is empty.
    """
    if isinstance(data, dict):
        names = sorted(data, key=str)
        if data.get(_FINISHED_FIELD) == []:
            names.remove(_FINISHED_FIELD)
        return {name: _canonical(data[name], name) for name in names}
    if isinstance(data, list | tuple):
        items = [_canonical(item) for item in data]
        return sorted(items, key=repr) if field in _UNORDERED else items
    if isinstance(data, float) and data.is_integer():
        return int(data)
    return data


def _read_refusal(answer: Json) -> Json:
    if answer.get("position") is not None:
        raise InvalidRecordError('expected "refused" or a "position", not both')
    if answer.get("clause") is None:
        return {"refused": True}
    return {"refused": True, "clause": answer["clause"]}


def _in_lowest_terms(entry: Any) -> Json:
    try:
        return odds_entry(entry["action"], Fraction(entry["numerator"], entry["denominator"]))
    except (TypeError, KeyError, ZeroDivisionError):
        raise unexpected("an action with a whole numerator and denominator", entry) from None


def require_form(got: Json, expected: Json) -> None:
    """Raise if the answer is malformed, for example by a stray field.

    Otherwise such an answer would be reported as a broken rule of the game.
    """
    if "position" in got and "position" in expected:
        _require_position_form(got["position"], expected["position"])
    for action in got.get("actions", ()):
        _require_action_form(action)
    for entry in got.get("odds", ()):
        _require_action_form(entry["action"])


def _require_position_form(got: object, expected: Json) -> None:
    required = [name for name in expected if name != _FINISHED_FIELD]
    with errors_at("in the position"):
        position = require_fields(got, required, optional=[_FINISHED_FIELD])
    for name in expected:
        if name in position:
            with errors_at(f"in the position's {name}"):
                _require_same_type(position[name], expected[name])
    for card_set in position.get("trick", ()):
        with errors_at("in a set of the trick"):
            require_fields(card_set, fields_dict(kota_bunga.CardSet))


def _require_action_form(action: object) -> None:
    with errors_at("in an action"):
        cls, fields = untagged(action, get_args(Action))
        require_fields(fields, fields_dict(cls))


def _require_same_type(got: object, expected: object) -> None:
    """Raise if ``expected`` is a list, bool or int, and ``got`` has another type.

    Null in place of an int does not raise: it counts as a wrong answer, not as a malformed one.
    """
    if isinstance(expected, list) and not isinstance(got, list):
        raise unexpected("a list", got)
    if isinstance(expected, bool) and not isinstance(got, bool):
        raise unexpected("true or false", got)
    if type(expected) is int and type(got) is not int and got is not None:
        raise unexpected("a whole number", got)


def agrees(expected: Json, got: Json) -> bool:
    """Whether two results of :func:`read_answer` match. A refusal need not name its clause."""
    if got.get("refused") and expected.get("refused"):
        return "clause" not in got or "clause" not in expected or got == expected
    return json.dumps(expected) == json.dumps(got)  # as text, since True == 1 in Python
