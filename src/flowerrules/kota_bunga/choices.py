"""Every action that is open to the player to act.

This module does not use the checks in :mod:`.turn`, so that the two can be compared as a test.
"""

from .cards import OPENING_CARD
from .model import PASS, Action, Hand, Play, Table
from .prebuilt import ALONE, PAIRS, SHARED


def legal_actions(table: Table, hand: Hand) -> tuple[Action, ...]:
    """Every action that is allowed now.

    Lone cards come first, in the order of the hand. Longer sets follow, ordered by where they start
    and then by their size. The pass comes last.
    """
    if table.trick:
        latest = table.trick[-1]
        return (*sets_that_beat(hand, len(latest.cards), latest.number), PASS)
    leads = sets_that_beat(hand, table_size=1, table_number=0)  # every set beats a lone 0
    if not table.opening:
        return tuple(leads)
    if table.rules.opening_alone:
        return (ALONE[OPENING_CARD],)
    return tuple([play for play in leads if OPENING_CARD in set(play.cards)])


def sets_that_beat(hand: Hand, table_size: int, table_number: int) -> list[Play]:
    """The sets that have more cards than the one on the table, or as many and a higher number."""
    plays = []
    held = len(hand)
    if table_size == 1:  # lone cards
        for card in hand:
            if card.high > table_number:
                plays.append(ALONE[card])
    # A longer set starts with two neighbours that share a number.
    second = hand[0]  # each round of the loop begins by moving ``second`` to ``first``
    for start in range(held - 1):
        first, second = second, hand[start + 1]
        if shared := SHARED[first][second]:
            # The fewest cards with which a set of this number beats the table.
            needed = table_size if shared > table_number else table_size + 1
            if needed <= 2:
                plays.append(PAIRS[first][second])
            end = start + 2  # extend the pair while the next card has the number too
            while end < held and SHARED[first][hand[end]] == shared:
                end += 1
                if end - start >= needed:
                    plays.append(Play(hand[start:end]))
    return plays
