"""Kota Bunga as numbers."""

from flowerrules import kota_bunga as kota
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS
from flowerrules.kota_bunga.setup import hand_size


def action_count(rules: kota.Rules) -> int:
    return 1 + LONGEST_SET * hand_size(rules)


def number(view: kota.View, action: kota.Action) -> int:
    """It tells where in the hand a set lay, so it must not reach another seat."""
    if isinstance(action, kota.Pass):
        return 0
    return LONGEST_SET * min(map(view.hand.index, action.cards)) + len(action.cards)


def action(view: kota.View, number: int) -> kota.Action:
    if number == 0:
        return kota.Pass()
    start, extra = divmod(number - 1, LONGEST_SET)
    if start + extra >= len(view.hand):
        raise InvalidSetupError(f"action {number} reaches beyond a hand of {len(view.hand)} cards")
    return kota.Play(view.hand[start : start + extra + 1])


def observation(view: kota.View) -> dict[str, list[float]]:
    players, dealt, top = view.rules.players, hand_size(view.rules), view.trick[-1:]
    seats = [((view.seat or 0) + step) % players for step in range(players)]
    held = [(card.low, card.high) for card in view.hand] + [(0, 0)] * (dealt - len(view.hand))
    in_trick = {card for played in view.trick for card in played.cards}
    return {
        "hand": [n in numbers for numbers in held for n in NUMBERS],
        "hand_sizes": [view.hand_sizes[seat] / dealt for seat in seats],
        "to_act": [seat == view.to_act for seat in seats],
        "passed": [seat in view.passed for seat in seats],
        "top_seat": [any(s.seat == seat for s in top) for seat in seats],
        "top_size": [any(len(s.cards) == size for s in top) for size in range(1, LONGEST_SET + 1)],
        "top_number": [any(s.number == n for s in top) for n in NUMBERS],
        "trick": [card in in_trick for card in ALL_CARDS],
        "out_of_play": [card in view.out_of_play for card in ALL_CARDS],
        "opening": [view.opening],
    }
