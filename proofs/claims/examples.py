"""Running a claim in CPython: finding, confirming, shrinking and printing a counterexample."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from flowerrules import (
    FlowerRulesError,
    InvalidRecordError,
    Match,
    bella_bluemchen,
    kota_bunga,
    load_match,
    to_data,
    to_transcript,
)
from flowerrules._games import Action, State, game_of
from proofs.bridge import replay
from proofs.claims.loading import Claim

PositionBuilder = Callable[[], State]  # raises the library's error if the position is refused
_LONGEST_GAME = 150  # in steps; a random game is abandoned after this many
_MOST_ATTEMPTS = 3_000  # at shrinking


class Counterexample(NamedTuple):
    """A sound position, and a legal action if the claim takes one, on which the claim fails."""

    state: State
    action: Action | None
    error: BaseException | None  # if the claim raises


def confirm(claim: Claim, state: State, action: Action | None) -> Counterexample | None:
    """Run the claim, and return a counterexample if it fails, or ``None`` if it holds.

    Raises ``DoesNotEnd`` if the claim runs for too long. Raises the library's error if the action
    is illegal, or if the claim fails on a position that is not sound.
    """
    game = game_of(state)
    arguments = (state, action, game.apply(state, action)) if claim.takes_action else (state,)
    # ``result`` is the claim's truth value, or else the exception that the claim raised.
    try:
        result = replay.run(lambda: bool(claim.function(*arguments)), (), {})
    except SystemExit as error:  # a claim that calls sys.exit must not end the command
        result = error
    if isinstance(result, replay.DoesNotEnd):
        raise result
    if result is True:
        return None
    game.validate(state)
    return Counterexample(state, action, error=None if result is False else result)


def random_steps(
    random_start: Callable[[Random], State], rng: Random
) -> Iterator[tuple[State, Action | None]]:
    """The states of endless random games, each with its action, or with ``None`` at the end."""
    # In Kota Bunga, the last two styles lead to long sets and long tricks.
    styles = cycle([rng.choice, rng.choice, _longest_play, _weakest_play])
    while True:
        state = random_start(rng)
        game = game_of(state)
        choose = next(styles)
        for _ in range(_LONGEST_GAME):
            legal = game.legal_actions(state)
            if not legal:
                yield state, None
                break
            action = choose(legal) if game is kota_bunga else rng.choice(legal)
            yield state, action
            state = game.apply(state, action)


def _longest_play(legal: Sequence[Action]) -> Action:
    return max(legal, key=lambda action: len(getattr(action, "cards", ())))


def _weakest_play(legal: Sequence[Action]) -> Action:
    plays = [action for action in legal if isinstance(action, kota_bunga.Play)]
    return min(
        plays, key=lambda play: (len(play.cards), kota_bunga.worth(play.cards)), default=legal[0]
    )


def search(
    claim: Claim, random_start: Callable[[Random], State], steps: int
) -> Counterexample | None:
    """The first counterexample in so many steps of random play, which are the same every time."""
    for state, action in islice(random_steps(random_start, Random(0)), steps):
        if claim.takes_action and action is None:
            continue
        if example := confirm(claim, state, action if claim.takes_action else None):
            return example
    return None


def shrink(
    claim: Claim,
    example: Counterexample,
    smaller: Callable[[State], Iterator[PositionBuilder]],
    *,
    keep_players: bool,
) -> Counterexample:
    """Move to a smaller position on which the claim fails, for as long as there is one."""
    players = example.state.rules.players
    builders = smaller(example.state)
    for _ in range(_MOST_ATTEMPTS):
        build = next(builders, None)
        if build is None:
            break
        with suppress(FlowerRulesError, replay.DoesNotEnd):
            state = build()
            if keep_players and state.rules.players != players:
                continue
            if smaller_example := _counterexample_in(claim, state):
                example = smaller_example
                builders = smaller(state)
    return example


def _counterexample_in(claim: Claim, state: State) -> Counterexample | None:
    game = game_of(state)
    game.validate(state)
    actions = game.legal_actions(state) if claim.takes_action else [None]
    for action in actions:
        if example := confirm(claim, state, action):
            return example
    return None


def as_match_text(example: Counterexample) -> str:
    """The position and action as a match for ``load_match``: a transcript, or else JSON."""
    is_bella = isinstance(example.state, bella_bluemchen.State)
    match = Match.from_state(example.state, real_dice=is_bella)
    if example.action is not None:
        match = match.play(example.action)
    with suppress(InvalidRecordError):
        transcript = to_transcript(match)
        copy = load_match(transcript)
        if (copy.state_at(0), copy.state) == (example.state, match.state):
            return transcript.rstrip()
    lines = [f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in to_data(match).items()]
    return "{\n" + ",\n".join(lines) + "\n}"
