"""Reviews, playtests and comparisons."""

from tools.schema.records import GAME_IDS, envelope
from tools.schema.shapes import (
    BOOLEAN,
    NULL,
    NUMBER,
    TEXT,
    Named,
    any_of,
    array,
    closed,
    described,
    map_of,
    one_of,
    ref,
)

WRITTEN = ("review", "playtest", "playtest-comparison")

_TALLY = ref("tally")
_ESTIMATE = ref("estimate")


def definitions() -> Named:
    named = {
        "tally": {"type": "integer", "minimum": 0},
        "estimate": closed({"value": NUMBER, "low": NUMBER, "high": NUMBER}),
        "meeting": closed({"games": _TALLY, "wins": NUMBER}),
    }
    for game in GAME_IDS:
        named |= _review(game) | _playtest(game)
    return named | {tag: one_of(*(f"{game}-{tag}" for game in GAME_IDS)) for tag in WRITTEN}


def _review(game: str) -> Named:
    rating = {
        "action": ref(f"{game}-action"),
        "chance": _ESTIMATE,
        "certain": BOOLEAN,
        "reason": TEXT,
    }
    verdict = {
        "index": ref("whole"),
        "seat": ref("seat"),
        "played": ref(f"{game}-rating"),
        "best": ref(f"{game}-rating"),
        "mistake": BOOLEAN,
    }
    review = {
        "names": ref("names"),
        "seed": {"type": "integer", "minimum": 0},
        "verdicts": array(ref(f"{game}-verdict")),
    }
    return {
        f"{game}-rating": closed(rating),
        f"{game}-verdict": closed(verdict),
        f"{game}-review": closed(envelope(game, "review") | review),
    }


def _playtest(game: str) -> Named:
    report = {
        "rules": ref(f"{game}-rules"),
        "bots": array(TEXT),
        "seed": ref("digits"),
        "games": _TALLY,
        "interrupted": BOOLEAN,
        "by_bot": map_of(_ESTIMATE),
        "by_place": array(_ESTIMATE),
        "ties": _TALLY,
        "unfinished": _TALLY,
        "lengths": described("How many games had each length, by its digits.", map_of(_TALLY)),
        "mean_length": any_of(_ESTIMATE, NULL),
    }
    # A report in format 1 or 2 may lack these.
    added = {
        "games_by_bot": any_of(map_of(_TALLY), NULL),
        "warnings": array(TEXT),
        "cross_table": any_of(map_of(map_of(ref("meeting"))), NULL),
        "intervals": _TALLY,
    }
    comparison = {
        "a": ref(f"{game}-playtest"),
        "b": ref(f"{game}-playtest"),
        "mean_length": any_of(_ESTIMATE, NULL),
        "by_turn_order": array(_ESTIMATE),
    }
    return {
        f"{game}-playtest": closed(envelope(game, "playtest") | report, added),
        f"{game}-playtest-comparison": closed(envelope(game, "playtest-comparison") | comparison),
    }
