"""``flowerrules replay``."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from flowerrules import render
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import refusal, tell_steps, unchecked
from flowerrules.cli.rule_flags import given_options
from flowerrules.cli.terminal import FILE_OR_DASH, FOLDER, Failure, echo, filled, read_file
from flowerrules.core.errors import IllegalActionError
from flowerrules.records import files, load
from flowerrules.render.standing import result
from flowerrules.render.words import Words
from flowerrules.scoresheet import Kept, Scoresheet, best_view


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
@language_option
def replay(file: Path, folder: Path | None, language: str) -> None:
    """Referee a transcript or a save. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    # A program may read the last line and the pictures, so the locale alone does not change them.
    is_asked = "--language" in given_options()
    last = language if is_asked or sys.stdout.isatty() else "en"
    try:
        kept = load(read_file(file))
    except IllegalActionError as error:
        if error.advice:
            echo(filled(error.advice))
        echo(_illegal(error, Words((), {}, last)), colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(kept, folder, language if is_asked else "en")
    words = Words(kept.names, {}, language)
    tell_steps(kept, words)
    view = kept.view if isinstance(kept, Scoresheet) else kept.view(None)
    echo(f"\n{render.text(view, names=kept.names, language=language)}\n")
    if isinstance(kept, Scoresheet):
        said = words.say(
            "Not checked for {names}: whether they held their cards, and side by side.",
            names=unchecked(kept),
        )
        echo(filled(said))
    echo(result(view, Words(kept.names, {}, last)), bold=True)


def _illegal(error: IllegalActionError, words: Words) -> str:
    kind, _, number = (error.where or "").partition(" ")
    why = refusal(error.violation, words)
    if kind == "line":
        return words.say("Illegal at line {number}: {why}", number=number, why=why)
    return words.say("Illegal at action {number}: {why}", number=number, why=why)


def _draw(kept: Kept, folder: Path, language: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    steps = len(kept.history)
    paths = [folder / f"{index:0{max(3, len(str(steps)))}}.svg" for index in range(steps + 1)]
    numbered = {path for path in folder.iterdir() if re.fullmatch(r"\d{3,5}\.svg", path.name)}
    for path in sorted(numbered.difference(paths)):
        raise Failure(f"{path} would be taken for a step of this game; choose another folder")
    files.write_new(zip(paths, _pictures(kept, language), strict=True))


def _pictures(kept: Kept, language: str) -> Iterator[bytes]:
    for index in range(len(kept.history) + 1):
        yield render.svg(best_view(kept, index), names=kept.names, language=language).encode()
