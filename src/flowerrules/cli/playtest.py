"""``flowerrules playtest``."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import click
from attrs import asdict, frozen

from flowerrules import bella_bluemchen as bella
from flowerrules import files
from flowerrules._games import EitherGame, Rules, rules_of
from flowerrules.bots import Bot, greedy_bot
from flowerrules.cli.bot_names import BOT_HELP, find_bot
from flowerrules.cli.exits import SignalsAsCtrlC
from flowerrules.cli.narration import show_box
from flowerrules.cli.outputs import may_write, require_usable_outputs
from flowerrules.cli.parameters import (
    DASH,
    FILE_OR_DASH,
)
from flowerrules.cli.rule_flags import (
    GAME_HELP,
    game_argument,
    make_rules,
    rules_options,
)
from flowerrules.cli.terminal import echo, progress_bar
from flowerrules.core.arguments import as_tuple
from flowerrules.core.seeds import generator
from flowerrules.playtest import BotError, Report, compare, run
from flowerrules.playtest.lineup import MAX_BOTS, Lineup, checked_name, default_names, warnings_for
from flowerrules.playtest.report import JSON_MARK
from flowerrules.playtest.running import worker_count
from flowerrules.render.words import Words
from flowerrules.typed_input.transcript.option_line import parse_options


@click.command(epilog=GAME_HELP)
@game_argument(required=True)
@rules_options
@click.option(
    "--bot",
    "bot_names",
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
    "--json", "json_path", type=FILE_OR_DASH, help="Write the report as JSON; - prints it alone."
)
@click.option("--plot", type=FILE_OR_DASH, help="Draw charts into a .png, .svg or .pdf file.")
def playtest(
    game: EitherGame,
    bot_names: tuple[str, ...],
    changes: str | None,
    games: int,
    seed: int,
    max_steps: int,
    workers: int | None,
    json_path: Path | None,
    plot: Path | None,
    **options: Any,
) -> None:
    """Play many games between bots, and report whether the game is fair and who is stronger.

    Ctrl-C reports what was played. A bot that fails ends the run with status 1, and prints the
    transcript of that game.
    """
    rules = make_rules(game, options, default_players=max(2, len(bot_names)))
    sides = _sides(game, rules, seed, changes)
    bots: Any = _lineup(bot_names or (_default_bot(sides),), rules.players)
    require_usable_outputs(json_path, JSON_MARK, plot)
    # The box is shown only once, since --compare can't change the meadow or the die.
    if _has_own_box(rules):
        with redirect_stdout(sys.stderr if json_path == DASH else sys.stdout):
            show_box(rules, Words.of(rules.players))
            echo()
    signals = SignalsAsCtrlC()
    # With one worker the bots run in this process. Signals are then not caught, so that a kill
    # still stops a bot that is stuck.
    has_child_processes = worker_count(workers) > 1
    reports = []
    try:
        with (
            signals if has_child_processes else nullcontext(),
            progress_bar(games * len(sides)) as advance,
            redirect_stdout(sys.stderr),  # a bot may print
        ):
            for side in sides:
                report = run(
                    side.rules,
                    bots,
                    games=games,
                    seed=side.seed,
                    max_steps=max_steps,
                    workers=workers,
                    progress=advance,
                )
                reports.append(report)
                if report.interrupted:
                    break
    except BotError as error:
        message = error.args[0]  # str(error) would include the transcript
        click.echo(message, err=True)
        echo(error.transcript.rstrip())
        sys.exit(1)
    _write_results(reports, json_path, plot)
    sys.exit(signals.exit_status if reports[-1].interrupted else 0)


@frozen
class _Side:
    """One side of a comparison: a run of games. Without ``--compare`` there is only one."""

    rules: Rules
    seed: int


def _sides(game: EitherGame, rules: Rules, seed: int, changes: str | None) -> list[_Side]:
    if changes is None:
        return [_Side(rules, seed)]
    changed_rules = rules_of(game, asdict(rules, recurse=False) | parse_options(game, changes))
    # The second side gets another seed, since the confidence intervals assume independent sides.
    second_seed = int(generator(seed, "compare", 0).random() * 10**9)
    return [_Side(rules, seed), _Side(changed_rules, second_seed)]


def _default_bot(sides: Sequence[_Side]) -> str:
    """The greedy bot, unless a report would warn that it is unsuited to a side's rules."""
    if any(warnings_for(side.rules, [greedy_bot]) for side in sides):
        return "search"
    return "greedy"


def _write_results(reports: Sequence[Report], json_path: Path | None, plot: Path | None) -> None:
    """Print one report, or a comparison followed by its two, and write the files."""
    is_comparison = len(reports) > 1
    result = compare(*reports) if is_comparison else reports[0]
    sections = [result, *reports] if is_comparison else [result]
    text = result.to_json() if json_path == DASH else "\n\n".join(map(str, sections))
    interrupted = reports[-1].interrupted
    # The JSON is written inside the block. The callbacks then draw the chart and print the text, in
    # that order, even if an earlier output has failed.
    with ExitStack() as outputs:
        outputs.callback(echo, text)
        if plot and may_write(plot, interrupted):
            outputs.callback(result.plot, plot)
        if json_path and json_path != DASH and may_write(json_path, interrupted):
            files.write_report(json_path, f"{result.to_json()}\n".encode(), JSON_MARK)


def _has_own_box(rules: Rules) -> bool:
    if not isinstance(rules, bella.Rules):
        return False
    assumed = bella.Rules(rules.players)
    return (rules.meadow, rules.die) != (assumed.meadow, assumed.die)


class _BotOption(NamedTuple):
    """One value of ``--bot``, which is ``NAME`` or ``LABEL=NAME``."""

    label: str | None
    bot: Bot


def _read_bot_option(text: str) -> _BotOption:
    label, equals_sign, bot_name = text.rpartition("=")
    return _BotOption(label if equals_sign else None, find_bot(bot_name))


def _lineup(given: tuple[str, ...], players: int) -> Lineup:
    """The bots of ``--bot``. In a tournament, each is an entrant with a name of its own."""
    texts = list(as_tuple(given, "bots", MAX_BOTS))  # as_tuple refuses more than MAX_BOTS
    while len(texts) < players:
        texts.append(texts[-1])
    is_tournament = len(texts) > players
    options = [_read_bot_option(text) for text in texts]
    bots = tuple(option.bot for option in options)
    bots_by_name: dict[str, Bot] = {}
    names = []
    for option, default_name in zip(options, default_names(bots), strict=True):
        name = default_name if option.label is None else checked_name(option.label)
        # Outside a tournament, one bot may take several seats under one name.
        may_share_name = not is_tournament and bots_by_name.get(name) is option.bot
        if name in bots_by_name and not may_share_name:
            raise click.UsageError(f"two bots are called {name}: tell them apart with LABEL=NAME")
        bots_by_name[name] = option.bot
        names.append(name)
    return Lineup(bots, tuple(names))
