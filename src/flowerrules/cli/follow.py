"""``flowerrules follow``: a referee and an adviser at a real table."""

import sys
from datetime import date
from itertools import count
from pathlib import Path

import click

from flowerrules import kota_bunga
from flowerrules._games import GAMES, EitherGame, game_of
from flowerrules.cli.interview import interview
from flowerrules.cli.keyboard import Table
from flowerrules.cli.language import language_option
from flowerrules.cli.rule_flags import game_argument, make_rules, rules_options
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.terminal import FILE, Failure, echo, read_file
from flowerrules.match import Match
from flowerrules.records import files, is_json, load
from flowerrules.records.decoding import decode
from flowerrules.render.words import Words
from flowerrules.scoresheet import Kept


@click.command(epilog="GAME is kota, as it is if left out, or bella.")
@game_argument(required=False)
@rules_options
@click.option("--save", type=FILE, help="Save to this new file.  [default: one named by the date]")
@click.option("--resume", type=FILE, help="Go on with a saved game or a transcript.")
@language_option
def follow(
    game: EitherGame | None,
    save: Path | None,
    resume: Path | None,
    language: str,
    **options: object,
) -> None:
    """Referee a game that is played with real cards or dice, and advise on your turns.

    It asks who plays and what you hold, and then for each turn. It saves after every step.
    """
    if resume and (game or any(value is not None for value in options.values())):
        raise click.UsageError("--resume takes the game and its rules from the file")
    words, kept, file = Words((), {}, language), None, None
    if resume:
        kept = _real(load(loaded := read_file(resume.absolute())))
        if is_json(decode(loaded)) and (not save or save.resolve() == resume.resolve()):
            file = SaveFile(resume, loaded)
    game = game_of(kept.rules) if kept else game or GAMES[kota_bunga.ID]
    if not kept:
        make_rules(game, options)  # a wrong option is refused before anything is typed
    file = file or SaveFile(save or _unused_name(game))
    with files.locked(file.path):
        echo(words.say("Each step is saved in {path}.", path=file.path))
        try:
            kept = kept or interview(game, options, words)
        except EOFError:
            return
        sys.exit(Table(kept, {}, file, language, is_real=True).play())


def _real(kept: Kept) -> Kept:
    if isinstance(kept, Match) and (isinstance(kept.state, kota_bunga.State) or not kept.real_dice):
        raise Failure("this game has every hand or dice of its own; use flowerrules play --resume")
    return kept


def _unused_name(game: EitherGame) -> Path:
    names = (Path(f"{game.ID}-{date.today()}-{number}.json") for number in count(1))
    return next(name for name in names if not name.exists())
