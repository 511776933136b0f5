import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from attrs import asdict
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from flowerrules import kota_bunga as kota
from flowerrules.adapters import encode
from flowerrules.adapters.openspiel import as_bot, view_of
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.testing.kota_invariants import lookalike
from tests.helpers import HOUSE_TABLES, raises
from tests.records.test_stored import FIRST

KOTA, BELLA = "flowerrules_kota_bunga", "flowerrules_bella_bluemchen"
DECK = kota.deck(kota.Rules(5))


def play(state, rng, steps=10_000):
    while steps and not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        steps -= 1
    return state


def dealt(game, hands):
    state = game.new_initial_state()
    for card in sum(hands, ()):
        state.apply_action(DECK.index(card))
    return state


def seen_by(state, seat):
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        state.get_game().get_type().provides_information_state_tensor
        and state.information_state_tensor(seat),
    )


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("name", [KOTA, BELLA])
def test_openspiels_own_checks(name, players):
    pyspiel.random_sim_test(
        pyspiel.load_game(name, {"players": players}), num_sims=2, serialize=True, verbose=False
    )


@pytest.mark.parametrize("rules", HOUSE_TABLES)
def test_openspiels_own_checks_with_house_rules(rules):
    game = pyspiel.load_game(KOTA, asdict(rules) | {"hand_size": rules.hand_size or 0})
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)
    returns = play(game.new_initial_state(), Random(0)).returns()
    assert (min(returns), max(returns)) == (game.min_utility(), game.max_utility())
    assert len(set(returns)) == (rules.players if rules.play_on else 2)


@pytest.mark.parametrize(
    "text",
    [
        f"{KOTA}(opening_alone=True)",
        f"{BELLA}(max_moves=5)",
        f"{BELLA}(meadow=Tränendes Herz 2;stone 0;李 1,die=1;1;bella,may_stay=False)",
        f"{BELLA}(either_direction=True,reveal_after_miss=False,die=3;)",
    ],
)
def test_every_rule_is_a_parameter_and_survives_serialization(text):
    game = pyspiel.load_game(text)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state = play(game.new_initial_state(), Random(1), 30)
    again, restored = pyspiel.deserialize_game_and_state(
        pyspiel.serialize_game_and_state(game, state)
    )
    assert again.initial_line == game.initial_line
    assert seen_by(restored, 0) == seen_by(state, 0)
    assert pickle.loads(pickle.dumps(game)).initial_line == game.initial_line
    assert copy.deepcopy(game).initial_line == game.initial_line
    assert game.initial_line != pyspiel.load_game(text.partition("(")[0]).initial_line


def test_bad_parameters_name_their_cause():
    with raises("from 2 to 5"):
        pyspiel.load_game(KOTA, {"players": 6})
    with raises("end each item of the die with ;"):
        pyspiel.load_game(BELLA, {"die": "1, 2"})


@pytest.mark.parametrize(("name", "search"), [(BELLA, mcts.MCTSBot), (KOTA, ismcts.ISMCTSBot)])
def test_openspiels_search_bots_play_unchanged(name, search):
    game, rng = pyspiel.load_game(name), np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = search(game=game, evaluator=evaluator, uct_c=1, max_simulations=10, random_state=rng)
    state, others = game.new_initial_state(), Random(1)
    while not state.is_terminal():
        if state.current_player() == 0:
            state.apply_action(bot.step(state))
        else:
            play(state, others, steps=1)
    assert sorted(state.returns()) in ([-0.5, 0.5], [0, 0])


@pytest.mark.parametrize(("kind", "size"), [("OBSERVATION", 258), ("INFORMATION_STATE", 1_468)])
def test_the_learning_environment_plays_whole_games(kind, size):
    kind, rng = rl_environment.ObservationType[kind], Random(0)
    table = rl_environment.Environment(pyspiel.load_game(KOTA), observation_type=kind)
    for _ in range(2):
        step = table.reset()
        while not step.last():
            assert len(step.observations["info_state"][0]) == size
            step = table.step(
                [rng.choice(step.observations["legal_actions"][step.current_player()])]
            )
        assert sorted(step.rewards) == [-0.5, 0.5]


@pytest.mark.parametrize("name", [KOTA, BELLA])
def test_a_bot_for_views_plays_in_openspiel(name):
    game = pyspiel.load_game(name)
    bots = [as_bot(bot, seat, Random(0)) for seat, bot in enumerate((greedy_bot, random_bot))]
    results = [
        evaluate_bots(game.new_initial_state(), bots, np.random.RandomState(n)) for n in range(9)
    ]
    assert sum(first for first, _ in results) > 0
    state = play(game.new_initial_state(), Random(1), 32)
    assert list(encode(view_of(state, 1))) == state.observation_tensor(1)
    for call, cause in [
        (lambda: view_of(game.new_initial_state(), 0), "chance is still setting up"),
        (lambda: view_of(state, 2), "the player must be"),
        (lambda: view_of(None, 0), "an OpenSpiel state"),
        (lambda: as_bot(None, 0, Random(0)), "a bot is a function"),
    ]:
        with raises(cause):
            call()


def test_chance_is_numbered_as_published():
    state = pyspiel.load_game(
        BELLA, {"meadow": "a 3;b 0;c 1", "die": "2;bella;2"}
    ).new_initial_state()
    for outcome, odds in [
        (1, {0: 1 / 3, 1: 1 / 3, 2: 1 / 3}),
        (0, {0: 1 / 2, 1: 1 / 2}),
        (0, {0: 3 / 4, 2: 1 / 4}),
        (2, {0: 2 / 3, 2: 1 / 3}),
        (1, {0: 2 / 3, 1: 1 / 3}),
    ]:
        assert dict(state.chance_outcomes()) == odds
        state.apply_action(outcome)
    assert [state.action_to_string(a) for a in state.legal_actions()] == [
        "move a",
        "move b",
        "move c",
    ]
    assert pyspiel.load_game(KOTA).new_initial_state().action_to_string(9) == "deal 2/3"


@pytest.mark.parametrize("seed", range(10))
def test_nothing_that_a_seat_sees_depends_on_what_it_cannot_know(seed):
    game, rng = pyspiel.load_game(KOTA, {"players": 3}), Random(seed)
    start = kota.new_game(kota.Rules(3), rng)
    seat = (start.to_act + 2) % 3
    states = [dealt(game, s.hands) for s in (start, lookalike(start, seat, rng))]
    for text in ("1/2", "pass"):  # the same play, from another place in the hand
        assert seen_by(states[0], seat) == seen_by(states[1], seat)
        for state in states:
            state.apply_action(state.string_to_action(text))
    assert seen_by(states[0], seat) == seen_by(states[1], seat)
    assert states[0].history() != states[1].history()


@pytest.mark.parametrize("name", [KOTA, BELLA])
@pytest.mark.parametrize("steps", [3, 20, 36, 45, 60, 10_000])
def test_a_resampled_state_looks_the_same_to_its_seat_all_the_way_back(name, steps):
    game, rng = pyspiel.load_game(name, {"players": 3}), Random(steps)
    state = play(game.new_initial_state(), rng, steps)
    twin = state.resample_from_infostate(1, rng.random)
    assert (twin.history() != state.history()) == (name == KOTA)
    one, other, recalled = game.new_initial_state(), game.new_initial_state(), set()
    for mine, theirs in zip(state.history(), twin.history(), strict=True):
        one.apply_action(mine)
        other.apply_action(theirs)
        assert seen_by(one, 1) == seen_by(other, 1)
        recalled.add(one.information_state_string(1))
    assert len(recalled) == len(state.history())


def test_resampling_puts_a_played_card_back_anywhere():
    game, rng = pyspiel.load_game(KOTA), Random(1)
    deck = kota.deck(kota.Rules(2))
    state = dealt(game, (deck[:14], deck[14:]))
    state.apply_action(1)
    places = Counter(
        state.resample_from_infostate(1, rng.random).history().index(0) for _ in range(700)
    )
    assert all(25 < places[place] < 80 for place in range(14))


@pytest.mark.parametrize("name", [f"{BELLA}(max_moves=2)", BELLA, KOTA])
def test_nothing_can_be_done_after_the_end(name):
    state = play(pyspiel.load_game(name).new_initial_state(), Random(1))
    for number in range(3):
        with raises("the game is over"):
            state.apply_action(number)
    assert (state.is_terminal(), state.chance_outcomes()) == (True, [])


def test_the_information_set_search_refuses_a_game_that_hides_nothing():
    game, rng = pyspiel.load_game(BELLA), np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1, 10, random_state=rng)
    with pytest.raises(AssertionError):
        bot.step(play(game.new_initial_state(), Random(1), 5))


@pytest.mark.parametrize("name", [KOTA, BELLA])
def test_a_state_that_the_first_release_serialized_goes_on(name):
    game, state = pyspiel.deserialize_game_and_state((FIRST / f"{name}.spiel").read_text())
    fresh = play(game.new_initial_state(), Random(1), 35)
    assert seen_by(play(state, Random(2)), 0) == seen_by(play(fresh, Random(2)), 0)
