"""A playtest's report, or a comparison of two, as charts."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import NamedTuple, TypeAlias

from flowerrules.core.errors import needs_extra
from flowerrules.core.text.names import plain
from flowerrules.playtest.report import CHART_MARK
from flowerrules.records import files

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

# By label: a share, the two ends of its interval, and the share that would be fair.
Bars: TypeAlias = Mapping[str, Sequence[float]]
Interval: TypeAlias = Sequence[float]  # a value, and the two ends

_GREEN, _PLUM = "#7fb89a", "#b48ac4"


class Side(NamedTuple):
    name: str
    shares: Sequence[Interval]
    lengths: Mapping[int, int]


def save(
    path: Path, title: str, note: str, by_bot: Bars, by_place: Bars, lengths: Mapping[int, int]
) -> None:
    key = "Whiskers are intervals, and dashes an equal share for each seat."
    with _figure(path, title, f"{key} {note}", size=(12, 4)) as figure:
        left, middle, right = figure.subplots(1, 3)
        _shares(left, "Wins by bot", by_bot)
        _shares(middle, "Wins by place in the turn order", by_place)
        right.bar(list(lengths), list(lengths.values()), width=1, color=_GREEN)
        right.set(title="Length of finished games", xlabel="players' actions", ylabel="games")


def save_comparison(
    path: Path,
    title: str,
    note: str,
    sides: Sequence[Side],
    share_changes: Sequence[Interval],
    length_change: Interval | None,
) -> None:
    """Both sides above, and their differences below."""
    with _figure(path, title, f"Whiskers are intervals. {note}", size=(10, 7)) as figure:
        (shares, lengths), (by_share, by_length) = figure.subplots(2, 2)
        places = range(1, len(share_changes) + 1)
        for side, shift, colour, hatch in zip(
            sides, (-0.2, 0.2), (_GREEN, _PLUM), ("", "//"), strict=True
        ):
            style = {"color": colour, "hatch": hatch, "alpha": 0.7}
            values, margins = [share[0] for share in side.shares], _margins(side.shares)
            at, label = [place + shift for place in places], plain(side.name)[:90]
            shares.bar(at, values, 0.4, yerr=margins, capsize=3, label=label, **style)
            games = sum(side.lengths.values())
            lengths.bar(list(side.lengths), [n / games for n in side.lengths.values()], 1, **style)
        shares.set(title="Wins by place in the turn order", xticks=places)
        lengths.set(title="Length of finished games", xlabel="players' actions", ylabel="games")
        _changes(by_share, "Wins: B less A", share_changes, list(map(str, places)))
        known = [length_change] if length_change else []
        _changes(by_length, "Mean length: B less A", known, ["players' actions"])
        for axes in (shares, lengths, by_share):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        for text in shares.legend(
            loc="upper left", bbox_to_anchor=(0, -0.08), frameon=False
        ).get_texts():
            text.set_parse_math(False)


@contextmanager
def _figure(path: Path, title: str, note: str, size: tuple[int, int]) -> Iterator[Figure]:
    figure = Figure(figsize=size, layout="constrained")
    yield figure
    figure.suptitle(title)
    figure.supxlabel(fill(note, 16 * size[0]), fontsize=8)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), metadata={"Creator": CHART_MARK})
    files.write(path, picture.getvalue())


def _margins(intervals: Sequence[Interval]) -> list[list[float]]:
    return [[v - low for v, low, _ in intervals], [high - v for v, _, high in intervals]]


def _changes(axes: Axes, heading: str, changes: Sequence[Interval], labels: list[str]) -> None:
    """A change is filled in only if its interval leaves out 0."""
    axes.axhline(0, color="black", linestyle="dashed")
    for place, (value, low, high) in enumerate(changes):
        face = "white" if low <= 0 <= high else "black"
        margins = _margins([(value, low, high)])
        axes.errorbar(place, value, margins, fmt="ko", markerfacecolor=face, capsize=4)
    axes.set_xticks(range(len(labels)), labels)
    axes.set(title=heading, xlim=(-0.5, len(labels) - 0.5))


def _shares(axes: Axes, heading: str, bars: Bars) -> None:
    for place, (value, low, high, fair) in enumerate(bars.values()):
        axes.bar(place, value, yerr=[[value - low], [high - value]], capsize=4, color=_GREEN)
        axes.hlines(fair, place - 0.4, place + 0.4, "black", "dashed")
    axes.set_xticks(range(len(bars)), map(plain, bars), parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title(heading)
