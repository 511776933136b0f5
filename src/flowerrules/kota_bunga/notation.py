"""Actions as text: ``1/2``, ``2/5 2/7`` and ``pass``."""

import re

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.text import clean_action_text, did_you_mean, strip_end_punctuation

from .cards import ALL_CARDS, Card, spell
from .guards import ACTIONS, as_rules, not_an_action
from .model import PASS, Action, Play, Rules

# The notation for a play of no cards. That is never legal, but refused actions are written too.
_NO_CARDS = "nothing"
# What may stand between a card's numbers: a slash, a hyphen, or what a word processor makes of
# them. That is a dash, a minus sign, or the fraction slash that folding leaves of "½".
_STROKE = r" ?[-/\u2010-\u2015\u2044\u2212] ?"


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read cards such as ``"4/7 4/8 2/8"``, and keep their order: a hand, for example."""
    cleaned = strip_end_punctuation(clean_action_text(text))
    with_slashes = re.sub(_STROKE, "/", cleaned)
    words = with_slashes.replace(",", " ").replace(";", " ").split()
    if len(words) > len(ALL_CARDS):
        raise InvalidRecordError(f"too many cards: the limit is {len(ALL_CARDS)}")
    return tuple(map(_parse_card, words))


def _parse_card(word: str) -> Card:
    numbers = re.fullmatch(r"(\d{1,9})/(\d{1,9})", word)
    if not numbers:
        hint = did_you_mean(word, ["pass"])
        raise InvalidRecordError(f"{brief_repr(word)} is not a card such as 2/5{hint}")
    try:
        return Card(int(numbers[1]), int(numbers[2]))
    except InvalidSetupError as error:
        raise InvalidRecordError(f"{word} is not a card: {error}") from None


def parse_action(rules: Rules, text: str) -> Action:
    """Read ``pass``, or cards in any order and either way up. :func:`check` judges them."""
    as_rules(rules)
    words = strip_end_punctuation(clean_action_text(text))
    if not words:
        raise InvalidRecordError("expected cards such as 2/5 2/7, or pass, but found no text")
    if words == "pass":
        return PASS
    return Play(() if words == _NO_CARDS else parse_cards(words))


def format_action(rules: Rules, action: Action) -> str:
    """Write ``action`` as :func:`parse_action` reads it."""
    as_rules(rules)
    if type(action) not in ACTIONS:
        raise not_an_action(action)
    if not isinstance(action, Play):
        return "pass"
    return spell(action.cards) if action.cards else _NO_CARDS
