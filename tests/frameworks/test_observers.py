from itertools import product
from random import Random

import pyspiel
import pytest
from absl import flags
from open_spiel.python.algorithms import generate_playthrough
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from flowerrules import kota_bunga as kota
from tests.frameworks.test_openspiel import BELLA, KOTA, dealt, play
from tools import playthroughs

PRIVATE = pyspiel.PrivateInfoType


def every_history(state):
    yield state
    if not state.is_terminal():
        for number in state.legal_actions():
            yield from every_history(state.child(number))


def assert_tensors_tell_apart_what_strings_do(game, states):
    observer, pairs = make_observation(game, INFO_STATE_OBS_TYPE), set()
    for state, seat in product(states, range(game.num_players())):
        observer.set_from(state, seat)
        pairs.add((observer.string_from(state, seat), observer.tensor.tobytes()))
    assert len(pairs) == len({text for text, _ in pairs}) == len({tensor for _, tensor in pairs})
    return len(pairs)


@pytest.mark.parametrize(
    "options", ["hand_size=2", "hand_size=2,players=3,play_on=True,binding_passes=False"]
)
def test_equal_tensors_are_equal_strings_in_every_history_of_a_small_game(options):
    game = pyspiel.load_game(f"{KOTA}({options})")
    states = list(every_history(game.new_initial_state()))
    # Some histories must look alike, or this would show nothing about hidden cards.
    assert (
        assert_tensors_tell_apart_what_strings_do(game, states)
        < 0.8 * len(states) * game.num_players()
    )


@pytest.mark.parametrize(
    "options",
    [
        "players=2",
        "players=5",
        "players=4,play_on=True",
        "players=8,hand_size=5,binding_passes=False",
    ],
)
def test_equal_tensors_are_equal_strings_in_samples_of_full_games(options):
    game, rng, states = pyspiel.load_game(f"{KOTA}({options})"), Random(0), []
    for _ in range(3):
        real = play(game.new_initial_state(), rng)
        # The twin has other hidden hands, and its sets lay in other places.
        lines = real.history(), real.resample_from_infostate(0, rng.random).history()
        one, other = game.new_initial_state(), game.new_initial_state()
        for mine, theirs in zip(*lines, strict=True):
            one, other = one.child(mine), other.child(theirs)
            assert one.information_state_tensor(0) == other.information_state_tensor(0)
            states += [one, other]
    assert_tensors_tell_apart_what_strings_do(game, states)


@pytest.mark.parametrize("recall", [False, True])
def test_the_private_observer_has_only_the_hand_and_the_public_one_none(recall):
    game = pyspiel.load_game(f"{KOTA}(hand_size=2)")
    hands = [("1/2 1/3", "1/4 2/3"), ("1/3 1/2", "2/3 1/4")]
    states = [dealt(game, tuple(map(kota.parse_cards, each))) for each in hands]
    states = [state.child(state.string_to_action("1/2")) for state in states]

    def seen(public, private):
        observer = make_observation(game, pyspiel.IIGObservationType(public, recall, private))
        for state in states:
            observer.set_from(state, 0)
            yield observer.string_from(state, 0), observer.tensor.nonzero()[0].tolist()

    one, other = seen(True, PRIVATE.NONE)
    assert one == other
    own = ("1/2 1/3", [0, 1, 10, 12]) if recall else ("1/3", [0, 2])
    assert next(seen(False, PRIVATE.SINGLE_PLAYER)) == own


@pytest.mark.parametrize("name", [KOTA, BELLA])
def test_a_kind_that_is_not_offered_gives_none(name):
    for public, private in [
        (True, PRIVATE.ALL_PLAYERS),
        (False, PRIVATE.ALL_PLAYERS),
        (False, PRIVATE.NONE),
    ]:
        kind = pyspiel.IIGObservationType(public, False, private)
        assert make_observation(pyspiel.load_game(name), kind) is None


@pytest.mark.parametrize("name", playthroughs.GAMES)
def test_a_playthrough_is_as_it_was(name):
    flags.FLAGS.mark_as_parsed()  # the generator reads a flag of its command
    stored, again = generate_playthrough.replay(str(playthroughs.FOLDER / name))
    assert stored == again, playthroughs.__doc__
