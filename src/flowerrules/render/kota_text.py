"""Kota Bunga as text: the table, and its events."""

from collections.abc import Sequence
from textwrap import wrap

from flowerrules import kota_bunga as kota
from flowerrules.core.options import Number, Option, house_rules_in
from flowerrules.kota_bunga.cards import spell
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.rulebook import CLAUSE
from flowerrules.render.words import LABELS, Words, seat_lines


def statuses(view: kota.View, words: Words) -> list[str]:
    """What to say beside each seat."""
    keys = dict.fromkeys(view.passed, "passed") | dict.fromkeys(view.winners, "wins")
    if view.to_act is not None:
        keys[view.to_act] = "to_act"
    said = [words[keys[seat]] if seat in keys else "" for seat in range(view.rules.players)]
    for seat, place in enumerate(view.places):
        if place and view.rules.play_on:
            placed = f"{words['place']} {place}"
            said[seat] = f"{placed}, {words['wins']}" if seat in view.winners else placed
    return said


def assumption(rules: kota.Rules, words: Words) -> str:
    """The house rules in force. An empty label ``house`` leaves them out."""
    named = [_house_rule(each, getattr(rules, each.name), words) for each in house_rules_in(rules)]
    return f"{words['house']}: {'; '.join(named)}." if named and words["house"] else ""


def _house_rule(option: Option, value: object, words: Words) -> str:
    """By its label or, if it has none, by its title."""
    title = CLAUSE[option.basis].title
    name = words[option.name] if option.name in LABELS else words.term("clause", title)
    return f"{value} {name}" if isinstance(option, Number) else name


def shown_hands(view: kota.View, open_hands: Sequence[Hand]) -> list[tuple[int, Hand]]:
    return list(enumerate(open_hands)) if view.seat is None else [(view.seat, view.hand)]


def table(view: kota.View, words: Words, open_hands: Sequence[Hand] = ()) -> str:
    lines = [f"{words['cards']}:", *seat_lines(words.names, view.hand_sizes, statuses(view, words))]
    if view.trick:
        lines.append(f"{words['trick']}:")
        lines += [
            f"  {words.names[played.seat]}: {spell(played.cards)}, {words['worth']} {played.number}"
            for played in view.trick
        ]
    else:
        lines.append(words["opening" if view.opening else "no_trick"])
    for seat, hand in shown_hands(view, open_hands):
        lines.append(f"{words['hand']} ({words.names[seat]}): {spell(hand)}".rstrip())
    return "\n".join([*lines, *wrap(assumption(view.rules, words), 78)])


def tell(event: kota.Event, words: Words, rules: kota.Rules) -> str:
    name = words.names[min(event.seats) if isinstance(event, kota.GameWon) else event.seat]
    match event:
        case kota.SetPlayed(_, cards, number, place=None):
            return words.say(
                "{name} plays {cards}, worth {number}.",
                name=name,
                cards=spell(cards),
                number=number,
            )
        case kota.SetPlayed(_, cards, number, place=place):
            facts = {"name": name, "cards": spell(cards), "number": number, "place": place}
            return words.say(
                "{name} plays {cards}, worth {number}, and takes place {place}.", **facts
            )
        case kota.Passed():
            return words.say("{name} passes.", name=name)
        case kota.TrickWon(seat, leader=leader) if leader != seat:
            facts = {"name": name, "leader": words.names[leader]}
            return words.say("{name} takes the trick but is out, so {leader} leads.", **facts)
        case kota.TrickWon():
            return words.say("{name} takes the trick and leads.", name=name)
    if rules.play_on:
        return words.say("The game is over, and {name} was the first with no cards.", name=name)
    return words.say("{name} has no cards left.", name=name)
