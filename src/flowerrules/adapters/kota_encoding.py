"""Kota Bunga as numbers."""

from collections.abc import Iterable, Mapping, MutableSequence
from functools import lru_cache

from flowerrules import kota_bunga as kota
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS, RANK
from flowerrules.kota_bunga.setup import hand_size

_dealt = lru_cache(hand_size)  # which would build the deck for each observation


def action_count(rules: kota.Rules) -> int:
    return 1 + LONGEST_SET * _dealt(rules)


def number(view: kota.View, action: kota.Action) -> int:
    """It tells where in the hand a set lay, so it must not reach another seat."""
    if isinstance(action, kota.Pass):
        return 0
    named = set(action.cards)  # searching the hand for a card is slow
    for place, card in enumerate(view.hand):
        if card in named:
            return LONGEST_SET * place + len(action.cards)
    raise InvalidSetupError("the hand has none of these cards")


def action(view: kota.View, number: int) -> kota.Action:
    if number == 0:
        return kota.Pass()
    start, extra = divmod(number - 1, LONGEST_SET)
    if start + extra >= len(view.hand):
        raise InvalidSetupError(f"action {number} reaches beyond a hand of {len(view.hand)} cards")
    return kota.Play(view.hand[start : start + extra + 1])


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
