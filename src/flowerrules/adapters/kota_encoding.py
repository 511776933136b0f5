"""A view of Kota Bunga as numbers."""

from collections.abc import Iterable, Mapping, MutableSequence
from functools import lru_cache

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS, RANK
from flowerrules.kota_bunga.setup import hand_size

_dealt = lru_cache(hand_size)  # which would build the deck for each observation


def layout(rules: kota.Rules) -> dict[str, int]:
    return {
        "hand": len(NUMBERS) * hand_size(rules),
        **dict.fromkeys(("hand_sizes", "to_act", "passed", "top_seat"), rules.players),
        "top_size": LONGEST_SET,
        "top_number": len(NUMBERS),
        **dict.fromkeys(("trick", "out_of_play"), len(ALL_CARDS)),
        "opening": 1,
    }


def write_hand(hand: Iterable[kota.Card], out: MutableSequence[float], start: int) -> None:
    for card in hand:
        out[start + card.low - 1] = out[start + card.high - 1] = 1
        start += len(NUMBERS)


def write(view: kota.View, out: MutableSequence[float], at: Mapping[str, int]) -> None:
    players, dealt, own = view.rules.players, _dealt(view.rules), view.seat or 0
    write_hand(view.hand, out, at["hand"])
    for seat, size in enumerate(view.hand_sizes):
        out[at["hand_sizes"] + (seat - own) % players] = size / dealt
    if view.to_act is not None:
        out[at["to_act"] + (view.to_act - own) % players] = 1
    for seat in view.passed:
        out[at["passed"] + (seat - own) % players] = 1
    for top in view.trick[-1:]:
        out[at["top_seat"] + (top.seat - own) % players] = 1
        out[at["top_size"] + len(top.cards) - 1] = out[at["top_number"] + top.number - 1] = 1
    for played in view.trick:
        for card in played.cards:
            out[at["trick"] + RANK[card]] = 1
    start = at["out_of_play"]
    for card in view.out_of_play:
        out[start + RANK[card]] = 1
    out[at["opening"]] = view.opening
