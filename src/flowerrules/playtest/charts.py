"""A playtest's report, a comparison of two, or a review, as charts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from textwrap import fill

from flowerrules import files
from flowerrules._games import Action
from flowerrules.analysis import Verdict
from flowerrules.core.errors import needs_extra
from flowerrules.playtest.comparison import Comparison, side_names
from flowerrules.playtest.estimates import Estimate
from flowerrules.playtest.lettering import Lettering, numbered
from flowerrules.playtest.report import CHART_MARK, Report
from flowerrules.playtest.verdicts import differs
from flowerrules.render.words import Words

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_GREEN, _PLUM = "#7fb89a", "#b48ac4"


def save(report: Report, path: Path, title: str, note: str) -> None:
    key = "Whiskers are intervals, and dashes an equal share for each seat."
    seats, lengths = len(report.by_place), report.lengths
    lettering = _lettering_for(report)
    with _figure(path, title, lettering.drawable(f"{key} {note}"), size=(12, 4)) as figure:
        left, middle, right = figure.subplots(1, 3)
        fair = [report.bots.count(name) / seats for name in report.by_bot]
        by_bot = [(lettering.drawable(name), share) for name, share in report.by_bot.items()]
        _shares(left, "Wins by bot", by_bot, fair)
        by_place = [(str(place), share) for place, share in enumerate(report.by_place, 1)]
        _shares(middle, "Wins by place in the turn order", by_place, [1 / seats] * seats)
        right.bar(list(lengths), list(lengths.values()), width=1, color=_GREEN)
        right.set(title="Length of finished games", xlabel="players' actions", ylabel="games")


def save_comparison(change: Comparison, path: Path, title: str, note: str) -> None:
    """Both sides above, and their differences below."""
    lettering = _lettering_for(change.a, change.b)
    note = lettering.drawable(f"Whiskers are intervals. {note}")
    with _figure(path, title, note, size=(10, 7)) as figure:
        (shares, lengths), (by_share, by_length) = figure.subplots(2, 2)
        places = range(1, len(change.by_turn_order) + 1)
        looks = ((change.a, -0.2, _GREEN, ""), (change.b, 0.2, _PLUM, "//"))
        for name, (side, shift, colour, hatch) in zip(side_names(change), looks, strict=True):
            style = {"color": colour, "hatch": hatch, "alpha": 0.7}
            values, margins = [share.value for share in side.by_place], _margins(*side.by_place)
            at = [place + shift for place in places]
            label = lettering.drawable(name)[:90]
            shares.bar(at, values, 0.4, yerr=margins, capsize=3, label=label, **style)
            games = sum(side.lengths.values())
            lengths.bar(list(side.lengths), [n / games for n in side.lengths.values()], 1, **style)
        shares.set(title="Wins by place in the turn order", xticks=places)
        lengths.set(title="Length of finished games", xlabel="players' actions", ylabel="games")
        _changes(by_share, "Wins: B less A", change.by_turn_order, list(map(str, places)))
        known = [change.mean_length] if change.mean_length else []
        _changes(by_length, "Mean length: B less A", known, ["players' actions"])
        for axes in (shares, lengths, by_share):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend = shares.legend(loc="upper left", bbox_to_anchor=(0, -0.08), frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)


def save_chances(verdicts: Sequence[Verdict[Action]], words: Words, path: Path) -> None:
    """A line for each seat, and a drop from the best choice at each mistake."""
    note = words.say("A chance assumes that everyone then plays as our greedy bot does.")
    seat_letters = Words.of(len(words.names)).names
    lettering = Lettering(dict(zip(words.names, seat_letters, strict=True)))
    with _figure(path, words.say("Chances after each choice"), note, size=(9, 5)) as figure:
        axes = figure.subplots()
        for seat in sorted({each.seat for each in verdicts}):
            own = [each for each in verdicts if each.seat == seat]
            steps, chances = [x.index + 1 for x in own], [x.played.chance.value for x in own]
            name = lettering.drawable(words.names[seat])
            # A legend leaves out a label that starts with an underscore, hence the space.
            axes.plot(steps, chances, marker="os^Dv<>p"[seat % 8], label=f" {name}")
        if mistakes := [each for each in verdicts if each.mistake]:
            ends = zip(
                *((x.played.chance.value, x.best.chance.value) for x in mistakes), strict=True
            )
            steps = [each.index + 1 for each in mistakes]
            axes.vlines(steps, *ends, "black", "dotted", label=words.say("lost by a mistake"))
        axes.set(ylim=(-0.03, 1.03), xlabel=words.say("Step"))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        for text in figure.legend(loc="outside right upper").get_texts() if verdicts else ():
            text.set_parse_math(False)


def _lettering_for(*reports: Report) -> Lettering:
    bots = [name for report in reports for name in report.by_bot]
    flowers = [name for report in reports for name, _ in getattr(report.rules, "meadow", ())]
    return Lettering(numbered("flower", flowers) | numbered("bot", bots))


@contextmanager
def _figure(path: Path, title: str, note: str, size: tuple[int, int]) -> Iterator[Figure]:
    figure = Figure(figsize=size, layout="constrained")
    yield figure
    figure.suptitle(title)
    figure.supxlabel(fill(note, 16 * size[0]), fontsize=8, parse_math=False)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), metadata={"Creator": CHART_MARK})
    files.write(path, picture.getvalue())


def _margins(*figures: Estimate) -> list[list[float]]:
    return [[e.value - e.low for e in figures], [e.high - e.value for e in figures]]


def _changes(axes: Axes, heading: str, changes: Sequence[Estimate], labels: list[str]) -> None:
    """A change is filled in only if its interval leaves out 0."""
    axes.axhline(0, color="black", linestyle="dashed")
    for place, change in enumerate(changes):
        face, margins = "black" if differs(change) else "white", _margins(change)
        axes.errorbar(place, change.value, margins, fmt="ko", markerfacecolor=face, capsize=4)
    axes.set_xticks(range(len(labels)), labels)
    axes.set(title=heading, xlim=(-0.5, len(labels) - 0.5))


def _shares(axes: Axes, heading: str, bars: list[tuple[str, Estimate]], fair: list[float]) -> None:
    for place, (_, share) in enumerate(bars):
        axes.bar(place, share.value, yerr=_margins(share), capsize=4, color=_GREEN)
        axes.hlines(fair[place], place - 0.4, place + 0.4, "black", "dashed")
    axes.set_xticks(range(len(bars)), [label for label, _ in bars], parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title(heading)
