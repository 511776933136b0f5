"""How sensitive the cases are: every mutant of the plain engine fails one, or changes no rule."""

import json
import re

import pytest

from flowerrules.conformance.cases import shipped_cases
from flowerrules.conformance.engine import open_engine
from flowerrules.conformance.judging import run_case
from tests.conformance.plain_engine import SOURCES, engine_from
from tools.mutants.operators import mutants

_CARD, _LOWS = "f'{low}/{high}'", "for low in range(1, high)"
# The mutants that change no rule, one by one.
HARMLESS = {
    "kota": {
        "return len(cards) >= len(top['cards'])": "Sets of equal size were judged before.",
        f"ranked = [{_CARD} for high in range(1, 11) {_LOWS}]": "No card's higher number is 1.",
        f"ranked = [{_CARD} for high in range(2, 12) {_LOWS}]": "No deck has more than 45 cards.",
        "if seat != p['trick'][-1]['seat']:": "After a play or a legal pass there is a trick.",
    },
    "bella": {
        "if not any(p['face_up']):": "While a flower is face down, a turn ends with one face up.",
        "if not all(p['face_down']) and (not any(p['face_up'])):": "The same.",
    },
}


def bounded(source):
    """A loop that does not end fails by a count, where a time-out would depend on the machine."""
    return "FUEL = iter(range(10**5))\n" + re.sub(r"\bwhile ", "while next(FUEL) >= 0 and ", source)


def survives(game, source, cases):
    with open_engine(engine_from({game: bounded(source)}), timeout=1) as ask:
        for place, case in enumerate(cases):
            if run_case(ask, case).verdict != "passed":
                cases.insert(0, cases.pop(place))  # it may well catch the next mutant too
                return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("game", SOURCES)
def test_every_mutant_that_changes_a_rule_fails_a_case(game):
    cases = [case for case in shipped_cases(house_rules=True) if case.id.startswith(game)]
    assert survives(game, SOURCES[game], cases)
    made = list(mutants(SOURCES[game]))
    survivors = [mutant.new for mutant in made if survives(game, mutant.source, cases)]
    print(f"{game}: {len(made)} mutants, {len(survivors)} survivors")
    assert sorted(survivors) == sorted(HARMLESS[game]), json.dumps(survivors, indent=1)
