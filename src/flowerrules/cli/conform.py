"""``flowerrules conform``."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

from flowerrules import files
from flowerrules.cli.exits import Failure, SignalsAsCtrlC
from flowerrules.cli.outputs import may_write
from flowerrules.cli.parameters import (
    FILE,
    FILE_OR_DASH,
    FOLDER,
    given_parameters,
    is_same_file,
)
from flowerrules.cli.reading import read_text
from flowerrules.cli.shell import quote_for_shell
from flowerrules.cli.terminal import echo, progress_bar
from flowerrules.conformance import junit
from flowerrules.conformance.cases import cases_to_json, export, read_cases
from flowerrules.conformance.protocol import ASKS, library_engine
from flowerrules.conformance.result import Outcome
from flowerrules.conformance.runner import check
from flowerrules.conformance.scope import scope_of
from flowerrules.conformance.summary import describe_outcome


@click.command()
@click.argument("command", nargs=-1, metavar="[-- COMMAND...]")
@click.option("--game", help="Only this game.")
@click.option("--clause", "clause_ids", multiple=True, metavar="ID", help="Only its cases.")
@click.option("--case", "case_ids", multiple=True, metavar="ID", help="Only this case.")
@click.option("--ask", "asks", multiple=True, type=click.Choice(ASKS), help="Only such requests.")
@click.option("--without", multiple=True, metavar="ID", help="Leave out a ruling or an option.")
@click.option("--cases", "cases_path", type=FILE_OR_DASH, help="Only the cases in this file.")
@click.option("--fuzz", type=click.IntRange(1, 10**9), metavar="N", help="Only N random games.")
@click.option("--house-rules", is_flag=True, help="Check our house rules too.")
@click.option("--seed", default=0, show_default=True, help="The seed of the random games.")
@click.option(
    "--save", "save_path", type=FILE, help="Write the first failing case to this new file."
)
@click.option("--junit", "junit_path", type=FILE, help="Write the results as JUnit XML.")
@click.option("--timeout", default=10.0, show_default=True, help="Seconds for one answer.")
@click.option(
    "--export", "export_folder", type=FOLDER, help="Only write the cases and schemas there."
)
def conform(
    command: tuple[str, ...],
    game: str | None,
    cases_path: Path | None,
    fuzz: int | None,
    house_rules: bool,
    seed: int,
    save_path: Path | None,
    junit_path: Path | None,
    timeout: float,
    export_folder: Path | None,
    **selection: tuple[str, ...],  # --clause, --case, --ask and --without
) -> None:
    """Check an engine with the cases, and then with random games. Without COMMAND, the library.

    The engine must support all that it is asked, so name the part that you have built. The exit
    status is 0 if it conforms, 1 if not, and 2 if it could not be run.
    """
    given = given_parameters()
    if export_folder:
        unused = [name for name in given if name not in ("--export", "--house-rules")]
        if unused:
            raise click.UsageError(f"--export writes every case and runs none: drop {unused[0]}")
        echo("\n".join(map(str, export(export_folder, house_rules))))
        return
    if cases_path and house_rules:
        raise click.UsageError("--cases runs every case of its file: drop --house-rules")
    if is_same_file(save_path, junit_path):
        raise click.UsageError("--save and --junit name the same file")
    if save_path:
        files.require_replaceable(save_path, mark=None)  # it must be new or empty
    if junit_path:
        files.require_replaceable(junit_path, junit.JUNIT_MARK)
    scope = scope_of(
        game=game,
        fuzz=fuzz or 0,
        seed=seed,
        house_rules=house_rules,
        own_cases=read_cases(read_text(cases_path)) if cases_path else None,
        **selection,
    )
    if "--seed" in given and not scope.random_games:
        raise click.UsageError("the part that you named has no random games: drop --seed")
    signals = SignalsAsCtrlC()
    with signals, progress_bar(len(scope.cases) + scope.random_games) as advance:
        outcome = check(command or library_engine, scope, timeout, advance)
    _write_results(outcome, save_path, junit_path)
    if outcome.interrupted:
        sys.exit(signals.exit_status)
    sys.exit(0 if outcome.ok else 1)


def _write_results(outcome: Outcome, save_path: Path | None, junit_path: Path | None) -> None:
    failure = outcome.first_failure
    # The files are written as the block ends, even if it raises or one of them fails.
    with ExitStack() as outputs:
        if junit_path and may_write(junit_path, outcome.interrupted):
            outputs.callback(files.write_report, junit_path, junit.junit(outcome), junit.JUNIT_MARK)
        breakdown = failure.breakdown if failure else None
        if breakdown and not breakdown.ran:  # the engine never got going, so no case is to blame
            raise Failure(str(breakdown))
        if failure and save_path:
            outputs.callback(files.write_report, save_path, cases_to_json([failure.case]).encode())
        echo(describe_outcome(outcome))
    if failure and save_path:
        echo(f"Saved. To run it again: --cases {quote_for_shell(str(save_path))}")
    elif failure and failure is outcome.games.failure:  # a random game found it
        echo("To keep this case, add: --save FILE")
