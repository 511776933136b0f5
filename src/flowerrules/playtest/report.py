"""What a playtest found, and how that is presented as text, JSON and charts."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from math import comb
from pathlib import Path
from typing import Any

from attrs import asdict, field, frozen

from flowerrules._games import game_of
from flowerrules.core.pickles import reads_old_pickles
from flowerrules.core.text.names import escape_controls
from flowerrules.playtest import tables, verdicts
from flowerrules.playtest.chart_files import chart_path
from flowerrules.playtest.estimates import Estimate as Estimate  # older pickles load it from here
from flowerrules.playtest.old_reports import converts_old_shares
from flowerrules.records.converter import unstructure
from flowerrules.render.by_game import rules_note
from flowerrules.render.words import Words

FORMAT = 3  # the version of a report's JSON
# How the JSON of a report or a comparison starts. Only such a file may be overwritten.
JSON_MARK = rb'\A\{\s*"format": \d+,\s*"game": "[a-z-]+",\s*"type": "playtest'


@frozen
class Meeting:
    """One bot's results against one opponent, in the finished games in which both played."""

    games: int
    wins: float


@converts_old_shares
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
    """Each bot's share of the wins in the games that it played, all its seats together."""
    by_place: tuple[Estimate, ...]
    """The share of the wins of whoever began, of the next player clockwise, and so on."""
    ties: int
    """How many games had several winners."""
    unfinished: int
    """How many reached ``max_steps``."""
    lengths: Mapping[int, int]
    """How many finished games took each number of players' actions."""
    mean_length: Estimate | None
    """The mean length, if at least 30 games finished and they came from at least 5 deals."""
    games_by_bot: Mapping[str, int] | None = field(default=None, kw_only=True)
    """In a tournament, the number of games in which each bot sat."""
    warnings: tuple[str, ...] = field(default=(), kw_only=True)
    """Warnings that the chosen bots are unsuited to judging these rules."""
    cross_table: Mapping[str, Mapping[str, Meeting]] | None = field(default=None, kw_only=True)
    """In a tournament, by bot and then by opponent: the ``games`` and the bot's ``wins``."""
    intervals: int = field(default=1, kw_only=True)
    """The number of confidence intervals that share the error rate of 5% between them."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. The seed is a string."""
        return json.dumps(to_data(self), indent=1)

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``.

        They may replace an earlier chart, but no other file. The charts of an interrupted run
        replace no file at all.
        """
        file = chart_path(path, self.interrupted)
        from flowerrules.playtest import charts  # matplotlib is optional

        note = " ".join([*_answer(self), *notes(self)])
        caption = charts.Caption(_title(self), note, fallback_names([self]))
        seats = len(self.by_place)
        by_bot = [
            charts.Share(bot, share, equal_share=self.bots.count(bot) / seats)
            for bot, share in self.by_bot.items()
        ]
        charts.save_playtest(file, caption, by_bot, self.by_place, self.lengths)

    def __str__(self) -> str:
        lines = [*_answer(self), "", _title(self)]
        by_bot = {_bot_label(self, bot): share for bot, share in self.by_bot.items()}
        lines += tables.share_table(by_bot, self.by_place)
        lines += _cross_table(self)
        lines.append("")
        if self.lengths:
            lines.append(_describe_lengths(self))
        lines.append(f"Ties: {self.ties:,}")
        lines.append(f"Unfinished: {self.unfinished:,}")
        if _intervals_hold_together(self):
            lines.append("With 95% confidence, all these intervals hold at once.")
        lines += notes(self)
        return escape_controls("\n".join(lines))


def to_data(report: Report) -> dict[str, object]:
    header = {"format": FORMAT, "game": game_of(report.rules).ID, "type": "playtest"}
    return header | asdict(report) | {"rules": unstructure(report.rules), "seed": str(report.seed)}


def notes(report: Report) -> list[str]:
    """The note on house rules or an assumed board, if there is one, and then the warnings."""
    note = rules_note(report.rules, Words.of(report.rules.players))
    if note:
        return [note, *report.warnings]
    return list(report.warnings)


def fallback_names(reports: Iterable[Report]) -> dict[str, str]:
    """A substitute such as ``bot 2`` for each flower's and bot's name, if a chart can't draw it."""
    flowers: dict[str, str] = {}
    bots: dict[str, str] = {}
    for report in reports:
        for flower, _ in getattr(report.rules, "meadow", ()):
            flowers.setdefault(flower, f"flower {len(flowers) + 1}")
        for bot in report.by_bot:
            bots.setdefault(bot, f"bot {len(bots) + 1}")
    return flowers | bots


def _intervals_hold_together(report: Report) -> bool:
    """Whether the error rate is divided among the intervals, as it is in every new report.

    A new report has at least two intervals: the mean length, and a place's share. A pickle of
    format 1 or 2 did not divide the error rate, and loads with the default of 1.
    """
    return report.intervals > 1


def _answer(report: Report) -> list[str]:
    if not _intervals_hold_together(report):
        return ["This stored report's intervals each hold alone, so it gives no overall answer."]
    if not report.lengths:
        return [f"None of the {report.games:,} games finished, so there is no answer."]
    lines = []
    if report.unfinished:
        lines.append(
            f"{report.unfinished:,} of the {report.games:,} games did not finish. "
            "The figures cover only the shorter games."
        )
    if len(report.by_bot) > 1:
        seats_by_bot = Counter(report.bots)
        lines.append(verdicts.describe_strength(report.by_bot, seats_by_bot, len(report.by_place)))
    lines.append(verdicts.describe_fairness(report.by_place))
    return lines


def _title(report: Report) -> str:
    games = f"{report.games:,} games"
    if report.interrupted:
        games += " (interrupted)"
    players = f"{report.rules.players} players"
    return f"{game_of(report.rules).NAME}, {players}: {games}, seed {report.seed}"


def _bot_label(report: Report, bot: str) -> str:
    if report.games_by_bot:
        return f"{bot} (sat in {report.games_by_bot[bot]:,} games)"
    return f"{bot} ({report.bots.count(bot)} of {len(report.bots)} seats)"


def _describe_lengths(report: Report) -> str:
    line = f"Length: {min(report.lengths)} to {max(report.lengths)} players' actions"
    mean = report.mean_length
    if mean:
        line += f", on average {mean.value:.1f} ({mean.low:.1f} to {mean.high:.1f})"
    return line


def _cross_table(report: Report) -> list[str]:
    if not report.cross_table:
        return []
    bots = list(report.cross_table)
    cells_by_bot = {}
    for bot, meetings in report.cross_table.items():
        cells_by_bot[bot] = [_cell(meetings.get(opponent)) for opponent in bots]
    lines = ["", "Each bot's wins, of its games with each other bot"]
    lines += tables.cross_table(cells_by_bot)

    seats = len(report.by_place)
    games_per_round = comb(len(bots), seats) * seats
    if report.games % games_per_round:
        lines.append(
            f"A round takes {games_per_round:,} games, and the last was not played to its end."
        )
    return lines


def _cell(meeting: Meeting | None) -> str:
    if meeting is None:  # a bot never meets itself
        return "-"
    return f"{round(meeting.wins, 1):g}/{meeting.games}"
