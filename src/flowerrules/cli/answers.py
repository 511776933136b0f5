"""Reading the answers to a real table's questions. An error gives its cause to the player."""

import re
from collections.abc import Sequence
from contextlib import suppress

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_LINE, MAX_NAME, MAX_PLAYERS
from flowerrules.core.text import clean_action_text, fold, strip_end_punctuation
from flowerrules.core.text.names import distinct_names, is_control, transcript_fault
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.render.words import Words
from flowerrules.typed_input.moves import short_cards, squares_called
from flowerrules.typed_input.transcript.players import read_players


def read_names(text: str, words: Words) -> tuple[str, ...]:
    try:
        names = read_players(text, lambda name: False)
    except InvalidRecordError:
        if words.language == "en":  # the reader's own error shows both readings
            raise
        raise InvalidSetupError(_fault_in_list(text, words)) from None
    for place, name in enumerate(names):
        try:
            distinct_names(names[: place + 1], "player")
        except InvalidSetupError as error:
            cause = _fault_in_name(name, names[:place], words)
            raise InvalidSetupError(cause or str(error)) from None
    return tuple(names)


def _fault_in_list(text: str, words: Words) -> str:
    if len(text) > MAX_LINE or len(re.findall(r"[^\s,;\uff0c\uff1b]+", text)) > MAX_PLAYERS:
        return words.say(
            "Give at most {most} names, with commas between them and each in quotation marks.",
            most=MAX_PLAYERS,
        )
    return words.say(
        "It is not clear where each name ends. Put commas between the names, and a name of "
        "several words in quotation marks."
    )


def _fault_in_name(name: str, earlier: Sequence[str], words: Words) -> str | None:
    """Why ``distinct_names`` refused this name, in the player's language."""
    if len(name) > MAX_NAME:
        return words.say("A name may have at most {most} characters.", most=MAX_NAME)
    if any(map(is_control, name)):
        return words.say("{name} has a control character in it.", name=brief_repr(name))
    if fold(name) in map(fold, earlier):
        return words.say("{name} is there twice. Give different names.", name=brief_repr(name))
    if sign := re.search('[,;:#]|^"', fold(name)):
        return words.say("{name} can't be a name, because of the {sign}", name=name, sign=sign[0])
    if fold(name) and transcript_fault(name):
        return words.say(
            "A name can't begin with {word}, which is a keyword of transcripts.",
            word=brief_repr(name.split()[0]),
        )
    return None


def read_seat(text: str, seats: Sequence[int], words: Words) -> int:
    """By a name, or by as much of it as tells it from the others."""
    said = strip_end_punctuation(fold(text[:300]))
    names = {seat: strip_end_punctuation(fold(words.names[seat])) for seat in seats}
    found = [seat for seat in seats if names[seat] == said]
    found = found or [seat for seat in seats if names[seat].startswith(said)]
    if len(found) != 1:
        listed = ", ".join(words.names[seat] for seat in seats)
        raise InvalidSetupError(words.say("Choose one of: {choices}", choices=listed))
    return found[0]


def read_opener(text: str, seats: Sequence[int], words: Words) -> int:
    """Which of ``seats`` holds 1/2. Only a player whose own hand lacks it is not among them."""
    seat = read_seat(text, range(len(words.names)), words)
    if seat not in seats:
        raise InvalidSetupError(
            words.say("The hand that you gave has no 1/2. To correct it, type undo.")
        )
    return seat


def read_cards(text: str, rules: kota.Rules, words: Words) -> tuple[kota.Card, ...]:
    """One or more different cards of this deck."""
    cards: list[kota.Card] = []
    for word in re.split(
        "[ ,;]+", re.sub(r" ?([^\w ,;]) ?", r"\1", strip_end_punctuation(clean_action_text(text)))
    ):
        named: tuple[kota.Card, ...] = ()
        with suppress(FlowerRulesError):
            named = short_cards(word)
        if not named or named[0] not in kota.deck(rules):
            raise InvalidSetupError(
                words.say("{text} is no card of this deck.", text=brief_repr(word))
            )
        if named[0] in cards:
            raise InvalidSetupError(words.say("{card} is there twice.", card=named[0]))
        cards += named
    return tuple(cards)


def read_whole_hand(text: str, rules: kota.Rules, words: Words) -> tuple[kota.Card, ...]:
    hand = read_cards(text, rules, words)
    if len(hand) != (size := hand_size(rules)):
        raise InvalidSetupError(
            words.say("A hand has {size} cards, and you gave {count}.", size=size, count=len(hand))
        )
    return hand


def read_square(text: str, squares: Sequence[int], rules: bella.Rules, words: Words) -> int:
    """One of ``squares``, by its flower."""
    called = squares_called(rules, strip_end_punctuation(clean_action_text(text)), words)
    found = [square for square in called if square in squares]
    if len(found) != 1:
        listed = ", ".join(words.flower(rules.meadow[square][0]) for square in squares)
        raise InvalidSetupError(words.say("Choose one of: {choices}", choices=listed))
    return found[0]
