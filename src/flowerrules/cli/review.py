"""``flowerrules review``."""

from pathlib import Path

import click

from flowerrules import analysis, files
from flowerrules.cli.exits import Failure
from flowerrules.cli.language import language_option
from flowerrules.cli.outputs import require_usable_outputs
from flowerrules.cli.parameters import DASH, FILE_OR_DASH
from flowerrules.cli.reading import GameFile, read_game_file
from flowerrules.cli.review_json import JSON_MARK, review_to_json
from flowerrules.cli.review_text import show_review
from flowerrules.cli.seats import read_seating, seat_named
from flowerrules.cli.secrecy import has_secret_hands
from flowerrules.cli.terminal import echo, progress_bar
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, fullest_view
from flowerrules.typed_input.loading import load

_FIRST_PLACE = 1


@click.command()
@click.argument("file", type=FILE_OR_DASH)
@click.option("--seat", "seat_name", metavar="NAME", help="Review only this player's choices.")
@click.option("--seed", type=int, default=0, show_default=True, help="It fixes the whole review.")
@click.option(
    "--json", "json_path", type=FILE_OR_DASH, help="Write it as JSON; - prints that alone."
)
@click.option("--plot", type=FILE_OR_DASH, help="Draw the chances into a .png, .svg or .pdf file.")
@language_option
def review(
    file: Path,
    seat_name: str | None,
    seed: int,
    json_path: Path | None,
    plot: Path | None,
    language: str,
) -> None:
    """Find where a game was lost. FILE is a transcript or a save, or - for standard input.

    Each choice is judged by what its player could see then. Of a saved card game that is not over,
    only one seat is reviewed: the one person's, or that of --seat.
    """
    stored = read_game_file(file)
    record = load(stored.text)
    words = Words(record.names, labels={}, language=language)
    seat = _seat_to_review(record, stored, seat_name)
    require_usable_outputs(json_path, JSON_MARK, plot)
    with progress_bar(len(record.history)) as advance:
        verdicts = analysis.review(record, seed=seed, seat=seat, progress=advance)
    verdicts = tuple(verdict for verdict in verdicts if _is_first_place_open(record, verdict.index))
    document = review_to_json(record, seed, verdicts)
    if json_path and json_path != DASH:
        files.write_report(json_path, f"{document}\n".encode(), JSON_MARK)
    if plot:
        from flowerrules.playtest.charts import save_chances  # it needs an extra

        save_chances(verdicts, words, plot)
    if json_path == DASH:
        echo(document)
    else:
        show_review(record, verdicts, words)


def _seat_to_review(record: MatchOrSheet, stored: GameFile, seat_name: str | None) -> int | None:
    """The seat whose choices are reviewed, or ``None`` for every seat."""
    if seat_name is not None:
        return seat_named(record, seat_name)
    if not has_secret_hands(record, stored):
        return None
    person = read_seating(record, is_save=stored.is_save).only_person
    if person is None:
        raise Failure(
            "this game is not over, and a review shows a hand: say whose with --seat, "
            f"one of {', '.join(record.names)}"
        )
    return person


def _is_first_place_open(record: MatchOrSheet, index: int) -> bool:
    """Whether nobody has won yet. A review rates only the chance of first place."""
    places_taken = fullest_view(record, index).places
    return _FIRST_PLACE not in places_taken
