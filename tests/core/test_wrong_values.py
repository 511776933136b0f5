"""Every public callable, with a wrong value for each of its arguments in turn.

The callables are found by looking, so a new one is covered at once. If it has an argument of a
new name, the test fails until ``ARGUMENTS`` has a right value for it.
"""

import inspect
import re
from collections import namedtuple
from importlib import import_module
from random import Random

import pytest
from attrs import evolve

import flowerrules
from flowerrules import FlowerRulesError, Match, Scoresheet, playtest, to_data, to_json
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.analysis import rate
from flowerrules.bots import random_bot
from flowerrules.conformance.protocol import library_engine
from tests.helpers import after, ascending_hands, cards, meadow
from tests.testing.match_host import MatchHost

LAYERS = "adapters analysis bella_bluemchen bots conformance kota_bunga playtest render testing"
MODULES = ("", *(f".{name}" for name in LAYERS.split()))
# Users get these from functions, and never build them.
NOT_CONSTRUCTED = {"State", "View", "Match", "Step", "Game", "Clause", "Ruling", "Violation"}
NOT_CONSTRUCTED |= {
    "Invariant",
    "Report",
    "Comparison",
    "Estimate",
    "Scoresheet",
    "Rating",
    "Verdict",
}

WRONG = {
    "none": None,
    "true": True,
    "negative": -1,
    "float": 1.0,
    "text": "1x",
    "bytes": b"\x81",
    "list": [object()],
    "dict": {1: 1},
    "object": object(),
    "module": kota,
    "cards": cards("1/2 1/3"),
    "rules": kota.Rules(2),
    "state": meadow(),
}
# A right value, what the message calls the argument, and those of WRONG that are right here.
Argument = namedtuple("Argument", "right called fine", defaults=[""])

KOTA_START = kota.from_hands(kota.Rules(2), ascending_hands(2))
STATES = {kota: KOTA_START, bella: after(meadow(), "roll 2")}
A_SET = kota.CardSet(0, cards("1/2"), 2)
REPORT = playtest.run(kota.Rules(2), random_bot, games=1, workers=1)
WAITING = Match.from_state(meadow(), auto_chance=False)
SHEET = Scoresheet.start(kota.Rules(2), first=0, seat=0, hand=KOTA_START.hands[0])
RATING = rate(SHEET.view, Random(0), simulations=1)[0]
SWITCH = Argument(False, "must be True or False", "true")
ARGUMENTS = {
    "a": Argument(1, "card's number"),
    "asks": Argument([], "ask"),
    "auto_chance": Argument(True, "auto_chance", "true"),
    "b": Argument(2, "card's number"),
    "binding_passes": SWITCH,
    "bots": Argument(random_bot, "bot"),
    "budget": Argument(1, "budget"),
    "cards": Argument(cards("1/2"), "card", "cards"),
    "cases": Argument(["kota.setup.deck"], "case"),
    "challenger": Argument(A_SET, "challenger"),
    "clauses": Argument([], "clause"),
    "collected": Argument([(0,) * 8] * 2, "collected"),
    "die": Argument([1], "die"),
    "either_direction": SWITCH,
    "engine": Argument(library_engine, "engine"),
    "executor": Argument(None, "executor", "none"),
    "face": Argument(1, "face"),
    "face_up": Argument((1,) * 8, "face_up"),
    "finished": Argument((), "finished"),
    "first": Argument(0, "first"),
    "fuzz": Argument(0, "fuzz", "none"),
    "games": Argument(1, "games"),
    "hand": Argument(SHEET.view.hand, "hand|card"),
    "hand_size": Argument(None, "hand_size", "none"),
    "hands": Argument(KOTA_START.hands, "hand"),
    "house_rules": SWITCH,
    "id": Argument("kota.pass.free", "clause"),
    "incumbent": Argument(A_SET, "incumbent"),
    "index": Argument(0, "step"),
    "instead_of": Argument(RATING, "Rating", "none"),
    "interactive": SWITCH,
    "wide": SWITCH,
    "labels": Argument(None, "label", "none"),
    "language": Argument("de", "language"),
    "max_steps": Argument(9, "max_steps"),
    "may_stay": SWITCH,
    "meadow": Argument([("a", 1), ("b", 1)], "squares|pair"),
    "names": Argument(None, "name", "none"),
    "number": Argument(0, "action"),
    "opening": Argument(True, "opening", "true"),
    "opening_alone": SWITCH,
    "passed": Argument((), "pass"),
    "play_on": SWITCH,
    "players": Argument(2, "players"),
    "progress": Argument(None, "progress", "none"),
    "rating": Argument(RATING, "Rating"),
    "ratings": Argument([RATING], "rating"),
    "real_dice": SWITCH,
    "reveal_after_miss": SWITCH,
    "revealed": Argument((0, 1), "revealed"),
    "rng": Argument(Random(0), "rng"),
    "seat": Argument(0, "seat|turn", "none"),
    "seed": Argument(1, "seed", "none"),
    "simulations": Argument(2, "simulations"),
    "square": Argument(0, "square"),
    "start": Argument(MatchHost, "host"),
    "timeout": Argument(600, "timeout", "float"),
    "to_act": Argument(0, "to_act|seat to act"),
    "trick": Argument((), "sets|pair"),
    "turn": Argument(0, "turn"),
    "violation": Argument(flowerrules.clause("kota.pass.free"), "Violation"),
    "without": Argument([], "without|ruling"),
    "workers": Argument(1, "workers", "none"),
}


PICTURES = ("text", "svg")


def arguments_for(game, name):
    """``ARGUMENTS``, and those whose right value depends on the game or the callable."""
    state = STATES[game]
    match = Match.from_state(state, seed=1)
    action = game.legal_actions(state)[0]
    serves_both = not name.startswith(("kota", "bella"))
    arguments = ARGUMENTS | {
        "action": Argument(action, "Play or Pass|Roll, Move|card|roll, move"),
        "cls": Argument(game.Rules, "Rules, State or View"),
        "data": Argument(to_json(match), "text|transcript"),
        "event": Argument(game.events(state, action)[0], "event"),
        "game": Argument(game, "game|match of|type", "module"),
        "match": Argument(match if game is kota else Match.from_state(meadow()), "Match"),
        "rules": Argument(state.rules, "rules", "rules" if serves_both or game is kota else ""),
        "state": Argument(state, "state", "state" if serves_both or game is bella else ""),
        "text": Argument(game.format_action(state.rules, action), "text|card|roll|JSON"),
        "value": Argument(state, "match, scoresheet", "rules state"),
        "moment": Argument(match.moment, "moved on"),
        "selected": Argument((), "selected", "cards" if game is kota else ""),
        "view": Argument(game.view(state, 0), "View"),
    }
    special = {
        "action_from_json": {"text": arguments["text"]._replace(right=to_json(action))},
        "event_from_json": {
            "text": arguments["text"]._replace(right=to_json(arguments["event"].right))
        },
        "bella_bluemchen.parse_die": {"text": Argument("1", "text|Augenzahl")},
        "bella_bluemchen.parse_meadow": {"text": Argument("a 2", "text|Blume")},
        "Match.start": {"first": Argument(None, "first", "none")},
        "Match.with_names": {"names": Argument(["A", "B"], "name", "none")},
        "from_json": {"text": arguments["text"]._replace(right=to_json(state.rules))},
        "playtest.compare": dict.fromkeys("ab", Argument(REPORT, "Report")),
        "Match.draw": {"seat": Argument(0, "seat|turn"), "moment": Argument(WAITING.moment, "on")},
        "Scoresheet.start": {"seat": Argument(0, "seat")},
        "analysis.solve": {"state": Argument(KOTA_START, "State")},
        "parse_names": {
            "text": Argument("Ana, Ben", "text|Nenne 2 Personen"),
            "players": Argument(2, "players", "none"),
        },
        "possible_openers": {
            "rules": Argument(SHEET.rules, "rules", "rules"),
            "seat": Argument(0, "seat"),
        },
        "candidates": {"text": arguments["text"]._replace(fine="text")},
        "from_data": {"data": Argument(to_data(state.rules), "object|field")},
        "load_scoresheet": {"data": arguments["data"]._replace(right=to_json(SHEET))},
        **{
            f"render.{each}": {"view": arguments["view"]._replace(fine="state")}
            for each in PICTURES
        },
        "adapters.action_number": {"action": arguments["action"]._replace(called="action")},
        "load_match": {"game": arguments["game"]._replace(fine="module none")},
        "conformance.assert_conforms": {"game": Argument("kota", "game", "none")},
        "bella_bluemchen.sample_chance": {"state": arguments["state"]._replace(right=meadow())},
    }
    return arguments | special.get(name, {})


# Plain records, which check nothing as they are built. What takes them does.
RECORDS = (kota.CardSet, *kota.Event.__args__, *bella.Event.__args__)


def public_callables():
    for suffix in MODULES:
        module = import_module(f"flowerrules{suffix}")
        games = [module] if module in STATES else STATES
        for export in module.__all__:
            value = getattr(module, export)
            name = f"{suffix}.{export}".lstrip(".")
            is_built = inspect.isclass(value) and hasattr(value, "__attrs_attrs__")
            if inspect.isfunction(value) or (is_built and export not in NOT_CONSTRUCTED):
                yield from ((name, game, value) for game in games if value not in RECORDS)
    for game, state in STATES.items():
        for owner in (Match.from_state(state, seed=1), game.view(state, 0), SHEET)[
            : 2 + (game is kota)
        ]:
            for name, method in inspect.getmembers(owner, inspect.isroutine):
                if not name.startswith("_") and name != "draw":
                    yield f"{type(owner).__name__}.{name}", game, method
    yield "Match.draw", bella, WAITING.draw


CALLABLES = [
    pytest.param(name, game, function, id=f"{name}, {game.ID}")
    for name, game, function in public_callables()
    if inspect.signature(function).parameters and function is not kota.sample_chance
]


@pytest.mark.parametrize(("name", "game", "function"), CALLABLES)
def test_a_wrong_value_gets_our_error_which_names_the_argument(name, game, function):
    known = arguments_for(game, name)
    right = {each: known[each].right for each in inspect.signature(function).parameters}
    function(**right)
    faults = []
    for argument in right:
        for kind in WRONG.keys() - known[argument].fine.split():
            try:
                function(**right | {argument: WRONG[kind]})
                faults.append(f"{argument}={kind} is accepted")
            except Exception as error:
                named = re.search(known[argument].called, str(error), re.IGNORECASE)
                if not isinstance(error, FlowerRulesError) or not named:
                    faults.append(f"{argument}={kind}: {error!r}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("game", STATES)
def test_a_home_made_event_is_checked_by_whatever_takes_it(game):
    match = Match.start(game.Rules(2), seed=1)
    while match.to_act is not None:
        match = match.play(random_bot(match.view(match.to_act), Random(len(match.history))))
    events = {type(event): event for step in match.history for event in step.events}
    assert set(events) == set(game.Event.__args__)
    for event in events.values():
        for field in (field.name for field in event.__attrs_attrs__):
            for kind in WRONG.keys() - {field, "none" if field == "place" else ""}:
                wrong = evolve(event, **{field: WRONG[kind]})
                with pytest.raises(FlowerRulesError):
                    flowerrules.render.sentence(wrong, match.rules)
                with pytest.raises(FlowerRulesError):
                    to_json(wrong)


def test_a_report_needs_a_path_to_plot_to():
    for report in (REPORT, playtest.compare(REPORT, REPORT)):
        with pytest.raises(FlowerRulesError, match="the path must be"):
            report.plot(None)


@pytest.mark.parametrize("name", ["array", "deque", "dict", "tuple"])
def test_a_wrong_value_may_have_the_name_of_one_of_pythons_types(name):
    with pytest.raises(FlowerRulesError, match="must be a whole number"):
        kota.Rules(type(name, (), {})())
