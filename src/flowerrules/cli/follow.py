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
from flowerrules.cli.exits import Failure
from flowerrules.cli.interview import BOX, Interview
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_box
from flowerrules.cli.parameters import (
    FILE,
    is_same_file,
)
from flowerrules.cli.prompts import confirm
from flowerrules.cli.reading import read_game_file
from flowerrules.cli.rule_flags import (
    any_rule_given,
    game_argument,
    make_rules,
    rules_options,
)
from flowerrules.cli.savefile import SaveFile, first_free_file
from flowerrules.cli.secrecy import holds_every_hand
from flowerrules.cli.table import Ending, Table
from flowerrules.cli.terminal import echo
from flowerrules.match import Match
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.loading import load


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
    if resume and (game or any_rule_given(options)):
        raise click.UsageError("--resume takes the game and its rules from the file")
    words = Words((), {}, language)
    start: MatchOrSheet | Interview
    file = None
    if resume:
        stored = read_game_file(resume.absolute())  # so "-" is a file, since stdin has the moves
        start = load(stored.text)
        _require_real_table(start)
        game = game_of(start.rules)
        if stored.is_save and (not save or is_same_file(save, resume)):
            file = SaveFile(resume, stored.content)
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
    saving = _locked(file) if file else first_free_file(_paths_by_date(game))

    with suppress(EOFError):  # the person leaves at a question
        last_game, ending = _follow_game(start, saving, words)
        question = words.say("Another game with the same people? Type yes, or Enter to stop:")
        while ending is Ending.FINISHED and confirm(question):
            paths = _paths_after(save) if save and save.is_file() else _paths_by_date(game)
            interview = Interview.after(last_game, language)
            last_game, ending = _follow_game(interview, first_free_file(paths), words)
        sys.exit(ending.exit_status)


def _follow_game(
    start: MatchOrSheet | Interview, saving: AbstractContextManager[SaveFile], words: Words
) -> tuple[MatchOrSheet, Ending]:
    """Follow one game, from its questions or from where it was left.

    Gives the game as it stands afterwards, and why it stopped.
    """
    with saving as file:
        echo(words.say("Each step is saved in {path}.", path=file.path))
        if not isinstance(start, Interview):
            show_box(start.rules, words)
            table = Table(start, {}, file, words.language, is_real=True)
            ending = table.play()
            return table.game, ending
        game = start.ask()
        while True:
            table = Table(game, {}, file, words.language, is_real=True, was_set_up=True)
            ending = table.play()
            if ending is not Ending.BACK_TO_SET_UP:
                return table.game, ending
            game = start.ask_last_again(table.game)


def _require_real_table(game: MatchOrSheet) -> None:
    rolls_its_own_dice = isinstance(game, Match) and not game.real_dice
    if holds_every_hand(game) or rolls_its_own_dice:
        raise Failure("this game has every hand or dice of its own; use flowerrules play --resume")


@contextmanager
def _locked(file: SaveFile) -> Iterator[SaveFile]:
    with files.locked(file.path):
        yield file


def _paths_by_date(game: EitherGame) -> Iterator[Path]:
    return (Path(f"{game.ID}-{date.today()}-{number}.json") for number in count(1))


def _paths_after(first: Path) -> Iterator[Path]:
    return (first.with_stem(f"{first.stem}-{number}") for number in count(2))
