"""``flowerrules follow``: a referee and an adviser at a real table."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import cast

import click

from flowerrules import files, kota_bunga
from flowerrules._games import GAMES, EitherGame, game_of
from flowerrules.cli.interview import BOX, Interview
from flowerrules.cli.keyboard import Ending, Table
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_box
from flowerrules.cli.prompts import confirm
from flowerrules.cli.reading import decode_file, read_file
from flowerrules.cli.rule_flags import game_argument, make_rules, rules_options
from flowerrules.cli.savefile import SaveFile, first_free_file
from flowerrules.cli.terminal import FILE, Failure, echo
from flowerrules.match import Match
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.loading import is_json, load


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
    At the prompt, type a move, or: ? for help, hint, undo, hand to correct your cards, quit.
    """
    if resume and (game or any(value is not None for value in options.values())):
        raise click.UsageError("--resume takes the game and its rules from the file")
    words = Words((), {}, language)
    start: MatchOrSheet | Interview
    file = None
    if resume:
        loaded = read_file(resume.absolute())
        start = _real(load(decode_file(loaded)))
        game = game_of(start.rules)
        if is_json(decode_file(loaded)) and (not save or save.resolve() == resume.resolve()):
            file = SaveFile(resume, loaded)
    else:
        game = game or GAMES[kota_bunga.ID]
        start = Interview(
            make_rules(game, options),
            language,
            players=cast(int | None, options["players"]),
            given=[part for part in BOX if options[part] is not None],
        )
    if save and not file:
        file = SaveFile(save)
    saving = _locked(file) if file else first_free_file(_names_by_date(game))

    with suppress(EOFError):  # the person leaves at a question
        kept, ending = _follow_game(start, saving, words)
        question = words.say("Another game with the same people? Type yes, or Enter to stop:")
        while ending is Ending.FINISHED and confirm(question):
            names = _names_after(save) if save and save.is_file() else _names_by_date(game)
            interview = Interview.after(kept, language)
            kept, ending = _follow_game(interview, first_free_file(names), words)
        sys.exit(ending.exit_status)


def _follow_game(
    start: MatchOrSheet | Interview, saving: AbstractContextManager[SaveFile], words: Words
) -> tuple[MatchOrSheet, Ending]:
    """One game, from its questions or from where it was left. Gives it as it stands afterwards."""
    with saving as file:
        echo(words.say("Each step is saved in {path}.", path=file.path))
        if not isinstance(start, Interview):
            show_box(start.rules, words)
            table = Table(start, {}, file, words.language, is_real=True)
            ending = table.play()
            return table.kept, ending
        kept = start.ask()
        while True:
            table = Table(kept, {}, file, words.language, is_real=True, was_set_up=True)
            ending = table.play()
            if ending is not Ending.BACK_TO_SET_UP:
                return table.kept, ending
            kept = start.ask_last_again(table.kept)


def _real(kept: MatchOrSheet) -> MatchOrSheet:
    if isinstance(kept, Match) and (isinstance(kept.state, kota_bunga.State) or not kept.real_dice):
        raise Failure("this game has every hand or dice of its own; use flowerrules play --resume")
    return kept


@contextmanager
def _locked(file: SaveFile) -> Iterator[SaveFile]:
    with files.locked(file.path):
        yield file


def _names_by_date(game: EitherGame) -> Iterator[Path]:
    return (Path(f"{game.ID}-{date.today()}-{number}.json") for number in count(1))


def _names_after(first: Path) -> Iterator[Path]:
    return (first.with_stem(f"{first.stem}-{number}") for number in count(2))
