"""A review as a JSON document."""

import json
from collections.abc import Sequence

from attrs import asdict

from flowerrules import render
from flowerrules._games import Action, game_of
from flowerrules.analysis import Rating, Verdict
from flowerrules.records.json_documents import to_data
from flowerrules.scoresheet import MatchOrSheet

_FORMAT_VERSION = 3
# The pattern for the start of a review. ``--json`` overwrites a file only if it matches.
JSON_MARK = rb'\A\{\s*"format": \d+,\s*"game": "[a-z-]+",\s*"type": "review"'


def review_to_json(record: MatchOrSheet, seed: int, verdicts: Sequence[Verdict[Action]]) -> str:
    document = {
        "format": _FORMAT_VERSION,
        "game": game_of(record.rules).ID,
        "type": "review",
        "names": record.names,
        "seed": seed,
        "verdicts": [_verdict_to_data(verdict, record.names) for verdict in verdicts],
    }
    return json.dumps(document, indent=1)


def _verdict_to_data(verdict: Verdict[Action], names: Sequence[str]) -> dict[str, object]:
    data = asdict(verdict, recurse=False)
    mistaken_choice = verdict.played if verdict.mistake else None
    data["played"] = _rating_to_data(verdict.played, names)
    data["best"] = _rating_to_data(verdict.best, names, instead_of=mistaken_choice)
    return data


def _rating_to_data(
    rating: Rating[Action], names: Sequence[str], *, instead_of: Rating[Action] | None = None
) -> dict[str, object]:
    return {
        "action": to_data(rating.action),
        "chance": asdict(rating.chance),
        "certain": rating.certain,
        "reason": render.reason(rating, instead_of=instead_of, names=names),
    }
