"""A second deal of Kota Bunga on which the same game can be played."""

from collections.abc import Sequence
from itertools import islice
from random import Random

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules._games import Action
from flowerrules.core.draws import pick, shuffled
from flowerrules.kota_bunga.cards import OPENING_CARD
from flowerrules.kota_bunga.model import Hand


def with_hidden_cards_moved(
    start: kota.State, actions: Sequence[Action], seat: int | None, rng: Random
) -> kota.State:
    """The same deal, except that the other seats' unplayed cards are dealt anew among them."""
    sets = [action.cards for action in actions if isinstance(action, kota.Play)]
    known = {OPENING_CARD}.union(*sets)  # everyone knows who holds 1/2
    others = [other for other in range(start.rules.players) if other != seat]
    hidden = [card for other in others for card in start.hands[other] if card not in known]
    pile = iter(shuffled(hidden, rng))
    hands = list(start.hands)
    for other in others:
        kept = tuple(card for card in hands[other] if card in known)
        newcomers = list(islice(pile, len(hands[other]) - len(kept)))
        hands[other] = _insert_between_sets(kept, newcomers, sets, rng)
    return evolve(start, hands=tuple(hands))


def _insert_between_sets(
    kept: Hand, newcomers: list[kota.Card], sets: list[Hand], rng: Random
) -> Hand:
    """``kept`` with the newcomers inserted at random, but never inside a played set."""
    gaps = set(range(len(kept) + 1))  # gap n is just before card n
    for cards in sets:
        if indexes := [at for at, card in enumerate(kept) if card in cards]:
            gaps -= set(range(indexes[0] + 1, indexes[-1] + 1))
    by_gap: list[list[kota.Card]] = [[] for _ in range(len(kept) + 1)]
    for card in newcomers:
        by_gap[pick(sorted(gaps), rng)].append(card)
    hand: list[kota.Card] = []
    for gap, card in enumerate(kept):
        hand += [*by_gap[gap], card]
    return (*hand, *by_gap[-1])
