"""The messages with which Bella Blümchen refuses an action.

The English text is the key to each translation. After a change, run ``python -m tools.catalogues``.
"""

from flowerrules.core.citations import Refusal

from .rulebook import CLAUSE

GAME_OVER = Refusal(CLAUSE["bella.end.all-taken"], "game-over", "The game is over.")
NOT_YOUR_TURN = Refusal(CLAUSE["bella.turn.order"], "not-your-turn", "It is not your turn.")
CHANCE_TO_ACT = Refusal(
    CLAUSE["bella.turn.order"],
    "chance-to-act",
    "A {expected} comes next, and that is left to chance.",
)
WRONG_STEP = Refusal(
    CLAUSE["bella.turn.steps"], "wrong-step", "A {expected} comes next, not a {given}."
)
NO_SUCH_FACE = Refusal(
    CLAUSE["bella.die.faces"], "no-such-face", "This die shows {faces}, but not {face}."
)
WRONG_SQUARE = Refusal(
    CLAUSE["bella.move.dots"],
    "wrong-square",
    "A roll of {dots} leads clockwise from {start} to {targets}, not to {flower}.",
)
WRONG_SQUARE_EITHER_WAY = Refusal(
    CLAUSE["bella.variation.direction"],
    "wrong-square-either-way",
    "A roll of {dots} leads from {start} to {targets}, not to {flower}.",
)
NO_SUCH_SQUARE = Refusal(
    CLAUSE["bella.move.free"], "no-such-square", "There is no square {square}: the last is {last}."
)
MUST_LEAVE = Refusal(
    CLAUSE["bella.move.free"],
    "must-leave",
    "At this table Bella may not stay on {flower}, so choose any other square.",
)
NOT_FACE_DOWN = Refusal(
    CLAUSE["bella.reveal.face-down"], "not-face-down", "No {flower} is face down."
)

# Our default meadow and die are assumptions, so a refusal may only mean that the players' own box
# differs. For each clause where that can happen, this names the option that they should check.
BOX_PARTS = {
    NO_SUCH_FACE.clause.id: "die",
    WRONG_SQUARE.clause.id: "meadow",
    WRONG_SQUARE_EITHER_WAY.clause.id: "meadow",
    NO_SUCH_SQUARE.clause.id: "meadow",
    NOT_FACE_DOWN.clause.id: "meadow",
    GAME_OVER.clause.id: "meadow",
}
