import json
import os
import pickle
import subprocess
import sys
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise
from statistics import mean, stdev
from threading import Lock
from types import SimpleNamespace

import pytest

from flowerrules import FlowerRulesError, IllegalActionError, load_match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import BotError, processes, run
from flowerrules.playtest.estimates import critical_value, share, students_t, wilson
from flowerrules.playtest.seating import seating
from tests.helpers import raises
from tests.playtest import own_bots


@pytest.mark.parametrize("rules", [kota.Rules(3), bella.Rules(3, either_direction=True)])
def test_a_seed_gives_the_same_report_wherever_it_runs(rules):
    def report(seed=5, **where):
        return run(rules, [greedy_bot, random_bot, random_bot], games=90, seed=seed, **where)

    alone = report(workers=1)
    with ThreadPoolExecutor(3) as threads:
        assert alone == report(workers=2) == report(executor=threads) != report(seed=6, workers=1)
    assert sum(share.value for share in alone.by_bot.values()) == pytest.approx(1)
    assert sum(share.value for share in alone.by_place) == pytest.approx(1)
    assert alone.by_bot["greedy_bot"].low > 0.5
    assert (
        json.loads(alone.to_json())["by_bot"]["greedy_bot"]["low"] == alone.by_bot["greedy_bot"].low
    )


def test_seats_rotate():
    seats = []

    def watched(view, rng):
        seats.append(view.seat)
        return random_bot(view, rng)

    run(kota.Rules(3), [watched, random_bot, random_bot], games=3, workers=1)
    assert list(dict.fromkeys(seats)) == [0, 2, 1]


@pytest.mark.parametrize("players", [3, 4, 7])
def test_seats_and_neighbours_are_both_balanced(players):
    games = 2 * players * 600
    deals = [seating(players, players, 0, deal) for deal in range(1_200)]
    tables = [order[turn:] + order[:turn] for order in deals for turn in range(players)]
    seats = Counter(pair for table in tables for pair in enumerate(table))
    assert set(seats.values()) == {games // players}
    follows = Counter(pair for table in tables for pair in pairwise([*table, table[0]]))
    assert all(count == follows[after, before] for (before, after), count in follows.items())
    assert len(follows) == players * (players - 1)
    assert max(follows.values()) < 1.4 * min(follows.values())


@pytest.mark.slow
def test_two_bots_that_play_alike_do_equally_well():
    twins = [partial(greedy_bot), partial(greedy_bot)]
    _, one, other = run(kota.Rules(3), [random_bot, *twins], games=15_000).by_bot.values()
    assert one.low < other.high
    assert other.low < one.high


def test_an_executor_may_hand_one_result_to_several_playtests():
    class Sharing(Executor):
        @cache  # noqa: B019
        def submit(self, function, *arguments):
            future = Future()
            future.set_result(function(*arguments))
            return future

    executor = Sharing()
    for games in (100, 200, 100):
        shared = run(kota.Rules(2), random_bot, games=games, executor=executor, workers=2)
        assert shared == run(kota.Rules(2), random_bot, games=games, workers=1)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    sizes = []
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32"))
    pool = processes.ProcessPoolExecutor
    monkeypatch.setattr(
        processes, "ProcessPoolExecutor", lambda size, **more: sizes.append(size) or pool(1, **more)
    )
    assert (run(kota.Rules(2), random_bot, games=5, workers=128).games, sizes) == (5, [60])


def test_a_board_whose_outcome_is_known():
    # Both flowers start face up on one square, and the die lets the first player go there.
    rules = bella.Rules(3, meadow=[("a", 2), ("b", 0)], die=[bella.BELLA])
    report = run(rules, greedy_bot, games=30, workers=1)
    assert [share.value for share in report.by_place] == [1, 0, 0]
    assert (report.lengths, report.ties, report.mean_length.high) == ({1: 30}, 0, 1)

    shared = run(
        bella.Rules(2, meadow=[("a", 1), ("b", 1)], die=[bella.BELLA]),
        greedy_bot,
        games=8,
        workers=1,
    )
    assert (shared.ties, [share.value for share in shared.by_place]) == (8, [0.5, 0.5])

    dodged = run(rules, own_bots.dodger, games=4, max_steps=50, workers=1)
    assert (dodged.unfinished, dodged.by_bot["dodger"].value, dodged.mean_length) == (4, 0, None)
    assert "Unfinished: 4" in str(dodged)


def test_the_intervals():
    # Wilson's interval for 81 of 263, the worked example in Newcombe (1998).
    found = share({(1, 1): 81, (0, 1): 182}, critical_value(1))
    assert (round(found.low, 4), round(found.high, 4)) == (0.2553, 0.3662)
    # From a table of Student's t, for 5% and 1% in both tails together.
    assert students_t(critical_value(1), 10) == pytest.approx(2.228, abs=0.005)
    assert students_t(critical_value(5), 4) == pytest.approx(4.604, abs=0.02)
    report = run(kota.Rules(2), random_bot, games=50, workers=1)  # two figures: t is 2.312
    lengths = [length for length, count in report.lengths.items() for _ in range(count)]
    assert report.mean_length.high == pytest.approx(
        mean(lengths) + 2.312 * stdev(lengths) / 50**0.5, 1e-4
    )


def test_deals_whose_games_go_one_way_count_once_and_even_ones_count_for_more():
    assert share({(2, 2): 50, (0, 2): 50}, 2) == wilson(0.5, 100, 2)
    assert 0.5 < share({(1, 2): 100}, 2).high < wilson(0.5, 200, 2).high


def test_shares_are_of_the_finished_games():
    report = run(kota.Rules(2), [greedy_bot, random_bot], games=60, max_steps=15, workers=1)
    assert 0 < report.unfinished < 60
    assert sum(each.value for each in report.by_place) == pytest.approx(1)
    assert sum(each.value for each in report.by_bot.values()) == pytest.approx(1)
    assert str(report).startswith(f"{report.unfinished} of the 60 games did not finish.")


def test_a_bot_that_fails_cancels_the_batches_that_wait():
    class FirstOnly(Executor):
        def submit(self, function, *arguments):
            batches.append(future := Future())
            if len(batches) == 1:
                future.set_exception(BotError("it failed", ""))
            return future

    batches = []
    with pytest.raises(BotError):
        run(kota.Rules(2), random_bot, executor=FirstOnly(), workers=2)
    assert [batch.cancelled() for batch in batches] == [False] + [True] * 7


SCRIPT = """
import multiprocessing
from flowerrules import kota_bunga, playtest

def games(_):
    bot = lambda view, rng: view.legal_actions[0]
    return playtest.run(kota_bunga.Rules(2), bot, games=9, workers=2).games
"""


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
@pytest.mark.parametrize(
    "line",
    [
        "multiprocessing.set_start_method('forkserver'); print(games(0))",
        "with multiprocessing.get_context('fork').Pool(1) as pool: print(*pool.map(games, [0]))",
    ],
    ids=["forkserver", "pool"],
)
def test_a_script_needs_no_guard_no_importable_bot_and_may_be_a_worker_itself(line, tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT + line)
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]).split() == [b"9"]


def test_few_batches_wait_at_a_time_however_many_games_there_are():
    class Counting(Executor):
        waiting = most = 0

        def submit(self, function, *arguments):
            self.waiting += 1
            self.most = max(self.most, self.waiting)
            future = Future()
            future.set_result(function(*arguments))
            return future

    def progress(_):
        executor.waiting -= 1
        if next(batches) == 20:
            raise KeyboardInterrupt

    executor, batches = Counting(), iter(range(99))
    report = run(
        kota.Rules(2), random_bot, games=10**9, executor=executor, workers=2, progress=progress
    )
    assert (executor.most, report.interrupted) == (8, True)
    assert report.by_place == run(kota.Rules(2), random_bot, games=report.games, workers=1).by_place


@pytest.mark.parametrize("workers", [1, 2])
def test_a_failing_bot_leaves_a_transcript_that_reproduces_it(workers):
    with pytest.raises(BotError, match="In game 0 of seed 0, always_passes failed") as illegal:
        run(kota.Rules(2), own_bots.always_passes, workers=workers)
    with raises("[kota.lead.must-play]", IllegalActionError):
        load_match(pickle.loads(pickle.dumps(illegal.value)).transcript)

    with pytest.raises(BotError, match=r"ZeroDivisionError: .*own_bots\.py:\d+") as raised:
        run(kota.Rules(2), own_bots.raises, workers=workers)
    match = load_match(raised.value.transcript)
    with pytest.raises(ZeroDivisionError):
        own_bots.raises(match.view(match.to_act), None)


def test_what_cannot_run_says_why():
    rules = kota.Rules(2)
    with raises("expected 2 bots, not 1"):
        run(rules, [random_bot])
    with raises("a bot can't be sent to other processes"):
        run(rules, partial(random_bot, lock=Lock()), workers=2)
    with raises("expected a Play or Pass of Kota Bunga, not None", BotError):
        run(rules, lambda view, rng: None, workers=1)
    with raises("a worker process died", FlowerRulesError):
        run(rules, own_bots.dies, workers=2)
