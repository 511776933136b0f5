"""A chance is true on any board, a tie is a win, and a certain win is not thrown away unseen."""

from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from flowerrules import Match, load_match, render, to_transcript
from flowerrules import bella_bluemchen as bella
from flowerrules.analysis import rate, review
from flowerrules.bella_bluemchen.turn import take_turn
from flowerrules.bots import bella_turns, greedy_bot
from flowerrules.bots.bella_playouts import BellaPlayouts
from tests.cli.helpers import run, unwrapped

GAMES = Path(__file__).with_name("games")


def game(name):
    return load_match((GAMES / f"{name}.txt").read_text(encoding="utf-8"))


def meadow(*copies):
    return [(f"kind {chr(97 + at // 8)}{chr(97 + at % 8)}", n) for at, n in enumerate(copies)]


def test_leaving_a_large_pile_on_a_long_board_is_a_mistake():
    (verdict,) = review(game("bella-long-board"), simulations=300)
    assert verdict.best.action == bella.Move(1)
    assert verdict.best.chance.value > 0.9 > verdict.played.chance.high
    assert verdict.mistake


def _wins_greedily(state, seat, rng):
    while (actor := bella.to_act(state)) is not None:
        if isinstance(actor, int):
            state = bella.apply(state, greedy_bot(bella.view(state, actor), rng))
        else:
            state = bella.apply(state, bella.sample_chance(state, rng))
    return seat in bella.winners(state)


@pytest.mark.parametrize(
    "rules",
    [
        bella.Rules(2, meadow=meadow(*[17] * 8)),
        bella.Rules(3, meadow=meadow(*[3, 0, 0, 0, 0, 0, 0, 0] * 8), die=[1, 2, 3, 4, 5, 6]),
        bella.Rules(2, meadow=meadow(*[18, 17] * 4), die=[1, 3, 5], either_direction=True),
        bella.Rules(3, meadow=meadow(*[20] * 8), die=[bella.BELLA]),
    ],
    ids=["many flowers", "many squares", "each seat has its own squares", "like clockwork"],
)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_chance_is_how_often_whole_games_are_won(rules, seed):
    rng = Random(seed)
    match = Match.start(rules, seed=seed)
    best = rate(match.view(match.to_act), rng, simulations=1_200)[0]
    after = bella.apply(match.state, best.action)
    won = fmean(_wins_greedily(after, match.to_act, rng) for _ in range(200))
    assert best.chance.value == pytest.approx(won, abs=0.12)  # about three standard errors


def test_a_game_that_is_played_out_takes_no_more_steps_with_more_flowers(monkeypatch):
    def steps_per_game(copies):
        match = Match.start(bella.Rules(2, True, meadow=meadow(*[copies] * 8)), seed=0)
        view = match.view(match.to_act)
        playouts = BellaPlayouts(view)
        playouts.play(view.legal_actions, Random(0))  # the board is measured once
        steps = []
        with monkeypatch.context() as patch:
            patch.setattr(
                bella_turns, "take_turn", lambda *step: steps.append(1) or take_turn(*step)
            )
            playouts.play(view.legal_actions[:1], Random(0))
        return len(steps)

    assert 0 < steps_per_game(125) <= 1.1 * steps_per_game(3)


@pytest.mark.parametrize("seed", range(8))
def test_passing_where_one_could_go_out_is_a_mistake_with_any_seed(seed):
    (verdict,) = review(game("kota-missed-going-out"), seed=seed)
    assert (verdict.best.certain, verdict.mistake) == (True, True)


def test_a_sure_tie_is_a_certain_win_that_may_be_shared():
    best = rate(game("bella-sure-tie").view(1), Random(0))[0]
    assert (best.action, best.certain, best.chance.value) == (bella.Move(1), True, 1)
    assert render.reason(best) == ("Nobody can overtake a tower of 12, but the win may be shared.")


def _position(face_up, towers):
    rules = bella.Rules(2, meadow=meadow(*map(sum, zip(face_up, *towers, strict=True))))
    state = bella.position(rules, square=0, turn=0, face_up=face_up, collected=towers)
    return bella.view(bella.apply(state, bella.Roll(bella.BELLA)), 0)


def test_a_last_move_that_ties_is_a_win():
    best = rate(_position([0, 2], [[0, 0], [2, 0]]), Random(0))[0]
    assert (best.certain, render.reason(best)) == (True, "It ends the game, and the win is shared.")


def test_among_certain_wins_those_that_are_alone_come_first():
    ratings = rate(_position([0, 1, 2], [[3, 0, 0], [0, 0, 0]]), Random(0))
    assert [each.certain for each in ratings] == [True] * 3
    assert ["shared" in render.reason(each) for each in ratings] == [False, False, True]


def test_a_lead_that_may_never_end_in_a_win_is_not_called_one(tmp_path):
    (path := tmp_path / "game.txt").write_text(to_transcript(game("bella-never-ends")))
    hint = unwrapped(run("play", "--resume", path, input="hint\n").output)
    assert "can no longer lose. Nobody can catch up with a tower of 23." in hint
    assert "for certain" not in hint


def test_no_generator_is_seeded_with_a_float(monkeypatch):
    """Python would hash it, and the hash has fewer bits on a 32-bit machine."""
    seeds = []
    seed = Random.seed
    monkeypatch.setattr(Random, "seed", lambda self, x: seeds.append(x) or seed(self, x))
    rate(game("bella-sure-tie").view(1), Random(0), simulations=20)
    assert len(seeds) > 1
    assert {type(each) for each in seeds} == {int}


@pytest.mark.parametrize("seed", range(4))
def test_among_many_moves_none_leads_by_a_few_lucky_games(seed):
    rules = bella.Rules(2, meadow=meadow(*[1, 0, 0, 1, 0, 0, 1, 0] * 8))
    state = bella.apply(bella.new_game(rules, Random(seed)), bella.Roll(bella.BELLA))
    best = rate(bella.view(state, state.turn), Random(seed), simulations=300)[0].chance
    assert best.high - best.low < 0.3
