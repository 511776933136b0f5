"""Parsers for the answers to the questions at a real table.

The message of each error is written for the player, in the player's language.
"""

import re
from collections.abc import Sequence

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.text import clean_action_text, fold, strip_end_punctuation
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.render.words import Words
from flowerrules.typed_input.moves import parse_short_cards, squares_named

_LONGEST_ANSWER = 300  # characters; no name is this long


def read_seat(text: str, seats: Sequence[int], words: Words) -> int:
    """One of ``seats``, by its player's name or by a beginning that only this name has."""
    answer = strip_end_punctuation(fold(text[:_LONGEST_ANSWER]))
    names = {seat: strip_end_punctuation(fold(words.names[seat])) for seat in seats}
    matches = [seat for seat in seats if names[seat] == answer]
    if not matches:
        matches = [seat for seat in seats if names[seat].startswith(answer)]
    if len(matches) != 1:
        raise _choice_error([words.names[seat] for seat in seats], words)
    return matches[0]


def _choice_error(choices: Sequence[str], words: Words) -> InvalidSetupError:
    return InvalidSetupError(words.say("Choose one of: {choices}", choices=", ".join(choices)))


def read_opener(text: str, seats: Sequence[int], words: Words) -> int:
    """The seat that holds 1/2.

    ``seats`` are the seats that may hold it. Only the scorekeeper's seat can be missing from them,
    which means that the hand they typed has no 1/2.
    """
    seat = read_seat(text, range(len(words.names)), words)
    if seat not in seats:
        raise InvalidSetupError(
            words.say("The hand that you gave has no 1/2. To correct it, type undo.")
        )
    return seat


def read_cards(text: str, rules: kota.Rules, words: Words) -> tuple[kota.Card, ...]:
    """One or more different cards of this deck."""
    text = strip_end_punctuation(clean_action_text(text))
    text = re.sub(r" ?([^\w ,;]) ?", r"\1", text)  # "3 / 7" is one card
    cards: list[kota.Card] = []
    for word in re.split("[ ,;]+", text):
        card = _card_or_none(word)
        if card is None or card not in kota.deck(rules):
            raise InvalidSetupError(
                words.say("{text} is no card of this deck.", text=brief_repr(word))
            )
        if card in cards:
            raise InvalidSetupError(words.say("{card} is there twice.", card=card))
        cards.append(card)
    return tuple(cards)


def _card_or_none(word: str) -> kota.Card | None:
    """The card that a single word such as ``3/7`` or ``37`` names, if it names one."""
    try:
        cards = parse_short_cards(word)
    except FlowerRulesError:
        return None
    return cards[0] if cards else None


def read_whole_hand(text: str, rules: kota.Rules, words: Words) -> tuple[kota.Card, ...]:
    hand = read_cards(text, rules, words)
    size = hand_size(rules)
    if len(hand) != size:
        raise InvalidSetupError(
            words.say("A hand has {size} cards, and you gave {count}.", size=size, count=len(hand))
        )
    return hand


def read_square(text: str, squares: Sequence[int], rules: bella.Rules, words: Words) -> int:
    """One of ``squares``, by its flower."""
    flower = strip_end_punctuation(clean_action_text(text))
    matches = [square for square in squares_named(rules, flower, words) if square in squares]
    if len(matches) != 1:
        raise _choice_error([words.flower(rules.meadow[square][0]) for square in squares], words)
    return matches[0]
