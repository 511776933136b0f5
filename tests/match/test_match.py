import copy
import pickle
from random import Random

import pytest
from attrs import evolve

from flowerrules import CHANCE, IllegalActionError, Match, Step
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import cards, endless_start, meadow, played_on, raises, table


def rolls(match):
    return [step.action for step in match.history if isinstance(step.action, bella.Roll)]


def test_a_move_is_an_action_or_its_notation_and_leaves_the_match_as_it_was():
    start = Match.start(kota.Rules(3), seed=7)
    seat = start.to_act
    opener = kota.Play(cards("1/2"))
    match = start.play("1/2", seat=seat)
    assert match == start.play(opener) != start
    assert list(match.history) == [Step(seat, opener, (kota.SetPlayed(seat, opener.cards, 2),))]
    assert (match.game, match.names, match.rules) == (kota, ("A", "B", "C"), kota.Rules(3))
    assert (match.state_at(0), match.state_at(1), len(start.history)) == (
        start.state,
        match.state,
        0,
    )
    assert match.view(0) == kota.view(match.state, 0)
    with raises("[kota.turn.order]", IllegalActionError):
        start.play("1/2", seat=None)
    with raises("[kota.turn.order]", IllegalActionError):
        start.play("not even a move", seat=None)
    for index in (2, -1, True):
        with raises("the step must be a whole number from 0 to 1"):
            match.state_at(index)


def test_the_match_resolves_chance_and_records_it():
    match = Match.start(bella.Rules(2), seed=1)
    match = match.play(match.legal_actions[0])
    assert [type(step.action) for step in match.history] == [
        bella.Roll,
        bella.Move,
        bella.Reveal,
        bella.Roll,
    ]
    assert [step.actor is CHANCE for step in match.history] == [True, False, True, True]
    assert played_on(match).winners


def test_no_other_move_and_no_undo_wins_another_roll():
    start = Match.start(bella.Rules(2, either_direction=True, reveal_after_miss=False), seed=3)
    one = played_on(start, seed=1, moves=20)
    other = played_on(start, seed=2, moves=20)
    assert one.state != other.state
    assert rolls(one) == rolls(other)
    assert len(set(rolls(one))) > 3
    last_move = next(step.action for step in reversed(one.history) if step.actor is not CHANCE)
    assert one.undo() == played_on(start, seed=1, moves=19)
    assert one.undo().play(last_move) == one


@pytest.mark.parametrize("rules", [kota.Rules(2), bella.Rules(2)])
def test_there_is_nothing_to_undo_at_the_start(rules):
    with raises("there is no move to undo"):
        Match.start(rules, seed=1).undo()


def test_with_real_dice_the_match_waits():
    start = Match.from_state(meadow(), real_dice=True)
    assert (start.to_act, start.real_dice, start.seed) == (CHANCE, True, None)
    match = start.play("roll 2", seat=CHANCE).play("move tulip")
    assert (match.to_act, len(match.history)) == (CHANCE, 2)
    assert match.undo().undo() == start
    handed_back = match.with_seed(5)
    assert (handed_back.to_act, handed_back.real_dice) == (1, False)
    assert rolls(handed_back)[1] == rolls(played_on(Match.from_state(meadow(), seed=5)))[1]


def test_the_seed_is_fresh_by_default_and_shows_nowhere():
    assert Match.start(kota.Rules(2)).state != Match.start(kota.Rules(2)).state
    match = played_on(Match.start(bella.Rules(2), seed=987654321), moves=3)
    assert "987654321" not in f"{match!r} {match.history} {match.view(0)}"
    assert Match.start(kota.Rules(2), seed=2**512 - 1).seed == 2**512 - 1
    for seed in (-987654321, 2**512, True, 1.5, "7"):
        with raises("the seed must be a whole number, not negative, of at most 512 bits") as raised:
            Match.start(kota.Rules(2), seed=seed)
        assert "987654321" not in str(raised.value)


def test_no_impossible_start_gets_through():
    state = table("1/2", "3/4")
    for start, cause in [
        (lambda: Match.from_state(evolve(state, hands=(cards("1/2"),) * 2)), "appears twice"),
        (lambda: Match.from_state(evolve(meadow(), turn=2)), "turn must be"),
        (lambda: Match.from_state(state.rules), "expected a State"),
        (lambda: Match.start(state), "expected the Rules"),
        (lambda: Match.start("kota-bunga"), "belongs to neither"),
        (lambda: Match.start(state.rules, names=["A"]), "expected 2 player names, not 1"),
        (lambda: Match.start(state.rules, names="AB"), "player names must be a list"),
        (lambda: Match.start(state.rules, real_dice="no"), "real_dice must be True or False"),
    ]:
        with raises(cause):
            start()


def test_a_history_is_a_sequence_across_its_blocks():
    match = Match.from_state(endless_start(), real_dice=True)
    expected = []
    for _ in range(300):
        match = match.play("roll bella").play("move b")
        expected += [match.undo().history[-1], match.history[-1]]
    assert list(match.history) == expected
    for index in (0, 255, 256, 511, 512, -1, -600, slice(250, 520, 3), slice(-3, None)):
        assert match.history[index] == tuple(expected)[index]
    for index in (600, -601):
        with pytest.raises(IndexError):
            match.history[index]


def test_a_match_stops_at_50000_steps_and_is_still_a_value(longest_match):
    assert len(longest_match.history) == 50_000
    assert longest_match.to_act is CHANCE
    with raises("the limit is 50,000 steps"):
        longest_match.play("roll bella")
    twin = pickle.loads(pickle.dumps(longest_match))
    assert (twin, hash(twin), repr(twin)) == (
        longest_match,
        hash(longest_match),
        repr(longest_match),
    )
    assert copy.deepcopy(longest_match) == longest_match != longest_match.undo()


@pytest.mark.parametrize("game", [kota, bella])
def test_only_random_is_called_on_a_generator(game):
    class OnlyRandom:
        random = Random(1).random

    state = game.new_game(game.Rules(3), OnlyRandom())
    assert game.view(game.sample_state(game.view(state, 0), OnlyRandom()), 0) == game.view(state, 0)
    assert game is kota or game.sample_chance(state, OnlyRandom()) in game.legal_actions(state)
