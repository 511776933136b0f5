"""What changed between two playtests."""

import json
from collections import Counter
from pathlib import Path

from attrs import asdict, astuple, frozen

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import instance
from flowerrules.core.names import plain
from flowerrules.core.options import options_of, spell_option
from flowerrules.games import game_of
from flowerrules.playtest.estimates import Estimate, difference
from flowerrules.playtest.report import Report, chart_path, notes, to_data, turn_order_labels

_KEY = "A figure differs if its interval leaves out 0. By luck alone, one in twenty does."
_ONE_SEED = "Both sides have one seed, so their luck is linked and the intervals may be too wide."


@frozen
class Comparison:
    """The result of :func:`compare`. ``str()`` gives the differences as a table."""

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
        about = {"format": 2, "game": game_of(self.a.rules).ID, "type": "playtest-comparison"}
        return json.dumps(
            about | asdict(self) | {"a": to_data(self.a), "b": to_data(self.b)}, indent=1
        )

    def plot(self, path: str | Path) -> None:
        """Save charts as PNG, SVG or PDF, by the ending of ``path``. Needs the extra ``plot``."""
        file = chart_path(path)
        from flowerrules.playtest import charts  # matplotlib is optional

        sides = [
            charts.Side(name, [astuple(share) for share in side.by_place], side.lengths)
            for name, side in zip(side_names(self), (self.a, self.b), strict=True)
        ]
        length = astuple(self.mean_length) if self.mean_length else None
        shares = [astuple(share) for share in self.by_turn_order]
        charts.save_comparison(file, _title(self), " ".join(_notes(self)), sides, shares, length)

    def __str__(self) -> str:
        a, b = self.a, self.b
        lines = [_title(self), *side_names(self), ""]
        lines += [
            f"{'':<20}{'A':>7}{'B':>8}{'B less A':>10}{'95% interval':>18}",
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
        return plain("\n".join([*lines, "", *_notes(self)]))


def compare(a: Report, b: Report) -> Comparison:
    """What ``b`` has more or less of than ``a``: two reports for one game and number of players.

    Give the two different seeds, since the intervals take them to be independent. Call a figure a
    difference only if its interval leaves out 0.
    """
    tables = [
        f"{game_of(side.rules).NAME} with {side.rules.players} players"
        for side in (instance(a, Report, "a Report"), instance(b, Report, "a Report"))
    ]
    if tables[0] != tables[1]:
        raise InvalidSetupError(
            f"both sides must have one game and number of players, not {' and '.join(tables)}"
        )
    length = difference(a.mean_length, b.mean_length) if a.mean_length and b.mean_length else None
    return Comparison(a, b, length, tuple(map(difference, a.by_place, b.by_place)))


def _row(label: str, a: Estimate, b: Estimate, change: Estimate, form: str) -> str:
    verdict = "differs" if change.low > 0 or change.high < 0 else "within luck"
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
    cut = [f"{side.unfinished:,} unfinished games" for side in (a, b)]
    said = [_KEY, _ONE_SEED] if a.seed == b.seed else [_KEY]
    if a.unfinished or b.unfinished:
        said.append(f"The lengths leave out {cut[0]} of A and {cut[1]} of B.")
    for letter, side, other in (("A: ", a, b), ("B: ", b, a)):
        said += [note if note in notes(other) else letter + note for note in notes(side)]
    return list(dict.fromkeys(said))
