from collections import Counter
from functools import partial
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules import testing
from flowerrules._games import game_of
from flowerrules.analysis import solve
from flowerrules.bots import greedy_bot, random_bot, search_bot
from flowerrules.bots.kota_playouts import KotaPlayouts
from tests.helpers import act, after, meadow, raises, table

BOTS = [random_bot, greedy_bot, partial(search_bot, simulations=8)]


@pytest.mark.parametrize("bot", BOTS)
@given(testing.states(testing.kota_rules() | testing.bella_rules()), st.integers())
def test_a_bot_plays_legally_and_a_seed_repeats(bot, state, seed):
    game = game_of(state)
    while (actor := game.to_act(state)) is not None and not isinstance(actor, int):
        state = game.apply(state, game.sample_chance(state, Random(seed)))
    assume(actor is not None)
    view = game.view(state, actor)
    assert bot(view, Random(seed)) == bot(view, Random(seed))
    assert view.check(bot(view, Random(seed))) is None


def test_the_random_bot_has_no_favourite():
    view, rng = kota.view(table("1/2 1/3", "7/8"), 0), Random(1)
    counts = Counter(random_bot(view, rng) for _ in range(900))
    assert [round(counts[action] / 100) for action in view.legal_actions] == [3, 3, 3]


@pytest.mark.parametrize(
    ("state", "best"),
    [
        (table("1/7 3/4 2/7", "5/8"), "3/4"),  # it joins the two 7s
        (table("1/7 2/7 3/4", "5/8", trick=[(1, "1/3 2/3")]), "1/7 2/7"),
        (table("1/7 1/2 3/4", "5/8", trick=[(1, "2/6")]), "1/2 1/7"),  # not the lone 7
        (after(meadow(up=(5, 5), either_direction=True), "roll 3"), "move sunflower"),
    ],
)
def test_the_greedy_bot(state, best):
    assert greedy_bot(game_of(state).view(state, 0), Random(0)) == act(state, best)


@pytest.mark.parametrize("bot", [greedy_bot, search_bot])
@pytest.mark.parametrize(
    ("hand", "last_card"),
    [("1/2 7/8", "5/6"), ("3/4 5/8", "5/6"), ("1/5 4/8 2/7 7/8 3/6 3/5", "1/7")],
)
def test_a_bot_keeps_a_won_game(bot, hand, last_card):
    state = table(hand, last_card)
    wins = solve(state)
    assert not all(wins.values())
    assert all(wins[bot(kota.view(state, 0), Random(seed))] for seed in range(10))


def test_the_greedy_bot_passes_rather_than_break_up_its_sets():
    state = table("1/8 1/6 3/6 3/4", "1/2 2/4 5/8 2/7 7/8", trick=[(1, "3/5 5/6")])
    assert greedy_bot(kota.view(state, 0), Random(0)) == kota.Pass()


@pytest.mark.parametrize("budget", [2, 40, 400])
def test_the_search_bot_keeps_to_its_budget(monkeypatch, budget):
    games = []
    play_out = KotaPlayouts._play_out
    monkeypatch.setattr(
        KotaPlayouts, "_play_out", lambda *given: games.append(1) or play_out(*given)
    )
    for seed in range(10):
        state = kota.new_game(kota.Rules(3), Random(seed))
        state = kota.apply(state, kota.legal_actions(state)[0])
        games.clear()
        search_bot(kota.view(state, state.to_act), Random(0), simulations=budget)
        assert 0 < len(games) <= budget


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_takes_only_the_view_of_the_seat_to_act(bot):
    with raises("expected a View, such as match.view(seat), not 'State'"):
        bot(meadow(), Random(0))
    with raises("the seat that is to act"):
        bot(bella.view(meadow(), 0), Random(0))
