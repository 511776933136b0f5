"""The turns of a game at the keyboard, be it one that we deal or one at a real table."""

from enum import Enum, auto
from random import Random

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, game_of
from flowerrules.bots import Bot
from flowerrules.bots.failures import USER_FAILURES, describe_failure
from flowerrules.cli import advice
from flowerrules.cli.correction import correct_hand, rests_on_hand
from flowerrules.cli.narration import refusal, show_table, tell_steps
from flowerrules.cli.prompts import ask, command_in, complain, read_move
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.screen import SharedScreen
from flowerrules.cli.terminal import Failure, echo, quote_for_shell, wrap_to_terminal
from flowerrules.core.actors import CHANCE
from flowerrules.core.citations import Violation
from flowerrules.core.errors import FlowerRulesError, IllegalActionError, InvalidSetupError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator, read_seed
from flowerrules.match import Match
from flowerrules.render.advice import describe_move
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, fullest_view


class Ending(Enum):
    """Why the turns have stopped."""

    FINISHED = auto()
    LEFT = auto()
    INTERRUPTED = auto()
    BACK_TO_SET_UP = auto()

    @property
    def exit_status(self) -> int:
        return 130 if self is Ending.INTERRUPTED else 0


class _SetUpUndone(Exception):
    pass


class Table:
    """With ``is_real``, for real cards or dice, it advises unasked and waits at the end.

    With ``was_set_up``, questions came before it, and ``undo`` at its start goes back to them.
    """

    def __init__(
        self,
        kept: MatchOrSheet,
        bots: dict[int, Bot],
        file: SaveFile | None,
        language: str,
        *,
        is_real: bool = False,
        was_set_up: bool = False,
    ) -> None:
        self.kept = kept
        self.bots = bots
        self.file = file
        self.is_real = is_real
        self.was_set_up = was_set_up
        self.words = Words(kept.names, {}, language)
        # A real table has no seed, yet the same position should get the same advice.
        self.seed = read_seed(kept.seed if isinstance(kept, Match) and not is_real else 0)
        has_hands = isinstance(kept, Match) and isinstance(kept.state, kota.State)
        is_shared = has_hands and len(kept.names) - len(bots) > 1
        self.screen = SharedScreen() if is_shared else None
        self.steps_told = max(0, len(kept.history) - len(kept.names))
        self.is_first_table = True
        self.refused_line: str | None = None  # a turn that a corrected hand may allow
        self.line_to_retry: str | None = None  # the same, once the hand is corrected

    @property
    def view(self) -> View:
        return fullest_view(self.kept)

    def play(self) -> Ending:
        """Play until the end, or until the players leave."""
        ending = Ending.FINISHED
        try:
            self._keep(self.kept)
            self._greet()
            while after := self._next_step():
                self._keep(after)
        except _SetUpUndone:
            return Ending.BACK_TO_SET_UP
        except (EOFError, KeyboardInterrupt) as leaving:
            ending = Ending.INTERRUPTED if isinstance(leaving, KeyboardInterrupt) else Ending.LEFT
            self._hide_hand()
            echo()
        echo(describe_standing(self.view, self.words), bold=True)
        if self.file and not self.view.winners:
            name = "follow" if self.is_real else "play"
            command = f"flowerrules {name} --resume {quote_for_shell(str(self.file.path))}"
            echo(self.words.say("Saved. To go on: {command}", command=command))
        return ending

    def _greet(self) -> None:
        commands = self.words.say("Type a move, or: ? for help, hint, undo, quit.")
        echo(f"{game_of(self.view).NAME}. {commands}", bold=True)
        advice.show_how_to_correct(self.kept, self.words)
        if self.screen:
            self.screen.warn_if_it_cannot_hide(self.words)

    def _keep(self, kept: MatchOrSheet) -> None:
        if self.file:
            self.file.save(kept)
        self.kept = kept
        self.steps_told = min(self.steps_told, len(kept.history))

    def _rng(self, purpose: str) -> Random:
        return generator(self.seed, purpose, len(self.kept.history))

    def _next_step(self) -> MatchOrSheet | None:
        kept = self.kept
        seat = self.view.to_act
        tell_steps(kept, self.words, self.steps_told)
        self.steps_told = len(kept.history)
        if seat is None or len(kept.history) >= MAX_STEPS:
            return self._end()
        if isinstance(kept, Match) and seat is CHANCE and not kept.real_dice:
            return kept.draw()  # a client's save, which waits for a tap
        if isinstance(kept, Match) and isinstance(seat, int) and seat in self.bots:
            try:
                return kept.play(self.bots[seat](kept.view(seat), self._rng("bot")))
            except USER_FAILURES as error:  # a user's bot can raise anything
                saved = f"\nThe game so far is in {self.file.path}." if self.file else ""
                raise Failure(
                    f"{kept.names[seat]} failed: {describe_failure(error)}{saved}"
                ) from error
        return self._human_turn()

    def _end(self) -> MatchOrSheet | None:
        self._show(self.kept.view(None) if isinstance(self.kept, Match) else self.view)
        if not self.is_real:
            return None
        command = command_in(ask(self.words.say("That ends the game. Press Enter, or type undo:")))
        if command == "hand" and (sheet := self._own_sheet()):
            return correct_hand(sheet, self.words) or sheet
        return self._undo() if command == "undo" else None

    def _show(self, view: View) -> None:
        show_table(view, self.words, is_first=self.is_first_table, is_box_known=self.was_set_up)
        self.is_first_table = False

    def _hide_hand(self) -> None:
        if self.screen and self.screen.end_turn():
            # The last round was cleared away too, so it is told again.
            self.steps_told = max(0, self.steps_told - len(self.kept.names))

    def _human_turn(self) -> MatchOrSheet:
        view = self.view
        name = self.kept.names[(view.to_act or 0) if isinstance(view, kota.View) else view.turn]
        if self.screen:
            if undone := self._hand_over(name):
                return undone
            self.screen.begin_turn()
        self.refused_line = None
        if view.legal_actions or self.is_first_table:
            self._show(view)
        after = self._retry()
        if after is None and self.is_real and view.legal_actions:
            advice.show_unseen(self.kept, self.words)
            if len(view.legal_actions) > 1:
                advice.show_hint(view, self._rng("hint"), self.words)
        while after is None:
            after = self._answer(ask(self._prompt(name)))
        self._hide_hand()
        return after

    def _prompt(self, name: str) -> str:
        prompt = name
        if step := getattr(self.view, "step", None):
            prompt += f", {self.words.term('step', step)}"
        if len(legal := advice.known_legal_actions(self.kept)) == 1:
            prompt += f" [{describe_move(legal[0], self.kept.rules, self.words)}]"
        return f"{prompt}>"

    def _hand_over(self, name: str) -> MatchOrSheet | None:
        """Wait for a bare Enter: whoever types a word is still the last player, who may undo."""
        prompt = self.words.say("Pass the keyboard to {name}, then press Enter.", name=name)
        while line := ask(prompt).strip():
            if command_in(line) == "undo" and (undone := self._undo()):
                return undone
        return None

    def _answer(self, line: str) -> MatchOrSheet | None:
        """The game after what was typed, or ``None`` to ask again."""
        command = command_in(line)
        legal = advice.known_legal_actions(self.kept)
        if not line.strip() and len(legal) == 1:
            return self._play(legal[0], line)
        if command == "undo":
            return self._undo()
        if command == "hand" and (sheet := self._own_sheet()):
            corrected = correct_hand(sheet, self.words)
            if corrected:
                self.line_to_retry = self.refused_line
            return corrected
        if command == "hint":
            advice.show_hint(self.view, self._rng("hint"), self.words)
        elif command == "help" or not line.strip():
            advice.show_help(self.kept, self.words)
        else:
            return self._play_typed(line)
        return None

    def _play_typed(self, line: str) -> MatchOrSheet | None:
        try:
            action = read_move(self.view, line, self.words)
        except FlowerRulesError as error:
            complain(str(error))
            self._offer_correction(line, None)
            return None
        if action is None:
            self.refused_line = None
            return None
        return self._play(action, line)

    def _play(self, action: Action, line: str) -> MatchOrSheet | None:
        try:
            return self.kept.play(action)  # type: ignore[arg-type]  # it is of this game
        except IllegalActionError as error:
            complain(refusal(error.violation, self.words))
            advice.show_assumption(self.kept, error.violation, self.words)
            self._offer_correction(line, error.violation)
        return None

    def _own_sheet(self) -> Scoresheet | None:
        """The game, if it rests on a hand that its keeper typed in."""
        if isinstance(self.kept, Scoresheet) and self.kept.view.seat is not None:
            return self.kept
        return None

    def _offer_correction(self, line: str, why: Violation | None) -> None:
        sheet = self._own_sheet()
        if sheet and rests_on_hand(sheet, line, why, self.words):
            self.refused_line = line
            offer = self.words.say(
                "If you gave a card or its place wrongly, type hand to correct it. The turns are "
                "kept, and this one is tried again."
            )
            echo(wrap_to_terminal(offer))
        elif why:  # another move has taken its place, which a mistyped command does not
            self.refused_line = None

    def _retry(self) -> MatchOrSheet | None:
        """The game after the turn that was refused before a correction, if that now fits."""
        line = self.line_to_retry
        self.line_to_retry = None
        if line is None:
            return None
        echo(self.words.say("Once more: {move}", move=line.strip()))
        return self._play_typed(line)

    def _undo(self) -> MatchOrSheet | None:
        """Back to the last thing that a person typed."""
        if self.was_set_up and not self.kept.history:
            raise _SetUpUndone
        try:
            kept = self.kept.undo()
            while fullest_view(kept).to_act in self.bots:
                kept = kept.undo()
        except InvalidSetupError:
            complain(self.words.say("Sorry, there is no move to undo."))
            return None
        echo(self.words.say("Taken back."))
        return kept
