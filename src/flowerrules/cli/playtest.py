"""``flowerrules playtest``."""

import sys
from contextlib import ExitStack, nullcontext, redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from attrs import asdict

from flowerrules import bella_bluemchen as bella
from flowerrules import files
from flowerrules._games import EitherGame, Rules, rules_of
from flowerrules.bots import Bot, greedy_bot
from flowerrules.cli.bot_names import BOT_HELP, find_bot
from flowerrules.cli.narration import show_box
from flowerrules.cli.rule_flags import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.terminal import FILE_OR_DASH, Interruption, echo, may_write, progress_bar
from flowerrules.core.arguments import as_tuple
from flowerrules.core.seeds import generator
from flowerrules.playtest import BotError, compare, run
from flowerrules.playtest.lineup import MAX_BOTS, Lineup, checked_name, default_names, warnings_for
from flowerrules.playtest.report import JSON_MARK, chart_path
from flowerrules.playtest.running import worker_count
from flowerrules.render.words import Words
from flowerrules.typed_input.transcript.option_line import parse_options


@click.command(epilog=GAME_HELP)
@game_argument(required=True)
@rules_options
@click.option(
    "--bot",
    "names",
    multiple=True,
    metavar="NAME",
    help=f"{BOT_HELP} Give it once for each seat; the last fills the rest. More bots than "
    "--players make a tournament. LABEL=NAME names one in the report.  [default: greedy, "
    "or search for a rule that greedy can't judge]",
)
@click.option(
    "--compare",
    "changes",
    metavar="OPTIONS",
    help='Play again with these options, such as "play_on=true", and report the differences.',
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
    game: EitherGame,
    names: tuple[str, ...],
    changes: str | None,
    games: int,
    workers: int | None,
    data: Path | None,
    plot: Path | None,
    **options: Any,
) -> None:
    """Play many games between bots, and report whether the game is fair and who is stronger.

    Ctrl-C reports what was played. A bot that fails ends the run with status 1, and prints the
    transcript of that game.
    """
    seed, max_steps = options.pop("seed"), options.pop("max_steps")
    rules = make_rules(game, options, players=max(2, len(names)))
    sides = [(rules, seed)]
    if changes is not None:  # its own seed, since the intervals take the sides to be independent
        other = rules_of(game, asdict(rules, recurse=False) | parse_options(game, changes))
        sides.append((other, int(generator(seed, "compare", 0).random() * 10**9)))
    is_blind = any(warnings_for(side, [greedy_bot]) for side, _ in sides)
    bots: Any = _lineup(names or ("search" if is_blind else "greedy",), rules.players)
    # Whatever would spoil the output is found before the games, not after.
    if data and data != Path("-"):
        files.require_replaceable(data, JSON_MARK)
    if plot:
        if data and data.resolve() == plot.resolve():
            raise click.UsageError("--json and --plot name the same file")
        chart_path(plot)
        import_module("flowerrules.playtest.charts")  # which needs an extra
    if _has_own_box(rules):  # --compare can't change it
        with redirect_stdout(sys.stderr if data == Path("-") else sys.stdout):
            show_box(rules, Words.of(rules.players))
            echo()
    interruption = Interruption()
    reports = []
    try:
        with (
            interruption if worker_count(workers) > 1 else nullcontext(),
            progress_bar(games * len(sides)) as advance,
            redirect_stdout(sys.stderr),  # a bot may print
        ):
            settings: Any = {"games": games, "max_steps": max_steps, "workers": workers}
            for side, own_seed in sides:
                reports.append(run(side, bots, seed=own_seed, progress=advance, **settings))
                if reports[-1].interrupted:
                    break
    except BotError as error:
        click.echo(error.args[0], err=True)
        echo(error.transcript.rstrip())
        sys.exit(1)
    report = compare(*reports) if len(reports) > 1 else reports[0]
    told = "\n\n".join(map(str, [report, *reports] if len(reports) > 1 else reports))
    is_cut_short = reports[-1].interrupted
    with ExitStack() as outputs:  # last first, and one that fails must not cost the others
        outputs.callback(echo, report.to_json() if data == Path("-") else told)
        if plot and may_write(plot, is_cut_short):
            outputs.callback(report.plot, plot)
        if data and data != Path("-") and may_write(data, is_cut_short):
            files.write_report(data, f"{report.to_json()}\n".encode(), JSON_MARK)
    sys.exit(interruption.status if is_cut_short else 0)


def _has_own_box(rules: Rules) -> bool:
    if not isinstance(rules, bella.Rules):
        return False
    assumed = bella.Rules(rules.players)
    return (rules.meadow, rules.die) != (assumed.meadow, assumed.die)


def _lineup(given: tuple[str, ...], players: int) -> Lineup:
    """The bots of ``--bot``. In a tournament, each is an entrant with a name of its own."""
    entries = [each.rpartition("=") for each in as_tuple(given, "bots", MAX_BOTS)]
    entries += entries[-1:] * (players - len(entries))
    bots = tuple(find_bot(name) for _, _, name in entries)
    named: dict[str, Bot] = {}
    names = []
    for (label, is_labelled, _), bot, name in zip(entries, bots, default_names(bots), strict=True):
        name = checked_name(label) if is_labelled else name
        if name in named and (named[name] is not bot or len(bots) > players):
            raise click.UsageError(f"two bots are called {name}: tell them apart with LABEL=NAME")
        named[name] = bot
        names.append(name)
    return Lineup(bots, tuple(names))
