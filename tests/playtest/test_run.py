import json
import pickle
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import cache, partial
from itertools import pairwise
from statistics import mean, stdev
from types import SimpleNamespace

import pytest

from flowerrules import FlowerRulesError, IllegalActionError, load_match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import BotError, run, running
from flowerrules.playtest.estimates import wilson
from flowerrules.playtest.lineup import seating
from tests.helpers import raises
from tests.playtest import own_bots

# Test workers run threads, and Python warns on forking beside those.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")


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
    tables = [seating(players, 0, number) for number in range(games)]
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
    monkeypatch.setattr(running, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(running, "worker_count", lambda _: 128)
    monkeypatch.setattr(
        running,
        "ProcessPoolExecutor",
        lambda size, **_: sizes.append(size) or ThreadPoolExecutor(1),
    )
    assert (run(kota.Rules(2), random_bot, games=5).games, sizes) == (5, [61])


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
    share = wilson(81, 263)
    assert (round(share.low, 4), round(share.high, 4)) == (0.2553, 0.3662)
    report = run(kota.Rules(2), random_bot, games=50, workers=1)
    lengths = [length for length, count in report.lengths.items() for _ in range(count)]
    assert report.mean_length.high == pytest.approx(
        mean(lengths) + 1.96 * stdev(lengths) / 50**0.5, 1e-4
    )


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
    with raises("define it at the top level of a module, or use one worker"):
        run(rules, lambda view, rng: None, workers=2)
    with raises("expected a Play or Pass of Kota Bunga, not None", BotError):
        run(rules, lambda view, rng: None, workers=1)
    with raises("a worker process died", FlowerRulesError):
        run(rules, own_bots.dies, workers=2)
