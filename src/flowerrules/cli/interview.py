"""Asking how a game at a real table begins."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import EitherGame, Rules
from flowerrules.cli.prompts import command_in, complain, read_line
from flowerrules.cli.rule_flags import make_rules
from flowerrules.core.arguments import shown
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.text import fold, loose, typed
from flowerrules.core.text.names import distinct_names
from flowerrules.kota_bunga.cards import OPENING_CARD
from flowerrules.kota_bunga.model import PUBLISHED_PLAYERS
from flowerrules.kota_bunga.setup import hand_size
from flowerrules.match import Match
from flowerrules.meanings import short_cards, squares_called
from flowerrules.records.transcript.players import read_players
from flowerrules.render.words import Words
from flowerrules.scoresheet import Kept, Scoresheet

T = TypeVar("T")


class _Undone(Exception):
    pass


def interview(game: EitherGame, options: Mapping[str, object], words: Words) -> Kept:
    """``undo`` goes back to the first question."""
    while True:
        with suppress(_Undone):
            return _questions(game, options, words)


def _questions(game: EitherGame, options: Mapping[str, object], words: Words) -> Kept:
    def table(text: str) -> tuple[tuple[str, ...], Rules]:
        try:
            names = distinct_names(read_players(text, lambda name: False), "player")
        except FlowerRulesError:
            said = words.say("Give different names, with commas between them.")
            raise InvalidSetupError(said) from None
        if len(names) < 2 or options["players"] not in (None, len(names)):
            wanted = options["players"] or words.say("two or more")
            raise InvalidSetupError(words.say("Name {count} players.", count=wanted))
        if game.ID == kota.ID and len(names) > PUBLISHED_PLAYERS and not options["hand_size"]:
            raise InvalidSetupError(words.say("For more than five, start with --hand-size."))
        return names, make_rules(game, options, players=len(names))

    names, rules = _answer(words.say("Who plays? Give the names clockwise:"), table)
    words = Words(names, {}, words.language)
    return _cards(rules, words) if isinstance(rules, kota.Rules) else _meadow(rules, words)


def _answer(question: str, read: Callable[[str], T]) -> T:
    """A word is a command only where it is no answer: ``q`` may stand for Quinn."""
    while True:
        line = read_line(question)
        try:
            return read(line)
        except FlowerRulesError as error:
            if command_in(line) == "undo":
                raise _Undone from None
            if command_in(line) == "quit":
                raise EOFError from None
            complain(str(error))


def _cards(rules: kota.Rules, words: Words) -> Scoresheet:
    seats, hand = list(range(rules.players)), None
    question = words.say("Which of them are you? To look on, just press Enter:")
    seat = _answer(question, lambda text: _seat(text, seats, words) if text.strip() else None)
    if seat is not None:
        question = words.say("Your cards from left to right, such as 3/7 7/8 or 37 78:")
        hand = _answer(question, lambda text: _hand(text, rules, words))
        seats = [seat] if OPENING_CARD in hand else [other for other in seats if other != seat]
    if len(seats) > 1:
        seats = [_answer(words.say("Who holds 1/2?"), lambda text: _seat(text, seats, words))]
    return Scoresheet.start(rules, first=seats[0], seat=seat, hand=hand, names=words.names)


def _seat(text: str, seats: list[int], words: Words) -> int:
    """By a name, or by as much of it as tells it from the others."""
    said, names = loose(fold(text[:300])), {seat: loose(fold(words.names[seat])) for seat in seats}
    found = [seat for seat in seats if names[seat] == said]
    if len(found := found or [seat for seat in seats if names[seat].startswith(said)]) != 1:
        listed = ", ".join(words.names[seat] for seat in seats)
        raise InvalidSetupError(words.say("Choose one of: {choices}", choices=listed))
    return found[0]


def _hand(text: str, rules: kota.Rules, words: Words) -> tuple[kota.Card, ...]:
    hand: list[kota.Card] = []
    for word in re.split("[ ,;]+", re.sub(r" ?([^\w ,;]) ?", r"\1", loose(typed(text)))):
        cards: tuple[kota.Card, ...] = ()
        with suppress(FlowerRulesError):
            cards = short_cards(word)
        if not cards or cards[0] not in kota.deck(rules):
            raise InvalidSetupError(words.say("{text} is no card of this deck.", text=shown(word)))
        if cards[0] in hand:
            raise InvalidSetupError(words.say("{card} is there twice.", card=cards[0]))
        hand += cards
    if len(hand) != (size := hand_size(rules)):
        raise InvalidSetupError(
            words.say("A hand has {size} cards, and you gave {count}.", size=size, count=len(hand))
        )
    return tuple(hand)


def _meadow(rules: bella.Rules, words: Words) -> Kept:
    def flower(text: str, left: list[int]) -> int:
        found = [
            square for square in squares_called(rules, loose(typed(text)), words) if left[square]
        ]
        if len(found) != 1:
            names = (
                words.flower(name) for (name, _), n in zip(rules.meadow, left, strict=True) if n
            )
            raise InvalidSetupError(words.say("Choose one of: {choices}", choices=", ".join(names)))
        return found[0]

    left, seats = [copies for _, copies in rules.meadow], list(range(rules.players))
    square = _answer(words.say("Where does Bella start?"), lambda x: flower(x, [1] * len(left)))
    one = _answer(words.say("Which flower is turned first?"), lambda text: flower(text, left))
    left[one] -= 1
    two = _answer(words.say("And the second?"), lambda text: flower(text, left))
    first = _answer(words.say("Who begins?"), lambda text: _seat(text, seats, words))
    start = bella.set_up(rules, square=square, first=first, revealed=(one, two))
    return cast(Kept, Match.from_state(start, names=words.names, real_dice=True))
