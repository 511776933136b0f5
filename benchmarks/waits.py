"""How long a person waits for each feature: in Python, at the command and at the example table.

Each is timed on small and large games, with seeds that are new in each run. Start-up counts for the
command.
"""

import secrets
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import sleep

from benchmarks.boards import MANY_FLOWERS, VARIATION
from benchmarks.games import played_out
from benchmarks.measure import Figure, cpu_seconds
from flowerrules import AnyMatch, Match, kota_bunga, load_match, render, to_json, to_transcript
from flowerrules.analysis import rate, review
from flowerrules.bots import search_bot
from web_table.app import create_app
from web_table.store import Settings, Store

TABLES = {
    "Kota Bunga, 2": kota_bunga.Rules(2),
    "Kota Bunga, 8 for places": kota_bunga.Rules(8, hand_size=5, play_on=True),
    "Bella Blümchen, 24": VARIATION,
    "Bella Blümchen, 240": MANY_FLOWERS,
}
GAMES = 3

Jobs = Iterator[tuple[str, Callable[[], object]]]


def at_the_widest_choice(end: AnyMatch) -> AnyMatch:
    """The same game where it has the most legal actions, which is where advice takes longest."""
    match: AnyMatch = Match.from_state(end.state_at(0), seed=end.seed)
    widest = match
    for step in end.history:
        if isinstance(step.actor, int):
            match = match.play(step.action)
            widest = max(widest, match, key=lambda each: len(each.legal_actions))
    return widest


def in_python(choice: AnyMatch, end: AnyMatch) -> Jobs:
    view = choice.view(choice.to_act)
    yield "hint", lambda: render.hint(rate(view, Random(0)))
    yield "search bot", lambda: search_bot(view, Random(0))
    yield "review", lambda: review(end)
    yield "picture", lambda: render.svg(view)
    yield "save and load", lambda: load_match(to_json(end))
    yield "transcript", lambda: load_match(to_transcript(end))


def at_the_command(choice: AnyMatch, end: AnyMatch) -> Jobs:
    def command(line: str, typed: str = "") -> Callable[[], object]:
        words = [sys.executable, "-m", "flowerrules", *line.split()]
        return partial(subprocess.run, words, input=typed.encode(), capture_output=True, check=True)

    Path("choice.json").write_text(to_json(choice), encoding="utf-8")
    Path("end.json").write_text(to_json(end), encoding="utf-8")
    yield "play and hint", command("play --resume choice.json", "\nhint\nquit\n")
    yield "review", command("review end.json")
    yield "replay", command("replay end.json")
    yield "replay --svg", command("replay end.json --svg pictures")
    yield "rules", command("rules may I sort my cards")


def at_the_table(choice: AnyMatch, end: AnyMatch) -> Jobs:
    store = Store(Path("tables.sqlite3"))
    store.create("choice", choice, Settings(hints=True))
    store.create("end", end)
    client = create_app(store).test_client()
    client.get("/")  # a server loads its templates once
    chooser = store.tokens("choice")[choice.seat_to_act or 0]
    anyone = store.tokens("end")[0]

    def whole_review() -> None:
        """The page comes at once, and asks again until the review is there."""
        address = f"/seat/{anyone}/review/1"
        client.get(address)
        while client.get(f"{address}/version").text.startswith("pending"):
            sleep(0.2)
        client.get(address)

    yield "page", lambda: client.get(f"/seat/{anyone}")
    yield "hint", lambda: client.get(f"/seat/{chooser}?hint")
    yield "review", whole_review


def figures() -> Iterator[Figure]:
    for table, rules in TABLES.items():
        for interface in (in_python, at_the_command, at_the_table):
            times: dict[str, list[float]] = {}
            for _ in range(GAMES):  # each interface gets other games, so that no cache helps it
                end = played_out(rules, secrets.randbits(32), share_of_random=0.2)
                with TemporaryDirectory() as folder, chdir(folder):
                    for feature, job in interface(at_the_widest_choice(end), end):
                        times.setdefault(feature, []).append(cpu_seconds(job))
            where = interface.__name__.replace("_", " ")
            for feature, seconds in times.items():
                yield Figure(
                    f"{table}: seconds for {feature}, {where}", sorted(seconds)[GAMES // 2]
                )
