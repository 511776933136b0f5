"""The loop of a game in the terminal, be it one that we deal or one at a real table."""

from collections.abc import Mapping
from enum import Enum, auto

from flowerrules._games import game_of
from flowerrules.bots import Bot
from flowerrules.bots.failures import USER_FAILURES, describe_failure
from flowerrules.cli import advice
from flowerrules.cli.exits import INTERRUPTED, Failure
from flowerrules.cli.keyboard import Keyboard, SetUpUndone
from flowerrules.cli.narration import tell_steps
from flowerrules.cli.savefile import SaveFile
from flowerrules.cli.screen import SharedScreen
from flowerrules.cli.secrecy import holds_every_hand
from flowerrules.cli.shell import quote_for_shell
from flowerrules.cli.terminal import echo
from flowerrules.core.actors import CHANCE
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import generator, read_seed
from flowerrules.match import AnyMatch, Match
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, fullest_view


class Ending(Enum):
    """Why the loop has stopped."""

    FINISHED = auto()
    QUIT = auto()  # by the keyword, or by the end of the input
    INTERRUPTED = auto()
    BACK_TO_SET_UP = auto()

    @property
    def exit_status(self) -> int:
        return INTERRUPTED if self is Ending.INTERRUPTED else 0


class GameLoop:
    """The loop that gets each step from chance, a bot or the keyboard, and saves and narrates it.

    ``bots`` are by seat. :class:`Keyboard` explains ``is_following`` and ``has_interview``.
    """

    def __init__(
        self,
        record: MatchOrSheet,
        file: SaveFile | None,
        language: str,
        *,
        bots: Mapping[int, Bot],
        is_following: bool = False,
        has_interview: bool = False,
    ) -> None:
        self.record = record
        self.bots = bots
        self.file = file
        self.is_following = is_following
        self.words = Words(record.names, labels={}, language=language)
        if isinstance(record, Match) and not is_following:
            self.seed = read_seed(record.seed)
        else:
            self.seed = 0  # a real table has no seed, but its hints should be repeatable
        self.keyboard = Keyboard(
            self.words,
            self.seed,
            bots.keys(),
            is_following=is_following,
            has_interview=has_interview,
        )
        people = len(record.names) - len(bots)
        self.screen = SharedScreen() if holds_every_hand(record) and people > 1 else None
        self.steps_narrated = len(record.history)
        self._rewind_narration()  # a resumed game starts with a recap

    def play(self) -> Ending:
        """Play until the end, or until the players leave."""
        try:
            self._advance_to(self.record)  # so that the file exists before the first move
            self._greet()
            while next_record := self._next_step():
                self._advance_to(next_record)
        except SetUpUndone:
            return Ending.BACK_TO_SET_UP
        except EOFError:
            self._leave_prompt()
            ending = Ending.QUIT
        except KeyboardInterrupt:
            self._leave_prompt()
            ending = Ending.INTERRUPTED
        else:
            ending = Ending.FINISHED
        self._say_goodbye()
        return ending

    def _greet(self) -> None:
        instructions = self.words.say("Type a move, or: ? for help, hint, undo, quit.")
        echo(f"{game_of(self.record.rules).NAME}. {instructions}", bold=True)
        advice.show_how_to_correct(self.record, self.words)
        if self.screen:
            self.screen.warn_if_it_cannot_hide(self.words)

    def _leave_prompt(self) -> None:
        self._hide_hand()
        echo()  # after Ctrl-C or Ctrl-D, the cursor is still on the prompt's line

    def _say_goodbye(self) -> None:
        view = fullest_view(self.record)
        echo(describe_standing(view, self.words), bold=True)
        if self.file and not view.winners:
            subcommand = "follow" if self.is_following else "play"
            command = f"flowerrules {subcommand} --resume {quote_for_shell(str(self.file.path))}"
            echo(self.words.say("Saved. To go on: {command}", command=command))

    def _advance_to(self, record: MatchOrSheet) -> None:
        if self.file:
            self.file.save(record)
        self.record = record
        # An undo shortens the history.
        self.steps_narrated = min(self.steps_narrated, len(record.history))

    def _next_step(self) -> MatchOrSheet | None:
        """The game after one more step or an undo, or ``None`` once it is over."""
        record = self.record
        actor = fullest_view(record).to_act
        tell_steps(record, self.words, self.steps_narrated)
        self.steps_narrated = len(record.history)
        if actor is None or len(record.history) >= MAX_STEPS:
            return self.keyboard.confirm_end(record)
        if isinstance(record, Match):
            if actor is CHANCE and not record.real_dice:
                return record.draw()  # a save made with auto_chance=False waits for each draw
            if isinstance(actor, int) and actor in self.bots:
                return self._bot_turn(record, actor)
        return self._person_turn()

    def _bot_turn(self, match: AnyMatch, seat: int) -> AnyMatch:
        rng = generator(self.seed, "bot", len(match.history))
        try:
            return match.play(self.bots[seat](match.view(seat), rng))
        except USER_FAILURES as error:  # a user's bot can raise anything
            message = f"{match.names[seat]} failed: {describe_failure(error)}"
            if self.file:
                message += f"\nThe game so far is in {self.file.path}."
            raise Failure(message) from error

    def _person_turn(self) -> MatchOrSheet:
        if self.screen:
            if earlier_record := self.keyboard.wait_for_next_player(self.record):
                return earlier_record
            self.screen.begin_turn()
        next_record = self.keyboard.take_turn(self.record)
        self._hide_hand()
        return next_record

    def _hide_hand(self) -> None:
        if self.screen and self.screen.end_turn():
            self._rewind_narration()  # the narration was cleared away with the hand

    def _rewind_narration(self) -> None:
        """Mark the last few steps as not yet narrated, so that they are told again."""
        steps_to_repeat = len(self.record.names)  # one for each player
        self.steps_narrated = max(0, self.steps_narrated - steps_to_repeat)
