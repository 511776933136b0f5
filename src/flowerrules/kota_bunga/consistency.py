"""Whether the parts of a position agree with each other and with the rules."""

from collections.abc import Iterator
from itertools import pairwise

from flowerrules.core.actors import NOBODY

from . import setup, turn
from .cards import spell
from .model import Hand, State


def fault_of(state: State) -> str | None:
    """The first contradiction in ``state``, if there is one."""
    checks = _hands, _opening, _trick, _places if state.rules.play_on else _end, _turns
    return next((cause for check in checks for cause in check(state)), None)


def _hands(state: State) -> Iterator[str]:
    dealt = setup.hand_size(state.rules)
    for seat, hand in enumerate(_hands_before(state, 0)):
        if len(hand) > dealt:
            yield f"seat {seat} has {len(hand)} cards in hand and trick, but is dealt only {dealt}"


def _hands_before(state: State, index: int) -> tuple[Hand, ...]:
    """What each seat held before that set of the trick, in any order."""
    hands = list(state.hands)
    for played in state.trick[index:]:
        hands[played.seat] += played.cards
    return tuple(hands)


def _opening(state: State) -> Iterator[str]:
    if not state.opening:
        if not state.trick and not state.out_of_play:
            yield "no card has been played, so opening must be true"
    elif state.trick or state.finished:
        yield f"{'the trick' if state.trick else 'finished'} must be empty before the opening"
    elif state.to_act is None or state.to_act != setup.opener(state.hands):
        yield "the seat to act must hold 1/2 before the opening"


def _trick(state: State) -> Iterator[str]:
    if not state.trick:
        if state.passed:
            yield "nobody can have passed before the lead"
        return
    for earlier, later in pairwise(state.trick):
        if not turn.beats(len(later.cards), later.number, earlier):
            yield f"{spell(later.cards)} does not beat {spell(earlier.cards)}"
    if state.trick[-1].seat in state.passed:
        yield "the player of the latest set can't have passed"


def _end(state: State) -> Iterator[str]:
    empty = {seat for seat, hand in enumerate(state.hands) if not hand}
    if state.finished:
        yield "finished must be empty without the house rule play_on"
    elif state.to_act is not None:
        if empty:
            yield "a hand is empty, so the game is over and nobody is to act"
    elif not state.trick or empty != turn.winners(state):
        yield "in a finished game exactly one hand is empty: that of the latest set's player"


def _places(state: State) -> Iterator[str]:
    empty = [seat for seat, hand in enumerate(state.hands) if not hand]
    if sorted(state.finished) != empty:
        yield f"finished must list each seat that has no cards once, and those are {empty}"
    holders = state.rules.players - len(empty)
    if not holders or (holders == 1) != (state.to_act is None):
        yield "with play_on the game is over, and nobody is to act, just when one seat holds cards"
    if state.to_act is None and [played.seat for played in state.trick[-1:]] != [
        state.finished[-1]
    ]:
        yield "a finished game ends with a set of the last seat in finished"
    for seat in empty:
        if seat == state.to_act or seat in state.passed:
            yield f"seat {seat} is out, so it can't be to act or have passed"
    latest_first = dict.fromkeys(s.seat for s in reversed(state.trick) if s.seat in empty)
    if tuple(latest_first) != state.finished[::-1][: len(latest_first)]:
        yield "the seats that went out in this trick must end finished, in the order of their sets"


def _turns(state: State) -> Iterator[str]:
    if state.trick and not state.finished:
        owner = state.trick[-1].seat
        if turn.next_in_trick(state.hands, state.passed, owner, owner) == owner:
            yield "all but one have passed, so the trick would be over"
    if state.to_act in state.passed:
        yield f"seat {state.to_act} has passed, so it can't be to act"
    turns = [played.seat for played in state.trick]
    if state.to_act is not None:
        turns.append(state.to_act)
    for index, (seat, following) in enumerate(pairwise(turns), 1):
        if following == seat:
            yield f"seat {seat} can't follow its own set"
        if state.rules.binding_passes or index == len(state.trick):  # or the passes are cancelled
            # A seat that takes this turn or a later one had not passed yet.
            passed = state.passed.difference(turns[index:])
            due = turn.next_in_trick(_hands_before(state, index), passed, seat, owner=seat)
            if following != due:
                yield f"seat {due} comes after seat {seat} and had not passed, yet it was skipped"
    if not state.rules.binding_passes:
        yield from (
            f"the latest set has cancelled seat {seat}'s pass" for seat in _cancelled(state)
        )


def _cancelled(state: State) -> list[int]:
    """The passes that can't have come after the latest set."""
    since: frozenset[int] = NOBODY
    if state.trick and state.to_act is not None:
        owner, players = state.trick[-1].seat, state.rules.players
        steps = range(1, (state.to_act - owner) % players)
        since = frozenset((owner + step) % players for step in steps)
    return sorted(state.passed - since)
