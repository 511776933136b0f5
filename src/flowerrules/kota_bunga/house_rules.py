"""Our own house rules for Kota Bunga. Each is off unless a table asks for it."""

from flowerrules.core.citations import HOUSE, Clause

HAND_SIZE = Clause(
    "kota.house.hand-size",
    "A hand size of your own",
    "Two to eight players get the same number of cards each, from 2 to 14, and 45 in all at most. "
    "The deck is that many of the lowest cards, ranked by the higher number and then by the lower.",
    HOUSE,
)
PASSES = Clause(
    "kota.house.passes",
    "Passes that don't bind",
    "Each set that is played cancels the passes before it. So a trick ends when all the others "
    "have passed in a row.",
    HOUSE,
)
PLAY_ON = Clause(
    "kota.house.play-on",
    "Playing on for places",
    "A player with no cards takes the best place left, and is skipped. The rest play on until one "
    "alone holds cards, who is last. If a trick's winner is out, the next player with cards leads.",
    HOUSE,
)

CLAUSES = (HAND_SIZE, PASSES, PLAY_ON)
