"""One failure, explained for people: the position, the question, both answers and the rule."""

import json
from textwrap import fill, indent
from typing import Any

from flowerrules import render
from flowerrules._games import clause
from flowerrules.conformance.answers import read_answer
from flowerrules.conformance.protocol import Question, read_request
from flowerrules.conformance.result import Result
from flowerrules.core.actors import CHANCE
from flowerrules.records.converter import Json

# An engine's answer may be of any size, so only this much of it is shown or searched.
_LONGEST_REFUSAL = 100
_LONGEST_ANSWER = 600
_MOST_ITEMS_IN_FULL = 3
_MOST_ITEMS_SEARCHED = 200


def explain(result: Result) -> str:
    case = result.case
    question = read_request(case.request)
    heading = "PROTOCOL ERROR" if result.breakdown else f"FAILED {case.id}: {case.description}"
    lines = [heading, f"  Rules: {json.dumps(case.request['rules'])}"]
    if question.state is not None:
        view = question.game.view(question.state, question.game.to_act(question.state))
        names = [f"seat {seat}" for seat in range(question.rules.players)]
        lines.append(indent(render.text(view, names=names), "    "))
    lines.append(f"  Asked:    {_describe_question(question)}")
    if result.breakdown:
        lines.append(f"  Case:     {case.id}")
        return "\n".join(lines)

    expected = read_answer(question.ask, case.expect)
    lines.append(f"  Expected: {_describe_answer(expected, other=result.got)}")
    lines.append(f"  Got:      {_describe_answer(result.got, other=expected)}")
    for rule in map(clause, case.clauses):
        citation = fill(f"{rule.text} [{rule.id}] ({rule.source})", 90, break_on_hyphens=False)
        lines.append(indent(citation, "  "))
    if case.rulings:
        lines.append(f"  It rests on our reading in {', '.join(case.rulings)}.")
    return "\n".join(lines)


def _describe_question(question: Question) -> str:
    if question.action is None:
        return question.ask
    if question.seat is None:
        sender = "a spectator"
    elif question.seat is CHANCE:
        sender = "chance"
    else:
        sender = f"seat {question.seat}"
    return f"{question.game.format_action(question.rules, question.action)}, from {sender}"


def _describe_answer(answer: Json, other: Json) -> str:
    """``answer``, cut down to where it differs from ``other``."""
    if "clause" in answer:
        return f"refused by {answer['clause']}"[:_LONGEST_REFUSAL]
    if "refused" in answer:
        return "refused"
    if "position" in answer:
        text = _describe_position(answer["position"], other.get("position"))
    else:
        (name,) = answer.keys()
        text = _describe_list(name, answer[name], other.get(name, []))
    return text[:_LONGEST_ANSWER]


def _describe_position(position: Json, other: Json | None) -> str:
    if other is None:
        return "accepted"
    # By repr, since True == 1 in Python.
    differing = {
        name: value for name, value in position.items() if repr(value) != repr(other.get(name))
    }
    return f"accepted, with {json.dumps(differing)}" if differing else "accepted"


def _describe_list(name: str, items: list[Any], other: list[Any]) -> str:
    if len(items) <= _MOST_ITEMS_IN_FULL:
        return f"{name} {json.dumps(items)}"
    text = f"{name}: {len(items)} in all"
    extra = [item for item in items[:_MOST_ITEMS_SEARCHED] if items.count(item) > other.count(item)]
    if extra:
        text += f", with {json.dumps(extra)}"
    return text
