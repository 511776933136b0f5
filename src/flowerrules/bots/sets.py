"""Kota Bunga's sets in a form that is quick to search.

A set's *strength* is one number that orders sets as the rules do, and a *pool* is cards as bits.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from flowerrules.kota_bunga import Card, turn
from flowerrules.kota_bunga.cards import ALL_CARDS, NUMBERS, RANK
from flowerrules.kota_bunga.choices import sets_that_beat
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.prebuilt import SHARED

PER_CARD = 16  # more than any number
_BIT = {card: 1 << rank for card, rank in RANK.items()}
_BEARING = {n: sum(_BIT[c] for c in ALL_CARDS if n in (c.low, c.high)) for n in reversed(NUMBERS)}


def strength(cards: tuple[Card, ...]) -> int:
    return PER_CARD * len(cards) + turn.worth(cards)


def without(hand: Hand, cards: tuple[Card, ...]) -> Hand:
    gone = set(cards)
    return tuple([card for card in hand if card not in gone])


def pool_of(cards: Iterable[Card]) -> int:
    return sum(map(_BIT.__getitem__, cards))


@lru_cache(maxsize=1 << 15)
def sets_in(hand: Hand) -> dict[tuple[Card, ...], tuple[int, Hand]]:
    """For the cards of each set that can be led: its strength, and the hand that it leaves."""
    plays = sets_that_beat(hand, table_size=1, table_number=0)
    return {play.cards: (strength(play.cards), without(hand, play.cards)) for play in plays}


def best_in(hand: Hand) -> int:
    return max([made for made, _ in sets_in(hand).values()])


@lru_cache(maxsize=1 << 12)
def split(hand: Hand) -> tuple[int, ...]:
    """The strengths of the sets that the hand falls into, reading from the left."""
    found: list[int] = []
    first, number = None, 0
    for card in hand:
        link = SHARED[first][card] if first else 0
        if link and number in (0, link):
            found[-1] += PER_CARD + link - found[-1] % PER_CARD
            number = link
        else:
            found.append(PER_CARD + card.high)
            first, number = card, 0
    return tuple(found)


@lru_cache(maxsize=1 << 12)
def run_from(hand: Hand, to_beat: int, bar: int) -> tuple[Card, ...]:
    """The first set of a way to empty the hand with none below the ``bar`` but the last, if any."""
    if len(whole := split(hand)) == 1 and whole[0] > to_beat:
        return hand
    for play in sets_that_beat(hand, *divmod(max(to_beat, bar - 1), PER_CARD)):
        if run_from(without(hand, play.cards), 0, bar):
            return play.cards
    return ()


@lru_cache(maxsize=1 << 14)
def strongest(pool: int, most: int) -> int:
    """The strength of the best set that a hand of ``most`` cards out of the pool could hold."""
    sizes = [(pool & bearing).bit_count() for bearing in _BEARING.values()]
    longest = min(max(sizes), most)
    highest = next(n for n, size in zip(_BEARING, sizes, strict=True) if size >= longest)
    return PER_CARD * longest + highest


def sets_from(pool: int, most: int, to_beat: int) -> Iterator[tuple[int, int, int]]:
    """Any cards of the pool that share a number, strongest first: the strength, size and bits."""
    for size in range(strongest(pool, most) // PER_CARD, 0, -1):
        for number, bearing in _BEARING.items():
            if (made := PER_CARD * size + number) <= to_beat:
                return
            for bits in combinations(_bits(pool & bearing), size):
                if size > 1 or ALL_CARDS[bits[0].bit_length() - 1].high == number:
                    yield made, size, sum(bits)


@lru_cache(maxsize=1 << 13)
def _bits(pool: int) -> list[int]:
    return [bit for bit in _BIT.values() if bit & pool]


@lru_cache(maxsize=1 << 15)
def fewest_plays(hand: Hand) -> int:
    """How many sets empty the hand, if they are played in the best order."""
    return 1 + min(fewest_plays(rest) for _, rest in sets_in(hand).values()) if hand else 0
