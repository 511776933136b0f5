"""``flowerrules conform``."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from flowerrules import files
from flowerrules.cli.terminal import (
    FILE,
    FILE_OR_DASH,
    FOLDER,
    Failure,
    Interruption,
    progress,
    read_file,
    say,
)
from flowerrules.conformance import cases as kit
from flowerrules.conformance.engine import started
from flowerrules.conformance.fuzz import fuzz
from flowerrules.conformance.junit import junit
from flowerrules.conformance.protocol import library_engine
from flowerrules.conformance.report import outcome
from flowerrules.conformance.runner import run_cases

_COUNT = click.IntRange(1, 10**9)


@click.command()
@click.argument("command", nargs=-1, metavar="[-- COMMAND...]")
@click.option("--game", help="Check only this game.")
@click.option("--clause", "clauses", multiple=True, metavar="ID", help="Only this clause's cases.")
@click.option("--case", "ids", multiple=True, metavar="ID", help="Only this case.")
@click.option(
    "--without", multiple=True, metavar="RULING", help="Leave out the cases that rest on it."
)
@click.option(
    "--cases",
    "file",
    type=FILE_OR_DASH,
    help="Run this file's cases in place of ours.",
)
@click.option("--house-rules", is_flag=True, help="Check our house rules too.")
@click.option("--fuzz", "games", type=_COUNT, metavar="N", help="Play N random games, not cases.")
@click.option("--seed", type=int, default=0, show_default=True, help="The seed of those games.")
@click.option("--save", type=FILE, help="Write the first failing case to this new file.")
@click.option("--junit", "xml", type=FILE, help="Write the results as JUnit XML.")
@click.option(
    "--timeout", type=float, default=10, show_default=True, help="Seconds for one answer."
)
@click.option("--export", "folder", type=FOLDER, help="Only write the cases and schemas there.")
def conform(
    command: tuple[str, ...],
    game: str | None,
    file: Path | None,
    house_rules: bool,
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
        say("\n".join(map(str, kit.export(folder, house_rules))))
        return
    if games and (file or any(filters.values())):
        raise click.UsageError("--fuzz uses no cases, so it can't load or filter them")
    if save and xml and save.resolve() == xml.resolve():
        raise click.UsageError("--save and --junit name the same file")
    for path, mark in ((save, None), (xml, b"<testsuite")):
        if path:
            files.require_replaceable(path, mark)
    cases = kit.read_cases(read_file(file)) if file else kit.shipped_cases(house_rules)
    chosen, interruption = kit.select(cases, game, **filters), Interruption()
    with interruption, started(command or library_engine, timeout) as ask:
        if games:
            report = fuzz(ask, progress(range(games)), game, seed, house_rules)
        else:
            report = run_cases(ask, chosen, progress)
    run = outcome(report)
    failure = next(iter(run.having("failed", "error")), None)
    with ExitStack() as outputs:  # one that fails must not cost the others
        if xml:
            outputs.callback(files.write, xml, junit(run))
        if failure and failure.breakdown and not failure.breakdown.ran:
            raise Failure(str(failure.breakdown))
        if failure and save:
            outputs.callback(files.write, save, kit.cases_to_json([failure.case]).encode())
        say(str(report))
    if failure and save:
        say(f"Saved. To run it again: --cases {save}")
    elif failure and games:
        say("To keep this case, add: --save FILE")
    sys.exit(interruption.status if run.interrupted else 0 if report.ok else 1)
