"""Every action that is open to the player to act.

They are worked out apart from the checks in :mod:`.turn`, so that each tests the other.
"""

from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD
from flowerrules.kota_bunga.model import PASS, Action, Hand, Play, Table

# The number that two different cards have in common, or 0.
SHARED = {
    one: {other: sum({one.low, one.high} & {other.low, other.high}) for other in ALL_CARDS}
    for one in ALL_CARDS
}
# Nearly every set is one card or two, so those plays are made once and shared.
ALONE = {card: Play((card,)) for card in ALL_CARDS}
PAIRS = {
    one: {other: Play((one, other)) for other in ALL_CARDS if SHARED[one][other]}
    for one in ALL_CARDS
}


def legal_actions(table: Table, hand: Hand) -> tuple[Action, ...]:
    """Lone cards in hand order; longer sets by their start and then their size; the pass."""
    if table.trick:
        latest = table.trick[-1]
        return (*_sets_above(hand, len(latest.cards), latest.number), PASS)
    leads = _sets_above(hand, size=1, number=0)
    if not table.opening:
        return tuple(leads)
    if table.rules.opening_alone:
        return (ALONE[OPENING_CARD],)
    return tuple([play for play in leads if OPENING_CARD in set(play.cards)])


def _sets_above(hand: Hand, size: int, number: int) -> list[Play]:
    """The sets that have over ``size`` cards, or as many and a higher number."""
    plays, held = [], len(hand)
    if size == 1:
        for card in hand:
            if card.high > number:
                plays.append(ALONE[card])
    for start in range(held - 1):
        first, second = hand[start], hand[start + 1]
        if shared := SHARED[first][second]:
            shortest = size if shared > number else size + 1
            if shortest <= 2:
                plays.append(PAIRS[first][second])
            end = start + 2
            while end < held and SHARED[first][hand[end]] == shared:
                end += 1
                if end - start >= shortest:
                    plays.append(Play(hand[start:end]))
    return plays
