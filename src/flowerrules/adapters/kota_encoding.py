"""A view of Kota Bunga as numbers. Seats are counted clockwise from the viewer."""

from collections.abc import Iterable, Mapping, MutableSequence
from functools import lru_cache

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS, RANK
from flowerrules.kota_bunga.setup import hand_size

# hand_size builds the deck, which is too slow to do for each observation.
_cached_hand_size = lru_cache(hand_size)


def layout(rules: kota.Rules) -> dict[str, int]:
    return {
        "hand": len(NUMBERS) * hand_size(rules),
        "hand_sizes": rules.players,
        "to_act": rules.players,
        "passed": rules.players,
        "top_seat": rules.players,
        "top_size": LONGEST_SET,
        "top_number": len(NUMBERS),
        "trick": len(ALL_CARDS),
        "out_of_play": len(ALL_CARDS),
        "opening": 1,
    }


def write_hand(hand: Iterable[kota.Card], out: MutableSequence[float], start: int) -> None:
    """A row for each card, with a 1 for each of its two numbers."""
    row = start
    for card in hand:
        out[row + card.low - 1] = 1
        out[row + card.high - 1] = 1
        row += len(NUMBERS)


def write(view: kota.View, out: MutableSequence[float], starts: Mapping[str, int]) -> None:
    """Fill in ``out``, which is all zeros. ``starts`` says where each piece begins."""
    players = view.rules.players
    viewer = view.seat or 0  # a spectator counts from seat 0
    write_hand(view.hand, out, starts["hand"])
    full_hand = _cached_hand_size(view.rules)
    for seat, size in enumerate(view.hand_sizes):
        out[starts["hand_sizes"] + (seat - viewer) % players] = size / full_hand
    if view.to_act is not None:
        out[starts["to_act"] + (view.to_act - viewer) % players] = 1
    for seat in view.passed:
        out[starts["passed"] + (seat - viewer) % players] = 1
    if view.trick:
        top = view.trick[-1]
        out[starts["top_seat"] + (top.seat - viewer) % players] = 1
        out[starts["top_size"] + len(top.cards) - 1] = 1
        out[starts["top_number"] + top.number - 1] = 1
    for card_set in view.trick:
        _write_cards(card_set.cards, out, starts["trick"])
    _write_cards(view.out_of_play, out, starts["out_of_play"])
    out[starts["opening"]] = view.opening


def _write_cards(cards: Iterable[kota.Card], out: MutableSequence[float], start: int) -> None:
    for card in cards:
        out[start + RANK[card]] = 1
