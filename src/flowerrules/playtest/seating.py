"""Who sits where in each deal. Bots are known by their positions in the lineup."""

from math import comb, gcd

from flowerrules.core.draws import below, shuffled
from flowerrules.core.seeds import generator


def seating(bot_count: int, seats: int, seed: int, deal: int) -> list[int]:
    """The bot in each seat in a deal's first game. For each further game, all move on by a seat.

    First the deal's bots are chosen: a new group for each deal of a tournament, and otherwise all
    of them. Then they are put in order. Deals come in pairs, and the second of a pair reverses the
    order, so that one bot plays just before another as often as just after it. Each pair but the
    first also shuffles the order, so that no two bots are always neighbours.
    """
    if bot_count > seats:
        first, *others = _tournament_group(bot_count, seats, seed, deal)
    else:
        first, *others = range(seats)
    pair, index_in_pair = divmod(deal, 2)
    needs_shuffling = seats > 3  # three bots can sit in only two orders, and a pair covers both
    if pair > 0 and needs_shuffling:
        others = shuffled(others, generator(seed, "seating", pair))
    if index_in_pair == 1:
        others = others[::-1]
    return [first, *others]


def _tournament_group(bot_count: int, seats: int, seed: int, deal: int) -> list[int]:
    """The bots that play this deal of a round robin, in which each group has one deal per round.

    The groups come in a scattered order, so that a round that is cut short favours nobody.
    """
    group_count = comb(bot_count, seats)
    round_number, deal_in_round = divmod(deal, group_count)
    rng = generator(seed, "round", round_number)
    first_index = below(group_count, rng)
    index = (first_index + deal_in_round * _stride(group_count)) % group_count
    return _nth_combination(shuffled(range(bot_count), rng), seats, index)


def _stride(group_count: int) -> int:
    """A step size that visits every group once, and spreads the visits evenly."""
    stride = group_count * 618 // 1000  # the golden section, which gives the most even spread
    while gcd(stride, group_count) != 1:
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
