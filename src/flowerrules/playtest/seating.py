"""Who sits where in each deal. Bots are known by their positions in the lineup."""

from math import comb, gcd

from flowerrules.core.draws import below, shuffled
from flowerrules.core.seeds import generator


def seating(bots: int, seats: int, seed: int, deal: int) -> list[int]:
    """The bots at a deal's first game, by seat. With each further game they move on by one.

    Deals come in pairs. The second reverses the order of the first, so each bot follows another as
    often as it goes before it. For each later pair the order is drawn anew, so that no two are
    neighbours more than by chance. In a tournament, each deal also has its own choice of bots.
    """
    if bots > seats:
        first, *others = _tournament_table(bots, seats, seed, deal)
    else:
        first, *others = range(seats)
    if deal > 1 and seats > 3:  # three can sit in only two orders
        others = shuffled(others, generator(seed, "seating", deal // 2))
    if deal % 2 == 1:
        others = others[::-1]
    return [first, *others]


def _tournament_table(bots: int, seats: int, seed: int, deal: int) -> list[int]:
    """A round robin: in each round, every choice of bots has one deal.

    They come in a scattered order, so that a round that is cut short favours nobody.
    """
    tables = comb(bots, seats)
    round_number, place_in_round = divmod(deal, tables)
    rng = generator(seed, "round", round_number)
    first_index = below(tables, rng)
    index = (first_index + place_in_round * _stride(tables)) % tables
    return _nth_combination(shuffled(range(bots), rng), seats, index)


def _stride(tables: int) -> int:
    """A step that visits every table once. Near the golden ratio, it spreads the visits evenly."""
    stride = tables * 618 // 1000
    while gcd(stride, tables) != 1:
        stride += 1
    return stride


def _nth_combination(bots: list[int], size: int, index: int) -> list[int]:
    """``list(combinations(bots, size))[index]``, without making that list, which can be huge."""
    chosen: list[int] = []
    for position, bot in enumerate(bots):
        if len(chosen) == size:
            break
        later_bots = len(bots) - position - 1
        combinations_with_bot = comb(later_bots, size - len(chosen) - 1)
        if index < combinations_with_bot:
            chosen.append(bot)
        else:
            index -= combinations_with_bot
    return chosen
