"""``flowerrules replay``."""

import re
import sys
from pathlib import Path

import click

from flowerrules import files, render
from flowerrules._games import View
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import refusal, show_box, tell_steps, unchecked
from flowerrules.cli.reading import read_text
from flowerrules.cli.rule_flags import given_options
from flowerrules.cli.seats import has_secret_hands, only_person, seat_named
from flowerrules.cli.terminal import FILE_OR_DASH, FOLDER, Failure, echo, wrap_to_terminal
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
    is_asked = "--language" in given_options()
    last = language if is_asked or sys.stdout.isatty() else "en"
    if name is not None and not folder:
        raise click.UsageError("--seat says whose hand the pictures show: add --svg DIR")
    record = read_text(file)
    try:
        kept = load(record)
    except IllegalActionError as error:
        if error.advice:
            echo(wrap_to_terminal(error.advice))
        echo(_illegal(error, Words((), {}, last)), colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(_views(kept, record, name), kept.names, folder, language if is_asked else "en")
    words = Words(kept.names, {}, language)
    show_box(kept.rules, words)
    tell_steps(kept, words)
    view = kept.view if isinstance(kept, Scoresheet) else kept.view(None)
    echo(f"\n{render.text(view, names=kept.names, language=language)}\n")
    if isinstance(kept, Scoresheet):
        said = words.say(
            "Not checked for {names}: whether they held their cards, and side by side.",
            names=unchecked(kept),
        )
        echo(wrap_to_terminal(said))
    echo(describe_standing(view, Words(kept.names, {}, last)), bold=True)


def _illegal(error: IllegalActionError, words: Words) -> str:
    kind, _, number = (error.where or "").partition(" ")
    why = refusal(error.violation, words)
    if kind == "line":
        return words.say("Illegal at line {number}: {why}", number=number, why=why)
    return words.say("Illegal at action {number}: {why}", number=number, why=why)


def _views(kept: MatchOrSheet, record: str, name: str | None) -> list[View]:
    """What is drawn of the start, and of each step."""
    moments = range(len(kept.history) + 1)
    seat = only_person(kept) if name is None else seat_named(kept, name)
    if isinstance(kept, Scoresheet):
        if name is not None and seat != kept.view.seat:
            raise Failure(f"this scoresheet does not know the hand of {name}")
    elif name is not None or has_secret_hands(kept, record):
        return [kept.game.view(kept.state_at(index), seat) for index in moments]
    return [fullest_view(kept, index) for index in moments]


def _draw(views: list[View], names: tuple[str, ...], folder: Path, language: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    digits = max(3, len(str(len(views) - 1)))
    paths = [folder / f"{index:0{digits}}.svg" for index in range(len(views))]
    numbered = {path for path in folder.iterdir() if re.fullmatch(r"\d{3,5}\.svg", path.name)}
    for path in sorted(numbered.difference(paths)):
        raise Failure(f"{path} would be taken for a step of this game; choose another folder")
    pictures = (render.svg(view, names=names, language=language).encode() for view in views)
    files.write_new(zip(paths, pictures, strict=True))
