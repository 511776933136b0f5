"""Whether an action is legal, and if not, which clause it breaks."""

from flowerrules.bella_bluemchen import refusals
from flowerrules.bella_bluemchen.board import Face, flower_at
from flowerrules.bella_bluemchen.choices import to_act
from flowerrules.bella_bluemchen.model import (
    MOVE,
    OVER,
    REVEAL,
    ROLL,
    Action,
    Move,
    NextStep,
    Reveal,
    Roll,
    State,
    not_a_state,
    not_an_action,
)
from flowerrules.core.actors import CHANCE, WHOEVER, Asker, seat_or_none
from flowerrules.core.citations import Violation


def check(state: State, action: Action, *, seat: Asker = WHOEVER) -> Violation | None:
    """Why ``action`` is refused, or ``None`` if it is legal.

    ``seat`` says who asks. Left out, it is whoever is to act.

    :rule:`bella.end.all-taken` (End of the Game, paragraph 1)
        Play stops as soon as every flower has been taken.
    :rule:`bella.turn.steps` (How to Play, paragraphs 2-4; Game Idea, paragraph 1)
        A turn is a roll, then a move with whatever it takes, then the turning of a flower where one
        is due.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if seat is not WHOEVER and seat is not CHANCE:
        seat = seat_or_none(state.rules.players, seat)
    step = state.step
    if step is OVER:
        return refusals.GAME_OVER()
    if seat is not WHOEVER and seat != to_act(state):
        return _out_of_turn(state)
    if isinstance(action, Roll):
        return _check_roll(state, action.face) if step is ROLL else _out_of_step(state, ROLL)
    if isinstance(action, Move):
        return _check_move(state, action.square) if step is MOVE else _out_of_step(state, MOVE)
    if isinstance(action, Reveal):
        return _check_tile(state, action.square) if step is REVEAL else _out_of_step(state, REVEAL)
    raise not_an_action(action)


def _out_of_turn(state: State) -> Violation:
    """Why one who is not to act may not act.

    :rule:`bella.turn.order` (How to Play, paragraph 1; How to Play, paragraph 5)
        Players take whole turns one after another, clockwise. Only the player whose turn it is
        moves Bella.
    """
    if state.step is MOVE:
        return refusals.NOT_YOUR_TURN()
    return refusals.CHANCE_TO_ACT(expected=state.step.value)


def _out_of_step(state: State, given: NextStep) -> Violation:
    return refusals.WRONG_STEP(expected=state.step.value, given=given.value)


def _check_roll(state: State, face: Face) -> Violation | None:
    """The face is on this die.

    :rule:`bella.die.faces` (How to Play, paragraph 2; How to Play, bullets 1-2)
        A roll shows one face of the die: some dots, or Bella.
    """
    if face in state.rules.die:
        return None
    faces = tuple(map(str, dict.fromkeys(state.rules.die)))
    return refusals.NO_SUCH_FACE(face=str(face), faces=faces)


def _check_move(state: State, square: int) -> Violation | None:
    if isinstance(state.face, int):
        return _check_walk(state, state.face, square)
    return _check_free_move(state, square)


def _check_walk(state: State, dots: int, square: int) -> Violation | None:
    """The dots lead to the square: clockwise, or in the variation either way.

    :rule:`bella.move.dots` (How to Play, bullet 1)
        On a roll of dots, Bella walks one square for each dot.
    :rule:`bella.variation.direction` (Variation for Experienced Flower Sheep, paragraph 1)
        In the variation, the player sees the dots and then chooses which way round the meadow Bella
        walks them.
    """
    meadow, either_way = state.rules.meadow, state.rules.either_direction
    targets = [(state.square + dots) % len(meadow)]
    if either_way:
        targets.append((state.square - dots) % len(meadow))
    if square in targets:
        return None
    return (refusals.WRONG_SQUARE_EITHER_WAY if either_way else refusals.WRONG_SQUARE)(
        dots=dots,
        start=flower_at(meadow, state.square),
        targets=tuple(flower_at(meadow, target) for target in dict.fromkeys(targets)),
        flower=flower_at(meadow, square),
    )


def _check_free_move(state: State, square: int) -> Violation | None:
    """The square exists, and without ``may_stay`` it is not Bella's own.

    :rule:`bella.move.free` (How to Play, bullet 2)
        When the die shows Bella, the player puts her on whichever square of the meadow they like.
    """
    meadow = state.rules.meadow
    if square >= len(meadow):
        return refusals.NO_SUCH_SQUARE(square=square, last=len(meadow) - 1)
    if square == state.square and not state.rules.may_stay:
        return refusals.MUST_LEAVE(flower=flower_at(meadow, square))
    return None


def _check_tile(state: State, square: int) -> Violation | None:
    """A flower of that square is left to turn.

    :rule:`bella.reveal.face-down` (How to Play, paragraph 4)
        The flower that is turned is one of those still face down, and it joins the pile at its own
        square.
    """
    if square < len(state.face_down) and state.face_down[square]:
        return None
    return refusals.NOT_FACE_DOWN(flower=flower_at(state.rules.meadow, square))
