"""Games to measure on."""

from random import Random

from flowerrules import AnyMatch, Match, bella_bluemchen, kota_bunga
from flowerrules.bots import greedy_bot, random_bot

Rules = kota_bunga.Rules | bella_bluemchen.Rules


def played_out(rules: Rules, seed: int, share_of_random: float = 0) -> AnyMatch:
    """A whole game among greedy bots, who make so many of their moves at random."""
    match: AnyMatch = Match.start(rules, seed=seed)
    rng = Random(seed)
    while match.to_act is not None:
        bot = random_bot if rng.random() < share_of_random else greedy_bot
        match = match.play(bot(match.view(match.to_act), rng))
    return match
