"""``flowerrules review``."""

import json
from importlib import import_module
from pathlib import Path

import click
from attrs import asdict

from flowerrules import files, render
from flowerrules._games import Action, game_of
from flowerrules._games.payoffs import is_for_places
from flowerrules.analysis import Rating, Verdict
from flowerrules.analysis import review as verdicts_on
from flowerrules.cli.language import language_option
from flowerrules.cli.narration import show_table, unchecked
from flowerrules.cli.reading import read_text
from flowerrules.cli.seats import has_secret_hands, only_person, seat_named
from flowerrules.cli.terminal import FILE_OR_DASH, Failure, echo, progress_bar, wrap_to_terminal
from flowerrules.playtest.report import chart_path
from flowerrules.records.json_documents import to_data
from flowerrules.render.advice import describe_move, describe_rating, percent
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, fullest_view
from flowerrules.typed_input.loading import load

_JSON_MARK = rb'\A\{\s*"format": \d+,\s*"game": "[a-z-]+",\s*"type": "review"'
_BAR = 20  # characters for a certain win


@click.command()
@click.argument("file", type=FILE_OR_DASH)
@click.option("--seat", "name", metavar="NAME", help="Review only this player's choices.")
@click.option("--seed", type=int, default=0, show_default=True, help="It fixes the whole review.")
@click.option("--json", "data", type=FILE_OR_DASH, help="Write it as JSON; - prints that alone.")
@click.option("--plot", type=FILE_OR_DASH, help="Draw the chances into a .png, .svg or .pdf file.")
@language_option
def review(
    file: Path, name: str | None, seed: int, data: Path | None, plot: Path | None, language: str
) -> None:
    """Find where a game was lost. FILE is a transcript or a save, or - for standard input.

    Each choice is judged by what its player could see then. Of a saved card game that is not over,
    only one seat is reviewed: the one person's, or that of --seat.
    """
    record = read_text(file)
    kept = load(record)
    words = Words(kept.names, {}, language)
    seat = _seat_to_review(kept, record, name)
    if data and data != Path("-"):
        files.require_replaceable(data, _JSON_MARK)
    if plot:
        if data and data.resolve() == plot.resolve():
            raise click.UsageError("--json and --plot name the same file")
        chart_path(plot)
        charts = import_module("flowerrules.playtest.charts")  # which needs an extra
    with progress_bar(len(kept.history)) as advance:
        verdicts = verdicts_on(kept, seed=seed, seat=seat, progress=advance)
    verdicts = tuple(x for x in verdicts if 1 not in fullest_view(kept, x.index).places)
    document = json.dumps(_as_data(kept, seed, verdicts), indent=1)
    if data and data != Path("-"):
        files.write_report(data, f"{document}\n".encode(), _JSON_MARK)
    if plot:
        charts.save_chances(verdicts, words, plot)
    if data == Path("-"):
        echo(document)
    else:
        _tell(kept, verdicts, words)


def _seat_to_review(kept: MatchOrSheet, record: str, name: str | None) -> int | None:
    """``None`` is every seat."""
    if name is not None:
        return seat_named(kept, name)
    if not has_secret_hands(kept, record):
        return None
    if (person := only_person(kept)) is None:
        raise Failure(
            "this game is not over, and a review shows a hand: say whose with --seat, "
            f"one of {', '.join(kept.names)}"
        )
    return person


def _as_data(
    kept: MatchOrSheet, seed: int, verdicts: tuple[Verdict[Action], ...]
) -> dict[str, object]:
    def of(rating: Rating[Action]) -> dict[str, object]:
        facts = {"action": to_data(rating.action), "chance": asdict(rating.chance)}
        return facts | {"certain": rating.certain, "reason": render.reason(rating)}

    about = {"format": 3, "game": game_of(kept.rules).ID, "type": "review"}
    listed = [
        asdict(each, recurse=False) | {"played": of(each.played), "best": of(each.best)}
        for each in verdicts
    ]
    return about | {"names": kept.names, "seed": seed, "verdicts": listed}


def _tell(kept: MatchOrSheet, verdicts: tuple[Verdict[Action], ...], words: Words) -> None:
    for seat in sorted({each.seat for each in verdicts}):
        echo(words.say("{name}'s chance after each choice", name=kept.names[seat]), bold=True)
        for each in (each for each in verdicts if each.seat == seat):
            had, best = (round(_BAR * x.chance.value) for x in (each.played, each.best))
            bar = "#" * had + "." * (best - had) * each.mistake
            played = describe_move(each.played.action, kept.rules, words) + " ?" * each.mistake
            echo(f"{each.index + 1:>4} |{bar:<{_BAR}}| {percent(each.played):>3}%  {played}")
        echo()
    for each in (mistakes := [each for each in verdicts if each.mistake]):
        name, step = kept.names[each.seat], each.index + 1
        echo(words.say("Step {step}: a mistake by {name}", step=step, name=name), bold=True)
        view = fullest_view(kept, each.index)
        if isinstance(kept, Scoresheet) or not kept.winners:  # open hands would spoil the game
            show_table(view, words)
        else:
            show_table(kept.state_at(each.index), words)
        echo(
            wrap_to_terminal(
                words.say("Played: {advice}", advice=describe_rating(each.played, view, words))
            )
        )
        echo(
            wrap_to_terminal(
                words.say("Better: {advice}", advice=describe_rating(each.best, view, words))
            )
        )
        echo()
    if verdicts and not mistakes:
        echo(words.say("No choice was clearly a mistake."))
    if verdicts:
        echo(
            wrap_to_terminal(
                words.say("A chance assumes that everyone then plays as our greedy bot does.")
            )
        )
    if is_for_places(kept.rules):
        echo(words.say("Only the play for first place is reviewed."))
    if isinstance(kept, Scoresheet):
        echo(
            wrap_to_terminal(
                words.say(
                    "Not reviewed, since their hands are not known: {names}.", names=unchecked(kept)
                )
            )
        )
    echo(describe_standing(fullest_view(kept), words), bold=True)
