"""A report's answer in a sentence. Each claim rests on intervals that hold together."""

from collections.abc import Mapping, Sequence

from flowerrules.playtest.estimates import Estimate, differs


def describe_fairness(by_place: Sequence[Estimate]) -> str:
    equal_share = 1 / len(by_place)
    unequal = [
        f"place {place} wins {share.value:.1%}"
        for place, share in enumerate(by_place, 1)
        if not share.low <= equal_share <= share.high
    ]
    if unequal:
        return f"It is not fair: {_join(unequal)}, where an equal share is {equal_share:.1%}."
    most_above = max(share.high for share in by_place) - equal_share
    most_below = equal_share - min(share.low for share in by_place)
    return (
        "It is fair as far as these games can tell: no place in the turn order is more than "
        f"{100 * max(most_above, most_below):.1f} points from an equal share."
    )


def describe_strength(
    by_bot: Mapping[str, Estimate], seats_by_bot: Mapping[str, int], seats: int
) -> str:
    """Which bot is the strongest. A bot may hold several seats, so wins per seat are compared."""
    low_per_seat = {bot: share.low / seats_by_bot[bot] for bot, share in by_bot.items()}
    high_per_seat = {bot: share.high / seats_by_bot[bot] for bot, share in by_bot.items()}
    for bot in by_bot:
        if all(low_per_seat[bot] > high_per_seat[other] for other in by_bot if other != bot):
            rank = "strongest" if len(by_bot) > 2 else "stronger"
            return f"{bot} is the {rank}, with {by_bot[bot].value:.1%} of the wins."

    strong = [bot for bot in by_bot if low_per_seat[bot] > 1 / seats]
    weak = [bot for bot in by_bot if high_per_seat[bot] < 1 / seats]
    findings = []
    if strong:
        findings.append(f"{_bots_win(strong)} more than an equal share")
    if weak:
        findings.append(f"{_bots_win(weak)} less than an equal share")
    if not findings:
        return "No bot is stronger as far as these games can tell."
    return f"No one bot is clearly the strongest, but {', and '.join(findings)}."


def describe_changes(by_turn_order: Sequence[Estimate], mean_length: Estimate | None) -> str:
    findings = []
    if mean_length and differs(mean_length):
        direction = "more" if mean_length.value > 0 else "fewer"
        findings.append(f"a game takes {abs(mean_length.value):.1f} {direction} actions")
    for place, change in enumerate(by_turn_order, 1):
        if differs(change):
            direction = "more" if change.value > 0 else "less"
            findings.append(f"place {place} wins {100 * abs(change.value):.1f} points {direction}")
    if not findings:
        return "B does not differ from A as far as these games can tell."
    return f"B differs from A: {_join(findings)}."


def _bots_win(bots: Sequence[str]) -> str:
    verb = "wins" if len(bots) == 1 else "win"
    return f"{_join(bots)} {verb}"


def _join(phrases: Sequence[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last
