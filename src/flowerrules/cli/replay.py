"""``flowerrules replay``."""

import re
from collections.abc import Iterator
from pathlib import Path

import click

from flowerrules import files, render
from flowerrules.cli.terminal import FILE_OR_DASH, FOLDER, Failure, read_file, say
from flowerrules.core.errors import IllegalActionError
from flowerrules.games import GAMES
from flowerrules.match import SomeMatch
from flowerrules.records import load_match
from flowerrules.render.narration import result, tell


@click.command()
@click.argument("file", type=FILE_OR_DASH)
@click.option(
    "--svg",
    "folder",
    metavar="DIR",
    type=FOLDER,
    help="Draw the start and every step into this folder, as the player to act saw them. "
    "They replace an earlier game's pictures.",
)
def replay(file: Path, folder: Path | None) -> None:
    """Referee a transcript or a saved match. FILE may be - for standard input.

    The last line is the result. The exit status is 0 if every move is legal, 1 if one is not,
    and 2 if the file can't be read.
    """
    try:
        match = load_match(read_file(file))
    except IllegalActionError as error:
        say(f"Illegal at {error}", colour="red")
        raise SystemExit(1) from None
    if folder:
        _draw(match, folder)
    for step in match.history:
        say(tell(match, step))
    say(f"\n{render.text(match.view(None), names=match.names)}\n")
    say(result(match), bold=True)


def _draw(match: SomeMatch, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    steps = len(match.history)
    paths = [folder / f"{index:0{max(3, len(str(steps)))}}.svg" for index in range(steps + 1)]
    earlier = set(filter(_is_our_picture, folder.iterdir()))
    for path in set(paths) - earlier:
        if path.exists():
            raise Failure(f"{path} is no picture of ours, and is left as it is")
    files.require_writable(*paths, *earlier)
    files.write_all(zip(paths, _pictures(match), strict=True))
    for path in earlier.difference(paths):
        path.unlink()


def _is_our_picture(path: Path) -> bool:
    if not re.fullmatch(r"\d{3,5}\.svg", path.name) or not path.is_file():
        return False
    return any(files.is_marked(path, f"<title>{g.NAME}</title>".encode()) for g in GAMES.values())


def _pictures(match: SomeMatch) -> Iterator[bytes]:
    for index in range(len(match.history) + 1):
        state = match.state_at(index)
        view = match.game.view(state, match.game.to_act(state))
        yield render.svg(view, names=match.names).encode()
