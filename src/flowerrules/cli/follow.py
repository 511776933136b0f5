"""``flowerrules follow``: a referee and an adviser at a real table."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple, cast

import click

from flowerrules import files, kota_bunga
from flowerrules._games import GAMES, EitherGame, game_of
from flowerrules.cli.exits import Failure
from flowerrules.cli.game_loop import Ending, GameLoop
from flowerrules.cli.interview import BOX, Interview
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_box
from flowerrules.cli.parameters import FILE, is_same_file
from flowerrules.cli.prompts import confirm
from flowerrules.cli.reading import read_resumed_file
from flowerrules.cli.rule_flags import (
    any_rule_given,
    game_argument,
    make_rules,
    rules_options,
)
from flowerrules.cli.savefile import SaveFile, first_free_file
from flowerrules.cli.secrecy import holds_every_hand
from flowerrules.cli.terminal import echo
from flowerrules.match import Match
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.loading import load


@click.command(epilog="GAME is kota (the default) or bella.")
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
    words = Words(names=(), labels={}, language=language)
    start: MatchOrSheet | Interview  # a game to resume, or the questions that set up a new one
    named_file = None  # the file to save to, if an option names it
    if resume:
        stored = read_resumed_file(resume)
        record = load(stored.text)
        _require_real_table(record)
        game = game_of(record.rules)
        start = record
        if stored.is_save and (not save or is_same_file(save, resume)):
            named_file = SaveFile(resume, stored.content)
    else:
        game = game or GAMES[kota_bunga.ID]
        start = Interview(
            make_rules(game, options),
            language,
            players=cast(int | None, options["players"]),
            given_box_parts=[part for part in BOX if options[part] is not None],
        )
    if save and not named_file:
        named_file = SaveFile(save)
    file_lock = _locked(named_file) if named_file else first_free_file(_paths_by_date(game))

    with suppress(EOFError):  # the person leaves at a question
        outcome = _follow_game(start, file_lock, words)
        question = words.say("Another game with the same people? Type yes, or Enter to stop:")
        while outcome.ending is Ending.FINISHED and confirm(question):
            # A device such as /dev/null has no place for numbered files beside it.
            paths = _numbered_paths(save) if save and save.is_file() else _paths_by_date(game)
            interview = Interview.for_rematch(outcome.record, language)
            outcome = _follow_game(interview, first_free_file(paths), words)
        sys.exit(outcome.ending.exit_status)


class _Outcome(NamedTuple):
    """A game as it stood when following it stopped, and why it stopped."""

    record: MatchOrSheet
    ending: Ending


def _follow_game(
    start: MatchOrSheet | Interview,
    file_lock: AbstractContextManager[SaveFile],
    words: Words,
) -> _Outcome:
    """Follow one game. ``file_lock`` is a context that locks the file to save to, and yields it."""
    with file_lock as file:
        echo(words.say("Each step is saved in {path}.", path=file.path))
        if isinstance(start, Interview):
            return _follow_new_game(start, file, words)
        return _follow_resumed_game(start, file, words)


def _follow_new_game(interview: Interview, file: SaveFile, words: Words) -> _Outcome:
    record = interview.ask()
    while True:
        loop = GameLoop(
            record, file, words.language, bots={}, is_following=True, has_interview=True
        )
        ending = loop.play()
        if ending is not Ending.BACK_TO_SET_UP:
            return _Outcome(loop.record, ending)
        record = interview.return_to_last_question(loop.record)


def _follow_resumed_game(record: MatchOrSheet, file: SaveFile, words: Words) -> _Outcome:
    show_box(record.rules, words)
    loop = GameLoop(record, file, words.language, bots={}, is_following=True)
    ending = loop.play()
    return _Outcome(loop.record, ending)


def _require_real_table(record: MatchOrSheet) -> None:
    rolls_its_own_dice = isinstance(record, Match) and not record.real_dice
    if holds_every_hand(record) or rolls_its_own_dice:
        raise Failure("this game has every hand or dice of its own; use flowerrules play --resume")


@contextmanager
def _locked(file: SaveFile) -> Iterator[SaveFile]:
    with files.locked(file.path):
        yield file


def _paths_by_date(game: EitherGame) -> Iterator[Path]:
    return (Path(f"{game.ID}-{date.today()}-{number}.json") for number in count(1))


def _numbered_paths(first: Path) -> Iterator[Path]:
    """The paths for the games after the first: ``game-2.json`` after ``game.json``, and so on."""
    return (first.with_stem(f"{first.stem}-{number}") for number in count(2))
