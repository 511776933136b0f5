import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from xml.etree import ElementTree

import matplotlib
import pytest
from attrs import evolve
from dask.distributed import Client, LocalCluster
from matplotlib.figure import Figure

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import BotError, compare, run
from tests.cli.helpers import COMMAND
from tests.cli.helpers import run as command
from tests.cli.test_review import THROWN_AWAY
from tests.helpers import raises
from tests.playtest import own_bots


@pytest.mark.filterwarnings("ignore")  # Dask's own
def test_a_dask_cluster_gives_the_same_report():
    plan = bella.Rules(2, either_direction=True), [greedy_bot, random_bot]
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        assert run(*plan, games=300, executor=client.get_executor()) == run(
            *plan, games=300, workers=1
        )
        with pytest.raises(BotError, match="Game: kota-bunga"):
            run(kota.Rules(2), own_bots.raises, executor=client.get_executor())


def test_charts_keep_a_bots_name_as_text(tmp_path):
    def bot(view, rng):
        return random_bot(view, rng)

    bot.__name__ = r"$\oops$ <b>"
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        run(kota.Rules(2), [bot, greedy_bot], games=20, workers=1).plot(tmp_path / "charts.svg")
    assert bot.__name__ in ElementTree.parse(tmp_path / "charts.svg").getroot().itertext()


def test_the_command_draws_charts_and_checks_the_format_first(tmp_path):
    assert (
        command(
            "playtest", "bella", "--games", 20, "--workers", 1, "--plot", tmp_path / "a.png"
        ).exit_code
        == 0
    )
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    wrong = command("playtest", "bella", "--plot", tmp_path / "a.txt")
    assert (wrong.exit_code, wrong.stdout, "must end in .png" in wrong.stderr) == (2, "", True)


@pytest.mark.filterwarnings("ignore")  # Dask's own
def test_two_playtests_of_one_seed_share_a_cluster():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
        ThreadPoolExecutor(2) as both,
    ):
        playtest = partial(run, kota.Rules(2), random_bot, executor=client.get_executor())
        reports = [both.submit(playtest, games=games) for games in (100, 200)]
        assert [report.result().games for report in reports] == [100, 200]


def test_a_chart_is_written_before_anything_is_printed(tmp_path):
    reader, closed = os.pipe()
    os.close(reader)
    options = ["--games", "3", "--workers", "1", "--plot", tmp_path / "a.png"]
    subprocess.run([*COMMAND, "playtest", "kota", *options], stdout=closed)
    os.close(closed)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("games", [3, 40])
def test_a_comparison_is_drawn_with_its_sides_as_text(tmp_path, games):
    rules, file = kota.Rules(3, hand_size=3), tmp_path / "chart.svg"
    a = run(rules, {"$a$ <b>": random_bot}, games=games, workers=1)
    compare(a, run(rules, random_bot, games=games, seed=1, workers=1)).plot(file)
    assert ElementTree.parse(file).getroot().tag.endswith("svg")
    assert "A: $a$ &lt;b&gt;" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf"])
def test_a_chart_replaces_only_an_earlier_chart_and_only_with_a_whole_run(name, tmp_path):
    report, file = run(kota.Rules(2), random_bot, games=3, workers=1), tmp_path / name
    report.plot(file)
    report.plot(file)
    with raises("is left as it is"):
        evolve(report, interrupted=True).plot(file)
    Figure().savefig(file)
    photo = file.read_bytes()
    done = command("playtest", "kota", "--games", 3, "--workers", 1, "--plot", file)
    assert (done.exit_code, file.read_bytes()) == (2, photo)


def test_a_review_is_drawn_and_replaces_only_our_own_chart(tmp_path):
    text = THROWN_AWAY.replace("Ana", "_$Ana$")
    for _ in range(2):
        assert command("review", "-", "--plot", tmp_path / "chances.svg", input=text).exit_code == 0
    assert "_$Ana$" in (tmp_path / "chances.svg").read_text(encoding="utf-8")
    (tmp_path / "mine.png").write_text("mine")
    assert (
        "exists already"
        in command("review", "-", "--plot", tmp_path / "mine.png", input=text).stderr
    )
