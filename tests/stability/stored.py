"""Whole seeded games as one text of everything that is written of them, and values to pickle.

Run by the first release, this wrote ``tests/records/format-1/everything.*``.
"""

import gzip
import pickle
from pathlib import Path
from random import Random

from flowerrules import Match, playtest, to_json, to_transcript
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import random_bot

FOLDER = Path(__file__).parents[1] / "records/format-1"
OWN_BOX = {
    "meadow": [("Tränendes Herz", 4), ("stone", 0), ("李", 2)],
    "die": [7, 2, 2, bella.BELLA],
}
RULES = [
    *(kota.Rules(players, alone) for players in (2, 3, 4, 5) for alone in (False, True)),
    bella.Rules(2),
    bella.Rules(24, either_direction=True),
    bella.Rules(3, may_stay=False, reveal_after_miss=False),
    bella.Rules(2, True, **OWN_BOX),
]


def matches():
    for seed, rules in enumerate(RULES):
        match, rng = Match.start(rules, seed=seed), Random(seed)
        while actions := match.legal_actions:
            match = match.play(actions[int(rng.random() * len(actions))])
        yield match


def values(match, every=1):
    yield from (match.rules, match)
    for index, step in enumerate(match.history):
        yield from (step.action, *step.events)
        if index % every == 0:
            state = match.state_at(index + 1)
            yield from (state, match.game.view(state, match.game.to_act(state)))


def everything_written():
    lines = []
    for match in matches():
        for value in values(match):
            lines.append(to_json(value))
        lines += [to_transcript(match), repr(match.rules), repr(match.history)]
    return "\n".join(lines)


def everything_to_pickle():
    report = playtest.run(RULES[0], random_bot, games=40, workers=1)
    return [report, *((match.history, *values(match, every=20)) for match in matches())]


if __name__ == "__main__":
    with (FOLDER / "everything.txt.gz").open("xb") as file:
        file.write(gzip.compress(everything_written().encode()))
    with (FOLDER / "everything.pickle.gz").open("xb") as file:
        file.write(gzip.compress(pickle.dumps(everything_to_pickle())))
