"""The adapters' numbers, which need no framework."""

import subprocess
import sys

import pytest
from hypothesis import given

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules import testing
from flowerrules._games import game_of
from flowerrules.adapters import action_number, action_of, encode
from tests.helpers import act, meadow, raises, table


@given(testing.states(testing.kota_rules(house_rules=True) | testing.bella_rules()))
def test_every_legal_action_has_a_number_and_every_view_of_a_game_one_length(state):
    views = [game_of(state).view(state, seat) for seat in (None, *range(state.rules.players))]
    assert len({len(encode(view)) for view in views}) == 1
    for view in views:
        assert all(type(value) is float and 0 <= value <= 1 for value in encode(view))
        assert (
            tuple(action_of(view, action_number(view, a)) for a in view.legal_actions)
            == view.legal_actions
        )


@pytest.mark.parametrize("text", ["1/2 1/3", "5/6", "1/2 5/6", "1/2 1/2", "nothing"])
def test_cards_that_are_no_stretch_of_the_hand_have_no_number(text):
    state = table("1/2 3/4 1/3", "5/6")
    with raises("has no number in this view"):
        action_number(kota.view(state, 0), act(state, text))


@pytest.mark.parametrize("action", [bella.Roll(1), bella.Reveal(1), bella.Move(8), kota.Pass()])
def test_only_a_move_on_the_meadow_has_a_number(action):
    with raises("has no number in this view"):
        action_number(bella.view(meadow(), 0), action)


def test_the_encoding_loads_no_framework():
    code = "import sys, flowerrules.adapters; assert not {'numpy', 'pyspiel'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
