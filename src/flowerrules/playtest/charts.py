"""Charts of a playtest, a comparison or a review, from plain data. Needs the extra ``plot``."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from textwrap import fill
from typing import NamedTuple

from flowerrules import files
from flowerrules._games import Action
from flowerrules.analysis import Verdict
from flowerrules.core.errors import needs_extra
from flowerrules.core.text.names import player_names
from flowerrules.playtest.chart_files import CHART_MARK
from flowerrules.playtest.estimates import Estimate, differs
from flowerrules.playtest.lettering import Lettering
from flowerrules.render.words import Words

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.legend import Legend
    from matplotlib.ticker import MaxNLocator, PercentFormatter

_GREEN = "#7fb89a"
_PLUM = "#b48ac4"
_SEAT_MARKERS = "os^Dv<>p"
_LONGEST_LABEL = 90
_NOTE_CHARACTERS_PER_INCH = 16


class Caption(NamedTuple):
    """The text around the charts."""

    title: str
    note: str
    fallbacks: Mapping[str, str]  # a substitute for each name of a bot or flower: see ``Lettering``


class Share(NamedTuple):
    """A share of the wins to draw as a bar, with a dashed line at ``equal_share``."""

    label: str
    estimate: Estimate
    equal_share: float


class Side(NamedTuple):
    """One of two playtests that are compared."""

    label: str
    by_place: Sequence[Estimate]
    lengths: Mapping[int, int]  # the number of finished games of each length


class _SideStyle(NamedTuple):
    shift: float  # of its bars, so that the two sides stand next to each other
    colour: str
    hatch: str


_SIDE_STYLES = (_SideStyle(-0.2, _GREEN, ""), _SideStyle(0.2, _PLUM, "//"))


def save_playtest(
    path: Path,
    caption: Caption,
    by_bot: Sequence[Share],
    by_place: Sequence[Estimate],
    lengths: Mapping[int, int],
) -> None:
    """The wins by bot, the wins by place, and the games' lengths, in a row."""
    lettering = Lettering(caption.fallbacks)
    how_to_read = "Whiskers are intervals, and dashes an equal share for each seat."
    note = lettering.drawable(f"{how_to_read} {caption.note}")
    bots = [share._replace(label=lettering.drawable(share.label)) for share in by_bot]
    places = [
        Share(str(place), estimate, 1 / len(by_place)) for place, estimate in enumerate(by_place, 1)
    ]
    with _saved_figure(path, caption.title, note, width=12, height=4) as figure:
        left, middle, right = figure.subplots(1, 3)
        _draw_shares(left, "Wins by bot", bots)
        _draw_shares(middle, "Wins by place in the turn order", places)
        right.bar(list(lengths), list(lengths.values()), width=1, color=_GREEN)
        _label_lengths(right)


def save_comparison(
    path: Path,
    caption: Caption,
    sides: tuple[Side, Side],
    share_changes: Sequence[Estimate],
    length_change: Estimate | None,
) -> None:
    """Both sides above, and their differences below."""
    lettering = Lettering(caption.fallbacks)
    note = lettering.drawable(f"Whiskers are intervals. {caption.note}")
    places = range(1, len(share_changes) + 1)
    with _saved_figure(path, caption.title, note, width=10, height=7) as figure:
        (top_left, top_right), (bottom_left, bottom_right) = figure.subplots(2, 2)
        for side, style in zip(sides, _SIDE_STYLES, strict=True):
            label = lettering.drawable(side.label)[:_LONGEST_LABEL]
            _draw_side(top_left, top_right, side._replace(label=label), style)
        top_left.set(title="Wins by place in the turn order", xticks=places)
        _label_lengths(top_right)

        _draw_changes(bottom_left, "Wins: B less A", share_changes, list(map(str, places)))
        length_changes = [length_change] if length_change else []
        _draw_changes(bottom_right, "Mean length: B less A", length_changes, ["players' actions"])

        for axes in (top_left, top_right, bottom_left):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        _keep_as_text(top_left.legend(loc="upper left", bbox_to_anchor=(0, -0.08), frameon=False))


def save_chances(verdicts: Sequence[Verdict[Action]], words: Words, path: Path) -> None:
    """Chart a review, with a line for each seat's chance of winning.

    At each mistake, a dotted line runs up to the chance that the best choice would have given.
    """
    title = words.say("Chances after each choice")
    note = words.say("A chance assumes that everyone then plays as our greedy bot does.")
    seat_letters = player_names(len(words.names), None)  # the default names: A, B, C and so on
    lettering = Lettering(dict(zip(words.names, seat_letters, strict=True)))
    with _saved_figure(path, title, note, width=9, height=5) as figure:
        axes = figure.subplots()
        for seat in sorted({verdict.seat for verdict in verdicts}):
            choices = [verdict for verdict in verdicts if verdict.seat == seat]
            name = lettering.drawable(words.names[seat])
            marker = _SEAT_MARKERS[seat % len(_SEAT_MARKERS)]
            # A legend leaves out a label that starts with an underscore, hence the space.
            axes.plot(_steps(choices), _played_chances(choices), marker=marker, label=f" {name}")

        mistakes = [verdict for verdict in verdicts if verdict.mistake]
        if mistakes:
            axes.vlines(
                _steps(mistakes),
                _played_chances(mistakes),
                [verdict.best.chance.value for verdict in mistakes],
                colors="black",
                linestyles="dotted",
                label=words.say("lost by a mistake"),
            )

        axes.set(ylim=(-0.03, 1.03), xlabel=words.say("Step"))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if verdicts:
            _keep_as_text(figure.legend(loc="outside right upper"))


def _steps(verdicts: Sequence[Verdict[Action]]) -> list[int]:
    return [verdict.index + 1 for verdict in verdicts]


def _played_chances(verdicts: Sequence[Verdict[Action]]) -> list[float]:
    return [verdict.played.chance.value for verdict in verdicts]


@contextmanager
def _saved_figure(path: Path, title: str, note: str, width: int, height: int) -> Iterator[Figure]:
    """A figure of this size in inches, which is captioned and saved when the block ends."""
    figure = Figure(figsize=(width, height), layout="constrained")
    yield figure
    figure.suptitle(title)
    figure.supxlabel(fill(note, _NOTE_CHARACTERS_PER_INCH * width), fontsize=8, parse_math=False)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower(), metadata={"Creator": CHART_MARK})
    files.write(path, picture.getvalue())


def _draw_shares(axes: Axes, heading: str, shares: Sequence[Share]) -> None:
    for x, share in enumerate(shares):
        whiskers = _whiskers([share.estimate])
        axes.bar(x, share.estimate.value, yerr=whiskers, capsize=4, color=_GREEN)
        axes.hlines(share.equal_share, x - 0.4, x + 0.4, "black", "dashed")
    axes.set_xticks(range(len(shares)), [share.label for share in shares], parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title(heading)


def _draw_side(share_axes: Axes, length_axes: Axes, side: Side, style: _SideStyle) -> None:
    share_axes.bar(
        [place + style.shift for place in range(1, len(side.by_place) + 1)],
        [share.value for share in side.by_place],
        width=0.4,
        yerr=_whiskers(side.by_place),
        capsize=3,
        label=side.label,
        color=style.colour,
        hatch=style.hatch,
        alpha=0.7,
    )
    finished = sum(side.lengths.values())
    length_axes.bar(
        list(side.lengths),
        [games / finished for games in side.lengths.values()],
        width=1,
        color=style.colour,
        hatch=style.hatch,
        alpha=0.7,
    )


def _draw_changes(axes: Axes, heading: str, changes: Sequence[Estimate], labels: list[str]) -> None:
    """A change's dot is filled in only if its interval leaves out 0."""
    axes.axhline(0, color="black", linestyle="dashed")
    for x, change in enumerate(changes):
        face = "black" if differs(change) else "white"
        whiskers = _whiskers([change])
        axes.errorbar(x, change.value, whiskers, fmt="ko", markerfacecolor=face, capsize=4)
    axes.set_xticks(range(len(labels)), labels)
    axes.set(title=heading, xlim=(-0.5, len(labels) - 0.5))


def _label_lengths(axes: Axes) -> None:
    axes.set(title="Length of finished games", xlabel="players' actions", ylabel="games")


def _whiskers(estimates: Sequence[Estimate]) -> list[list[float]]:
    below = [estimate.value - estimate.low for estimate in estimates]
    above = [estimate.high - estimate.value for estimate in estimates]
    return [below, above]


def _keep_as_text(legend: Legend) -> None:
    """Dollar signs in a user's name must not be read as a formula."""
    for text in legend.get_texts():
        text.set_parse_math(False)
