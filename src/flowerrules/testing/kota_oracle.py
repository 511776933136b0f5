"""What is legal in Kota Bunga, read from the clauses a second time. It never asks the rules."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from flowerrules.kota_bunga import Action, Card, Pass, Play, State


def is_over(state: State) -> bool:
    holders = sum(map(bool, state.hands))
    return holders <= 1 if state.rules.play_on else holders < len(state.hands)


def actor(state: State) -> int | None:
    """The seat that may act. Nobody may after the end, nor one who has passed or has no cards."""
    seat = state.to_act
    if seat is None or is_over(state) or seat in state.passed or not state.hands[seat]:
        return None
    return seat


def candidates(state: State) -> Iterator[Action]:
    """The pass, and every choice of cards that share a number, wherever they lie in the hand.

    That is a hundred or so of a full hand's 16,384 choices, and no other can be a set.
    """
    yield Pass()
    hand = () if state.to_act is None else state.hands[state.to_act]
    for number in range(1, 11):
        with_number = [card for card in hand if number in (card.low, card.high)]
        for size in range(1, len(with_number) + 1):
            yield from map(Play, combinations(with_number, size))


def allows(state: State, action: Action) -> bool:
    if (seat := actor(state)) is None:
        return False
    if isinstance(action, Pass):
        return bool(state.trick)  # free to whoever follows, and never to the leader
    cards = action.cards
    indexes = [index for index, card in enumerate(state.hands[seat]) if card in cards]
    if not cards or len(indexes) != len(cards):  # not all are in the hand, or one is named twice
        return False
    are_neighbours = indexes == list(range(indexes[0], indexes[-1] + 1))
    if not are_neighbours or not _worth(cards):
        return False
    if state.opening:
        return Card(1, 2) in cards and not (state.rules.opening_alone and len(cards) > 1)
    if not state.trick:
        return True
    latest = state.trick[-1].cards
    return (len(cards), _worth(cards)) > (len(latest), _worth(latest))


def _worth(cards: Sequence[Card]) -> int:
    """The highest number that is on every card, or 0 if there is none."""
    return max(set.intersection(*({card.low, card.high} for card in cards)), default=0)
