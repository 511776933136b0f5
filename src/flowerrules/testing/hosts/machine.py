"""The state machine that deals games to a host."""

from collections.abc import Callable
from random import Random
from typing import Any, overload

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Rules, State
from flowerrules.core.arguments import wrong_type
from flowerrules.testing.hosts.games import play_game
from flowerrules.testing.hosts.host import Host, HostFactory
from flowerrules.testing.hosts.reports import describe_failure
from flowerrules.testing.hosts.shrinking import repeats, shrink
from flowerrules.testing.hosts.trials import Failure
from flowerrules.testing.strategies import seeds, set_up, starts

_MOST_KNOWN_RULES = 100


@overload
def host_machine(
    start: Callable[[kota.State], Host[kota.Action]],
    rules: kota.Rules | st.SearchStrategy[kota.Rules],
) -> type[RuleBasedStateMachine]: ...
@overload
def host_machine(
    start: Callable[[bella.State], Host[bella.Action]],
    rules: bella.Rules | st.SearchStrategy[bella.Rules],
) -> type[RuleBasedStateMachine]: ...
def host_machine(start: HostFactory, rules: Any) -> type[RuleBasedStateMachine]:
    """A state machine that tests your own game against the rules.

    ``TestMine = host_machine(MyHost, kota_rules()).TestCase`` is a whole test. ``start(state)``
    makes a fresh :class:`Host` at the opening state of a game. ``rules`` is a game's ``Rules``, or
    a strategy of them. Each of Hypothesis's examples is a whole game, or two of Kota Bunga.

    A wrong answer raises :class:`AssertionError` with a report. The host's own exception is raised
    as it is, with the report as a note.
    """
    if not callable(start):
        raise wrong_type("a class or function that starts a host", start)
    # Hypothesis runs a failing example a final time to report it. A host with unseeded dice might
    # pass then, so the failure is kept here for that run.
    unreported: dict[tuple[State, int], Failure] = {}
    known_rules: list[Rules] = []  # those drawn so far, under which to look for a shorter failure

    class HostMachine(RuleBasedStateMachine):
        # A game is one step, so that it is always played to its end.
        @initialize(opening=starts(rules).map(_UnprintedState), seed=seeds)
        def play_a_game(self, opening: _UnprintedState, seed: int) -> None:
            __tracebackhide__ = True
            if len(known_rules) < _MOST_KNOWN_RULES and opening.state.rules not in known_rules:
                known_rules.append(opening.state.rules)
            example = opening.state, seed
            failure = unreported.pop(example, None) or _play(start, opening.state, Random(seed))
            if not failure:
                return
            if current_build_context().is_final:  # only the reported failure is worth shrinking
                raise _final_error(start, failure, known_rules, Random(seed))
            unreported[example] = failure
            raise failure.error or AssertionError(failure.explanation)

        @rule()
        def rest(self) -> None:
            """Hypothesis needs a rule that it can always choose."""

    HostMachine.TestCase.settings = settings(
        deadline=None,
        # There is no Phase.shrink, since the module ``shrinking`` does that.
        phases=[Phase.explicit, Phase.reuse, Phase.generate],
        report_multiple_bugs=False,
        stateful_step_count=1,
        suppress_health_check=list(HealthCheck),
    )
    return HostMachine


class _UnprintedState:
    """A state that Hypothesis prints as "...", since our report shows a smaller game."""

    def __init__(self, state: State) -> None:
        self.state = state

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text("...")


def _play(start_host: HostFactory, start: State, rng: Random) -> Failure | None:
    """Play one game of Bella Blümchen, or two of Kota Bunga, whose games are a third as long."""
    failure = play_game(start_host, start, rng)
    if failure or isinstance(start, bella.State):
        return failure
    return play_game(start_host, set_up(start.rules, rng, is_clustered=rng.random() < 0.5), rng)


def _final_error(
    start_host: HostFactory, failure: Failure, known_rules: list[Rules], rng: Random
) -> Exception:
    """The exception that the user sees, with a report of the failure, shrunk if possible."""
    can_shrink = repeats(start_host, failure)
    if can_shrink:
        failure = shrink(start_host, failure, known_rules, rng)
    report = describe_failure(failure, is_shrunk=can_shrink)
    if failure.error is None:
        return AssertionError(report)
    failure.error.add_note(report)
    return failure.error
