"""What changed between two playtests."""

import json
from collections import Counter
from pathlib import Path

from attrs import asdict, frozen

from flowerrules._games import game_of
from flowerrules.core.arguments import require_type
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import options_of, spell_option
from flowerrules.core.text.names import escape_controls
from flowerrules.playtest import tables, verdicts
from flowerrules.playtest.chart_files import chart_path
from flowerrules.playtest.estimates import (
    Estimate,
    critical_value,
    difference,
    intervals_for_shares,
)
from flowerrules.playtest.report import FORMAT, Report, fallback_names, notes, to_data

_HOW_TO_READ = (
    "A figure differs if its interval leaves out 0.\n"
    "With equal rules on both sides, at most 5% of reports would show a difference."
)


@frozen
class Comparison:
    """The result of :func:`compare`. ``str()`` gives its answer, and then a table."""

    a: Report
    """The first side."""
    b: Report
    """The second side."""
    mean_length: Estimate | None
    """The mean length of ``b`` minus that of ``a``, if both have one."""
    by_turn_order: tuple[Estimate, ...]
    """The share of the wins in ``b`` minus that in ``a``: of whoever began, the next, and so on."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. Each side is a whole report."""
        header = {"format": FORMAT, "game": game_of(self.a.rules).ID, "type": "playtest-comparison"}
        sides = {"a": to_data(self.a), "b": to_data(self.b)}
        return json.dumps(header | asdict(self) | sides, indent=1)

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``."""
        a, b = self.a, self.b
        file = chart_path(path, a.interrupted or b.interrupted)
        from flowerrules.playtest import charts  # matplotlib is optional

        note = " ".join([*_answer(self), *_notes(self)])
        caption = charts.Caption(_title(self), note, fallback_names([a, b]))
        sides = (
            charts.Side(_side_label("A", a, other=b), a.by_place, a.lengths),
            charts.Side(_side_label("B", b, other=a), b.by_place, b.lengths),
        )
        charts.save_comparison(file, caption, sides, self.by_turn_order, self.mean_length)

    def __str__(self) -> str:
        lines = [
            *_answer(self),
            "",
            _title(self),
            _side_label("A", self.a, other=self.b),
            _side_label("B", self.b, other=self.a),
            "",
            *_table(self),
            "",
            *_notes(self),
        ]
        return escape_controls("\n".join(lines))


def compare(a: Report, b: Report) -> Comparison:
    """Compare two reports for the same game and number of players.

    Each difference is the figure of ``b`` minus that of ``a``. It is more than luck if its interval
    leaves out 0. With 95% confidence, all these intervals hold at once.
    """
    game_a = _describe_game(require_type(a, Report, "a Report"))
    game_b = _describe_game(require_type(b, Report, "a Report"))
    if game_a != game_b:
        raise InvalidSetupError(
            f"both sides must have one game and number of players, not {game_a} and {game_b}"
        )
    margin_factor = _margin_factor(a, b)
    mean_length = None
    if a.mean_length and b.mean_length:
        mean_length = difference(a.mean_length, b.mean_length, margin_factor)
    by_turn_order = tuple(
        difference(share_a, share_b, margin_factor)
        for share_a, share_b in zip(a.by_place, b.by_place, strict=True)
    )
    return Comparison(a, b, mean_length, by_turn_order)


def _describe_game(report: Report) -> str:
    return f"{game_of(report.rules).NAME} with {report.rules.players} players"


def _margin_factor(a: Report, b: Report) -> float:
    """By what factor the sides' intervals must grow, for all the differences to hold at once."""
    # There is one difference for the mean length, and the rest are for the places' shares.
    differences = 1 + intervals_for_shares(len(a.by_place))
    z_for_differences = critical_value(differences)
    z_of_narrower_side = critical_value(min(a.intervals, b.intervals))
    return max(1, z_for_differences / z_of_narrower_side)


def _answer(comparison: Comparison) -> list[str]:
    a, b = comparison.a, comparison.b
    unfinished = (
        f"{a.unfinished:,} of A's {a.games:,} games and {b.unfinished:,} of B's {b.games:,}"
    )
    if not a.lengths or not b.lengths:
        return [f"{unfinished} did not finish, so there is no answer."]
    verdict = verdicts.describe_changes(comparison.by_turn_order, comparison.mean_length)
    if a.unfinished or b.unfinished:
        caveat = f"{unfinished} did not finish. The figures cover only the shorter games."
        return [caveat, verdict]
    return [verdict]


def _title(comparison: Comparison) -> str:
    rules = comparison.a.rules
    return f"{game_of(rules).NAME}, {rules.players} players: B compared with A"


def _side_label(letter: str, side: Report, other: Report) -> str:
    """The options and bots that set a side apart, and then its games and seed."""
    parts = []
    for option in options_of(type(side.rules)):
        value = getattr(side.rules, option.name)
        if value != getattr(other.rules, option.name):
            parts.append(f"{option.name}={spell_option(option, value)}")
    if Counter(side.bots) != Counter(other.bots):
        parts.extend(side.by_bot.keys())
    parts += [f"{side.games:,} games", f"seed {side.seed}"]
    return f"{letter}: {', '.join(parts)}"


def _table(comparison: Comparison) -> list[str]:
    a, b = comparison.a, comparison.b
    lines = [tables.CHANGE_HEADING, "Wins by turn order"]
    for place, label in enumerate(tables.place_labels(len(a.by_place))):
        change = comparison.by_turn_order[place]
        lines.append(tables.change_row(label, a.by_place[place], b.by_place[place], change, ".1%"))
    if a.mean_length and b.mean_length and comparison.mean_length:
        row = tables.change_row(
            "players' actions", a.mean_length, b.mean_length, comparison.mean_length, ".1f"
        )
        lines += ["Length", row]
    else:
        lines.append("Too few games finished to compare their lengths.")
    return lines


def _notes(comparison: Comparison) -> list[str]:
    """The notes of both reports. A shared note appears once, and any other after "A:" or "B:"."""
    notes_a = notes(comparison.a)
    notes_b = notes(comparison.b)
    lines = [_HOW_TO_READ]
    lines += [note if note in notes_b else f"A: {note}" for note in notes_a]
    lines += [f"B: {note}" for note in notes_b if note not in notes_a]
    return lines
