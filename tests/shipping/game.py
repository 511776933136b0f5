"""A user's program. It prints one line of JSON, which must be the same however it is shipped."""

import json
import os
import pickle
from pathlib import Path
from random import Random

import flowerrules
from flowerrules import Match, bella_bluemchen, kota_bunga, playtest, render
from flowerrules.analysis import rate
from flowerrules.bots import greedy_bot
from flowerrules.conformance.cases import schemas, shipped_cases

# There is no guard for __main__, so a worker that ran this program again would add a line.
with Path("starts.txt").open("a") as starts:
    print("started", file=starts)
if os.environ.get("GAME_HAS_STARTED"):
    raise SystemExit("the program was started again")
os.environ["GAME_HAS_STARTED"] = "yes"


def play(rules):
    match = Match.start(rules, seed=7, names=["Zoë", "李"])
    rng = Random(1)
    while match.to_act is not None:
        match = match.play(greedy_bot(match.view(match.to_act), rng))
    saved = flowerrules.to_json(match)
    transcript = flowerrules.to_transcript(match)
    assert flowerrules.load_match(saved) == match
    assert flowerrules.load_match(saved.encode()) == match
    assert flowerrules.load_match(transcript).history == match.history
    assert pickle.loads(pickle.dumps(match)) == match
    pictures = {
        language: [
            draw(match.view(0), names=match.names, language=language)
            for draw in (render.svg, render.text)
        ]
        for language in render.LANGUAGES
    }
    return {"winners": sorted(match.winners), "saved": saved, "text": transcript, **pictures}


def rate_a_move():
    state = bella_bluemchen.set_up(
        bella_bluemchen.Rules(2, either_direction=True), square=0, first=0, revealed=(2, 6)
    )
    state = bella_bluemchen.apply(state, bella_bluemchen.Roll(2))
    ratings = rate(bella_bluemchen.view(state, 0), Random(1), simulations=200)
    return [repr(rating) for rating in ratings]


report = playtest.run(kota_bunga.Rules(2), greedy_bot, games=20)
results = {
    "names": [name for name in flowerrules.__all__ if getattr(flowerrules, name) is not None],
    "kota": play(kota_bunga.Rules(2)),
    "bella": play(bella_bluemchen.Rules(2)),
    "ratings": rate_a_move(),
    "clause": render.explain(flowerrules.clause("bella.end.all-taken"), language="de"),
    "cases": len(shipped_cases(house_rules=True)),
    "schemas": schemas(),
    "playtest": str(report),
}
print(json.dumps(results))
