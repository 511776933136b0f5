"""The tables of a report and of a comparison, as lines of text."""

from collections.abc import Mapping, Sequence

import wcwidth

from flowerrules.playtest.estimates import Estimate, differs


def place_labels(seats: int) -> list[str]:
    return ["place 1 (begins)", *(f"place {place}" for place in range(2, seats + 1))]


def share_table(by_bot: Mapping[str, Estimate], by_place: Sequence[Estimate]) -> list[str]:
    """The shares of the wins, with their intervals. ``by_bot`` has the rows' labels as keys."""
    places = dict(zip(place_labels(len(by_place)), by_place, strict=True))
    width = max(map(wcwidth.width, [*by_bot, *places]))
    lines = [f"  {'':<{width}}   share          interval"]
    if len(by_bot) > 1:
        lines.append("Wins by bot")
        lines += [_share_row(label, width, share) for label, share in by_bot.items()]
    lines.append("Wins by turn order")
    lines += [_share_row(label, width, share) for label, share in places.items()]
    return lines


def _share_row(label: str, width: int, share: Estimate) -> str:
    interval = f"{share.low:6.1%} to {share.high:6.1%}"
    return f"  {wcwidth.ljust(label, width)}  {share.value:6.1%}  {interval}"


def cross_table(cells_by_bot: Mapping[str, Sequence[str]]) -> list[str]:
    """A square table. The rows are numbered and named, and the columns bear those numbers."""
    rows: dict[str, Sequence[str]] = {"": [str(n) for n in range(1, len(cells_by_bot) + 1)]}
    for number, (bot, cells) in enumerate(cells_by_bot.items(), 1):
        rows[f"{number} {bot}"] = cells
    label_width = max(map(wcwidth.width, rows))
    cell_width = 2 + max(len(cell) for cells in rows.values() for cell in cells)
    lines = []
    for label, cells in rows.items():
        columns = "".join(cell.rjust(cell_width) for cell in cells)
        lines.append(f"  {wcwidth.ljust(label, label_width)}{columns}")
    return lines


CHANGE_HEADING = f"{'':<20}{'A':>7}{'B':>8}{'B less A':>10}{'interval':>18}"


def change_row(label: str, a: Estimate, b: Estimate, change: Estimate, spec: str) -> str:
    """A figure on both sides, and its change. ``spec`` formats each number, such as ``.1%``."""
    sides = f"{a.value:7{spec}}{b.value:8{spec}}"
    interval = f"{change.low:+{spec}} to {change.high:+{spec}}"
    verdict = "differs" if differs(change) else "within luck"
    return f"  {label:<18}{sides}{change.value:+10{spec}}{interval:>18}  {verdict}"
