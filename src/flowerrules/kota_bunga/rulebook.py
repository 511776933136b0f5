"""The rules of Kota Bunga, restated clause by clause in the order of the published text."""

from flowerrules.core.citations import Clause

PLAYERS = Clause(
    "kota.setup.players",
    "Players",
    "The game is for two, three, four or five players.",
    "Key Point, bullet 2",
)
CARDS = Clause(
    "kota.setup.cards",
    "The cards",
    "A card bears two different numbers between 1 and 10. Each such pair exists once, "
    "which makes 45 cards.",
    "Components, bullet 1",
)
DEAL = Clause(
    "kota.setup.deal",
    "The deal",
    "The whole deck is dealt, and every player gets as many cards as the others.",
    "Setup, paragraph 1",
)
SHUFFLE = Clause(
    "kota.setup.shuffle",
    "Shuffling",
    "The deck is shuffled before the deal, and a hand starts in the order in which it was dealt.",
    "ruling kota.ruling.shuffle",
)
DECK = Clause(
    "kota.setup.deck",
    "The four decks",
    "Two players leave out every card with a 9 or a 10 (28 remain), three every card with a 10 "
    "(36), and four the one card 9/10 (44). Five play with all 45.",
    "Setup, paragraph 2; Setup, bullets 1-4",
)
HAND_ORDER = Clause(
    "kota.hand.order",
    "A hand keeps its order",
    "Nobody may change the order of the cards in a hand.",
    "General Rule, bullet 1; Overview, paragraph 3",
)
EITHER_NUMBER = Clause(
    "kota.hand.either-number",
    "Either number counts",
    "A card may be turned where it stands, so either of its numbers can join a set.",
    "General Rule, bullet 1; Overview, paragraph 3",
)
GAP_CLOSES = Clause(
    "kota.hand.gap-closes",
    "The gap closes",
    "When a set leaves a hand, the cards on its two sides become neighbours.",
    "ruling kota.ruling.gap",
)
FROM_HAND = Clause(
    "kota.set.from-hand",
    "A set comes from the hand",
    "A set is at least one card, and each of its cards comes out of its player's own hand.",
    "General Rule, bullets 2-3",
)
ADJACENT = Clause(
    "kota.set.adjacent",
    "A set is neighbours",
    "The cards of a set lie side by side in the hand, with no other card between them.",
    "General Rule, bullets 2-3",
)
SAME_NUMBER = Clause(
    "kota.set.same-number",
    "A set shares a number",
    "One and the same number must be on every card of a set.",
    "General Rule, bullet 3",
)
WORTH = Clause(
    "kota.set.worth",
    "What a set is worth",
    "A set of two or more cards is worth the number that they share, even if it is the lower "
    "number of each.",
    "ruling kota.ruling.worth",
)
MORE_CARDS = Clause(
    "kota.beat.more-cards",
    "More cards win",
    "A set beats any set of fewer cards, whatever their numbers.",
    "General Rule, bullet 5",
)
HIGHER_NUMBER = Clause(
    "kota.beat.higher-number",
    "A higher number wins",
    "Between sets of equal size, only a strictly higher number wins.",
    "General Rule, bullet 6",
)
LONE_CARD = Clause(
    "kota.set.lone-card",
    "A lone card counts high",
    "A card played alone is worth the higher of its two numbers.",
    "General Rule, bullet 7",
)
TURN_ORDER = Clause(
    "kota.turn.order",
    "Turns go clockwise",
    "Players act one at a time, and the turn moves clockwise.",
    "Gameplay, paragraph 1; Passing, bullet 4",
)
OPENING_HOLDER = Clause(
    "kota.opening.holder",
    "Who begins",
    "Whoever was dealt 1/2 leads the first trick.",
    "Gameplay, paragraph 1",
)
OPENING_CARD = Clause(
    "kota.opening.card",
    "The opening card",
    "The first set of the game must contain 1/2. A table may rule that it holds nothing else.",
    "Gameplay, paragraph 1",
)
LEAD_ANY = Clause(
    "kota.lead.any-set",
    "Leading",
    "The leader begins a trick with a set of any size and number, and the turn moves on.",
    "Starting a Trick, bullets 1-2",
)
MUST_PLAY = Clause(
    "kota.lead.must-play",
    "The leader must play",
    "Whoever leads a trick has to play a set, and may not pass.",
    "ruling kota.ruling.leader-passes",
)
FOLLOW = Clause(
    "kota.trick.follow",
    "Following",
    "Once a trick has begun, a turn is either a pass or a set that beats the latest one. "
    "After a set, the turn moves on.",
    "Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1",
)
PASS_FREE = Clause(
    "kota.pass.free",
    "Passing is a free choice",
    "A player who faces a set may always pass, even with a set in hand that would beat it.",
    "Passing, bullet 1",
)
PASS_BINDING = Clause(
    "kota.pass.binding",
    "A pass is binding",
    "A player who has passed takes no further part in that trick.",
    "Passing, bullet 2",
)
TRICK_WON = Clause(
    "kota.trick.won",
    "Winning a trick",
    "A trick ends when everyone but the player of its latest set has passed. That player leads "
    "a new trick, in which all take part again.",
    "Passing, bullet 3; Overview, paragraph 4",
)
FIRST_OUT = Clause(
    "kota.end.first-out",
    "The winner",
    "The first player with no cards left wins, and that ends the game.",
    "Winner, bullet 1; Overview, paragraph 5",
)
PUBLIC = Clause(
    "kota.view.public",
    "What players know",
    "Everyone knows the size of each hand, the passes, both numbers of every played card and "
    "whose turn it is. A hand and its order are known to its owner alone.",
    "ruling kota.ruling.public",
)

CLAUSES = tuple(value for value in list(globals().values()) if isinstance(value, Clause))
