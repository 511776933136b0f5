"""A playtest's report as charts."""

from io import BytesIO
from pathlib import Path
from typing import Any

from flowerrules import files
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.extras import needs_extra
from flowerrules.core.names import plain
from flowerrules.playtest.report import Estimate, Report, footnote, title

with needs_extra("plot"):
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

_GREEN = "#7fb89a"


def require_format(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidSetupError(f"a chart's file must end in .png, .svg or .pdf, not {path.name!r}")


def save_charts(report: Report, path: Path) -> None:
    require_format(path)
    files.require_writable(path)
    figure = Figure(figsize=(12, 4), layout="constrained")
    by_bot, by_place, lengths = figure.subplots(1, 3)
    seats = len(report.bots)
    fair = [report.bots.count(name) / seats for name in report.by_bot]
    _shares(by_bot, "Wins by bot", dict(report.by_bot), fair)
    places = {str(place): share for place, share in enumerate(report.by_place, 1)}
    _shares(by_place, "Wins by place in the turn order", places, [1 / seats] * seats)
    lengths.bar(list(report.lengths), list(report.lengths.values()), width=1, color=_GREEN)
    lengths.set(title="Length of finished games", xlabel="players' actions", ylabel="games")
    figure.suptitle(title(report))
    key = "Whiskers are 95% intervals, and dashes an equal share for each seat."
    figure.supxlabel(f"{key} {footnote(report)}", fontsize=8)
    picture = BytesIO()
    figure.savefig(picture, format=path.suffix[1:].lower())
    files.write(path, picture.getvalue())


def _shares(axes: Any, heading: str, shares: dict[str, Estimate], fair: list[float]) -> None:
    places, values = range(len(shares)), shares.values()
    errors = [
        [share.value - share.low for share in values],
        [share.high - share.value for share in values],
    ]
    axes.bar(places, [share.value for share in values], yerr=errors, capsize=4, color=_GREEN)
    axes.hlines(fair, [p - 0.4 for p in places], [p + 0.4 for p in places], "black", "dashed")
    axes.set_xticks(places, map(plain, shares), parse_math=False)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_title(heading)
