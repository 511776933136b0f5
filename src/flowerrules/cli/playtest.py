"""``flowerrules playtest``."""

import sys
from contextlib import ExitStack, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

import click

from flowerrules import files
from flowerrules.cli.bots import BOT_HELP, find_bot
from flowerrules.cli.options import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.terminal import FILE_OR_DASH, Interruption, progress_bar, say
from flowerrules.core.game import AnyGame
from flowerrules.playtest import BotError, run
from flowerrules.playtest.running import worker_count


@click.command(epilog=GAME_HELP)
@game_argument(required=True)
@rules_options
@click.option(
    "--bot",
    "names",
    multiple=True,
    default=["greedy"],
    show_default=True,
    metavar="NAME",
    help=f"{BOT_HELP} Give it once for each seat; the last fills the rest.",
)
@click.option("--games", type=int, default=1_000, show_default=True, help="How many to play.")
@click.option("--seed", type=int, default=0, show_default=True, help="It fixes the whole report.")
@click.option("--max-steps", default=10_000, show_default=True, help="When a game is unfinished.")
@click.option("--workers", type=int, help="How many processes.  [default: one for each core]")
@click.option(
    "--json", "data", type=FILE_OR_DASH, help="Write the report as JSON; - prints it alone."
)
@click.option("--plot", type=FILE_OR_DASH, help="Draw charts into a .png, .svg or .pdf file.")
def playtest(
    game: AnyGame,
    names: tuple[str, ...],
    games: int,
    workers: int | None,
    data: Path | None,
    plot: Path | None,
    **options: Any,
) -> None:
    """Play many games between bots, with the seating balanced, and report who wins.

    Ctrl-C reports what was played. A bot that fails ends the run with status 1, and prints the
    transcript of that game.
    """
    settings = {name: options.pop(name) for name in ("seed", "max_steps")}
    rules = make_rules(game, options, players=max(2, len(names)))
    if len(names) > rules.players:
        raise click.UsageError(f"{len(names)} bots are too many for {rules.players} players")
    bots = [find_bot(name) for name in (*names, *names[-1:] * (rules.players - len(names)))]
    # Whatever would spoil the output is found before the games, not after.
    if data and data != Path("-"):
        files.require_replaceable(data, b'"type": "playtest"')
    if plot:
        if data and data.resolve() == plot.resolve():
            raise click.UsageError("--json and --plot name the same file")
        files.require_writable(plot)
        from flowerrules.playtest.charts import require_format

        require_format(plot)
    interruption = Interruption()
    try:
        with (
            interruption if worker_count(workers) > 1 else nullcontext(),
            progress_bar(games) as advance,
            redirect_stdout(sys.stderr),  # a bot may print
        ):
            report = run(rules, bots, games=games, workers=workers, progress=advance, **settings)
    except BotError as error:
        click.echo(error.args[0], err=True)
        say(error.transcript.rstrip())
        sys.exit(1)
    with ExitStack() as outputs:  # last first, and one that fails must not cost the others
        outputs.callback(say, report.to_json() if data == Path("-") else str(report))
        if plot:
            outputs.callback(report.plot, plot)
        if data and data != Path("-"):
            files.write(data, f"{report.to_json()}\n".encode())
    sys.exit(interruption.status if report.interrupted else 0)
