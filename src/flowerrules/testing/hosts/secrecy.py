"""Whether what a seat is sent depends on cards that it can't see.

Two hosts play the same game, on deals that differ only in where the others' unplayed cards lie.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import cast

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules._games import State
from flowerrules.core.draws import below, pick
from flowerrules.testing.hosts.differences import describe_difference
from flowerrules.testing.hosts.host import HostFactory, running
from flowerrules.testing.hosts.referee import Referee
from flowerrules.testing.hosts.trials import Call, Failure, Mismatch, Step, Trial, Twin
from flowerrules.testing.hosts.twins import with_hidden_cards_moved
from flowerrules.testing.hosts.wording import cite, describe_seat
from flowerrules.testing.near_misses import Attempt

LEAK = "leak"
# Only this share of a seat's refused attempts is replayed, since messages are slow to compare.
_SHARE_OF_REFUSALS = 0.25


def twin_trials(referee: Referee, rng: Random) -> Iterator[Trial]:
    """At most two trials from the referee's game: up to a random moment, and to its last action.

    The earlier the moment, the more cards are still hidden, and can lie elsewhere.
    """
    start = cast(kota.State, referee.start)
    most_actions = len(referee.actions)
    if referee.game.winners(referee.state):
        most_actions -= 1  # a host may show every hand once the game is over
    for action_count in (below(most_actions + 1, rng), most_actions):
        seat = pick([None, *range(start.rules.players)], rng)
        steps = _steps_to_replay(seat, referee, action_count, rng)
        other_deal = with_hidden_cards_moved(start, referee.actions[:action_count], seat, rng)
        if other_deal != start:
            yield Trial(start, tuple(steps), Twin(seat, other_deal))


def _steps_to_replay(
    seat: int | None, referee: Referee, action_count: int, rng: Random
) -> list[Step]:
    """The first ``action_count`` actions, with the restarts and some of the seat's refusals."""
    state = cast(kota.State, referee.start)
    actions_to_come = list(referee.actions[:action_count])
    steps: list[Step] = []
    for step in referee.steps:
        if step is Call.RESTART:
            steps.append(step)
        if not isinstance(step, Attempt):
            continue
        action = cast(kota.Action, step.action)
        was_accepted = step.seat == state.to_act and kota.check(state, action) is None
        if was_accepted:
            if not actions_to_come:
                break
            state = kota.apply(state, cast(kota.Action, actions_to_come.pop(0)))
            steps.append(step)
        elif step.seat == seat and rng.random() < _SHARE_OF_REFUSALS:
            steps.append(step)
    return steps


def check_secrecy(start_host: HostFactory, trial: Trial, twin: Twin) -> Failure | None:
    """Compare what the twin's seat is sent on the two deals.

    A difference is a leak only if a second run shows it too, and two hosts with the same deal do
    not differ. Otherwise it is reported as noise, such as a timestamp.
    """
    failure = _compare(start_host, trial.start, twin, trial.steps)
    if not failure or failure.kind != LEAK:
        return failure
    steps = failure.trial.steps
    same_deal = Twin(twin.seat, cast(kota.State, trial.start))
    if failure_on_same_deal := _compare(start_host, trial.start, same_deal, steps):
        return failure_on_same_deal
    second_failure = _compare(start_host, trial.start, twin, steps)
    if not second_failure:
        return evolve(
            failure, kind="noise", explanation=_describe_noise(twin.seat, "from run to run")
        )
    is_same_leak = second_failure.kind == LEAK and second_failure.trial == failure.trial
    return failure if is_same_leak else second_failure


def _compare(
    start_host: HostFactory, start: State, twin: Twin, steps: Sequence[Step]
) -> Failure | None:
    """Take the steps on a host for each deal, and compare what the seat is sent after each."""
    first = Referee(start)
    second = Referee(twin.start)
    active = first  # the referee whose host is blamed for an exception
    try:
        with (
            running(start_host, first.start) as first.host,
            running(start_host, second.start) as second.host,
        ):
            for step in (None, *steps):  # None compares the messages before the first step
                messages = []
                for referee in (first, second):
                    active = referee
                    if step is not None:
                        referee.take(step)
                    messages.append(referee.host.sent_to(twin.seat))
                if messages[0] != messages[1]:
                    mismatch = _mismatch(twin, first.start == twin.start, *messages)
                    return first.failure(mismatch, twin)
    except Exception as error:  # a user's host can raise anything
        # This is no leak, so the failure needs only the deal of the host that failed. It keeps a
        # twin with that same deal, so that sent_to() is called when the trial is repeated.
        same_deal = Twin(twin.seat, cast(kota.State, active.start))
        return active.failure(error, same_deal)
    return None


def _mismatch(twin: Twin, is_same_deal: bool, one: object, other: object) -> Mismatch:
    difference = describe_difference(one, other)
    if is_same_deal:
        return Mismatch("noise", f"{_describe_noise(twin.seat, 'on the same deal')}\n{difference}")
    leak = f"A leak: what {describe_seat(twin.seat)} is sent depends on cards that it can't see."
    return Mismatch(LEAK, f"{leak}\n{difference}\nThe rule: {cite(['kota.view.public'])}")


def _describe_noise(seat: int | None, when: str) -> str:
    return (
        f"What {describe_seat(seat)} is sent differs {when}, as by a time, a token or an object "
        "without ==. Fix the host's seed or clock, or leave that part out of sent_to(), so that "
        "its secrecy can be tested."
    )
