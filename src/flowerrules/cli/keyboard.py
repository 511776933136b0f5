"""A game at the keyboard."""

import shlex
import sys
from random import Random

import click

from flowerrules import kota_bunga
from flowerrules._games import Action
from flowerrules.bella_bluemchen.refusals import BOX_PARTS
from flowerrules.bots import Bot, search_bot
from flowerrules.bots.failures import USER_FAILURES, described
from flowerrules.cli.narration import show_table, tell_steps
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.terminal import Failure, filled, require_input, say
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.errors import FlowerRulesError, IllegalActionError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.options import changed_options
from flowerrules.core.seeds import generator, read_seed
from flowerrules.core.text import did_you_mean, fold
from flowerrules.core.text.names import KEYWORDS, plain
from flowerrules.match import EitherMatch
from flowerrules.records.transcript.results import result

_QUIT = ("quit", "q", "exit")
_HELP = "Type a move, or: ? for the legal moves, hint, undo, quit."


class Table:
    def __init__(self, match: EitherMatch, bots: dict[int, Bot], file: SaveFile | None) -> None:
        self.match, self.bots, self.file = match, bots, file
        self.seed = read_seed(match.seed)
        # People who share a keyboard must not see each other's cards.
        self.shared = isinstance(match.state, kota_bunga.State) and len(match.names) - len(bots) > 1
        self.at_keyboard: int | None = None
        self.told, self.first_table = max(0, len(match.history) - len(match.names)), True

    def play(self) -> int:
        """Play until the end, or until the players leave. Gives the exit status."""
        status = 0
        try:
            self._keep(self.match)
            say(f"{self.match.game.NAME}. {_HELP}", bold=True)
            if self.shared and not sys.stdout.isatty():
                say("The output is not a terminal, so hands can't be cleared away between turns.")
            while self._tell() and len(self.match.history) < MAX_STEPS:
                self._keep(self._next_step())
            self._show(None)
        except (EOFError, KeyboardInterrupt) as leaving:
            status = 130 if isinstance(leaving, KeyboardInterrupt) else 0
            self._hide_hand()
            say()
        say(result(self.match), bold=True)
        if self.file and not self.match.winners:
            say(f"Saved. To go on: flowerrules play --resume {shlex.quote(str(self.file.path))}")
        return status

    def _keep(self, match: EitherMatch) -> None:
        if self.file:
            self.file.save(match)
        self.match, self.told = match, min(self.told, len(match.history))

    def _tell(self) -> bool:
        """Tell what is new, and say whether the game goes on."""
        tell_steps(self.match, self.told)
        self.told = len(self.match.history)
        return self.match.to_act is not None

    def _rng(self, purpose: str) -> Random:
        return generator(self.seed, purpose, len(self.match.history))

    def _next_step(self) -> EitherMatch:
        seat = self.match.to_act
        if seat is CHANCE and not self.match.real_dice:  # a client's save, which waits for a tap
            return self.match.draw()
        return (
            self._bot_move(seat)
            if isinstance(seat, int) and seat in self.bots
            else self._human_move()
        )

    def _bot_move(self, seat: int) -> EitherMatch:
        try:
            return self.match.play(self.bots[seat](self.match.view(seat), self._rng("bot")))
        except USER_FAILURES as error:  # a user's bot can raise anything
            name = self.match.names[seat]
            kept = f"\nThe game so far is in {self.file.path}." if self.file else ""
            raise Failure(f"{name} failed: {described(error)}{kept}") from error

    def _show(self, seat: int | Chance | None) -> None:
        show_table(self.match, seat, is_first=self.first_table)
        self.first_table = False

    def _hide_hand(self) -> None:
        if self.at_keyboard is not None and sys.stdout.isatty():
            click.echo("\033[2J\033[3J\033[H", nl=False, color=True)  # the scrollback too
            self.told = max(0, self.told - len(self.match.names))  # tell the last round again
        self.at_keyboard = None

    def _human_move(self) -> EitherMatch:
        match, seat = self.match, self.match.to_act
        name = match.names[match.seat_to_act or 0]
        if self.shared and isinstance(seat, int):
            if undone := self._hand_over(name):
                return undone
            self.at_keyboard = seat
        if seat is not CHANCE or self.first_table:
            self._show(seat)
        prompt = ", ".join(filter(None, [name, self._due()]))
        if len(match.legal_actions) == 1:
            prompt += f" [{self._written(match.legal_actions[0])}]"
        while (after := self._answer(_read(f"{prompt}>"))) is None:
            pass
        self._hide_hand()
        return after

    def _hand_over(self, name: str) -> EitherMatch | None:
        """Wait for a bare Enter: whoever types a word is still the last player, who may undo."""
        while word := fold(_read(f"Pass the keyboard to {name}, then press Enter.")[:20]):
            if word in ("undo", *_QUIT) and (undone := self._answer(word)):
                return undone
        return None

    def _due(self) -> str:
        """The word that the next action starts with, if the game has such words."""
        return getattr(self.match.state, "step", "")

    def _written(self, action: Action) -> str:
        return self.match.game.format_action(self.match.rules, action)

    def _answer(self, text: str) -> EitherMatch | None:
        """The match after what was typed, or ``None`` to ask again."""
        match, word = self.match, fold(text[:20])
        if word in _QUIT:
            raise EOFError
        if not word and len(match.legal_actions) == 1:
            return match.play(match.legal_actions[0])
        if word in ("?", "help", ""):
            say(filled(f"Legal: {', '.join(map(self._written, match.legal_actions))}"))
        elif word == "hint":
            say(self._hint())
        else:
            try:
                return self._undone() if word == "undo" else match.play(self._action(text))
            except IllegalActionError as error:
                say(filled(str(error)), colour="red")
                self._own_up(error)
            except FlowerRulesError as error:
                helped = word == "undo" or "did you mean" in str(error)
                hint = "" if helped else did_you_mean(word, ("hint", "undo", "quit"))
                say(filled(f"Sorry, {error}{hint}"), colour="red")
        return None

    def _own_up(self, error: IllegalActionError) -> None:
        """At a real table, a refusal may be due to our guess at the box."""
        part = BOX_PARTS.get(error.clause.id)
        changed = [option.name for option in changed_options(self.match.rules)]
        if part and self.match.real_dice and part not in changed:
            say(filled(f"This {part} is our assumption. Give your own box's with --{part}."))

    def _action(self, text: str) -> Action:
        if fold(text[:20]).partition(" ")[0] not in KEYWORDS:
            text = f"{self._due()} {text}"  # just "rose"
        return self.match.game.parse_action(self.match.rules, text)

    def _hint(self) -> str:
        if self.match.to_act is CHANCE:
            return "This is up to chance: type what happened at your table."
        view = self.match.view(self.match.to_act)
        return f"Try: {self._written(search_bot(view, self._rng('hint')))}"

    def _undone(self) -> EitherMatch:
        """Back to the last thing that a person typed."""
        match = self.match.undo()
        while match.to_act in self.bots:
            match = match.undo()
        say("Taken back.")
        return match


def _read(prompt: str) -> str:
    require_input()
    line = input(f"{plain(prompt)} ")
    if not sys.stdin.isatty():
        say()  # nobody's Enter ended the prompt's line
    return line
