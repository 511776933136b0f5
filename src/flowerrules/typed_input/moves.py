"""What a typed move may mean, such as ``77``, ``two sevens``, ``p`` or ``poppy``.

A text can have several *readings*: ``3 5`` is the card 3/5, or three 5s. A reading can stand for
several actions, since a hand may hold three 5s in more than one way.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, as_view, game_of
from flowerrules.core.errors import FlowerRulesError, IllegalActionError
from flowerrules.core.game import A_co, HasActions
from flowerrules.core.text import clean_action_text, fold, strip_end_punctuation
from flowerrules.kota_bunga.cards import LONGEST_SET
from flowerrules.kota_bunga.positions import unseen_cards
from flowerrules.render.words import Words, flower_names
from flowerrules.typed_input.numbers import in_digits
from flowerrules.typed_input.vocabulary import CARDS_OF, PAIR, PASS, SINGLE, TIMES, TRIPLE, any_of

_NUMBER = "10|[1-9]"
# What may stand between a count of cards and their number.
_TIMES = rf" ?[x*\xd7] ?| {any_of(TIMES)} "  # two 7s are "2x7" or "7x2"
_OF = rf" (?:{any_of(CARDS_OF)} )?"  # two 7s are "2 7" or "2 cards of 7", with the count first

_REPEATED_NUMBER = re.compile(rf"(?P<number>{_NUMBER})([ ,+]*(?P=number))+")  # 77
_BARE_NUMBER = re.compile(rf"(?P<number>{_NUMBER})(?P<plural>s?)")  # 7, or 7s
_NAMED_SIZES = {  # a pair of 7s
    size: re.compile(rf"{any_of(words)}{_OF}(?P<number>{_NUMBER})s?")
    for size, words in {3: TRIPLE, 2: PAIR, 1: SINGLE}.items()
}
_COUNT_FIRST = re.compile(rf"(?P<size>[1-9])(?:{_TIMES}|{_OF})(?P<number>{_NUMBER})s?")  # 2 7s
_COUNT_LAST = re.compile(rf"(?P<number>{_NUMBER})(?:{_TIMES})(?P<size>[1-9])")  # 7x2
_WORD_START = "(?<![^ ,;])"  # at the start of the text, or after a separator
_WORD_END = "(?![^ ,;])"
_CARD_WITHOUT_SLASH = re.compile(rf"{_WORD_START}({_NUMBER})({_NUMBER}){_WORD_END}")  # 37
_CARD_WITH_SPACE = re.compile(rf"^({_NUMBER}) ({_NUMBER})$")  # 3 7


class _SetDescription(NamedTuple):
    """A set that is given by its number, not by its cards."""

    sizes: tuple[int, ...]  # how many cards it may have
    number: int


def candidates(view: HasActions[A_co], text: str, *, language: str = "en") -> tuple[A_co, ...]:
    """The actions of whoever is to act that ``text`` may mean.

    Only actions that the view allows are returned, with two exceptions:

    - Exact notation gives just that action, legal or not, so that the player can be told why it is
      refused.
    - A text may have several readings: ``3 5`` or ``three five`` is the card 3/5, or three 5s. If
      one of them has only illegal actions, the first of those is included, so that the caller can
      see that the text is ambiguous.

    The words of all our languages are understood, and ``language`` decides between flowers that
    share a name.
    """
    checked_view = as_view(view)
    words = Words.of(language=language)
    with suppress(FlowerRulesError):
        exact_action = game_of(checked_view).parse_action(checked_view.rules, text)
        return cast(tuple[A_co], (exact_action,))

    all_readings = readings(checked_view, text, words)
    actions: list[Action] = []
    for reading in all_readings:
        legal_actions = [action for action in reading if _is_allowed(checked_view, action)]
        if legal_actions:
            actions += legal_actions
        elif len(all_readings) > 1:
            # The player may have meant this illegal reading. Listing it keeps the caller from
            # taking another reading for the only one, and playing that without asking.
            actions.append(reading[0])
    return cast(tuple[A_co, ...], tuple(actions))


def _is_allowed(view: View, action: Action) -> bool:
    try:
        game_of(view).follow(view, action)
    except IllegalActionError:
        return False
    return True


def readings(view: View, text: str, words: Words) -> list[Sequence[Action]]:
    """For each way to read the text, the actions that it then means, legal or not."""
    text = strip_end_punctuation(clean_action_text(text))
    all_readings: Iterable[Sequence[Action]]
    if isinstance(view, bella.View):
        all_readings = [_bella_actions(view, text, words)]
    elif text in PASS:
        all_readings = [[kota.Pass()]]
    else:
        all_readings = _play_readings(view, in_digits(text))
    return [reading for reading in all_readings if reading]


def parse_short_cards(text: str) -> tuple[kota.Card, ...]:
    """Read cards whose slash may be left out, as in ``37 78 9/10``. Other text is an error."""
    return kota.parse_cards(_CARD_WITHOUT_SLASH.sub(r"\1/\2", text))


def _play_readings(view: kota.View, text: str) -> list[list[kota.Play]]:
    """For each reading of ``text``, the plays that it means.

    The text may describe a set by its number, or name its cards. Number words must already be
    digits.
    """
    available = view.hand if view.seat == view.to_act else unseen_cards(view)
    descriptions = dict.fromkeys(_set_descriptions(text))
    readings_by_number = [_plays_that_fit(description, available) for description in descriptions]

    try:
        cards = parse_short_cards(_CARD_WITH_SPACE.sub(r"\1/\2", text))
        named_play = kota.Play(cards)
    except FlowerRulesError:
        return readings_by_number
    if not cards:
        return readings_by_number
    are_available = set(cards) <= set(available)
    if any(readings_by_number) and not are_available:
        # Someone who has three 5s but not the card 3/5 means the three 5s by "3 5".
        return readings_by_number

    # The named cards are a reading of their own, so no reading by number lists them again.
    other_readings = []
    for reading in readings_by_number:
        other_readings.append([play for play in reading if play != named_play])
    return [*other_readings, [named_play]]


def _plays_that_fit(
    description: _SetDescription, available: Iterable[kota.Card]
) -> list[kota.Play]:
    with_number = [card for card in available if description.number in (card.low, card.high)]
    plays = []
    for size in description.sizes:
        for cards in combinations(with_number, size):
            if kota.worth(cards) == description.number:
                plays.append(kota.Play(cards))
    return plays


def _set_descriptions(text: str) -> Iterator[_SetDescription]:
    if match := _REPEATED_NUMBER.fullmatch(text):
        yield _SetDescription((text.count(match["number"]),), int(match["number"]))
    if match := _BARE_NUMBER.fullmatch(text):
        sizes = tuple(range(2, LONGEST_SET + 1)) if match["plural"] else (1,)
        yield _SetDescription(sizes, int(match["number"]))
    for size, pattern in _NAMED_SIZES.items():
        if match := pattern.fullmatch(text):
            yield _SetDescription((size,), int(match["number"]))
    for pattern in (_COUNT_FIRST, _COUNT_LAST):
        if match := pattern.fullmatch(text):
            yield _SetDescription((int(match["size"]),), int(match["number"]))


def _bella_actions(view: bella.View, text: str, words: Words) -> list[bella.Action]:
    """The step that is due decides what the text means, so its keyword may be left out."""
    if view.step is bella.NextStep.ROLL:
        return _roll_actions(view.rules, text)
    action_type = bella.Reveal if view.step is bella.NextStep.REVEAL else bella.Move
    flower = text.removeprefix(f"{view.step} ")
    return [action_type(square) for square in squares_named(view.rules, flower, words)]


def _roll_actions(rules: bella.Rules, text: str) -> list[bella.Action]:
    abbreviates_bella = text != "" and "bella".startswith(text)
    face = "bella" if abbreviates_bella else in_digits(text).removeprefix("roll ")
    try:
        return [bella.parse_action(rules, f"roll {face}")]
    except FlowerRulesError:
        return []


def squares_named(rules: bella.Rules, text: str, words: Words) -> list[int]:
    """The squares that folded ``text`` may name.

    Four kinds of name are tried in turn, and the first kind that fits any square decides.
    """
    by_meadow_name = []
    by_shown_name = []  # as the player sees it, translated or relabelled
    by_any_language = []
    by_prefix = []
    for square, (flower, _) in enumerate(rules.meadow):
        meadow_name = strip_end_punctuation(fold(flower))
        shown_name = fold(words.flower(flower))
        if text == meadow_name:
            by_meadow_name.append(square)
        if text == shown_name:
            by_shown_name.append(square)
        if text in flower_names(flower):
            by_any_language.append(square)
        if text and (meadow_name.startswith(text) or shown_name.startswith(text)):
            by_prefix.append(square)
    return by_meadow_name or by_shown_name or by_any_language or by_prefix
