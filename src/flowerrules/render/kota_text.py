"""Kota Bunga as text: the table, and its events."""

from collections.abc import Sequence
from textwrap import wrap

from flowerrules import kota_bunga as kota
from flowerrules.core.options import Number, Option, house_rules_in
from flowerrules.kota_bunga.cards import spell
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.rulebook import CLAUSE
from flowerrules.render.words import LABELS, NOTE_WIDTH, Words, seat_lines


def status(view: kota.View, seat: int, words: Words) -> str:
    """What to say beside a seat."""
    if view.rules.play_on and view.places[seat]:
        place = f"{words['place']} {view.places[seat]}"
        return f"{place}, {words['wins']}" if seat in view.winners else place
    if seat == view.to_act:
        return words["to_act"]
    if seat in view.winners:
        return words["wins"]
    if seat in view.passed:
        return words["passed"]
    return ""


def rules_note(rules: kota.Rules, words: Words) -> str:
    """The note that lists the house rules in force.

    A caller can hide the note by setting the label ``house`` to an empty text.
    """
    options = house_rules_in(rules)
    names = [_house_rule(option, getattr(rules, option.name), words) for option in options]
    if not names or not words["house"]:
        return ""
    return f"{words['house']}: {'; '.join(names)}."


def _house_rule(option: Option, value: object, words: Words) -> str:
    """A house rule's label, or else its clause's title. A numeric option's value comes first."""
    title = CLAUSE[option.basis].title
    name = words[option.name] if option.name in LABELS else words.term("clause", title)
    return f"{value} {name}" if isinstance(option, Number) else name


def shown_hands(view: kota.View, open_hands: Sequence[Hand]) -> list[tuple[int, Hand]]:
    """The hands to show, each with its seat.

    A player sees their own hand, and a spectator sees the ``open_hands``.
    """
    return list(enumerate(open_hands)) if view.seat is None else [(view.seat, view.hand)]


def table(view: kota.View, words: Words, open_hands: Sequence[Hand] = ()) -> str:
    statuses = [status(view, seat, words) for seat in range(view.rules.players)]
    lines = [f"{words['cards']}:", *seat_lines(words.names, view.hand_sizes, statuses)]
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
    return "\n".join([*lines, *wrap(rules_note(view.rules, words), NOTE_WIDTH)])


def tell(event: kota.Event, words: Words, rules: kota.Rules) -> str:
    """An event as a sentence."""
    subject = min(event.seats) if isinstance(event, kota.GameWon) else event.seat
    name = words.names[subject]
    match event:
        case kota.SetPlayed(_, cards, number, place=None):
            return words.say(
                "{name} plays {cards}, worth {number}.",
                name=name,
                cards=spell(cards),
                number=number,
            )
        case kota.SetPlayed(_, cards, number, place=place):
            return words.say(
                "{name} plays {cards}, worth {number}, and takes place {place}.",
                name=name,
                cards=spell(cards),
                number=number,
                place=place,
            )
        case kota.Passed():
            return words.say("{name} passes.", name=name)
        case kota.TrickWon(seat, leader=leader) if leader != seat:
            return words.say(
                "{name} takes the trick but is out, so {leader} leads.",
                name=name,
                leader=words.names[leader],
            )
        case kota.TrickWon():
            return words.say("{name} takes the trick and leads.", name=name)
    # The one event that is left is GameWon.
    if rules.play_on:
        return words.say("The game is over, and {name} was the first with no cards.", name=name)
    return words.say("{name} has no cards left.", name=name)
