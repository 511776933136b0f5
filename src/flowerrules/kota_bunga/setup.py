"""The deck and the deal."""

from collections.abc import Sequence

from flowerrules.core.actors import NOBODY

from .cards import ALL_CARDS, OPENING_CARD, Card
from .model import Hand, Rules, State

# The cards by their higher number, and then their lower. The house rule hand_size makes its deck
# from the start of this order. It is not the order in which cards sort, which is ``cards.RANK``.
RANKED = tuple(sorted(ALL_CARDS, key=lambda card: (card.high, card.low)))


def deck(rules: Rules) -> tuple[Card, ...]:
    """The cards for these rules, in ascending order.

    :rule:`kota.setup.deck` (Setup, paragraph 2; Setup, bullets 1-4)
        Two players leave out every card with a 9 or a 10 (28 remain), three every card with a 10
        (36), and four the one card 9/10 (44). Five play with all 45.
    """
    if rules.hand_size is not None:
        return _lowest_cards(rules.players * rules.hand_size)
    if rules.players == 2:
        return tuple([card for card in ALL_CARDS if card.high < 9])
    if rules.players == 3:
        return tuple([card for card in ALL_CARDS if card.high < 10])
    if rules.players == 4:
        return tuple([card for card in ALL_CARDS if card.low < 9])  # all but 9/10
    return ALL_CARDS


def _lowest_cards(count: int) -> tuple[Card, ...]:
    """The deck of a table that has chosen its hand size.

    :rule:`kota.house.hand-size` (our house rule, not the publisher's)
        Two to eight players get the same number of cards each, from 2 to 14, and 45 in all at most.
        The deck is that many of the lowest cards, ranked by the higher number and then by the
        lower.
    """
    lowest = set(RANKED[:count])
    return tuple([card for card in ALL_CARDS if card in lowest])


def hand_size(rules: Rules) -> int:
    """How many cards each player is dealt.

    :rule:`kota.setup.deal` (Setup, paragraph 1)
        The whole deck is dealt, and every player gets as many cards as the others.
    """
    return len(deck(rules)) // rules.players


def deal(rules: Rules, shuffled: Sequence[Card]) -> State:
    """Give each seat in turn its share of the shuffled deck (:rule:`kota.setup.deal`).

    :rule:`kota.setup.shuffle` (ruling kota.ruling.shuffle)
        The deck is shuffled before the deal, and a hand starts in the order in which it was dealt.
    """
    size = len(shuffled) // rules.players
    hands = [tuple(shuffled[seat * size : (seat + 1) * size]) for seat in range(rules.players)]
    return start(rules, tuple(hands))


def start(rules: Rules, hands: tuple[Hand, ...]) -> State:
    """The table before the opening."""
    return State(
        rules=rules,
        hands=hands,
        to_act=opener(hands),
        trick=(),
        passed=NOBODY,
        out_of_play=frozenset(),
        opening=True,
    )


def opener(hands: Sequence[Hand]) -> int | None:
    """The seat that holds 1/2, if any does.

    :rule:`kota.opening.holder` (Gameplay, paragraph 1)
        Whoever was dealt 1/2 leads the first trick.
    """
    for seat, hand in enumerate(hands):
        if OPENING_CARD in set(hand):
            return seat
    return None


def most_actions(rules: Rules) -> int:
    """An upper bound on a game's number of actions, by the theorem ``ends-within-bound``.

    Just before the last set, each seat that still plays holds at least one card. So at most
    ``len(deck) - still_playing`` cards have been played, in at most that many sets. Each of those
    sets accounts for at most ``players`` actions: the set itself, and a pass by every other seat.
    The last set adds one action.
    """
    still_playing = 2 if rules.play_on else rules.players  # before the last set
    return rules.players * (len(deck(rules)) - still_playing) + 1
