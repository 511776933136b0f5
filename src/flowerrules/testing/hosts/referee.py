"""Taking steps on one host, and comparing each answer with the rules."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import fields_dict

from flowerrules._games import Action, State, game_of
from flowerrules._games.citing import clauses_allowing
from flowerrules.core.actors import CHANCE
from flowerrules.core.arguments import brief_repr
from flowerrules.core.text import did_you_mean
from flowerrules.testing.hosts.host import HostFactory, running
from flowerrules.testing.hosts.trials import Call, Failure, Mismatch, Step, Trial, Twin
from flowerrules.testing.hosts.wording import cite, describe_attempt
from flowerrules.testing.near_misses import Attempt


class Referee:
    """The keeper of the true state of a host's game. A wrong answer raises :class:`Mismatch`."""

    def __init__(self, start: State) -> None:
        self.host: Any = None  # set once the host has started, which can itself fail
        self.game = game_of(start)
        self.start = start
        self.state = start
        self.steps: list[Step] = []
        self.actions: list[Action] = []
        self._before = start  # the state before the latest action
        self._refusal_or_restart_came_last = False

    @property
    def waits_for_draw(self) -> bool:
        """Whether chance is due, and the host rolls its own dice. It may have rolled already."""
        return hasattr(self.host, "draw") and self.game.to_act(self.state) is CHANCE

    def take(self, step: Step) -> None:
        self.steps.append(step)
        if isinstance(step, Attempt):
            self._submit(step)
        elif step is Call.READ:
            self._read()
        elif step is Call.DRAW:
            self._draw()
        else:
            self.host.restart()
            self._refusal_or_restart_came_last = True

    def failure(self, error: Exception, twin: Twin | None = None) -> Failure:
        """The game so far as a failure: by a wrong answer, or by the host's own exception."""
        trial = Trial(self.start, tuple(self.steps), twin)
        if isinstance(error, Mismatch):
            return Failure(error.kind, str(error), trial, tuple(self.actions))
        explanation = f"The host raised {type(error).__name__} {self._describe_moment()}."
        return Failure(type(error).__name__, explanation, trial, tuple(self.actions), error)

    def _describe_moment(self) -> str:
        if not self.steps:
            return "as it started"
        if isinstance(step := self.steps[-1], Call):
            return f"in or after {step.value}()"
        return f"when {describe_attempt(self.state.rules, step)}, or just after"

    def _submit(self, attempt: Attempt) -> None:
        violation = self.game.check(self.state, attempt.action, seat=attempt.seat)
        answer = self.host.submit(attempt.seat, attempt.action)
        is_legal = violation is None
        if answer == is_legal:
            if is_legal:
                self._advance(attempt.action)
            else:
                self._refusal_or_restart_came_last = True
            return
        submitted = describe_attempt(self.state.rules, attempt)
        if answer not in (True, False):
            wanted = "submit() must return True or False"
            raise Mismatch("answer", f"When {submitted}, it gave {brief_repr(answer)}. {wanted}.")
        if violation:
            why = f"The rules refuse it: {violation}"
            raise Mismatch("accepted", f"The host accepted it when {submitted}.\n{why}")
        clauses = clauses_allowing(self.state, attempt.action)
        why = f"The rules allow it: {cite(clauses[:1])}"
        raise Mismatch("refused", f"The host refused it when {submitted}.\n{why}")

    def _draw(self) -> None:
        action = self.host.draw()
        if not isinstance(action, Action) or game_of(action) is not self.game:
            raise Mismatch("answer", f"draw() must return an action, not {brief_repr(action)}.")
        if violation := self.game.check(self.state, action, seat=CHANCE):
            drawn = self.game.format_action(self.state.rules, action)
            raise Mismatch("drawn", f"The host drew '{drawn}'.\nThe rules refuse it: {violation}")
        self._advance(action)

    def _advance(self, action: Action) -> None:
        self._before = self.state
        self.state = self.game.apply(self.state, action)
        self.actions.append(action)
        self._refusal_or_restart_came_last = False

    def _read(self) -> None:
        given = self.host.read()
        if not isinstance(given, Mapping):
            raise Mismatch("answer", f"read() must return a mapping, not {brief_repr(given)}.")
        known = [*fields_dict(type(self.state)), "winners"]
        for name, value in given.items():
            if name not in known:
                hint = did_you_mean(str(name), known) or f". Choose from {', '.join(known)}"
                raise Mismatch("answer", f"read() gave the unknown key {brief_repr(name)}{hint}")
            expected = self._true_value(name)
            if not _is_same(value, expected):
                raise Mismatch(f"read {name}", self._describe_wrong_field(name, value, expected))

    def _true_value(self, name: str) -> object:
        return self.game.winners(self.state) if name == "winners" else getattr(self.state, name)

    def _describe_wrong_field(self, name: str, value: object, expected: object) -> str:
        if isinstance(expected, frozenset) and isinstance(value, list | tuple):
            expected = sorted(expected)  # in the host's own form
        lines = [f"The host's {name!r} is wrong.", f"  read() gave: {value!r}"]
        lines.append(f"  It should be: {expected!r}")
        if self._refusal_or_restart_came_last:
            lines.append("A refused action or a restart came last, and must change nothing.")
        if self.actions:
            clauses = clauses_allowing(self._before, self.actions[-1])
            lines.append(f"The latest action came under: {cite(clauses)}")
        return "\n".join(lines)


def _is_same(given: Any, expected: object) -> bool:
    """Whether the values are equal. A given list may stand for an expected tuple or set."""
    if given == expected:
        return True
    if not isinstance(expected, tuple | frozenset) or not isinstance(given, list | tuple):
        return False
    if len(given) != len(expected):
        return False
    if isinstance(expected, frozenset):
        return all(member in given for member in expected)
    return all(map(_is_same, given, expected))


def referee_game(
    start_host: HostFactory, start: State, script: Callable[[Referee], Iterable[Step]]
) -> Referee | Failure:
    """Take a script's steps on a fresh host. Gives the first failure, or else the referee."""
    referee = Referee(start)
    try:
        with running(start_host, start) as host:
            referee.host = host
            for step in script(referee):
                referee.take(step)
    except Exception as error:  # a user's host can raise anything
        return referee.failure(error)
    return referee
