"""The messages with which Kota Bunga refuses an action.

The English text is the key to each translation. After a change, run ``python -m tools.catalogues``.
"""

from flowerrules.core.citations import Refusal

from .rulebook import CLAUSE

GAME_OVER = Refusal(CLAUSE["kota.end.first-out"], "game-over", "The game is over.")
ONE_LEFT = Refusal(
    CLAUSE["kota.house.play-on"], "game-over", "By our house rule, the game is over."
)
HAS_PASSED = Refusal(CLAUSE["kota.pass.binding"], "has-passed", "You have passed in this trick.")
NOT_YOUR_TURN = Refusal(CLAUSE["kota.turn.order"], "not-your-turn", "It is not your turn.")
LEADER_PASSES = Refusal(
    CLAUSE["kota.lead.must-play"], "leader-passes", "There is no set on the table yet."
)
NO_CARDS = Refusal(CLAUSE["kota.set.from-hand"], "no-cards", "You named no card.")
NOT_IN_HAND = Refusal(CLAUSE["kota.set.from-hand"], "not-in-hand", "{card} is not in your hand.")
NAMED_TWICE = Refusal(CLAUSE["kota.set.from-hand"], "named-twice", "You named {card} twice.")
MORE_THAN_HELD = Refusal(
    CLAUSE["kota.set.from-hand"], "more-than-held", "That is {size} cards, and the hand has {held}."
)
IN_OWN_HAND = Refusal(CLAUSE["kota.set.from-hand"], "in-own-hand", "You hold {card} yourself.")
PLAYED_BEFORE = Refusal(
    CLAUSE["kota.set.from-hand"], "played-before", "{card} has been played already."
)
NOT_IN_DECK = Refusal(CLAUSE["kota.set.from-hand"], "not-in-deck", "{card} is not in this deck.")
NOT_ADJACENT = Refusal(
    CLAUSE["kota.set.adjacent"],
    "not-adjacent",
    "{cards} are not neighbours: {between} is in the way.",
)
NO_SHARED_NUMBER = Refusal(
    CLAUSE["kota.set.same-number"], "no-shared-number", "No number is on all of {cards}."
)
OPENING_MISSING = Refusal(
    CLAUSE["kota.opening.card"], "opening-card-missing", "You can't open with {cards}."
)
OPENING_NOT_ALONE = Refusal(
    CLAUSE["kota.opening.card"],
    "opening-card-not-alone",
    "You can't open with {cards}: at this table 1/2 opens alone.",
)
TOO_FEW_CARDS = Refusal(
    CLAUSE["kota.beat.more-cards"],
    "too-few-cards",
    "The set on the table has {table_size} cards, and {cards} is only {size}.",
)
NOT_HIGHER = Refusal(
    CLAUSE["kota.beat.higher-number"],
    "not-higher",
    "{cards} is worth {number}, which does not beat the {table_number} on the table.",
)
