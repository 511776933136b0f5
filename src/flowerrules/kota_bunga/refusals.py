"""The messages with which Kota Bunga refuses an action."""

from flowerrules.core.citations import Refusal

from . import house_rules, rulebook

GAME_OVER = Refusal(rulebook.FIRST_OUT, "game-over", "The game is over.")
ONE_LEFT = Refusal(house_rules.PLAY_ON, "game-over", "By our house rule, the game is over.")
HAS_PASSED = Refusal(rulebook.PASS_BINDING, "has-passed", "You have passed in this trick.")
NOT_YOUR_TURN = Refusal(rulebook.TURN_ORDER, "not-your-turn", "It is not your turn.")
LEADER_PASSES = Refusal(rulebook.MUST_PLAY, "leader-passes", "There is no set on the table yet.")
NO_CARDS = Refusal(rulebook.FROM_HAND, "no-cards", "You named no card.")
NOT_IN_HAND = Refusal(rulebook.FROM_HAND, "not-in-hand", "{card} is not in your hand.")
NAMED_TWICE = Refusal(rulebook.FROM_HAND, "named-twice", "You named {card} twice.")
NOT_ADJACENT = Refusal(
    rulebook.ADJACENT, "not-adjacent", "{cards} are not neighbours: {between} is in the way."
)
NO_SHARED_NUMBER = Refusal(
    rulebook.SAME_NUMBER, "no-shared-number", "No number is on all of {cards}."
)
OPENING_MISSING = Refusal(
    rulebook.OPENING_CARD, "opening-card-missing", "You can't open with {cards}."
)
OPENING_NOT_ALONE = Refusal(
    rulebook.OPENING_CARD,
    "opening-card-not-alone",
    "You can't open with {cards}: at this table 1/2 opens alone.",
)
TOO_FEW_CARDS = Refusal(
    rulebook.MORE_CARDS,
    "too-few-cards",
    "The set on the table has {table_size} cards, and {cards} is only {size}.",
)
NOT_HIGHER = Refusal(
    rulebook.HIGHER_NUMBER,
    "not-higher",
    "{cards} is worth {number}, which does not beat the {table_number} on the table.",
)
