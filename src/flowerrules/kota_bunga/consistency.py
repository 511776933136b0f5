"""Whether the parts of a position agree with each other and with the rules.

Each check's docstring states what must be true. It raises :class:`InvalidSetupError` otherwise.
"""

from flowerrules.core.actors import NOBODY
from flowerrules.core.errors import impossible

from . import setup, turn
from .cards import spell
from .model import State


def require_consistent(state: State) -> None:
    """Refuse the first contradiction in ``state``."""
    for check in (
        _check_hands,
        _check_opening,
        _check_trick,
        _check_end,
        _check_places,
        _check_turns,
        _check_passes,
    ):
        check(state)


def _check_hands(state: State) -> None:
    """No seat has more cards, in its hand and in the trick, than it was dealt."""
    dealt = setup.hand_size(state.rules)
    for seat, hand in enumerate(state.hands):
        held = len(hand) + sum([len(each.cards) for each in state.trick if each.seat == seat])
        if held > dealt:
            raise impossible(
                f"seat {seat} has {held} cards in hand and trick, but is dealt only {dealt}"
            )


def _check_opening(state: State) -> None:
    """``opening`` is true until a card is played, and until then the holder of 1/2 is to act."""
    if not state.opening:
        if not state.trick and not state.out_of_play:
            raise impossible("no card has been played, so opening must be true")
    elif state.trick or state.finished:
        what = "the trick" if state.trick else "finished"
        raise impossible(f"{what} must be empty before the opening")
    elif state.to_act is None or state.to_act != setup.opener(state.hands):
        raise impossible("the seat to act must hold 1/2 before the opening")


def _check_trick(state: State) -> None:
    """Each set beats the one before, and a pass comes only in answer to another seat's set."""
    if state.passed and not state.trick:
        raise impossible("nobody can have passed before the lead")
    for index, later in enumerate(state.trick[1:]):
        earlier = state.trick[index]
        if not turn.beats(len(later.cards), later.number, earlier):
            raise impossible(f"{spell(later.cards)} does not beat {spell(earlier.cards)}")
    if state.trick and state.trick[-1].seat in state.passed:
        raise impossible("the player of the latest set can't have passed")


def _check_end(state: State) -> None:
    """``to_act`` is ``None`` exactly when enough hands are empty for the game to be over."""
    empty = [seat for seat, hand in enumerate(state.hands) if not hand]
    if state.rules.play_on:
        holders = state.rules.players - len(empty)
        if not holders or (holders == 1) != (state.to_act is None):
            raise impossible(
                "with play_on the game is over, with nobody to act, just when one seat holds cards"
            )
    elif state.finished:
        raise impossible("finished must be empty without the house rule play_on")
    elif state.to_act is not None:
        if empty:
            raise impossible("a hand is empty, so the game is over and nobody is to act")
    elif not state.trick or empty != [state.trick[-1].seat]:
        raise impossible(
            "in a finished game exactly one hand is empty: that of the latest set's player"
        )


def _check_places(state: State) -> None:
    """With ``play_on``, ``finished`` lists the seats without cards, in the order they went out."""
    if not state.rules.play_on:
        return
    for seat, hand in enumerate(state.hands):
        if state.finished.count(seat) != (0 if hand else 1):
            has = "some" if hand else "none"
            raise impossible(
                f"finished must list each seat that has no cards once, and seat {seat} has {has}"
            )
        if not hand and (seat == state.to_act or seat in state.passed):
            raise impossible(f"seat {seat} is out, so it can't be to act or have passed")
    if state.to_act is None and not (state.trick and state.trick[-1].seat == state.finished[-1]):
        raise impossible("a finished game ends with a set of the last seat in finished")
    # Each seat in ``finished`` is compared with ``finished[place]``, the one listed just before it.
    # A seat that went out in an earlier trick has no set in this one, so ``_last_set`` gives -1 for
    # it, which rightly puts it first.
    for place, seat in enumerate(state.finished[1:]):
        if _last_set(state, seat) < _last_set(state, state.finished[place]):
            raise impossible(
                "those who went out in this trick come last in finished, in the order of their sets"
            )


def _last_set(state: State, seat: int) -> int:
    """The index in the trick of the seat's latest set, or -1 if it has played none there."""
    last = -1
    for index, played in enumerate(state.trick):
        if played.seat == seat:
            last = index
    return last


def _check_turns(state: State) -> None:
    """The sets of the trick, and then the seat to act, follow each other in turn order."""
    # Seats that are out don't pass, so this count of passes applies only while no seat is out.
    if state.trick and not state.finished and len(state.passed) == state.rules.players - 1:
        raise impossible("all but one have passed, so the trick would be over")
    if state.to_act in state.passed:
        raise impossible(f"seat {state.to_act} has passed, so it can't be to act")
    last_sets = [_last_set(state, seat) for seat in range(state.rules.players)]
    for index, later in enumerate(state.trick[1:]):
        _check_follows(state, state.trick[index].seat, later.seat, index, last_sets)
    if state.trick and state.to_act is not None:
        _check_follows(state, state.trick[-1].seat, state.to_act, len(state.trick) - 1, last_sets)


def _check_follows(
    state: State, owner: int, following: int, index: int, last_sets: list[int]
) -> None:
    """No seat was skipped between ``owner``, who played ``trick[index]``, and ``following``.

    ``following`` is the seat that played the next set or, after the latest set, the seat to act.
    A seat between the two was skipped if it is still in the trick: it played a later set, or it has
    cards and has not passed. ``last_sets`` has :func:`_last_set` for each seat.
    """
    if following == owner:
        raise impossible(f"seat {owner} can't follow its own set")
    # For each seat, whether it is still in the trick.
    is_in = [
        last > index or (bool(state.hands[other]) and other not in state.passed)
        for other, last in enumerate(last_sets)
    ]
    # If passes don't bind, only those since the latest set are recorded. After an earlier set, a
    # seat that seems to have been skipped may have passed, so the order can't be checked.
    if not state.rules.binding_passes and index != len(state.trick) - 1:
        return
    # The hands as they were at ``index`` are unknown. But ``next_in_trick`` asks only which hands
    # are empty, so ``is_in`` can take their place. It already excludes the seats that passed.
    last_to_act = owner
    due = turn.next_in_trick(is_in, NOBODY, last_to_act, owner)
    if following != due:
        raise impossible(
            f"seat {due} comes after seat {owner} and had not passed, yet it was skipped"
        )


def _check_passes(state: State) -> None:
    """If passes don't bind, every seat in ``passed`` has had a turn since the latest set."""
    if state.rules.binding_passes or not state.trick:
        return
    owner = state.trick[-1].seat
    players = state.rules.players
    # ``turns_since`` is the clockwise distance from the owner to the seat to act. A seat at a
    # greater distance from the owner has had no turn since the latest set.
    turns_since = 0 if state.to_act is None else (state.to_act - owner) % players
    for seat in range(players):
        if seat in state.passed and (seat - owner) % players > turns_since:
            raise impossible(f"the latest set has cancelled seat {seat}'s pass")
