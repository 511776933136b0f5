"""``flowerrules play``: from its options to a table."""

import re
import sys
from contextlib import nullcontext
from pathlib import Path

import click

from flowerrules import files, kota_bunga
from flowerrules._games import GAMES, EitherGame
from flowerrules.bots import BY_NAME
from flowerrules.cli.bot_names import BOT_HELP, find_bot
from flowerrules.cli.keyboard import Table
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_box
from flowerrules.cli.reading import decode_file, read_file
from flowerrules.cli.rule_flags import GAME_HELP, game_argument, make_rules, rules_options
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.terminal import FILE, Failure, echo
from flowerrules.core.arguments import require_int
from flowerrules.core.limits import MAX_NAME
from flowerrules.match import AnyMatch, Match
from flowerrules.render.words import Words
from flowerrules.typed_input.loading import is_json, load_match


@click.command(epilog=GAME_HELP)
@game_argument(required=False)
@rules_options
@click.option(
    "--humans", type=int, help="How many seats, from the first, people take.  [default: 1]"
)
@click.option("--bot", metavar="NAME", help=f"Who takes the others: {BOT_HELP}  [default: greedy]")
@click.option("--seed", type=int, help="Repeat a deal or a run of rolls.")
@click.option("--real-dice", is_flag=True, help="Type in each roll and each turned flower.")
@click.option("--save", type=FILE, help="Save to this new file after every move.")
@click.option(
    "--resume", type=FILE, help="Go on with a transcript, or with a save and keep saving to it."
)
@language_option
def play(
    game: EitherGame | None,
    humans: int | None,
    bot: str | None,
    seed: int | None,
    real_dice: bool,
    save: Path | None,
    resume: Path | None,
    language: str,
    **options: object,
) -> None:
    """Play against the computer, or with friends at one keyboard.

    At the prompt, type a move, or: ? for help, hint, undo, quit.
    """
    if resume and (game or real_dice or any(value is not None for value in options.values())):
        raise click.UsageError("--resume takes the game, its rules and its dice from the file")
    if real_dice and game and game is GAMES[kota_bunga.ID]:
        raise click.UsageError(f"--real-dice is not an option of {game.NAME}, which has no dice")
    is_new_file = save and not (resume and save.resolve() == resume.resolve())
    file = SaveFile(save) if save and is_new_file else None
    match: AnyMatch
    if resume:
        loaded = read_file(resume.absolute())  # not standard input, from which the moves come
        match = load_match(decode_file(loaded))
        match = match if seed is None else match.with_seed(seed)
        file = file or _saved_in_place(resume, loaded, seed, Words((), {}, language))
    elif game:
        match = Match.start(make_rules(game, options), seed=seed, real_dice=real_dice)
        humans = 1 if humans is None else humans
    else:
        raise click.UsageError("name a GAME, or give --resume FILE")
    match, kinds = _seated(match, humans, bot)
    if "own" in kinds.values():
        raise Failure("this game was played against a bot of yours: name it again with --bot")
    bots = {seat: find_bot(kind) for seat, kind in kinds.items()}
    with files.locked(file.path) if file else nullcontext():
        show_box(match.rules, Words((), {}, language))
        sys.exit(Table(match, bots, file, language).play().exit_status)


def _saved_in_place(path: Path, loaded: bytes, seed: int | None, words: Words) -> SaveFile | None:
    if not is_json(decode_file(loaded)):
        echo(words.say("{path} is a transcript, and is left as it is.", path=path))
        echo(words.say("To save this game, add --save FILE."))
        return None
    if seed is not None:
        raise Failure(f"--seed would replace the dice of {path} for good; add --save NEW-FILE")
    return SaveFile(path, loaded)


def _seated(
    match: AnyMatch, humans: int | None, bot: str | None
) -> tuple[AnyMatch, dict[int, str]]:
    """Which bot takes which seat. A save has no field for that, so the seat's name says it."""
    marks = [re.fullmatch(r"(.+) \((random|greedy|search|own) bot\)", name) for name in match.names]
    kinds = {seat: bot or mark[2] for seat, mark in enumerate(marks) if mark}
    if bot and not kinds and humans is None:
        humans = 1
    if humans is not None:
        first_bot = require_int(humans, "--humans", most=len(marks))
        kinds = {seat: kinds.get(seat, bot or "greedy") for seat in range(first_bot, len(marks))}
    if bot and not kinds:
        raise click.UsageError("people take every seat, so there is none for --bot")
    names = [mark[1] if mark else name for name, mark in zip(match.names, marks, strict=True)]
    for seat, kind in kinds.items():
        short = kind.removesuffix("_bot")
        ending = f" ({short if short in BY_NAME else 'own'} bot)"
        names[seat] = names[seat][: MAX_NAME - len(ending)] + ending
    return match.with_names(names), kinds
