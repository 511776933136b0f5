"""Asking how a game at a real table begins."""

from collections.abc import Iterable
from functools import partial
from typing import Self, cast

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Rules
from flowerrules.bella_bluemchen.board import DEFAULT_DIE, DEFAULT_MEADOW, Die, Meadow
from flowerrules.cli.answers import (
    read_opener,
    read_seat,
    read_square,
    read_whole_hand,
)
from flowerrules.cli.narration import show_die, show_meadow
from flowerrules.cli.prompts import complain
from flowerrules.cli.questions import Questions
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.model import PUBLISHED_PLAYERS
from flowerrules.match import Match
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet
from flowerrules.typed_input.set_up import parse_names, possible_openers

BOX = ("meadow", "die")  # the options that describe someone's own copy of Bella Blümchen


class Interview:
    """The questions that set up one game at a real table.

    The answers are kept, so that ``undo`` before the first move can go back to the last question.
    ``players`` is how many players must be named, if that is fixed. ``given_box_parts`` names the
    options in :data:`BOX` whose values are taken from ``rules``. Their questions count as answered,
    and are asked only if ``undo`` goes back to them.
    """

    def __init__(
        self,
        rules: Rules,
        language: str,
        *,
        players: int | None = None,
        given_box_parts: Iterable[str] = (),
    ) -> None:
        self.rules = rules
        self.players = players
        self.words = Words(names=(), labels={}, language=language)
        self.questions = Questions()
        self.questions.answers.update({part: getattr(rules, part) for part in given_box_parts})
        self.shown_parts: set[str] = set()  # the parts of the box whose current value was shown

    @classmethod
    def for_rematch(cls, record: MatchOrSheet, language: str) -> Self:
        """The interview for another game with the same people and rules."""
        given_box_parts = BOX if isinstance(record.rules, bella.Rules) else ()
        interview = cls(record.rules, language, given_box_parts=given_box_parts)
        interview.questions.answers["names"] = record.names
        if isinstance(record, Scoresheet):
            interview.questions.answers["seat"] = record.view.seat
        return interview

    def ask(self) -> MatchOrSheet:
        """Ask whatever is not yet answered. Raises ``EOFError`` if the person leaves."""
        while True:
            record = self.questions.run(self._set_up)
            if record is not None:
                return record
            complain(self.words.say("This is the first question."))

    def return_to_last_question(self, record: MatchOrSheet) -> MatchOrSheet:
        """Ask the last question again, after ``undo`` was typed before the first move."""
        if isinstance(record, Scoresheet):
            # "Who holds 1/2?" is asked for some hands only, and the hand may have been corrected.
            # So run through the questions with the present answers, to learn which is now the last.
            self.questions.answers.update(hand=record.view.hand, first=record.view.to_act)
            self.ask()  # prompts for nothing, since every answer is known
        self.questions.forget_last_answer()
        return self.ask()

    def _set_up(self) -> MatchOrSheet:
        rules = self.rules
        if isinstance(rules, bella.Rules):
            rules = self._ask_for_box(rules)
        question = self.words.say("Who plays? Give the names clockwise:")
        names = self.questions.answer("names", question, self._read_names)
        words = evolve(self.words, names=names)
        if isinstance(rules, kota.Rules):
            return self._ask_for_deal(evolve(rules, players=len(names)), words)
        return self._ask_for_layout(evolve(rules, players=len(names)), words)

    def _read_names(self, text: str) -> tuple[str, ...]:
        words = self.words
        names = parse_names(text, players=self.players, language=words.language)
        if isinstance(self.rules, kota.Rules):
            if len(names) > PUBLISHED_PLAYERS and not self.rules.hand_size:
                raise InvalidSetupError(words.say("For more than five, start with --hand-size."))
            evolve(self.rules, players=len(names))  # refuses more hands than the cards can fill
        return names

    def _ask_for_deal(self, rules: kota.Rules, words: Words) -> Scoresheet:
        def read_own_seat(text: str) -> int | None:
            return read_seat(text, range(rules.players), words) if text.strip() else None

        question = words.say("Which of them are you? To look on, just press Enter:")
        seat = self.questions.answer("seat", question, read_own_seat)
        hand = None
        if seat is not None:
            question = words.say("Your cards from left to right, such as 3/7 7/8 or 37 78:")
            read = partial(read_whole_hand, rules=rules, words=words)
            hand = self.questions.answer("hand", question, read)
        return start_scoresheet(self.questions, rules, seat, hand, words)

    def _ask_for_box(self, rules: bella.Rules) -> bella.Rules:
        # A meadow can be checked only together with a die. Until the player's die is known, we use
        # the default die, which can be played on every meadow.
        known_die = cast(Die, self.questions.answers.get("die", DEFAULT_DIE))

        # Each reader passes its value through the rules, which refuse a box that can't be played.
        def read_meadow(text: str) -> Meadow:
            meadow = bella.parse_meadow(text) if text.strip() else DEFAULT_MEADOW
            return evolve(rules, meadow=meadow, die=known_die).meadow

        def read_die(text: str, meadow: Meadow) -> Die:
            die = bella.parse_die(text) if text.strip() else DEFAULT_DIE
            return evolve(rules, meadow=meadow, die=die).die

        # A part whose answer was undone must be shown again once it has a new answer.
        self.shown_parts.intersection_update(self.questions.answers)
        question = self.words.say(
            "Your meadow, clockwise, with the tiles of each flower, such as: daisy 3, rose 4, "
            "stone 0. Enter takes the one that we assume:"
        )
        meadow = self.questions.answer("meadow", question, read_meadow)
        rules = evolve(rules, meadow=meadow, die=known_die)
        if "meadow" not in self.shown_parts:
            show_meadow(rules, self.words)
            self.shown_parts.add("meadow")

        question = self.words.say(
            "The faces of your die, such as: 1, 2, 3, bella. Enter takes the one that we assume:"
        )
        die = self.questions.answer("die", question, partial(read_die, meadow=rules.meadow))
        rules = evolve(rules, die=die)
        if "die" not in self.shown_parts:
            show_die(rules, self.words)
            self.shown_parts.add("die")
        return rules

    def _ask_for_layout(self, rules: bella.Rules, words: Words) -> MatchOrSheet:
        everywhere = list(range(len(rules.meadow)))

        def ask_square(key: str, question: str, squares: list[int]) -> int:
            read = partial(read_square, squares=squares, rules=rules, words=words)
            return self.questions.answer(key, question, read)

        def squares_to_turn(already_turned: int | None = None) -> list[int]:
            """The squares that still have a face-down flower."""
            face_down = [copies for _, copies in rules.meadow]
            if already_turned is not None:
                face_down[already_turned] -= 1
            return [square for square in everywhere if face_down[square] > 0]

        bella_square = ask_square("square", words.say("Where does Bella start?"), everywhere)
        first_flower = ask_square(
            "first flower", words.say("Which flower is turned first?"), squares_to_turn()
        )
        second_flower = ask_square(
            "second flower",
            words.say("And the second?"),
            squares_to_turn(already_turned=first_flower),
        )
        read = partial(read_seat, seats=range(rules.players), words=words)
        first_seat = self.questions.answer("first", words.say("Who begins?"), read)
        revealed = (first_flower, second_flower)
        start = bella.set_up(rules, square=bella_square, first=first_seat, revealed=revealed)
        return cast(MatchOrSheet, Match.from_state(start, names=words.names, real_dice=True))


def start_scoresheet(
    questions: Questions,
    rules: kota.Rules,
    seat: int | None,
    hand: tuple[kota.Card, ...] | None,
    words: Words,
) -> Scoresheet:
    """Start a scoresheet. Ask who opens, unless only one seat can hold 1/2."""
    seats = possible_openers(rules, seat=seat, hand=hand)
    first = seats[0]
    if len(seats) > 1:
        read = partial(read_opener, seats=seats, words=words)
        first = questions.answer("first", words.say("Who holds 1/2?"), read)
    return Scoresheet.start(rules, first=first, seat=seat, hand=hand, names=words.names)
