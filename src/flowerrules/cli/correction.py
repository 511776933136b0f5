"""Correcting a hand that was typed wrongly at a real table, while the turns are kept."""

from flowerrules import kota_bunga as kota
from flowerrules.cli.answers import read_cards, read_whole_hand
from flowerrules.cli.interview import start_scoresheet
from flowerrules.cli.narration import describe_refusal
from flowerrules.cli.prompts import complain
from flowerrules.cli.questions import Questions
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.errors import IllegalActionError, InvalidSetupError
from flowerrules.kota_bunga.cards import OPENING_CARD, spell
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet

Hand = tuple[kota.Card, ...]


def sheet_with_hand(record: MatchOrSheet) -> Scoresheet | None:
    """``record``, if it is a scoresheet with the scorekeeper's hand, which may need correcting."""
    if isinstance(record, Scoresheet) and record.view.seat is not None:
        return record
    return None


def correct_hand(sheet: Scoresheet, words: Words) -> Scoresheet | None:
    """Ask what is wrong. Returns the corrected scoresheet, or ``None`` if nothing is changed."""
    dealt = sheet.view_at(0).hand
    echo_wrapped(words.say("Your hand at the deal: {cards}", cards=spell(dealt)))
    questions = Questions()

    def ask_and_correct() -> Scoresheet | None:
        hand = _ask_for_hand(questions, dealt, sheet.rules, words)
        if hand == dealt:
            return None
        lost_opening_card = OPENING_CARD in dealt and OPENING_CARD not in hand
        if lost_opening_card and not sheet.history:
            # Another player opens now, and we may have to ask who.
            return start_scoresheet(questions, sheet.rules, sheet.view.seat, hand, words)
        return _with_same_turns(sheet, hand, words)

    corrected = questions.run(ask_and_correct)
    if corrected is None:
        echo(words.say("Your hand stays as it was."))
    else:
        echo_wrapped(words.say("Corrected. You hold: {cards}", cards=spell(corrected.view.hand)))
    return corrected


def _ask_for_hand(questions: Questions, dealt: Hand, rules: kota.Rules, words: Words) -> Hand:
    """The hand as it really was: typed anew, or with one card replaced or moved."""

    def read_one(text: str) -> kota.Card:
        cards = read_cards(text, rules, words)
        if len(cards) > 1:
            raise InvalidSetupError(words.say("Give one card."))
        return cards[0]

    def read_among(text: str, cards: Hand) -> kota.Card:
        card = read_one(text)
        if card not in cards:
            raise InvalidSetupError(words.say("Choose one of: {choices}", choices=spell(cards)))
        return card

    def read_card_or_hand(text: str) -> kota.Card | Hand:
        if not text.strip():
            return dealt
        if len(read_cards(text, rules, words)) > 1:
            return read_whole_hand(text, rules, words)
        return read_among(text, dealt)

    question = words.say(
        "Which of these cards is wrong, or in the wrong place? Or type the whole hand as it was "
        "dealt. Enter changes nothing:"
    )
    card_or_hand = questions.answer("wrong", question, read_card_or_hand)
    if not isinstance(card_or_hand, kota.Card):
        return card_or_hand
    wrong_card = card_or_hand
    others = tuple(card for card in dealt if card != wrong_card)

    def read_actual_card(text: str) -> kota.Card | None:
        if not text.strip():
            return None
        card = read_one(text)
        if card in others:
            raise InvalidSetupError(words.say("{card} is there twice.", card=card))
        return card

    question = words.say("Which card is it really? If only its place is wrong, press Enter:")
    actual_card = questions.answer("actual", question, read_actual_card)
    if actual_card is not None and actual_card != wrong_card:
        return tuple(actual_card if card == wrong_card else card for card in dealt)

    def read_place(text: str) -> int:
        if not text.strip():
            return 0
        left_neighbour = read_among(text, others)
        return others.index(left_neighbour) + 1

    question = words.say(
        "Which card is just to the left of {card}? If there is none, press Enter:",
        card=wrong_card,
    )
    place = questions.answer("place", question, read_place)
    return (*others[:place], wrong_card, *others[place:])


def _with_same_turns(sheet: Scoresheet, hand: Hand, words: Words) -> Scoresheet | None:
    """The scoresheet with the same turns played on ``hand``.

    If a turn does not fit that hand, this says which one and returns ``None``.

    A move such as ``22`` takes its cards from the typed hand, so it may have played the mistyped
    card. Such a turn now plays the corrected card, and is printed.
    """
    try:
        corrected = sheet.with_hand(hand)
    except IllegalActionError as error:
        step = (error.where or "").removeprefix("step ")
        why = describe_refusal(error.violation, words)
        complain(words.say("With that hand, step {step} does not fit: {why}", step=step, why=why))
        return None
    for number, (old, new) in enumerate(zip(sheet.history, corrected.history, strict=True), 1):
        if isinstance(new.action, kota.Play) and new.action != old.action:
            cards = spell(new.action.cards)
            echo(words.say("In step {step} you played {cards}.", step=number, cards=cards))
    return corrected
