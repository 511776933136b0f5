"""A turn of Bella Blümchen, from top to bottom: who may act, what is allowed, and what follows.

Each check returns a violation, or ``None`` if it finds nothing wrong.
"""

from flowerrules.core.actors import CHANCE, NOBODY, Chance
from flowerrules.core.citations import Violation
from flowerrules.core.tuples import replaced

from . import refusals
from .board import Face, flower_at
from .event_log import (
    BACKWARDS,
    BY_DOTS,
    ON_BELLA_FACE,
    Event,
    GameWon,
    Moved,
    Took,
)
from .model import MOVE, OVER, REVEAL, ROLL, Action, Counts, Move, Reveal, Roll, State, new_state
from .prebuilt import MISSED, REVEALED, ROLLED

# Who may act


def to_act(state: State) -> int | Chance | None:
    """The seat that must move, ``CHANCE`` for a roll or a reveal, or ``None`` after the end.

    :rule:`bella.turn.order` (How to Play, paragraph 1; How to Play, paragraph 5)
        Players take whole turns one after another, clockwise. Only the player whose turn it is
        moves Bella.
    """
    if state.step is MOVE:
        return state.turn
    return None if state.step is OVER else CHANCE


def check_turn(state: State, asker: int | Chance | None) -> Violation | None:
    """Why ``asker`` may not act now (:rule:`bella.turn.order`). ``None`` is a spectator."""
    if state.step is OVER:
        return refusals.GAME_OVER()
    if asker == to_act(state):
        return None
    if state.step is MOVE:
        return refusals.NOT_YOUR_TURN()
    return refusals.CHANCE_TO_ACT(expected=state.step.value)


def check_draw(state: State, seat: int | None) -> Violation | None:
    """Why ``seat`` may not roll the die or turn a flower now (:rule:`bella.turn.order`)."""
    if state.step is OVER:
        return refusals.GAME_OVER()
    if seat != state.turn:
        return refusals.NOT_YOUR_TURN()
    # It is this seat's turn, so the request is refused only if the seat has yet to move.
    return (
        refusals.WRONG_STEP(expected=MOVE.value, given=ROLL.value) if state.step is MOVE else None
    )


# What is allowed


def check_action(state: State, action: Action) -> Violation | None:
    """The first clause that whoever is to act would break.

    :rule:`bella.turn.steps` (How to Play, paragraphs 2-4; Game Idea, paragraph 1)
        A turn is a roll, then a move with whatever it takes, then the turning of a flower where one
        is due.
    """
    if state.step is ROLL and isinstance(action, Roll):
        return _check_roll(state, action.face)
    if state.step is MOVE and isinstance(action, Move):
        if isinstance(state.face, int):  # dots, not Bella
            return _check_walk(state, state.face, action.square)
        return _check_free_move(state, action.square)
    if state.step is REVEAL and isinstance(action, Reveal):
        return _check_reveal(state, action.square)
    return refusals.WRONG_STEP(expected=state.step.value, given=_step_name(action))


def _step_name(action: Action) -> str:
    """The name of the step of a turn to which ``action`` belongs."""
    if isinstance(action, Roll):
        return ROLL.value
    if isinstance(action, Move):
        return MOVE.value
    return REVEAL.value


def _check_roll(state: State, face: Face) -> Violation | None:
    """Check that the face is on this die.

    :rule:`bella.die.faces` (How to Play, paragraph 2; How to Play, bullets 1-2)
        A roll shows one face of the die: some dots, or Bella.
    """
    if face not in state.rules.die:
        faces = tuple(map(str, dict.fromkeys(state.rules.die)))
        return refusals.NO_SUCH_FACE(face=str(face), faces=faces)
    return None


def _check_walk(state: State, dots: int, square: int) -> Violation | None:
    """Check that the dots lead to the square: clockwise, or in the variation either way.

    :rule:`bella.move.dots` (How to Play, bullet 1)
        On a roll of dots, Bella walks one square for each dot.
    :rule:`bella.variation.direction` (Variation for Experienced Flower Sheep, paragraph 1)
        In the variation, the player sees the dots and then chooses which way round the meadow Bella
        walks them.
    """
    ahead, either_way = square_after(state, dots), state.rules.either_direction
    behind = square_after(state, -dots) if either_way else ahead
    if square in (ahead, behind):
        return None
    meadow = state.rules.meadow
    refusal = refusals.WRONG_SQUARE_EITHER_WAY if either_way else refusals.WRONG_SQUARE
    return refusal(
        dots=dots,
        start=flower_at(meadow, state.square),
        targets=tuple([flower_at(meadow, target) for target in dict.fromkeys((ahead, behind))]),
        flower=flower_at(meadow, square),
    )


def square_after(state: State, steps: int) -> int:
    """The square so many steps clockwise from Bella. Negative steps go the other way."""
    return (state.square + steps) % len(state.rules.meadow)


def _check_free_move(state: State, square: int) -> Violation | None:
    """Check that the square exists, and without ``may_stay`` that it is not Bella's own.

    :rule:`bella.move.free` (How to Play, bullet 2)
        When the die shows Bella, the player puts her on whichever square of the meadow they like.
        By our ruling that may be her own, unless the table forbids it.
    """
    meadow = state.rules.meadow
    if square >= len(meadow):
        return refusals.NO_SUCH_SQUARE(square=square, last=len(meadow) - 1)
    if square == state.square and not state.rules.may_stay:
        return refusals.MUST_LEAVE(flower=flower_at(meadow, square))
    return None


def _check_reveal(state: State, square: int) -> Violation | None:
    """Check that a flower of this square is still face down.

    :rule:`bella.reveal.face-down` (How to Play, paragraph 4)
        The flower that is turned is one of those still face down, and it joins the pile at its own
        square.
    """
    if square >= len(state.face_down) or not state.face_down[square]:
        return refusals.NOT_FACE_DOWN(flower=flower_at(state.rules.meadow, square))
    return None


# What follows


def take_turn(state: State, action: Action) -> State:
    """The state after one allowed step of a turn: a roll, a move or a reveal."""
    if isinstance(action, Roll):
        return _roll(state, action.face)
    if isinstance(action, Move):
        return _move(state, action.square)
    return _reveal(state, action.square)


def _roll(state: State, face: Face) -> State:
    """Show the face, and wait for the move."""
    return new_state(
        rules=state.rules,
        square=state.square,
        turn=state.turn,
        step=MOVE,
        face=face,
        face_up=state.face_up,
        face_down=state.face_down,
        collected=state.collected,
    )


def _move(state: State, square: int) -> State:
    """Put Bella on the square and take its pile. Next comes a reveal, the end or a new turn.

    :rule:`bella.take.pile` (How to Play, paragraph 3)
        The player gets all the face-up flowers at the square where Bella stops, and keeps them.
    :rule:`bella.take.miss` (How to Play, paragraph 3)
        Where Bella stops by no face-up flower, the player gets nothing.
    """
    face_up, collected = state.face_up, state.collected
    if pile := face_up[square]:
        tower = collected[state.turn]
        collected = replaced(collected, state.turn, replaced(tower, square, tower[square] + pile))
        face_up = replaced(face_up, square, 0)
    if _is_reveal_due(state, taken=pile):
        turn, step = state.turn, REVEAL
    elif all_taken(face_up, state.face_down):
        turn, step = state.turn, OVER
    else:
        turn, step = _next_player(state), ROLL
    return new_state(
        rules=state.rules,
        square=square,
        turn=turn,
        step=step,
        face=None,
        face_up=face_up,
        face_down=state.face_down,
        collected=collected,
    )


def _is_reveal_due(state: State, taken: int) -> bool:
    """Whether a flower is turned after a move that took this many.

    :rule:`bella.reveal.due` (How to Play, paragraph 4)
        After the move, one flower is turned. Once none is face down, this step is left out.
    """
    return any(state.face_down) and (taken > 0 or state.rules.reveal_after_miss)


def _reveal(state: State, square: int) -> State:
    """Lay one flower by its square, which ends the turn (:rule:`bella.reveal.face-down`)."""
    return new_state(
        rules=state.rules,
        square=state.square,
        turn=_next_player(state),
        step=ROLL,
        face=None,
        face_up=replaced(state.face_up, square, state.face_up[square] + 1),
        face_down=replaced(state.face_down, square, state.face_down[square] - 1),
        collected=state.collected,
    )


def _next_player(state: State) -> int:
    return (state.turn + 1) % state.rules.players  # clockwise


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
    if state.step is not OVER:
        return NOBODY
    heights = [sum(flowers) for flowers in state.collected]
    highest = max(heights)
    return frozenset([seat for seat, height in enumerate(heights) if height == highest])


def places(state: State) -> tuple[int | None, ...]:
    """Each seat's place, which is 1 plus the number of taller towers. ``None`` until the end."""
    if state.step is not OVER:
        return tuple([None for _ in state.collected])
    heights = [sum(flowers) for flowers in state.collected]
    return tuple([1 + len([other for other in heights if other > own]) for own in heights])


# What everyone sees of it


def events(before: State, action: Action, after: State) -> tuple[Event, ...]:
    """What an action brought about, worked out from the states before and after it."""
    seat = before.turn
    if isinstance(action, Roll):
        return (ROLLED[seat][action.face],)
    if not isinstance(action, Move):
        return (REVEALED[action.square],)
    moved = _move_event(before, action.square)
    count = before.face_up[action.square] - after.face_up[action.square]
    got = Took(seat, action.square, count) if count else MISSED[seat]
    return (moved, got, GameWon(winners(after))) if after.step is OVER else (moved, got)


def _move_event(state: State, square: int) -> Moved:
    """The event for a move to ``square``. If both directions lead there, the path is clockwise."""
    if not isinstance(state.face, int):
        return Moved(state.turn, (square,), clause=ON_BELLA_FACE)
    clockwise = square == square_after(state, state.face)
    path = []
    for step in range(1, state.face + 1):
        path.append(square_after(state, step if clockwise else -step))
    clause = BY_DOTS if clockwise else BACKWARDS
    return Moved(state.turn, tuple(path), clause=clause)
