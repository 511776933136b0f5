"""The outcome of a case and of the random games, and how a failure is explained."""

import json
from collections.abc import Iterable
from textwrap import fill, indent
from typing import Literal, TypeAlias

from attrs import define, field, frozen

from flowerrules import render
from flowerrules._games import clause
from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Breakdown
from flowerrules.conformance.protocol import canonical, read_answer, read_request
from flowerrules.core.pickles import reads_old_pickles
from flowerrules.records.converter import Json

# An error is no usable answer. It says nothing about a clause.
Verdict: TypeAlias = Literal["passed", "failed", "skipped", "error"]


@reads_old_pickles
@frozen
class Result:
    case: Case
    verdict: Verdict
    got: Json
    breakdown: Breakdown | None = None
    seconds: float = field(default=0.0, kw_only=True, eq=False)


@define
class RandomGames:
    """How the random games have gone. They stop at the first answer that does not pass."""

    seed: int = 0
    played: int = 0
    passed: int = 0  # answers
    failure: Result | None = None
    seconds: float = field(default=0.0, eq=False)


def having(results: Iterable[Result], *verdicts: Verdict) -> list[Result]:
    return [result for result in results if result.verdict in verdicts]


def explain(result: Result) -> str:
    """A failure: the position, the question, both answers and the rule."""
    case, question = result.case, read_request(result.case.request)
    game, state = question.game, question.state
    heading = "PROTOCOL ERROR" if result.breakdown else f"FAILED {case.id}: {case.description}"
    lines = [heading, f"  Rules: {json.dumps(case.request['rules'])}"]
    if state is not None:
        names = [f"seat {seat}" for seat in range(question.rules.players)]
        table = render.text(game.view(state, game.to_act(state)), names=names)
        lines.append(indent(table, "    "))
    asked = question.ask
    if question.action is not None:
        seat = case.request["seat"]
        who = {None: "a spectator", "chance": "chance"}.get(seat, f"seat {seat}")
        asked = f"{game.format_action(question.rules, question.action)}, from {who}"
    lines.append(f"  Asked:    {asked}")
    if result.breakdown:
        return "\n".join([*lines, f"  Case:     {case.id}"])
    expected = read_answer(question.ask, canonical(case.expect))
    lines.append(f"  Expected: {_brief(expected, result.got)}")
    lines.append(f"  Got:      {_brief(result.got, expected)}")
    for rule in map(clause, case.clauses):
        cited = fill(f"{rule.text} [{rule.id}] ({rule.source})", 90, break_on_hyphens=False)
        lines.append(indent(cited, "  "))
    if case.rulings:
        lines.append(f"  It rests on our reading in {', '.join(case.rulings)}.")
    return "\n".join(lines)


def _brief(answer: Json, other: Json) -> str:
    """``answer``, cut down to where it differs from ``other``."""
    if "refused" in answer:
        return f"refused by {answer['clause']}"[:100] if "clause" in answer else "refused"
    ((key, value),) = answer.items()
    theirs = other.get(key)
    if isinstance(value, dict):
        own = {
            k: v for k, v in value.items() if theirs is not None and repr(theirs.get(k)) != repr(v)
        }
        return f"accepted, with {json.dumps(own)}"[:600] if own else "accepted"
    if len(value) <= 3:
        return f"{key} {json.dumps(value)}"[:600]
    extra = [item for item in value[:200] if value.count(item) > (theirs or []).count(item)]
    told = f"{key}: {len(value)} in all"
    return f"{told}, with {json.dumps(extra)}"[:600] if extra else told
