"""A playtest's report as charts."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias

from flowerrules import files
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.extras import needs_extra
from flowerrules.core.names import plain

with needs_extra("plot"):
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

# By label: a share, the two ends of its interval, and the share that would be fair.
Bars: TypeAlias = Mapping[str, Sequence[float]]

_GREEN = "#7fb89a"


def require_format(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidSetupError(f"a chart's file must end in .png, .svg or .pdf, not {path.name!r}")


def save(
    path: Path, title: str, note: str, by_bot: Bars, by_place: Bars, lengths: Mapping[int, int]
) -> None:
    require_format(path)
    files.require_writable(path)
    figure = Figure(figsize=(12, 4), layout="constrained")
    left, middle, right = figure.subplots(1, 3)
    _shares(left, "Wins by bot", by_bot)
    _shares(middle, "Wins by place in the turn order", by_place)
    right.bar(list(lengths), list(lengths.values()), width=1, color=_GREEN)
    right.set(title="Length of finished games", xlabel="players' actions", ylabel="games")
    figure.suptitle(title)
    key = "Whiskers are 95% intervals, and dashes an equal share for each seat."
    figure.supxlabel(f"{key} {note}", fontsize=8)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    files.write(path, picture.getvalue())


def _shares(axes: Any, heading: str, bars: Bars) -> None:
    for place, (value, low, high, fair) in enumerate(bars.values()):
        axes.bar(place, value, yerr=[[value - low], [high - value]], capsize=4, color=_GREEN)
        axes.hlines(fair, place - 0.4, place + 0.4, "black", "dashed")
    axes.set_xticks(range(len(bars)), map(plain, bars), parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title(heading)
