"""Kota Bunga as text: the table, and its events."""

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import spell
from flowerrules.render.words import Words, seat_lines


def statuses(view: kota.View, words: Words) -> list[str]:
    """What to say beside each seat."""
    keys = dict.fromkeys(view.passed, "passed") | dict.fromkeys(view.winners, "wins")
    if view.to_act is not None:
        keys[view.to_act] = "to_act"
    return [words[keys[seat]] if seat in keys else "" for seat in range(view.rules.players)]


def assumption(rules: kota.Rules, words: Words) -> str:
    return ""


def is_landmark(view: kota.View, decisions: int) -> bool:
    return not view.trick


def table(view: kota.View, words: Words) -> str:
    lines = [f"{words['cards']}:", *seat_lines(words.names, view.hand_sizes, statuses(view, words))]
    if view.trick:
        lines.append(f"{words['trick']}:")
        lines += [
            f"  {words.names[played.seat]}: {spell(played.cards)}, {words['worth']} {played.number}"
            for played in view.trick
        ]
    else:
        lines.append(words["opening" if view.opening else "no_trick"])
    if view.seat is not None:
        lines.append(f"{words['hand']} ({words.names[view.seat]}): {spell(view.hand)}".rstrip())
    return "\n".join(lines)


def tell(event: kota.Event, names: tuple[str, ...], rules: kota.Rules) -> str:
    if isinstance(event, kota.SetPlayed):
        return f"{names[event.seat]} plays {spell(event.cards)}, worth {event.number}."
    if isinstance(event, kota.Passed):
        return f"{names[event.seat]} passes."
    if isinstance(event, kota.TrickWon):
        return f"{names[event.seat]} takes the trick and leads."
    return f"{names[min(event.seats)]} has no cards left."
