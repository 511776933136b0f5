"""``flowerrules play``."""

import sys
from contextlib import nullcontext
from pathlib import Path

import click

from flowerrules import files, kota_bunga
from flowerrules._games import GAMES, EitherGame
from flowerrules.cli.bot_names import BOT_HELP, find_bot
from flowerrules.cli.exits import Failure
from flowerrules.cli.game_loop import GameLoop
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_box
from flowerrules.cli.parameters import FILE, is_same_file
from flowerrules.cli.reading import GameFile, read_resumed_file
from flowerrules.cli.rule_flags import (
    GAME_HELP,
    any_rule_given,
    game_argument,
    make_rules,
    rules_options,
)
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.seats import OWN_BOT, Seating, marked_names, read_seating
from flowerrules.cli.terminal import echo
from flowerrules.core.arguments import require_int
from flowerrules.match import AnyMatch, Match
from flowerrules.render.words import Words
from flowerrules.typed_input.loading import load_match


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
    if resume and (game or real_dice or any_rule_given(options)):
        raise click.UsageError("--resume takes the game, its rules and its dice from the file")
    if real_dice and game is GAMES[kota_bunga.ID]:
        raise click.UsageError(
            f"--real-dice is not an option of {kota_bunga.NAME}, which has no dice"
        )
    words = Words(names=(), labels={}, language=language)
    # A --save that names the resumed file is treated as if it were not given.
    file = SaveFile(save) if save and not is_same_file(save, resume) else None
    match: AnyMatch
    if resume:
        stored = read_resumed_file(resume)
        match = load_match(stored.text)
        if seed is not None:
            match = match.with_seed(seed)
        if file is None:
            file = _reuse_resumed_file(resume, stored, seed, words)
        seating = read_seating(match, is_save=stored.is_save)
    elif game:
        match = Match.start(make_rules(game, options), seed=seed, real_dice=real_dice)
        seating = Seating(match.names, bots={})
        if humans is None:
            humans = 1
    else:
        raise click.UsageError("name a GAME, or give --resume FILE")
    seating = _reseat(seating, humans, bot)
    names = marked_names(seating, will_be_saved=file is not None)
    named_match: AnyMatch = match.with_names(names)
    if OWN_BOT in seating.bots.values():
        raise Failure("this game was played against a bot of yours: name it again with --bot")
    bots = {seat: find_bot(name) for seat, name in seating.bots.items()}
    with files.locked(file.path) if file else nullcontext():
        show_box(match.rules, words)
        ending = GameLoop(named_match, file, language, bots=bots).play()
    sys.exit(ending.exit_status)


def _reuse_resumed_file(
    path: Path, stored: GameFile, seed: int | None, words: Words
) -> SaveFile | None:
    """The resumed file as the one to save to, unless it is a transcript."""
    if not stored.is_save:
        echo(words.say("{path} is a transcript, and is left as it is.", path=path))
        echo(words.say("To save this game, add --save FILE."))
        return None
    if seed is not None:
        raise Failure(f"--seed would replace the dice of {path} for good; add --save NEW-FILE")
    return SaveFile(path, stored.content)


def _reseat(seating: Seating, humans: int | None, bot: str | None) -> Seating:
    """Apply ``--humans``, which says where bots sit, and ``--bot``, which says which they are."""
    players = len(seating.names)
    if humans is not None:
        first_bot_seat = require_int(humans, "--humans", most=players)
        bot_seats = list(range(first_bot_seat, players))
    elif bot and not seating.bots:  # the resumed game has no bots, so assume --humans 1
        bot_seats = list(range(1, players))
    else:
        bot_seats = list(seating.bots)
    if bot and not bot_seats:
        raise click.UsageError("people take every seat, so there is none for --bot")
    bots = {seat: bot or seating.bots.get(seat, "greedy") for seat in bot_seats}
    return Seating(seating.names, bots)
