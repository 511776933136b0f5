"""Deals of Kota Bunga."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from flowerrules import kota_bunga as kota
from flowerrules.core.draws import shuffled
from flowerrules.kota_bunga import setup
from flowerrules.kota_bunga.cards import NUMBERS
from flowerrules.kota_bunga.model import PUBLISHED_PLAYERS, hand_sizes


def components(draw: st.DrawFn, players: int, house_rules: bool) -> dict[str, Any]:
    if not house_rules or (players <= PUBLISHED_PLAYERS and draw(st.booleans())):
        return {}
    return {"hand_size": draw(st.sampled_from(hand_sizes(players)))}


def start(draw: st.DrawFn, rules: kota.Rules, rng: Random) -> kota.State:
    """Half the deals have long sets in them, which a shuffle seldom gives."""
    if not draw(st.booleans()):
        return kota.new_game(rules, rng)
    rank = shuffled(NUMBERS, rng).index
    cards = sorted(shuffled(kota.deck(rules), rng), key=lambda c: min(rank(c.low), rank(c.high)))
    return setup.deal(rules, cards)


def progress(state: kota.State) -> float:
    dealt = len(kota.deck(state.rules)) / state.rules.players
    return 1 - min(map(len, state.hands)) / dealt
