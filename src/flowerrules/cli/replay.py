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
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, fullest_view
from flowerrules.typed_input.loading import load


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
    "name",
    metavar="NAME",
    help="Draw every picture as this player saw it.  [default for a saved card game that is not "
    "over: the one person, or else a spectator]",
)
@language_option
def replay(file: Path, folder: Path | None, name: str | None, language: str) -> None:
    """Referee a transcript or a save. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    # A program may read the last line and the pictures, so the locale alone does not change them.
    is_language_given = "--language" in given_parameters()
    picture_language = language if is_language_given else "en"
    result_language = language if is_language_given or sys.stdout.isatty() else "en"
    if name is not None and not folder:
        raise click.UsageError("--seat says whose hand the pictures show: add --svg DIR")
    stored = read_game_file(file)
    try:
        game = load(stored.text)
    except IllegalActionError as error:
        if error.advice:
            echo_wrapped(error.advice)
        echo(_describe_illegal_move(error, Words((), {}, result_language)), colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(_views_to_draw(game, stored, name), game.names, folder, picture_language)
    words = Words(game.names, {}, language)
    show_box(game.rules, words)
    tell_steps(game, words)
    view = game.view if isinstance(game, Scoresheet) else game.view(None)
    echo(f"\n{render.text(view, names=game.names, language=language)}\n")
    if isinstance(game, Scoresheet):
        caveat = words.say(
            "Not checked for {names}: whether they held their cards, and side by side.",
            names=names_with_unknown_hands(game),
        )
        echo_wrapped(caveat)
    echo(describe_standing(view, Words(game.names, {}, result_language)), bold=True)


def _describe_illegal_move(error: IllegalActionError, words: Words) -> str:
    # The place is "line 15" in a transcript, and "action 7" in a save.
    kind, _, number = (error.where or "").partition(" ")
    refusal = describe_refusal(error.violation, words)
    if kind == "line":
        return words.say("Illegal at line {number}: {why}", number=number, why=refusal)
    return words.say("Illegal at action {number}: {why}", number=number, why=refusal)


def _views_to_draw(game: MatchOrSheet, stored: GameFile, name: str | None) -> list[View]:
    """What is drawn of the start, and of each step."""
    indexes = range(len(game.history) + 1)
    if name is None:
        seat = read_seating(game, is_save=stored.is_save).only_person
    else:
        seat = seat_named(game, name)
    if isinstance(game, Scoresheet):
        if name is not None and seat != game.view.seat:
            raise Failure(f"this scoresheet does not know the hand of {name}")
        return [fullest_view(game, index) for index in indexes]

    keeps_to_one_seat = name is not None or has_secret_hands(game, stored)
    if keeps_to_one_seat:
        game_module = game.game
        return [game_module.view(game.state_at(index), seat) for index in indexes]
    return [fullest_view(game, index) for index in indexes]


def _draw(views: list[View], names: tuple[str, ...], folder: Path, language: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    digits = max(3, len(str(len(views) - 1)))
    paths = [folder / f"{index:0{digits}}.svg" for index in range(len(views))]
    numbered = {path for path in folder.iterdir() if re.fullmatch(r"\d{3,5}\.svg", path.name)}
    if strays := numbered.difference(paths):
        raise Failure(
            f"{min(strays)} would be taken for a step of this game; choose another folder"
        )
    pictures = (render.svg(view, names=names, language=language).encode() for view in views)
    files.write_new(zip(paths, pictures, strict=True))
