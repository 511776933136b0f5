"""``flowerrules replay``."""

import re
import sys
from pathlib import Path

import click

from flowerrules import files, render
from flowerrules._games import View
from flowerrules.cli.exits import Failure
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import (
    describe_refusal,
    names_with_unknown_hands,
    show_box,
    tell_steps,
)
from flowerrules.cli.parameters import (
    FILE_OR_DASH,
    FOLDER,
    given_parameters,
)
from flowerrules.cli.reading import GameFile, read_game_file
from flowerrules.cli.seats import read_seating, seat_named
from flowerrules.cli.secrecy import has_secret_hands
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.errors import IllegalActionError
from flowerrules.match import EitherMatch
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, fullest_view
from flowerrules.typed_input.loading import load

_FEWEST_DIGITS = 3  # a picture is named by its step, as in 007.svg
_PICTURE_NAME = re.compile(r"\d{3,5}\.svg")


@click.command()
@click.argument("file", type=FILE_OR_DASH)
@click.option(
    "--svg",
    "folder",
    metavar="DIR",
    type=FOLDER,
    help="Draw the start and every step into this folder, as the player to act saw them. "
    "It must not hold another game's pictures.",
)
@click.option(
    "--seat",
    "seat_name",
    metavar="NAME",
    help="Draw every picture as this player saw it.  [default for a saved card game that is not "
    "over: the one person, or else a spectator]",
)
@language_option
def replay(file: Path, folder: Path | None, seat_name: str | None, language: str) -> None:
    """Referee a transcript or a save. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    # A program may read the pictures, or the last line of piped output. So both are in English
    # whatever the locale, unless --language is given.
    is_language_given = "--language" in given_parameters()
    picture_language = language if is_language_given else "en"
    result_language = language if is_language_given or sys.stdout.isatty() else "en"
    if seat_name is not None and not folder:
        raise click.UsageError("--seat says whose hand the pictures show: add --svg DIR")
    stored = read_game_file(file)
    try:
        record = load(stored.text)
    except IllegalActionError as error:
        if error.advice:
            echo_wrapped(error.advice)
        result_words = Words(names=(), labels={}, language=result_language)
        echo(_describe_illegal_move(error, result_words), colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(_views_to_draw(record, stored, seat_name), record.names, folder, picture_language)
    words = Words(record.names, labels={}, language=language)
    show_box(record.rules, words)
    tell_steps(record, words)
    view = record.view if isinstance(record, Scoresheet) else record.view(None)
    echo(f"\n{render.text(view, names=record.names, language=language)}\n")
    if isinstance(record, Scoresheet):
        caveat = words.say(
            "Not checked for {names}: whether they held their cards, and side by side.",
            names=names_with_unknown_hands(record),
        )
        echo_wrapped(caveat)
    result_words = Words(record.names, labels={}, language=result_language)
    echo(describe_standing(view, result_words), bold=True)


def _describe_illegal_move(error: IllegalActionError, words: Words) -> str:
    # The place is "line 15" in a transcript, and "action 7" in a save.
    kind, _, number = (error.where or "").partition(" ")
    refusal = describe_refusal(error.violation, words)
    if kind == "line":
        return words.say("Illegal at line {number}: {why}", number=number, why=refusal)
    return words.say("Illegal at action {number}: {why}", number=number, why=refusal)


def _views_to_draw(record: MatchOrSheet, stored: GameFile, seat_name: str | None) -> list[View]:
    """The view at the start, and the view after each step."""
    indexes = range(len(record.history) + 1)
    named_seat = None if seat_name is None else seat_named(record, seat_name)
    if isinstance(record, Scoresheet):
        if named_seat is not None and named_seat != record.view.seat:
            raise Failure(f"this scoresheet does not know the hand of {seat_name}")
        return [fullest_view(record, index) for index in indexes]

    if named_seat is not None:
        return _views_of(record, named_seat)
    if has_secret_hands(record, stored):
        return _views_of(record, read_seating(record, is_save=stored.is_save).only_person)
    return [fullest_view(record, index) for index in indexes]


def _views_of(match: EitherMatch, seat: int | None) -> list[View]:
    """What ``seat`` saw at the start and after each step. ``None`` stands for a spectator."""
    indexes = range(len(match.history) + 1)
    return [match.game.view(match.state_at(index), seat) for index in indexes]


def _draw(views: list[View], names: tuple[str, ...], folder: Path, language: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    digits = max(_FEWEST_DIGITS, len(str(len(views) - 1)))
    paths = [folder / f"{index:0{digits}}.svg" for index in range(len(views))]
    existing_pictures = {path for path in folder.iterdir() if _PICTURE_NAME.fullmatch(path.name)}
    if stray_pictures := existing_pictures.difference(paths):
        raise Failure(
            f"{min(stray_pictures)} would be taken for a step of this game; choose another folder"
        )
    pictures = (render.svg(view, names=names, language=language).encode() for view in views)
    files.write_new(zip(paths, pictures, strict=True))
