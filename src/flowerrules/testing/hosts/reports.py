"""A failure as text that teaches: what went wrong, where, and how to get there."""

from textwrap import indent

from flowerrules import render
from flowerrules._games import Action, State
from flowerrules.match import AnyMatch, Match
from flowerrules.testing.hosts.shrinking import non_action_indexes
from flowerrules.testing.hosts.trials import Call, Failure
from flowerrules.testing.hosts.wording import describe_attempt
from flowerrules.typed_input.transcript import to_transcript

_MOST_LISTED = 8  # of the steps that did not move the game on


def describe_failure(failure: Failure, is_shrunk: bool) -> str:
    trial = failure.trial
    match = _match(trial.start, failure.actions)
    parts = [failure.explanation]
    if others := _other_steps(failure):
        parts.append(_block("Besides the game's actions, it took these steps:", others))
    if not is_shrunk:
        parts.append(
            "This is not shrunk, since the same steps did not fail in the same way again. "
            "If the host rolls its own dice, seed them."
        )
    position = render.text(match.state, labels={"assumed": ""})
    parts.append(_block("The position:", position))
    parts.append(_block("The game up to there, for `flowerrules replay`:", to_transcript(match)))
    if trial.twin and trial.twin.start != trial.start:
        twin = _match(trial.twin.start, failure.actions)
        parts.append(_block("The second host's game, on the other deal:", to_transcript(twin)))
    return "\n\n".join(parts)


def _match(start: State, actions: tuple[Action, ...]) -> AnyMatch:
    match: AnyMatch = Match.from_state(start, real_dice=True)
    for action in actions:
        match = match.play(action)
    return match


def _other_steps(failure: Failure) -> str:
    """The latest refusals, reads and restarts, each with how many actions came before it."""
    steps = failure.trial.steps
    indexes = non_action_indexes(failure)
    if _should_list_last_step(failure):
        indexes.append(len(steps) - 1)
    lines = []
    for earlier_non_actions, step_index in enumerate(indexes):
        step = steps[step_index]
        action_count = step_index - earlier_non_actions
        when = f"after action {action_count}" if action_count else "at the start"
        if isinstance(step, Call):
            lines.append(f"{when}: {step.value}()")
        else:
            lines.append(f"{when}: {describe_attempt(failure.trial.start.rules, step)}, in vain")
    return "\n".join(lines[-_MOST_LISTED:])


def _should_list_last_step(failure: Failure) -> bool:
    """Whether the last step is a restart, or a refused attempt in a test of secrecy.

    Any other last step is named by the failure's explanation or by the transcript.
    """
    steps = failure.trial.steps
    if not steps:
        return False
    if steps[-1] is Call.RESTART:
        return True
    earlier_steps = steps[:-1]
    earlier_action_count = len(earlier_steps) - len(non_action_indexes(failure))
    last_step_was_accepted = len(failure.actions) > earlier_action_count
    is_secrecy_test = failure.trial.twin is not None
    return is_secrecy_test and not last_step_was_accepted


def _block(heading: str, text: str) -> str:
    return f"{heading}\n{indent(text.rstrip(), '    ')}"
