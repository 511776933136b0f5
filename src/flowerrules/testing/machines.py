"""State machines that play whole games and check every invariant on the way."""

import pickle
import sys
from functools import cache, cached_property
from random import Random
from types import ModuleType
from typing import Any, ClassVar, cast

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import GAMES, Action, EitherGame, State
from flowerrules._games.probes import probes
from flowerrules.core.actors import CHANCE, WHOEVER, Asker
from flowerrules.core.draws import pick
from flowerrules.core.errors import IllegalActionError
from flowerrules.testing import bella_invariants, invariants, kota_invariants
from flowerrules.testing.invariants import Claim, EitherRun, Invariant, Run, as_invariant
from flowerrules.testing.near_misses import near_misses
from flowerrules.testing.strategies import bella_rules, kota_rules, progress, seeds, starts

_MOST_ACTIONS = 5_000  # on some boards Bella Blümchen need not end
# A head start is the share of a game, by ``progress``, that is played at random before Hypothesis
# chooses. 0 is listed twice to be drawn more often.
_HEAD_STARTS = (0, 0, 0.5, 0.8)
_MOST_HEAD_START_ACTIONS = 300
# The share of games in which an action is tried after the end. It is small, because every such
# action is refused for the same reason.
_SHARE_TRIED_AFTER_END = 0.25
# How often teardown plays the longest set. A uniform choice would seldom pick a long one.
_SHARE_OF_LONGEST_SETS = 0.25


@cache
def _choices(most: int) -> st.SearchStrategy[bytes]:
    """From 1 to ``most`` bytes. Each byte will choose one of the legal actions.

    The strategy always draws ``most`` bytes and drops some. Hypothesis makes new runs by changing
    old ones, and abandons a new run that needs more draws than the old one had.
    """
    choices = st.binary(min_size=most, max_size=most)
    return st.builds(lambda count, drawn: drawn[:count], st.integers(1, most), choices)


def _invariants_in(invariants_module: ModuleType) -> tuple[Invariant, ...]:
    """The invariants that ``invariants_module`` defines, and those that both games share.

    The comparison with the oracle comes last, since its failure explains the least.
    """
    defined = (*vars(invariants_module).values(), *vars(invariants).values())
    found = [each for each in defined if isinstance(each, Invariant)]
    return tuple(sorted(found, key=lambda each: each.name == "legal-by-the-clauses"))


class _Machine(RuleBasedStateMachine):
    game: ClassVar[EitherGame]
    """The game module under test."""
    game_rules: ClassVar[Any]
    """The rules to play with, or a strategy of them."""
    game_invariants: ClassVar[tuple[Invariant | Claim, ...]]
    """What is checked at the start and after every action: invariants, or plain claims."""

    asker: Asker = WHOEVER
    """In :meth:`on_refusal`, who submitted the action: a seat, ``CHANCE`` or ``None``."""

    _most_actions_per_step: ClassVar[int]  # in one call of take_a_step
    _run: EitherRun | None = None

    @cached_property
    def _checks(self) -> tuple[Invariant, ...]:
        return tuple(map(as_invariant, self.game_invariants))

    def on_state(self, state: Any) -> None:
        """Override this to check your code against the start and every later state."""

    def on_step(self, before: Any, action: Any, after: Any) -> None:
        """Override this to pass each legal action to your code. It precedes ``on_state(after)``."""

    def on_refusal(self, state: Any, action: Any, error: IllegalActionError) -> None:
        """Override this to see what is refused. :attr:`asker` may be a seat out of turn.

        In every state it gets each kind of action that is nearly legal.
        """

    # What Hypothesis draws below never depends on the game so far. ``_choices`` says why.

    @initialize(data=st.data(), seed=seeds, head_start=st.sampled_from(_HEAD_STARTS))
    def begin(self, data: st.DataObject, seed: int, head_start: float) -> None:
        state = data.draw(starts(self.game_rules), label="start")
        run = Run(self.game, Random(seed), state=state, before=state, action=cast(Action, None))
        self._run = run
        self._inspect(run)
        # The head start is played, and not skipped, because on_step must see every action.
        while progress(run.state) < head_start and run.steps < _MOST_HEAD_START_ACTIONS:
            if not (legal := self.game.legal_actions(run.state)):
                break
            self._play_action(run, pick(legal, run.rng))

    # The machine has a single @rule, because Hypothesis disables some of them in each run.
    @rule(data=st.data(), tries=st.booleans(), seed=seeds)
    def take_a_step(self, data: st.DataObject, tries: bool, seed: int) -> None:
        """If ``tries`` is true, first try any action from any seat. Then play legal ones."""
        choices = data.draw(_choices(self._most_actions_per_step), label="choices")
        if not (run := self._run):
            return
        if tries and self.game.to_act(run.state) is not None:
            self._try_any_action(run, Random(seed))
        for choice in choices:
            if legal := self.game.legal_actions(run.state):
                self._play_action(run, legal[choice % len(legal)])

    def _try_any_action(self, run: EitherRun, rng: Random) -> None:
        legal_actions = self.game.legal_actions(run.state)
        wants_legal = legal_actions and rng.random() < 0.5
        action = pick(legal_actions if wants_legal else probes(run.state, rng), rng)
        anyone: list[Asker] = [CHANCE, None, *range(run.state.rules.players)]
        seat = WHOEVER if rng.random() < 0.5 else pick(anyone, rng)
        may_act = seat in (WHOEVER, self.game.to_act(run.state))
        if may_act and action in legal_actions:
            if violation := self.game.check(run.state, action, seat=seat):
                raise AssertionError(f"wrongly refused: {action}: {violation}")
            self._play_action(run, action)
        else:
            self._expect_refusal(run.state, action, seat)

    def _expect_refusal(self, state: State, action: Action, seat: Asker) -> None:
        try:
            self.game.apply(state, action, seat=seat)
        except IllegalActionError as error:
            if error.violation != self.game.check(state, action, seat=seat):
                raise AssertionError(f"wrongly refused: {action}") from error
            self.asker = self.game.to_act(state) if seat is WHOEVER else seat
            self.on_refusal(state, action, error)
        else:
            raise AssertionError(f"wrongly accepted: {action} from {seat!r}")

    def teardown(self) -> None:
        """Finish the game after Hypothesis's last step. Sometimes try an action after the end."""
        run = self._run
        has_failed = sys.exc_info()[1]  # Hypothesis also calls teardown after an exception
        if not run or has_failed:
            return
        while run.steps < _MOST_ACTIONS and (legal := self.game.legal_actions(run.state)):
            if run.rng.random() < _SHARE_OF_LONGEST_SETS:
                action = max(legal, key=lambda each: len(getattr(each, "cards", ())))
            else:
                action = pick(legal, run.rng)
            self._play_action(run, action)
        if run.rng.random() < _SHARE_TRIED_AFTER_END:
            self._try_any_action(run, run.rng)

    def _play_action(self, run: EitherRun, action: Action) -> None:
        note(f"# {self.game.format_action(run.state.rules, action)}")
        run.before = run.state
        run.snapshot = pickle.dumps(run.state)
        run.state = self.game.apply(run.state, action)
        run.action = action
        run.steps += 1
        self.on_step(run.before, action, run.state)
        self._inspect(run)

    def _inspect(self, run: EitherRun) -> None:
        run.probes = probes(run.state, run.rng) if self.game_invariants else []
        for each in self._checks:
            if each._needs_step and not run.steps:
                continue
            if not each._test(run):
                step = f"{run.before}\n{run.action}\n" if each._needs_step else ""
                raise AssertionError(f"{each.name} is broken: {each.statement}\n{step}{run.state}")
        self.on_state(run.state)
        # Near misses are tried only if a subclass overrides on_refusal to look at them.
        if type(self).on_refusal is not _Machine.on_refusal:
            for seat, action in near_misses(run.state, run.rng):
                self._expect_refusal(run.state, action, seat)


class KotaMachine(_Machine):
    """Plays a whole game of Kota Bunga, with illegal actions mixed in.

    For our house rules too, set ``game_rules = kota_rules(house_rules=True)``.
    """

    game: ClassVar[EitherGame] = GAMES[kota_bunga.ID]
    game_rules = kota_rules()
    game_invariants = _invariants_in(kota_invariants)
    _most_actions_per_step = 2


class BellaMachine(_Machine):
    """Plays a whole game of Bella Blümchen, with illegal actions mixed in."""

    game: ClassVar[EitherGame] = GAMES[bella_bluemchen.ID]
    game_rules = bella_rules()
    game_invariants = _invariants_in(bella_invariants)
    _most_actions_per_step = 30  # a game has far more actions than Hypothesis has steps
