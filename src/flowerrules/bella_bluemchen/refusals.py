"""The messages with which Bella Blümchen refuses an action."""

from flowerrules.core.citations import Refusal

from . import rulebook

GAME_OVER = Refusal(rulebook.ALL_TAKEN, "game-over", "The game is over.")
NOT_YOUR_TURN = Refusal(rulebook.TURN_ORDER, "not-your-turn", "It is not your turn.")
CHANCE_TO_ACT = Refusal(
    rulebook.TURN_ORDER, "chance-to-act", "A {expected} comes next, and that is left to chance."
)
WRONG_STEP = Refusal(rulebook.STEPS, "wrong-step", "A {expected} comes next, not a {given}.")
NO_SUCH_FACE = Refusal(rulebook.FACES, "no-such-face", "This die shows {faces}, but not {face}.")
WRONG_SQUARE = Refusal(
    rulebook.MOVE_DOTS,
    "wrong-square",
    "A roll of {dots} leads clockwise from {start} to {targets}, not to {flower}.",
)
WRONG_SQUARE_EITHER_WAY = Refusal(
    rulebook.DIRECTION,
    "wrong-square-either-way",
    "A roll of {dots} leads from {start} to {targets}, not to {flower}.",
)
NO_SUCH_SQUARE = Refusal(
    rulebook.MOVE_FREE, "no-such-square", "There is no square {square}: the last is {last}."
)
MUST_LEAVE = Refusal(
    rulebook.MOVE_FREE,
    "must-leave",
    "At this table Bella may not stay on {flower}, so choose any other square.",
)
NOT_FACE_DOWN = Refusal(rulebook.FACE_DOWN, "not-face-down", "No {flower} is face down.")

# The part of the box that a refusal under each of these clauses rests on.
BOX_PARTS = {
    rulebook.FACES: "die",
    rulebook.MOVE_DOTS: "meadow",
    rulebook.DIRECTION: "meadow",
    rulebook.MOVE_FREE: "meadow",
    rulebook.FACE_DOWN: "meadow",
    rulebook.ALL_TAKEN: "meadow",
}
