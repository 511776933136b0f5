"""``flowerrules conform``."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from flowerrules.cli.savefile import require_room
from flowerrules.cli.terminal import Failure, progress, say
from flowerrules.conformance import cases as kit
from flowerrules.conformance.engine import started
from flowerrules.conformance.fuzz import fuzz
from flowerrules.conformance.protocol import library_engine
from flowerrules.conformance.report import could_run, first_failure, junit, was_interrupted
from flowerrules.conformance.runner import run_cases
from flowerrules.records.decoding import MAX_BYTES

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("command", nargs=-1, metavar="[-- COMMAND...]")
@click.option("--game", help="Check only this game.")
@click.option("--clause", "clauses", multiple=True, metavar="ID", help="Only this clause's cases.")
@click.option("--case", "ids", multiple=True, metavar="ID", help="Only this case.")
@click.option(
    "--without", multiple=True, metavar="RULING", help="Leave out the cases that rest on it."
)
@click.option(
    "--cases", "file", type=click.File("rb"), help="Run this file's cases in place of ours."
)
@click.option(
    "--fuzz",
    "games",
    type=click.IntRange(1, 10**9),
    metavar="N",
    help="Play N random games in place of the cases.",
)
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of those games.")
@click.option("--save", type=_FILE, help="Write the first failing case to this new file.")
@click.option("--junit", "xml", type=_FILE, help="Write the results as JUnit XML.")
@click.option(
    "--timeout", type=float, default=10, show_default=True, help="Seconds for one answer."
)
@click.option(
    "--export",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the cases and their schemas into this folder, and check nothing.",
)
def conform(
    command: tuple[str, ...],
    game: str | None,
    file: BinaryIO | None,
    games: int | None,
    seed: int,
    save: Path | None,
    xml: Path | None,
    timeout: float,
    folder: Path | None,
    **filters: tuple[str, ...],
) -> None:
    """Check an engine clause by clause. Without COMMAND, check the library itself.

    The exit status is 0 if all pass, 1 on a failure, and 2 if the engine could not be run.
    """
    if folder:
        if command or games:
            raise click.UsageError("--export checks nothing, so it takes no engine and no --fuzz")
        say("\n".join(map(str, kit.export(folder))))
        return
    if games and (file or any(filters.values())):
        raise click.UsageError("--fuzz uses no cases, so it can't load or filter them")
    for path, mark in ((save, None), (xml, b"<testsuite")):
        if path:
            require_room(path, mark)
    cases = kit.read_cases(file.read(MAX_BYTES + 1)) if file else kit.shipped_cases()
    chosen = kit.select(cases, game, **filters)
    with _exit_on_signals(), started(command or library_engine, timeout) as ask:
        if games:
            report = fuzz(ask, progress(range(games)), game, seed)
        else:
            report = run_cases(ask, progress(chosen), len(chosen))
    if xml:
        xml.write_bytes(junit(report))
    if not could_run(report) and (failure := first_failure(report)):
        raise Failure(str(failure.breakdown))
    say(str(report))
    if failure := first_failure(report):
        if save:
            save.write_text(kit.cases_to_json([failure.case]), encoding="utf-8")
            say(f"Saved. To run it again: --cases {save}")
        elif games:
            say("To keep this case, add: --save FILE")
    sys.exit(130 if was_interrupted(report) else 0 if report.ok else 1)


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """Unwind on a kill or a closed terminal, so that the engine is ended too."""
    signals = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {s: signal.signal(s, lambda number, _: sys.exit(128 + number)) for s in signals}
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
