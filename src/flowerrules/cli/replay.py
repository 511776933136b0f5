"""``flowerrules replay``."""

from pathlib import Path
from typing import BinaryIO

import click

from flowerrules import render
from flowerrules.cli.terminal import say
from flowerrules.core.errors import IllegalActionError
from flowerrules.match import AnyMatch
from flowerrules.records import load_match
from flowerrules.records.decoding import MAX_BYTES
from flowerrules.render.narration import result, tell


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--svg",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="Draw the start and every step into this folder, as the player to act saw them.",
)
def replay(file: BinaryIO, folder: Path | None) -> None:
    """Referee a transcript or a saved match. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    try:
        match = read_match(file)
    except IllegalActionError as error:
        say(f"Illegal at {error}", colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(match, folder)
    for step in match.history:
        say(tell(match, step))
    say(f"\n{render.text(match.view(None), names=match.names)}\n")
    say(result(match), bold=True)


def read_match(file: BinaryIO) -> AnyMatch:
    """The match in ``file``. It reads just past the limit, so an endless file is refused too."""
    return load_match(file.read(MAX_BYTES + 1))


def _draw(match: AnyMatch, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    steps = len(match.history)
    for index in range(steps + 1):
        state = match.state_at(index)
        picture = render.svg(match.game.view(state, match.game.to_act(state)), names=match.names)
        (folder / f"{index:0{max(3, len(str(steps)))}}.svg").write_text(picture, encoding="utf-8")
