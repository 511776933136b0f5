"""A game at the keyboard, be it one that we deal or one at a real table."""

import shlex
import sys
from random import Random

import click

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, game_of
from flowerrules.analysis import rate
from flowerrules.bella_bluemchen.refusals import BOX_PARTS
from flowerrules.bots import Bot
from flowerrules.bots.failures import USER_FAILURES, described
from flowerrules.cli.narration import refusal, show_table, tell_steps
from flowerrules.cli.prompts import ask, chosen, command_in, complain
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.terminal import Failure, echo, filled
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import FlowerRulesError, IllegalActionError, InvalidSetupError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.options import changed_options
from flowerrules.core.seeds import generator, read_seed
from flowerrules.kota_bunga.cards import spell
from flowerrules.match import Match
from flowerrules.render.advice import move, rated
from flowerrules.render.standing import result
from flowerrules.render.words import Words
from flowerrules.scoresheet import Kept, Scoresheet, best_view


class Table:
    """With ``is_real``, for real cards or dice, it advises unasked and waits at the end."""

    def __init__(
        self,
        kept: Kept,
        bots: dict[int, Bot],
        file: SaveFile | None,
        language: str,
        *,
        is_real: bool = False,
    ) -> None:
        self.kept, self.bots, self.file, self.is_real = kept, bots, file, is_real
        self.words = Words(kept.names, {}, language)
        # A real table has no seed, yet the same position should get the same advice.
        self.seed = read_seed(kept.seed if isinstance(kept, Match) and not is_real else 0)
        # People who share a keyboard must not see each other's cards.
        has_hands = isinstance(kept, Match) and isinstance(kept.state, kota.State)
        self.shared = has_hands and len(kept.names) - len(bots) > 1
        self.at_keyboard: int | None = None
        self.told, self.first_table = max(0, len(kept.history) - len(kept.names)), True

    @property
    def view(self) -> View:
        return best_view(self.kept)

    def play(self) -> int:
        """Play until the end, or until the players leave. Gives the exit status."""
        status, words = 0, self.words
        try:
            self._keep(self.kept)
            echo(f"{game_of(self.view).NAME}. {self._help()}", bold=True)
            if self.shared and not sys.stdout.isatty():
                echo(
                    words.say("The output is no terminal, so hands can't be cleared between turns.")
                )
            while after := self._next_step():
                self._keep(after)
        except (EOFError, KeyboardInterrupt) as leaving:
            status = 130 if isinstance(leaving, KeyboardInterrupt) else 0
            self._hide_hand()
            echo()
        echo(result(self.view, words), bold=True)
        if self.file and not self.view.winners:
            name, path = "follow" if self.is_real else "play", shlex.quote(str(self.file.path))
            command = f"flowerrules {name} --resume {path}"
            echo(words.say("Saved. To go on: {command}", command=command))
        return status

    def _help(self) -> str:
        return self.words.say("Type a move, or: ? for help, hint, undo, quit.")

    def _keep(self, kept: Kept) -> None:
        if self.file:
            self.file.save(kept)
        self.kept, self.told = kept, min(self.told, len(kept.history))

    def _rng(self, purpose: str) -> Random:
        return generator(self.seed, purpose, len(self.kept.history))

    def _next_step(self) -> Kept | None:
        kept, seat = self.kept, self.view.to_act
        tell_steps(kept, self.words, self.told)
        self.told = len(kept.history)
        if seat is None or len(kept.history) >= MAX_STEPS:
            return self._end()
        if isinstance(kept, Match) and seat is CHANCE and not kept.real_dice:
            return kept.draw()  # a client's save, which waits for a tap
        if isinstance(kept, Match) and isinstance(seat, int) and seat in self.bots:
            try:
                return kept.play(self.bots[seat](kept.view(seat), self._rng("bot")))
            except USER_FAILURES as error:  # a user's bot can raise anything
                saved = f"\nThe game so far is in {self.file.path}." if self.file else ""
                raise Failure(f"{kept.names[seat]} failed: {described(error)}{saved}") from error
        return self._human_move()

    def _end(self) -> Kept | None:
        self._show(self.kept.view(None) if isinstance(self.kept, Match) else self.view)
        if not self.is_real:
            return None
        answer = ask(self.words.say("That ends the game. Press Enter, or type undo:"))
        return self._undone() if command_in(answer) == "undo" else None

    def _show(self, view: View) -> None:
        show_table(view, self.words, is_first=self.first_table)
        self.first_table = False

    def _hide_hand(self) -> None:
        if self.at_keyboard is not None and sys.stdout.isatty():
            click.echo("\033[2J\033[3J\033[H", nl=False, color=True)  # the scrollback too
            self.told = max(0, self.told - len(self.kept.names))  # tell the last round again
        self.at_keyboard = None

    def _human_move(self) -> Kept:
        view, legal = self.view, self._legal()
        prompt = self.kept.names[(view.to_act or 0) if isinstance(view, kota.View) else view.turn]
        if self.shared:
            if undone := self._hand_over(prompt):
                return undone
            self.at_keyboard = view.seat
        if view.legal_actions or self.first_table:
            self._show(view)
        if self.is_real and view.legal_actions:
            self._tell_unseen()
            if len(legal) > 1:
                self._hint()
        if step := getattr(view, "step", None):
            prompt += f", {self.words.term('step', step)}"
        if len(legal) == 1:
            prompt += f" [{move(legal[0], view.rules, self.words)}]"
        while (after := self._answer(ask(f"{prompt}>"))) is None:
            pass
        self._hide_hand()
        return after

    def _legal(self) -> tuple[Action, ...]:
        """As far as they are known."""
        return self.kept.legal_actions if isinstance(self.kept, Match) else self.view.legal_actions

    def _hand_over(self, name: str) -> Kept | None:
        """Wait for a bare Enter: whoever types a word is still the last player, who may undo."""
        prompt = self.words.say("Pass the keyboard to {name}, then press Enter.", name=name)
        while line := ask(prompt).strip():
            if command_in(line) == "undo" and (undone := self._undone()):
                return undone
        return None

    def _answer(self, text: str) -> Kept | None:
        """The game after what was typed, or ``None`` to ask again."""
        command, legal = command_in(text), self._legal()
        if not text.strip() and len(legal) == 1:
            return self._played(legal[0])
        if command == "undo":
            return self._undone()
        if command == "hint":
            self._hint()
        elif command == "help" or not text.strip():
            self._list(legal)
        else:
            try:
                meant = chosen(self.view, text, self.words)
            except FlowerRulesError as error:
                complain(str(error))
                return None
            if not isinstance(meant, str):
                return self._played(meant)
            return self._answer(meant) if meant.strip() else None
        return None

    def _played(self, action: Action) -> Kept | None:
        try:
            return self.kept.play(action)  # type: ignore[arg-type]  # it is of this game
        except IllegalActionError as error:
            complain(refusal(error.violation, self.words))
            # At a real table, a refusal may be due to our guess at the box.
            part = BOX_PARTS.get(error.clause.id)
            changed = [option.name for option in changed_options(self.kept.rules)]
            if part and getattr(self.kept, "real_dice", False) and part not in changed:
                echo(filled(self._assumed(part)))
        return None

    def _assumed(self, part: str) -> str:
        if part == "die":
            return self.words.say("This die is our assumption. For yours, start anew with --die.")
        return self.words.say("This meadow is our assumption. For yours, start anew with --meadow.")

    def _list(self, legal: tuple[Action, ...]) -> None:
        if legal:
            moves = ", ".join(move(each, self.kept.rules, self.words) for each in legal)
            echo(filled(self.words.say("Legal: {moves}", moves=moves)))
        if isinstance(self.view, kota.View):
            echo(
                filled(
                    self.words.say("Type cards as 3/7 7/8 or 37 78, two 7s as 77, and p to pass.")
                )
            )
        self._tell_unseen()

    def _tell_unseen(self) -> None:
        if isinstance(self.kept, Scoresheet):
            echo(filled(self.words.say("Unseen: {cards}", cards=spell(self.kept.unseen))))

    def _hint(self) -> None:
        if not (view := self.view).legal_actions:
            echo(self.words.say("This is not your choice: type what happened at your table."))
            return
        best = rated(rate(view, self._rng("hint"))[0], view, self.words)
        echo(filled(self.words.say("Try: {advice}", advice=best)))

    def _undone(self) -> Kept | None:
        """Back to the last thing that a person typed."""
        try:
            kept = self.kept.undo()
            while best_view(kept).to_act in self.bots:
                kept = kept.undo()
        except InvalidSetupError:
            complain(self.words.say("Sorry, there is no move to undo."))
            return None
        echo(self.words.say("Taken back."))
        return kept
