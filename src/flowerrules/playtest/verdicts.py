"""A report's answer in a sentence. Each claim rests on intervals that hold together."""

from collections.abc import Mapping, Sequence

from flowerrules.playtest.estimates import Estimate


def listed(words: Sequence[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def fairness(by_place: Sequence[Estimate]) -> str:
    fair = 1 / len(by_place)
    if all(share.low <= fair <= share.high for share in by_place):
        most = max(max(share.high - fair, fair - share.low) for share in by_place)
        return (
            "It is fair as far as these games can tell: no place in the turn order is more than "
            f"{100 * most:.1f} points from an equal share."
        )
    off = [
        f"place {place} wins {share.value:.1%}"
        for place, share in enumerate(by_place, 1)
        if not share.low <= fair <= share.high
    ]
    return f"It is not fair: {listed(off)}, where an equal share is {fair:.1%}."


def strength(by_bot: Mapping[str, Estimate], seats_of: Mapping[str, int], seats: int) -> str:
    """Bots are compared by their wins for each seat that they hold."""
    low = {name: share.low / seats_of[name] for name, share in by_bot.items()}
    high = {name: share.high / seats_of[name] for name, share in by_bot.items()}
    for name in by_bot:
        if all(low[name] > high[other] for other in by_bot if other != name):
            most = "strongest" if len(by_bot) > 2 else "stronger"
            return f"{name} is the {most}, with {by_bot[name].value:.1%} of the wins."
    above = [name for name in by_bot if low[name] > 1 / seats]
    below = [name for name in by_bot if high[name] < 1 / seats]
    known = [
        f"{listed(names)} {'win' if names[1:] else 'wins'} {side} than an equal share"
        for names, side in ((above, "more"), (below, "less"))
        if names
    ]
    if not known:
        return "No bot is stronger as far as these games can tell."
    return f"No one bot is clearly the strongest, but {', and '.join(known)}."


def changes(by_turn_order: Sequence[Estimate], mean_length: Estimate | None) -> str:
    found = [
        f"place {place} wins {100 * abs(change.value):.1f} points "
        + ("more" if change.value > 0 else "less")
        for place, change in enumerate(by_turn_order, 1)
        if differs(change)
    ]
    if mean_length and differs(mean_length):
        way = "more" if mean_length.value > 0 else "fewer"
        found.insert(0, f"a game takes {abs(mean_length.value):.1f} {way} actions")
    if not found:
        return "B does not differ from A as far as these games can tell."
    return f"B differs from A: {listed(found)}."


def differs(change: Estimate) -> bool:
    return not change.low <= 0 <= change.high
