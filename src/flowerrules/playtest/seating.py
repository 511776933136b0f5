"""Who sits where in each deal."""

from itertools import count
from math import comb, gcd

from flowerrules.core.draws import below, shuffled
from flowerrules.core.seeds import generator


def seating(bots: int, seats: int, seed: int, deal: int) -> list[int]:
    """The bots at a deal's first game, by seat. With each further game they move on by one.

    The next deal seats them the other way round, so each follows another as often as it goes before
    it. Then their order is drawn anew, so that no two are neighbours more than by chance.
    """
    first, *others = _table(bots, seats, seed, deal) if bots > seats else range(seats)
    if deal > 1 and seats > 3:  # three can sit in only two orders
        others = shuffled(others, generator(seed, "seating", deal // 2))
    return [first, *(reversed(others) if deal % 2 else others)]


def _table(bots: int, seats: int, seed: int, deal: int) -> list[int]:
    """A round robin: in each round, every choice of bots has one deal.

    They come in a scattered order, so that a round that is cut short favours nobody.
    """
    tables = comb(bots, seats)
    round, place = divmod(deal, tables)
    rng = generator(seed, "round", round)
    stride = next(step for step in count(tables * 618 // 1000) if gcd(step, tables) == 1)
    rank, table = (below(tables, rng) + place * stride) % tables, list[int]()
    for later, bot in zip(reversed(range(bots)), shuffled(range(bots), rng), strict=True):
        with_it = comb(later, seats - len(table) - 1) if len(table) < seats else 0
        if rank < with_it:
            table.append(bot)
        else:
            rank -= with_it
    return table
