"""``flowerrules replay``."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from flowerrules import render
from flowerrules.cli.narration import tell_steps
from flowerrules.cli.terminal import FILE_OR_DASH, FOLDER, Failure, filled, read_file, say
from flowerrules.core.errors import IllegalActionError
from flowerrules.match import EitherMatch
from flowerrules.records import files, load_match
from flowerrules.records.transcript.results import result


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
def replay(file: Path, folder: Path | None) -> None:
    """Referee a transcript or a saved match. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    try:
        match = load_match(read_file(file))
    except IllegalActionError as error:
        if error.advice:
            say(filled(error.advice))
        say(f"Illegal at {error.where}: {error.violation}", colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(match, folder)
    tell_steps(match)
    say(f"\n{render.text(match.view(None), names=match.names)}\n")
    say(result(match), bold=True)


def _draw(match: EitherMatch, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    steps = len(match.history)
    paths = [folder / f"{index:0{max(3, len(str(steps)))}}.svg" for index in range(steps + 1)]
    numbered = {path for path in folder.iterdir() if re.fullmatch(r"\d{3,5}\.svg", path.name)}
    for path in sorted(numbered.difference(paths)):
        raise Failure(f"{path} would be taken for a step of this game; choose another folder")
    files.write_new(zip(paths, _pictures(match), strict=True))


def _pictures(match: EitherMatch) -> Iterator[bytes]:
    for index in range(len(match.history) + 1):
        state = match.state_at(index)
        view = match.game.view(state, match.game.to_act(state))
        yield render.svg(view, names=match.names).encode()
