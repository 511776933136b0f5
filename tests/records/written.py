"""Real JSON of every kind that the library and the command write."""

import json
from functools import cache
from pathlib import Path

from flowerrules import Match, bots, load_scoresheet, playtest, to_data, to_json
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.conformance.cases import cases_to_json, shipped_cases
from tests.cli.helpers import run
from tests.helpers import played_on

_TABLES = (
    kota.Rules(2),
    kota.Rules(3, hand_size=3, binding_passes=False, play_on=True),
    bella.Rules(2, meadow=(("Rose", 2), ("Tulip", 1), ("Poppy", 1))),
)


@cache
def records():
    """One value for each shape: the same kind comes again with other fields."""
    sheet = Path(__file__).with_name("format-3") / "scoresheet.json"
    documents = [to_data(load_scoresheet(sheet.read_bytes()))]
    for rules in _TABLES:
        start = Match.start(rules, seed=1)
        match = played_on(start)
        documents += map(to_data, _values_of(match))
        documents += _reports(rules)
        review = run(
            "review", "-", "--json", "-", "--seat", start.names[0], input=to_json(_opening(start))
        )
        documents.append(json.loads(review.stdout))
    return list({_shape(document): document for document in documents}.values())


def cases():
    """A file with a case for each game, question and kind of answer."""
    by_kind = {
        (case.request["game"], case.request["ask"], *case.expect): case
        for case in shipped_cases(house_rules=True)
    }
    return json.loads(cases_to_json(list(by_kind.values())))


def _opening(match):
    return played_on(match, moves=6)


def _values_of(match):
    yield from (match, match.rules, Match.start(match.rules, seed=1, auto_chance=False))
    is_kota = match.game is kota
    attempts = [kota.Pass()] if is_kota else [bella.Move(0), bella.Move(99), bella.Roll(99)]
    for index, step in enumerate(match.history):
        state = match.state_at(index)
        yield from (state, step, step.action, *step.events)
        yield from (match.game.view(state, seat) for seat in (0, None))
        yield from filter(None, (match.game.check(state, action) for action in attempts))


def _reports(rules):
    """A playtest, a tournament, and their comparison."""
    entrants = dict.fromkeys("abcd", bots.random_bot)
    plain = playtest.run(rules, bots.random_bot, games=30, workers=1)
    tournament = playtest.run(rules, entrants, games=12, workers=1)
    reports = (plain, tournament, playtest.compare(plain, tournament))
    return [json.loads(report.to_json()) for report in reports]


def _shape(data):
    if isinstance(data, dict):
        return frozenset(
            (key, value if key in ("type", "game") else _shape(value))
            for key, value in data.items()
        )
    return frozenset(map(_shape, data)) if isinstance(data, list) else type(data)
