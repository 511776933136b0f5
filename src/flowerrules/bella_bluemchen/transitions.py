"""What an action does."""

from flowerrules.bella_bluemchen.board import Face
from flowerrules.bella_bluemchen.legality import check
from flowerrules.bella_bluemchen.model import (
    MOVE,
    OVER,
    REVEAL,
    ROLL,
    Action,
    Counts,
    Move,
    Roll,
    State,
    not_a_state,
    plus,
)
from flowerrules.core.actors import WHOEVER, Asker
from flowerrules.core.building import quick_constructor
from flowerrules.core.errors import IllegalActionError

_state = quick_constructor(State)


def apply(state: State, action: Action, *, seat: Asker = WHOEVER) -> State:
    """The state after ``action``. Raises :class:`~flowerrules.IllegalActionError` if refused.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    if violation := check(state, action, seat=seat):
        raise IllegalActionError(violation)
    if isinstance(action, Roll):
        return _roll(state, action.face)
    if isinstance(action, Move):
        return _move(state, action.square)
    return _reveal(state, action.square)


def _roll(state: State, face: Face) -> State:
    """Show the face, and wait for the move.

    :rule:`bella.turn.steps` (How to Play, paragraphs 2-4; Game Idea, paragraph 1)
        A turn is a roll, then a move with whatever it takes, then the turning of a flower where one
        is due.
    """
    up, down = state.face_up, state.face_down
    return _state(state.rules, state.square, state.turn, MOVE, face, up, down, state.collected)


def _move(state: State, square: int) -> State:
    """Put Bella on the square and take its pile. Then turn a flower, end the game or hand over.

    :rule:`bella.turn.steps` (How to Play, paragraphs 2-4; Game Idea, paragraph 1)
        A turn is a roll, then a move with whatever it takes, then the turning of a flower where one
        is due.
    """
    up, collected = _take(state, square)
    if _reveal_is_due(state, taken=state.face_up[square]):
        turn, step = state.turn, REVEAL
    elif all_taken(up, state.face_down):
        turn, step = state.turn, OVER
    else:
        turn, step = _next_player(state), ROLL
    return _state(state.rules, square, turn, step, None, up, state.face_down, collected)


def _take(state: State, square: int) -> tuple[Counts, tuple[Counts, ...]]:
    """The face-up and the collected flowers once Bella has stopped on the square.

    :rule:`bella.take.pile` (How to Play, paragraph 3)
        The player gets all the face-up flowers at the square where Bella stops, and keeps them.
    :rule:`bella.take.miss` (How to Play, paragraph 3)
        Where Bella stops by no face-up flower, the player gets nothing.
    """
    pile = state.face_up[square]
    if not pile:
        return state.face_up, state.collected
    collected = list(state.collected)
    collected[state.turn] = plus(collected[state.turn], square, pile)
    return plus(state.face_up, square, -pile), tuple(collected)


def _reveal_is_due(state: State, taken: int) -> bool:
    """Whether a flower is turned after a move that took this many.

    :rule:`bella.reveal.due` (How to Play, paragraph 4)
        After the move, one flower is turned. Once none is face down, this step is left out.
    """
    return any(state.face_down) and (taken > 0 or state.rules.reveal_after_miss)


def _reveal(state: State, square: int) -> State:
    """Turn one flower, which ends the turn.

    :rule:`bella.reveal.face-down` (How to Play, paragraph 4)
        The flower that is turned is one of those still face down, and it joins the pile at its own
        square.
    """
    up, down = plus(state.face_up, square, 1), plus(state.face_down, square, -1)
    turn = _next_player(state)
    return _state(state.rules, state.square, turn, ROLL, None, up, down, state.collected)


def _next_player(state: State) -> int:
    """Whose turn follows.

    :rule:`bella.turn.order` (How to Play, paragraph 1; How to Play, paragraph 5)
        Players take whole turns one after another, clockwise. Only the player whose turn it is
        moves Bella.
    """
    return (state.turn + 1) % state.rules.players


def all_taken(face_up: Counts, face_down: Counts) -> bool:
    """Whether the game is over.

    :rule:`bella.end.all-taken` (End of the Game, paragraph 1)
        Play stops as soon as every flower has been taken.
    """
    return not any(face_up) and not any(face_down)


def winners(state: State) -> frozenset[int]:
    """The seats with the most flowers. Empty until the game is over.

    :rule:`bella.end.highest-tower` (End of the Game, paragraph 1; Game Idea, paragraph 1)
        Each player's flowers make a tower, and the tallest wins. If several are equally tall, all
        their owners win.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.step is not OVER:
        return frozenset()
    towers = [sum(flowers) for flowers in state.collected]
    return frozenset(seat for seat, tower in enumerate(towers) if tower == max(towers))
