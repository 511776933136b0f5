"""What changed between two playtests."""

import json
from collections import Counter
from functools import partial
from pathlib import Path

from attrs import asdict, astuple, frozen

from flowerrules._games import game_of
from flowerrules.core.arguments import require_type
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import options_of, spell_option
from flowerrules.core.text.names import escape_controls
from flowerrules.playtest import verdicts
from flowerrules.playtest.estimates import Estimate, critical_value, difference
from flowerrules.playtest.report import (
    FORMAT,
    Report,
    chart_path,
    notes,
    to_data,
    turn_order_labels,
)

_KEY = (
    "A figure differs if its interval leaves out 0. Equal rules show that in 5% of reports at most."
)


@frozen
class Comparison:
    """The result of :func:`compare`. ``str()`` gives its answer, and then a table."""

    a: Report
    """The first side."""
    b: Report
    """The second side."""
    mean_length: Estimate | None
    """The mean length of ``b`` less that of ``a``, if both have one."""
    by_turn_order: tuple[Estimate, ...]
    """The share of the wins in ``b`` less that in ``a``: of whoever began, the next, and so on."""

    def to_json(self) -> str:
        """These fields as JSON, with ``format`` and ``game``. Each side is a whole report."""
        about = {"format": FORMAT, "game": game_of(self.a.rules).ID, "type": "playtest-comparison"}
        return json.dumps(
            about | asdict(self) | {"a": to_data(self.a), "b": to_data(self.b)}, indent=1
        )

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``."""
        file = chart_path(path, self.a.interrupted or self.b.interrupted)
        from flowerrules.playtest import charts  # matplotlib is optional

        charts.save_comparison(self, file, _title(self), " ".join([*_answer(self), *_notes(self)]))

    def __str__(self) -> str:
        a, b = self.a, self.b
        lines = [*_answer(self), "", _title(self), *side_names(self), ""]
        lines += [
            f"{'':<20}{'A':>7}{'B':>8}{'B less A':>10}{'interval':>18}",
            "Wins by turn order",
        ]
        for row in zip(
            turn_order_labels(a), a.by_place, b.by_place, self.by_turn_order, strict=True
        ):
            lines.append(_row(*row, form="%"))
        if a.mean_length and b.mean_length and self.mean_length:
            lengths = a.mean_length, b.mean_length, self.mean_length
            lines += ["Length", _row("players' actions", *lengths, form="f")]
        else:
            lines.append("Too few games finished to compare their lengths.")
        return escape_controls("\n".join([*lines, "", *_notes(self)]))


def compare(a: Report, b: Report) -> Comparison:
    """What ``b`` has more or less of than ``a``: two reports for one game and number of players.

    A figure differs if its interval leaves out 0. With 95% confidence, all of them hold at once.
    """
    tables = [
        f"{game_of(side.rules).NAME} with {side.rules.players} players"
        for side in (require_type(a, Report, "a Report"), require_type(b, Report, "a Report"))
    ]
    if tables[0] != tables[1]:
        raise InvalidSetupError(
            f"both sides must have one game and number of players, not {' and '.join(tables)}"
        )
    # A stored report may have intervals that each hold only alone.
    seats = len(a.by_place)
    needed = critical_value(1 + (seats if seats > 2 else 1))
    change = partial(
        difference, widen=max(1, needed / critical_value(min(a.intervals, b.intervals)))
    )
    length = change(a.mean_length, b.mean_length) if a.mean_length and b.mean_length else None
    return Comparison(a, b, length, tuple(map(change, _of_finished(a), _of_finished(b))))


def _of_finished(report: Report) -> list[Estimate]:
    """A stored report may have counted its unfinished games as losses for all."""
    finished = report.games - report.unfinished
    scale = report.games / finished if report.intervals == 1 and finished else 1
    return [Estimate(*(scale * each for each in astuple(share))) for share in report.by_place]


def _answer(comparison: Comparison) -> list[str]:
    a, b = comparison.a, comparison.b
    cut = f"{a.unfinished:,} of A's {a.games:,} games and {b.unfinished:,} of B's {b.games:,}"
    if not a.lengths or not b.lengths:
        return [f"{cut} did not finish, so there is no answer."]
    said = verdicts.changes(comparison.by_turn_order, comparison.mean_length)
    if a.unfinished or b.unfinished:
        return [f"{cut} did not finish. What follows is of the shorter rest.", said]
    return [said]


def _row(label: str, a: Estimate, b: Estimate, change: Estimate, form: str) -> str:
    verdict = "differs" if verdicts.differs(change) else "within luck"
    value, low, high = (f"{number:+.1{form}}" for number in astuple(change))
    sides = f"{a.value:7.1{form}}{b.value:8.1{form}}"
    return f"  {label:<18}{sides}{value:>10}{f'{low} to {high}':>18}  {verdict}"


def _title(comparison: Comparison) -> str:
    rules = comparison.a.rules
    return f"{game_of(rules).NAME}, {rules.players} players: B compared with A"


def side_names(comparison: Comparison) -> list[str]:
    """Each side by what sets it apart."""
    a, b = comparison.a, comparison.b
    options = options_of(type(a.rules))
    changed = [o for o in options if getattr(a.rules, o.name) != getattr(b.rules, o.name)]
    names = []
    for letter, side in (("A", a), ("B", b)):
        own = [f"{o.name}={spell_option(o, getattr(side.rules, o.name))}" for o in changed]
        own += side.by_bot if Counter(a.bots) != Counter(b.bots) else []
        names.append(f"{letter}: {', '.join([*own, f'{side.games:,} games', f'seed {side.seed}'])}")
    return names


def _notes(comparison: Comparison) -> list[str]:
    a, b = comparison.a, comparison.b
    said = [_KEY]
    for letter, side, other in (("A: ", a, b), ("B: ", b, a)):
        said += [note if note in notes(other) else letter + note for note in notes(side)]
    return list(dict.fromkeys(said))
