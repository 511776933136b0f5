"""State machines that play whole games and check every invariant on the way."""

import pickle
import sys
from random import Random
from types import ModuleType
from typing import Any, ClassVar, cast

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import GAMES, Action, EitherGame
from flowerrules._games.probes import probes
from flowerrules.core.actors import CHANCE, WHOEVER
from flowerrules.core.draws import pick
from flowerrules.core.errors import IllegalActionError
from flowerrules.testing import bella_invariants, invariants, kota_invariants
from flowerrules.testing.invariants import EitherRun, Invariant, Run
from flowerrules.testing.strategies import actions, bella_rules, kota_rules, progress, seeds, starts

_CAP = 5_000  # on some boards Bella Blümchen need not end
_LONGEST_HEAD_START = 300
_choices = st.integers(0, 63)


def _invariants_in(own: ModuleType) -> tuple[Invariant, ...]:
    """A game's own and the shared ones. The oracle is asked last, since it says least of why."""
    defined = (*vars(own).values(), *vars(invariants).values())
    found = [each for each in defined if isinstance(each, Invariant)]
    return tuple(sorted(found, key=lambda each: each.name == "legal-by-the-clauses"))


class _Machine(RuleBasedStateMachine):
    game: ClassVar[EitherGame]
    """The game module under test."""
    game_rules: ClassVar[Any]
    """The rules to play with, or a strategy of them."""
    game_invariants: ClassVar[tuple[Invariant, ...]]
    """What is checked at the start and after every action."""

    _stride: ClassVar[int]  # the most legal actions in one step of Hypothesis
    _run: EitherRun | None = None
    _tried_after_end = False

    def on_state(self, state: Any) -> None:
        """Override this to check your code against the start and every later state."""

    def on_step(self, before: Any, action: Any, after: Any) -> None:
        """Override this to pass each legal action to your code. It precedes ``on_state(after)``."""

    def on_refusal(self, state: Any, action: Any, error: IllegalActionError) -> None:
        """Override this to see what is refused. The asker may have been a seat out of turn."""

    @initialize(data=st.data(), seed=seeds)
    def begin(self, data: st.DataObject, seed: int) -> None:
        state = data.draw(starts(self.game_rules), label="start")
        self._run = Run(self.game, Random(seed), state, state, cast(Action, None))
        self._inspect(self._run)
        # A later start is played up to, not set up, because the hooks follow whole games.
        head_start = data.draw(st.sampled_from([0, 0, 0.5, 0.8]), label="head start")
        for _ in range(_LONGEST_HEAD_START):
            if progress(self._run.state) >= head_start:
                break
            self.play_a_legal_action(data.draw(_choices, label="choice"))

    # No precondition: this idles after the end, since Hypothesis must always have a rule left.
    @rule(data=st.data())
    def play_legal_actions(self, data: st.DataObject) -> None:
        if self._run and self.game.legal_actions(self._run.state):
            count = data.draw(st.integers(1, self._stride), label="actions")
            choices = st.lists(_choices, min_size=count, max_size=count)
            for choice in data.draw(choices, label="choices"):
                self.play_a_legal_action(choice)

    def play_a_legal_action(self, choice: int) -> None:
        if self._run and (legal := self.game.legal_actions(self._run.state)):
            self._step(self._run, legal[choice % len(legal)])

    @precondition(lambda self: not self._tried_after_end)
    @rule(data=st.data())
    def try_any_action(self, data: st.DataObject) -> None:
        if not (run := self._run):
            return
        self._tried_after_end = self.game.to_act(run.state) is None
        action = data.draw(actions(run.state), label="action")
        anyone = st.sampled_from([CHANCE, None, *range(run.state.rules.players)])
        seat = data.draw(st.just(WHOEVER) | anyone, label="seat")
        in_turn = seat in (WHOEVER, self.game.to_act(run.state))
        legal = in_turn and action in self.game.legal_actions(run.state)
        try:
            self.game.apply(run.state, action, seat=seat)
        except IllegalActionError as error:
            if legal or error.violation != self.game.check(run.state, action, seat=seat):
                raise AssertionError(f"wrongly refused: {action}") from error
            self.on_refusal(run.state, action, error)
        else:
            if not legal:
                raise AssertionError(f"wrongly accepted: {action} from {seat!r}")
            self._step(run, action)

    def teardown(self) -> None:
        """Play on to the end, wherever Hypothesis ran out of steps."""
        if not (run := self._run) or sys.exc_info()[1]:
            return
        while run.steps < _CAP and (legal := self.game.legal_actions(run.state)):
            # An even choice would seldom fall on the few long sets.
            longest = max(legal, key=lambda action: len(getattr(action, "cards", ())))
            self._step(run, longest if run.rng.random() < 0.25 else pick(legal, run.rng))

    def _step(self, run: EitherRun, action: Action) -> None:
        note(f"# {self.game.format_action(run.state.rules, action)}")
        run.before, run.snapshot = run.state, pickle.dumps(run.state)
        run.state, run.action, run.steps = self.game.apply(run.state, action), action, run.steps + 1
        self.on_step(run.before, action, run.state)
        self._inspect(run)

    def _inspect(self, run: EitherRun) -> None:
        run.probes = probes(run.state, run.rng) if self.game_invariants else []
        for each in self.game_invariants:
            if (run.steps or not each._needs_step) and not each._test(run):
                raise AssertionError(f"{each.name} is broken: {each.statement}\n{run.state}")
        self.on_state(run.state)


class KotaMachine(_Machine):
    """Plays a whole game of Kota Bunga, with illegal actions mixed in.

    For our house rules too, set ``game_rules = kota_rules(house_rules=True)``.
    """

    game: ClassVar[EitherGame] = GAMES[kota_bunga.ID]
    game_rules = kota_rules()
    game_invariants = _invariants_in(kota_invariants)
    _stride = 1


class BellaMachine(_Machine):
    """Plays a whole game of Bella Blümchen, with illegal actions mixed in."""

    game: ClassVar[EitherGame] = GAMES[bella_bluemchen.ID]
    game_rules = bella_rules()
    game_invariants = _invariants_in(bella_invariants)
    _stride = 30  # a game has several times as many actions as Hypothesis has steps
