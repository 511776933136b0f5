"""What a playtest found."""

import json
from collections.abc import Mapping
from fractions import Fraction
from math import sqrt
from os import PathLike
from pathlib import Path
from statistics import NormalDist
from typing import Any

from attrs import asdict, astuple, frozen

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show
from flowerrules.core.names import plain
from flowerrules.games import game_of
from flowerrules.playtest.games import Plan, Tally
from flowerrules.records.converter import unstructure
from flowerrules.records.documents import format_for
from flowerrules.render.parts import writer
from flowerrules.render.words import Words, columns, pad

_Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate:
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


@frozen
class Report:
    """The results of :func:`run`. ``str()`` gives them as a table.

    Shares are of all games played, with Wilson intervals. A tie's win is divided among its
    winners, which makes the intervals a little wide.
    """

    rules: Any
    """The rules that were played."""
    bots: tuple[str, ...]
    """The bots' names, as they sat in the first game."""
    seed: int
    """The seed that repeats this report."""
    games: int
    """How many games were played."""
    interrupted: bool
    """Whether Ctrl-C cut the run short."""
    by_bot: Mapping[str, Estimate]
    """Each bot's share of the wins, all its seats together."""
    by_place: tuple[Estimate, ...]
    """The share of whoever began, of the next player clockwise, and so on."""
    ties: int
    """How many games had several winners."""
    unfinished: int
    """How many reached ``max_steps``."""
    lengths: Mapping[int, int]
    """How many finished games took each number of players' actions."""
    mean_length: Estimate | None
    """Their mean, if at least 30 games finished."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. The seed is a string."""
        about = {
            "format": format_for(self.rules),
            "game": game_of(self.rules).ID,
            "type": "playtest",
        }
        plain_values = {"rules": unstructure(self.rules), "seed": str(self.seed)}
        return json.dumps(about | asdict(self) | plain_values, indent=1)

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``."""
        if not isinstance(path, str | PathLike):
            raise InvalidSetupError(f"the path must be text or a Path, not {show(path)}")
        from flowerrules.playtest import charts  # matplotlib is optional

        seats = len(self.bots)
        by_bot = {n: (*astuple(s), self.bots.count(n) / seats) for n, s in self.by_bot.items()}
        by_place = {str(n): (*astuple(s), 1 / seats) for n, s in enumerate(self.by_place, 1)}
        charts.save(Path(path), title(self), footnote(self), by_bot, by_place, self.lengths)

    def __str__(self) -> str:
        seats = [f"{bot} ({self.bots.count(bot)} of {len(self.bots)} seats)" for bot in self.by_bot]
        places = ["place 1 (begins)", *(f"place {n}" for n in range(2, len(self.bots) + 1))]
        width = max(map(columns, seats + places))

        def rows(labels: list[str], shares: Any) -> list[str]:
            return [
                f"  {pad(label, width)}  {share.value:6.1%}  {share.low:6.1%} to {share.high:6.1%}"
                for label, share in zip(labels, shares, strict=True)
            ]

        lines = [title(self), "", f"{'':<{width + 2}}   share    95% interval"]
        if len(self.by_bot) > 1:
            lines += ["Wins by bot", *rows(seats, self.by_bot.values())]
        lines += ["Wins by turn order", *rows(places, self.by_place), ""]
        if self.lengths:
            length = f"Length: {min(self.lengths)} to {max(self.lengths)} players' actions"
            if mean := self.mean_length:
                length += f", on average {mean.value:.1f} ({mean.low:.1f} to {mean.high:.1f})"
            lines.append(length)
        lines += [f"Ties: {self.ties:,}", f"Unfinished: {self.unfinished:,}", footnote(self)]
        return plain("\n".join(lines).rstrip())


def title(report: Report) -> str:
    games = f"{report.games:,} games{' (interrupted)' if report.interrupted else ''}"
    return f"{game_of(report.rules).NAME}, {len(report.bots)} players: {games}, seed {report.seed}"


def footnote(report: Report) -> str:
    return writer(game_of(report.rules)).assumption(report.rules, Words.of(len(report.bots)))


def summarise(plan: Plan, tally: Tally, interrupted: bool) -> Report:
    def share(who: str | int) -> Estimate:
        wins = [Fraction(k, n) * count for (key, k, n), count in tally.wins.items() if key == who]
        return wilson(float(sum(wins)), tally.games)

    return Report(
        rules=plan.rules,
        bots=plan.names,
        seed=plan.seed,
        games=tally.games,
        interrupted=interrupted,
        by_bot={name: share(name) for name in plan.names},
        by_place=tuple(map(share, range(len(plan.names)))),
        ties=tally.ties,
        unfinished=tally.games - tally.lengths.total(),
        lengths=dict(sorted(tally.lengths.items())),
        mean_length=_mean(tally.lengths),
    )


def wilson(wins: float, games: int) -> Estimate:
    if not games:
        return Estimate(0, 0, 1)
    share, middle = wins / games, (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (1 - share) + _Z**2 / 4) / (games + _Z**2)
    return Estimate(share, max(0, min(share, middle - margin)), min(1, max(share, middle + margin)))


def _mean(counts: Mapping[int, int]) -> Estimate | None:
    n, total, squares = (
        sum(count * value**power for value, count in counts.items()) for power in (0, 1, 2)
    )
    if n < 30:  # too few for an interval from the normal distribution
        return None
    margin = _Z * sqrt((n * squares - total**2) / (n - 1)) / n
    return Estimate(total / n, total / n - margin, total / n + margin)
