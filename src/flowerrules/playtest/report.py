"""What a playtest found."""

import json
from collections.abc import Mapping
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

from attrs import asdict, astuple, field, frozen

from flowerrules.bots import warnings_for
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.growth import added_defaults, grows
from flowerrules.core.inputs import show
from flowerrules.core.names import plain
from flowerrules.games import game_of
from flowerrules.playtest.estimates import Estimate, mean, wilson
from flowerrules.playtest.games import Plan, Tally
from flowerrules.records.converter import unstructure
from flowerrules.records.documents import format_for
from flowerrules.render.parts import writer
from flowerrules.render.words import Words, columns, pad


@grows
@frozen
class Report:
    """The results of :func:`run`. ``str()`` gives them as a table.

    Shares come with Wilson intervals. A tie's win is divided among its
    winners, which makes the intervals a little wide.
    """

    rules: Any
    """The rules that were played."""
    bots: tuple[str, ...]
    """The bots' names, as they sat in the first game, and then any that sat it out."""
    seed: int
    """The seed that repeats this report."""
    games: int
    """How many games were played."""
    interrupted: bool
    """Whether Ctrl-C cut the run short."""
    by_bot: Mapping[str, Estimate]
    """Each bot's share of the games in which it sat, all its seats together."""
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
    games_by_bot: Mapping[str, int] | None = field(default=None, kw_only=True)
    """In a tournament, the number of games in which each bot sat."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """Why these bots may not show what these rules do."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. The seed is a string."""
        return json.dumps(to_data(self), indent=1)

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``."""
        file = chart_path(path)
        from flowerrules.playtest import charts  # matplotlib is optional

        seats = len(self.by_place)
        by_bot = {n: (*astuple(s), self.bots.count(n) / seats) for n, s in self.by_bot.items()}
        by_place = {str(n): (*astuple(s), 1 / seats) for n, s in enumerate(self.by_place, 1)}
        charts.save(file, title(self), " ".join(notes(self)), by_bot, by_place, self.lengths)

    def __str__(self) -> str:
        seats = [f"{bot} ({self.bots.count(bot)} of {len(self.bots)} seats)" for bot in self.by_bot]
        if self.games_by_bot:
            seats = [f"{bot} (sat in {games:,} games)" for bot, games in self.games_by_bot.items()]
        places = turn_order_labels(self)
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
            if m := self.mean_length:
                length += f", on average {m.value:.1f} ({m.low:.1f} to {m.high:.1f})"
            lines.append(length)
        lines += [f"Ties: {self.ties:,}", f"Unfinished: {self.unfinished:,}", *notes(self)]
        return plain("\n".join(lines).rstrip())


def turn_order_labels(report: Report) -> list[str]:
    return ["place 1 (begins)", *(f"place {n}" for n in range(2, len(report.by_place) + 1))]


def title(report: Report) -> str:
    games = f"{report.games:,} games{' (interrupted)' if report.interrupted else ''}"
    players = f"{report.rules.players} players"
    return f"{game_of(report.rules).NAME}, {players}: {games}, seed {report.seed}"


def notes(report: Report) -> list[str]:
    """What in the rules is ours, and the warnings."""
    ours = writer(game_of(report.rules)).assumption(report.rules, Words.of(report.rules.players))
    return list(filter(None, [ours, *report.warnings]))


def to_data(report: Report) -> dict[str, Any]:
    unused = [n for n, default in added_defaults(Report).items() if getattr(report, n) == default]
    version = max(format_for(report.rules), 2 if report.games_by_bot else 1)
    about = {"format": version, "game": game_of(report.rules).ID, "type": "playtest"}
    fields = {name: value for name, value in asdict(report).items() if name not in unused}
    return about | fields | {"rules": unstructure(report.rules), "seed": str(report.seed)}


def chart_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise InvalidSetupError(f"the path must be text or a Path, not {show(path)}")
    return Path(path)


def summarise(plan: Plan, tally: Tally, interrupted: bool) -> Report:
    sat = {name: tally.sat[name] for name in plan.names}

    def share(who: str | int) -> Estimate:
        wins = [Fraction(k, n) * count for (key, k, n), count in tally.wins.items() if key == who]
        return wilson(float(sum(wins)), sat[who] if isinstance(who, str) else tally.games)

    return Report(
        rules=plan.rules,
        bots=plan.names,
        seed=plan.seed,
        games=tally.games,
        interrupted=interrupted,
        by_bot={name: share(name) for name in plan.names},
        by_place=tuple(map(share, range(plan.rules.players))),
        ties=tally.ties,
        unfinished=tally.games - tally.lengths.total(),
        lengths=dict(sorted(tally.lengths.items())),
        mean_length=mean(tally.lengths),
        games_by_bot=sat if len(plan.bots) > plan.rules.players else None,
        warnings=warnings_for(plan.rules, plan.bots),
    )
