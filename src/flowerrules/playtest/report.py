"""What a playtest found."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from math import comb
from os import PathLike
from pathlib import Path
from typing import Any

import wcwidth
from attrs import asdict, field, frozen

from flowerrules import files
from flowerrules._games import game_of
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.pickles import reads_old_pickles
from flowerrules.core.text.names import escape_controls
from flowerrules.playtest import verdicts
from flowerrules.playtest.estimates import Estimate, critical_value, mean, share
from flowerrules.playtest.games import Plan, Tally
from flowerrules.playtest.lineup import warnings_for
from flowerrules.records.converter import unstructure
from flowerrules.render.by_game import assumption
from flowerrules.render.words import Words

FORMAT = 3  # of reports
JSON_MARK = rb'\A\{\s*"format": \d+,\s*"game": "[a-z-]+",\s*"type": "playtest'
CHART_MARK = "Drawn by flowerrules playtest"


@frozen
class Meeting:
    """How one bot did in the finished games in which another sat too."""

    games: int
    wins: float


@reads_old_pickles
@frozen
class Report:
    """The results of :func:`run`. ``str()`` gives its answer, and then a table.

    Shares are of the finished games, and a tie's win is divided among its winners.
    """

    rules: Any
    """The rules that were played."""
    bots: tuple[str, ...]
    """The bots' names: one for each seat or, in a tournament, for each entrant."""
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
    """Their mean, if at least 30 games of 5 deals finished."""
    games_by_bot: Mapping[str, int] | None = field(default=None, kw_only=True)
    """In a tournament, the number of games in which each bot sat."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """Why these bots may not show what these rules do."""
    cross_table: Mapping[str, Mapping[str, Meeting]] | None = field(default=None, kw_only=True)
    """In a tournament, by bot and then by opponent: the ``games`` and the bot's ``wins``."""
    intervals: int = field(default=1, kw_only=True)
    """Among how many intervals the error rate of 5% is divided."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. The seed is a string."""
        return json.dumps(to_data(self), indent=1)

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``.

        The only file that they replace is an earlier chart, and those of an interrupted run none.
        """
        file = chart_path(path, self.interrupted)
        from flowerrules.playtest import charts  # matplotlib is optional

        charts.save(self, file, _title(self), " ".join([*_answer(self), *notes(self)]))

    def __str__(self) -> str:
        lines = [*_answer(self), "", _title(self), *_shares(self), *_cross_table(self), ""]
        if self.lengths:
            length = f"Length: {min(self.lengths)} to {max(self.lengths)} players' actions"
            if m := self.mean_length:
                length += f", on average {m.value:.1f} ({m.low:.1f} to {m.high:.1f})"
            lines.append(length)
        lines += [f"Ties: {self.ties:,}", f"Unfinished: {self.unfinished:,}"]
        if self.intervals > 1:
            lines.append("With 95% confidence, all these intervals hold at once.")
        return escape_controls("\n".join([*lines, *notes(self)]))


def summarise(plan: Plan, tally: Tally, interrupted: bool) -> Report:
    names, seats = list(dict.fromkeys(plan.names)), plan.rules.players
    is_tournament = len(plan.bots) > seats
    # Of two shares that add up to 1, the second says nothing new.
    figures = 1 + sum(count if count > 2 else count - 1 for count in (len(names), seats))
    z = critical_value(figures)

    def share_of(who: str | int) -> Estimate:
        return share({(w, n): deals for (key, w, n), deals in tally.wins.items() if key == who}, z)

    def meetings(name: str) -> dict[str, Meeting]:
        pairs = {other: (name, other) for other in names if other != name}
        return {o: Meeting(tally.met[p], float(tally.won_against[p])) for o, p in pairs.items()}

    return Report(
        rules=plan.rules,
        bots=plan.names,
        seed=plan.seed,
        games=tally.games,
        interrupted=interrupted,
        by_bot={name: share_of(name) for name in names},
        by_place=tuple(map(share_of, range(seats))),
        ties=tally.ties,
        unfinished=tally.games - tally.lengths.total(),
        lengths=dict(sorted(tally.lengths.items())),
        mean_length=mean(tally.deal_lengths, z),
        games_by_bot={name: tally.sat[name] for name in names} if is_tournament else None,
        warnings=warnings_for(plan.rules, plan.bots),
        cross_table={name: meetings(name) for name in names} if is_tournament else None,
        intervals=figures,
    )


def _answer(report: Report) -> list[str]:
    if report.intervals == 1:
        return ["This stored report's intervals each hold alone, so it gives no overall answer."]
    if not report.lengths:
        return [f"None of the {report.games:,} games finished, so there is no answer."]
    said = [f"{report.unfinished:,} of the {report.games:,} games did not finish."]
    said = [f"{said[0]} What follows is of the shorter rest."] if report.unfinished else []
    if len(report.by_bot) > 1:
        said.append(verdicts.strength(report.by_bot, Counter(report.bots), len(report.by_place)))
    return [*said, verdicts.fairness(report.by_place)]


def _title(report: Report) -> str:
    games = f"{report.games:,} games{' (interrupted)' if report.interrupted else ''}"
    players = f"{report.rules.players} players"
    return f"{game_of(report.rules).NAME}, {players}: {games}, seed {report.seed}"


def turn_order_labels(report: Report) -> list[str]:
    return ["place 1 (begins)", *(f"place {n}" for n in range(2, len(report.by_place) + 1))]


def _shares(report: Report) -> list[str]:
    bots = [f"{n} ({report.bots.count(n)} of {len(report.bots)} seats)" for n in report.by_bot]
    if report.games_by_bot:
        bots = [f"{bot} (sat in {games:,} games)" for bot, games in report.games_by_bot.items()]
    places = turn_order_labels(report)
    width = max(map(wcwidth.width, bots + places))

    def rows(labels: list[str], shares: Iterable[Estimate]) -> list[str]:
        return [
            f"  {wcwidth.ljust(label, width)}  {share.value:6.1%}"
            f"  {share.low:6.1%} to {share.high:6.1%}"
            for label, share in zip(labels, shares, strict=True)
        ]

    lines = [f"{'':<{width + 2}}   share          interval"]
    if len(bots) > 1:
        lines += ["Wins by bot", *rows(bots, report.by_bot.values())]
    return [*lines, "Wins by turn order", *rows(places, report.by_place)]


def _cross_table(report: Report) -> list[str]:
    if not report.cross_table:
        return []
    table, seats = report.cross_table, len(report.by_place)
    rows = {"": [str(number) for number in range(1, len(table) + 1)]}
    for number, (name, met) in enumerate(table.items(), 1):
        cells = [f"{round(met[o].wins, 1):g}/{met[o].games}" if o in met else "-" for o in table]
        rows[f"{number} {name}"] = cells
    width, wide = (
        max(map(wcwidth.width, rows)),
        max(len(c) for row in rows.values() for c in row) + 2,
    )
    lines = [
        f"  {wcwidth.ljust(n, width)}{''.join(c.rjust(wide) for c in row)}"
        for n, row in rows.items()
    ]
    if report.games % (whole_round := comb(len(table), seats) * seats):
        lines.append(
            f"A round takes {whole_round:,} games, and the last was not played to its end."
        )
    return ["", "Each bot's wins, of its games with each other bot", *lines]


def notes(report: Report) -> list[str]:
    """What in the rules is ours, and the warnings."""
    ours = assumption(report.rules, Words.of(report.rules.players))
    return list(filter(None, [ours, *report.warnings]))


def to_data(report: Report) -> dict[str, object]:
    about = {"format": FORMAT, "game": game_of(report.rules).ID, "type": "playtest"}
    return about | asdict(report) | {"rules": unstructure(report.rules), "seed": str(report.seed)}


def chart_path(path: object, interrupted: bool = False) -> Path:
    """``path``, if a chart may be written there."""
    if not isinstance(path, str | PathLike):
        raise InvalidSetupError(f"the path must be text or a Path, not {brief_repr(path)}")
    if (file := Path(path)).suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InvalidSetupError(f"a chart's file must end in .png, .svg or .pdf, not {file.name!r}")
    files.require_replaceable(file, None if interrupted else CHART_MARK.encode())
    return file
