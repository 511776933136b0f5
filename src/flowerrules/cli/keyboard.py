"""A person's turn: prompting until what is typed is a move, an undo or a corrected hand."""

from collections.abc import Collection

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.cli import advice
from flowerrules.cli.correction import correct_hand, sheet_with_hand
from flowerrules.cli.keywords import Keyword, keyword_in
from flowerrules.cli.narration import describe_refusal, show_table
from flowerrules.cli.prompts import ask, complain
from flowerrules.cli.retry import Retry
from flowerrules.cli.terminal import echo
from flowerrules.cli.typed_moves import read_move
from flowerrules.core.errors import FlowerRulesError, IllegalActionError, InvalidSetupError
from flowerrules.core.seeds import generator
from flowerrules.match import Match
from flowerrules.render.advice import describe_move
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, fullest_view


class SetUpUndone(Exception):
    """``undo`` was typed before the first move, and goes back to the set-up's questions."""


class Keyboard:
    """The prompts at which people take their turns.

    ``is_following`` is true for the command ``follow``. Then hints are shown unasked, and the last
    step can still be undone after the end. ``has_interview`` is true if an ``Interview`` set the
    game up. Then ``undo`` before the first move raises :class:`SetUpUndone`.
    """

    def __init__(
        self,
        words: Words,
        seed: int,
        bot_seats: Collection[int],
        *,
        is_following: bool,
        has_interview: bool,
    ) -> None:
        self.words = words
        self.seed = seed
        self.bot_seats = bot_seats
        self.is_following = is_following
        self.has_interview = has_interview
        self.is_first_table = True
        self.retry = Retry(words)

    def wait_for_next_player(self, record: MatchOrSheet) -> MatchOrSheet | None:
        """Wait until the keyboard has been passed on, and the next player presses Enter.

        Until then the last player may still type ``undo``. Returns the earlier game if they do, and
        otherwise ``None``.
        """
        name = _player_on_turn(record)
        prompt = self.words.say("Pass the keyboard to {name}, then press Enter.", name=name)
        while line := ask(prompt).strip():
            if keyword_in(line) is not Keyword.UNDO:
                continue
            if earlier_record := self._undo(record):
                return earlier_record
        return None

    def take_turn(self, record: MatchOrSheet) -> MatchOrSheet:
        """Prompt until what is typed changes the game, and return the changed record."""
        view = fullest_view(record)
        # The view has no legal actions on a step of chance, or if the hand on turn is unknown.
        is_own_decision = bool(view.legal_actions)
        if is_own_decision or self.is_first_table:
            self._show_table(record)
        if line := self.retry.begin_turn():
            echo(self.words.say("Once more: {move}", move=line.strip()))
            if next_record := self._play_typed(record, line):
                return next_record
        if self.is_following and is_own_decision:
            advice.show_unseen(record, self.words)
            if len(view.legal_actions) > 1:
                self._show_hint(record)
        while True:
            if next_record := self._respond(record, ask(self._prompt(record))):
                return next_record

    def confirm_end(self, record: MatchOrSheet) -> MatchOrSheet | None:
        """Show the final table. In ``follow``, also offer to correct a typing mistake.

        Returns the game to go on with after an undo or a correction, or ``None`` if the end stands.
        """
        self._show_table(record, to_spectator=True)
        if not self.is_following:
            return None
        line = ask(self.words.say("That ends the game. Press Enter, or type undo:"))
        keyword = keyword_in(line)
        sheet = sheet_with_hand(record)
        if keyword is Keyword.HAND and sheet:
            return correct_hand(sheet, self.words) or sheet  # None would end the game
        if keyword is Keyword.UNDO:
            return self._undo(record)
        return None

    def _show_table(self, record: MatchOrSheet, *, to_spectator: bool = False) -> None:
        view: View
        if to_spectator and isinstance(record, Match):
            view = record.view(None)
        else:
            view = fullest_view(record)
        show_table(
            view, self.words, is_first=self.is_first_table, is_box_confirmed=self.has_interview
        )
        self.is_first_table = False

    def _show_hint(self, record: MatchOrSheet) -> None:
        rng = generator(self.seed, "hint", len(record.history))
        advice.show_hint(fullest_view(record), rng, self.words)

    def _prompt(self, record: MatchOrSheet) -> str:
        """The player's name, the step of a dice turn, and the move that Enter would play."""
        prompt = _player_on_turn(record)
        view = fullest_view(record)
        if not isinstance(view, kota.View):
            prompt += f", {self.words.term('step', view.step)}"
        legal = advice.known_legal_actions(record)
        if len(legal) == 1:
            prompt += f" [{describe_move(legal[0], record.rules, self.words)}]"
        return f"{prompt}>"

    def _respond(self, record: MatchOrSheet, line: str) -> MatchOrSheet | None:
        """The game after what was typed, or ``None`` to ask again."""
        keyword = keyword_in(line)
        is_blank = not line.strip()
        legal = advice.known_legal_actions(record)
        sheet = sheet_with_hand(record)
        if is_blank and len(legal) == 1:
            return self._play(record, legal[0], line)
        if is_blank or keyword is Keyword.HELP:
            advice.show_help(record, self.words)
            return None
        if keyword is Keyword.HINT:
            self._show_hint(record)
            return None
        if keyword is Keyword.UNDO:
            return self._undo(record)
        if keyword is Keyword.HAND and sheet:
            corrected = correct_hand(sheet, self.words)
            if corrected:
                self.retry.schedule_refused_line()
            return corrected
        return self._play_typed(record, line)

    def _play_typed(self, record: MatchOrSheet, line: str) -> MatchOrSheet | None:
        try:
            action = read_move(fullest_view(record), line, self.words)
        except FlowerRulesError as error:
            complain(str(error))
            self.retry.handle_refusal(record, line, violation=None)
            return None
        if action is None:  # it fits several moves, which have been listed
            self.retry.forget_refusal()
            return None
        return self._play(record, action, line)

    def _play(self, record: MatchOrSheet, action: Action, line: str) -> MatchOrSheet | None:
        try:
            return record.play(action)  # type: ignore[arg-type]  # it is of this game
        except IllegalActionError as error:
            complain(describe_refusal(error.violation, self.words))
            advice.show_box_assumption(record, error.violation, self.words)
            self.retry.handle_refusal(record, line, error.violation)
        return None

    def _undo(self, record: MatchOrSheet) -> MatchOrSheet | None:
        """Take back the last action of a person, and the bots' moves that followed it."""
        if self.has_interview and not record.history:
            raise SetUpUndone
        try:
            earlier = record.undo()
            while fullest_view(earlier).to_act in self.bot_seats:
                earlier = earlier.undo()
        except InvalidSetupError:
            complain(self.words.say("Sorry, there is no move to undo."))
            return None
        echo(self.words.say("Taken back."))
        return earlier


def _player_on_turn(record: MatchOrSheet) -> str:
    view = fullest_view(record)
    if isinstance(view, kota.View):
        return record.names[view.to_act or 0]  # to_act is None only after the end of a game
    return record.names[view.turn]  # this player also types in what chance does
