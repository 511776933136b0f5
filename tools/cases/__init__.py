"""Where the shipped cases come from. ``python -m tools.cases`` writes them."""

from random import Random

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import game_of
from flowerrules.conformance.cases import cases_to_json
from flowerrules.conformance.engine import open_engine
from flowerrules.conformance.judging import generated_case, run_case
from flowerrules.conformance.protocol import Question
from flowerrules.core.draws import pick
from tests.conformance.plain_engine import engine
from tests.conformance.plain_engine.mistakes import READINGS
from tools.cases import bella_cases, edges, house_cases, kota_cases

OWN_BOX = {"meadow": [("aster", 2), ("stone", 0), ("iris", 3)], "die": [1, 1, 4, bella.BELLA]}
WHOLE_GAMES = {
    **{f"kota.game.{players}p": kota.Rules(players) for players in (2, 3, 4, 5)},
    "kota.game.alone": kota.Rules(3, opening_alone=True),
    "bella.game.base": bella.Rules(2),
    "bella.game.variation": bella.Rules(3, either_direction=True),
    "bella.game.own-box": bella.Rules(4, may_stay=False, reveal_after_miss=False, **OWN_BOX),
}
HOUSE_GAMES = {
    "kota.game.house-8p": kota.Rules(8, hand_size=3),
    "kota.game.house-passes": kota.Rules(4, hand_size=5, binding_passes=False),
    "kota.game.house-play-on": kota.Rules(6, hand_size=3, play_on=True),
    "kota.game.house-all": kota.Rules(4, True, hand_size=4, binding_passes=False, play_on=True),
}


def whole_game(name, rules):
    game, rng = game_of(rules), Random(1)
    state, step = game.new_game(rules, rng), 0
    while legal := game.legal_actions(state):
        step += 1
        id, moment = f"{name}.{step:03}", f"step {step} of a generated game."
        if game is kota:
            yield generated_case(
                Question("legal", game, rules, state), f"{id}.legal", f"The choices at {moment}"
            )
        action = pick(legal, rng)
        question = Question("apply", game, rules, state, action, game.to_act(state))
        yield generated_case(question, f"{id}.apply", f"The action at {moment}")
        state = game.apply(state, action)
    yield generated_case(
        Question("winners", game, rules, state), f"{name}.end", "The winners of a generated game."
    )


def with_rulings(case):
    """Add every ruling whose other reading gives another answer."""
    rulings = set(case.rulings)
    for ruling, reading in READINGS.items():
        with open_engine(engine(reading), timeout=1) as ask:
            if case.id[:4] == ruling[:4] and run_case(ask, case).verdict != "passed":
                rulings.add(ruling)
    return evolve(case, rulings=tuple(sorted(rulings)))


def files():
    """The name and the text of each file of cases."""
    for game, worked in ((kota, kota_cases), (bella, bella_cases)):
        games = [(name, rules) for name, rules in WHOLE_GAMES.items() if game_of(rules) is game]
        generated = [case for name, rules in games for case in whole_game(name, rules)]
        generated += edges.cases(game)
        for kind, cases in (("worked", worked.cases()), ("generated", generated)):
            yield f"{game.ID}-{kind}.json", cases_to_json(list(map(with_rulings, cases)))
    generated = [case for name, rules in HOUSE_GAMES.items() for case in whole_game(name, rules)]
    for kind, cases in (("worked", house_cases.cases()), ("generated", generated)):
        yield f"kota-bunga-house-rules-{kind}.json", cases_to_json(list(map(with_rulings, cases)))
