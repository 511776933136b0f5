"""What OpenSpiel needs to know of Kota Bunga: the deal as chance, and what a seat remembers."""

from collections.abc import Sequence
from random import Random
from typing import Any

from flowerrules import kota_bunga as kota
from flowerrules.core.draws import below, shuffled
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS, spell
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.kota_bunga.setup import hand_size, most_actions

OWN_PARAMETERS: dict[str, int] = {}


def longest_game(rules: kota.Rules, parameters: dict[str, Any]) -> int:
    return most_actions(rules)


def chance_count(rules: kota.Rules) -> int:
    return len(ALL_CARDS)


def chance_number(rules: kota.Rules, action: object) -> int:
    raise InvalidSetupError("after the deal, chance takes no action")


def setup_odds(rules: kota.Rules, drawn: Sequence[int]) -> list[tuple[int, float]]:
    """The deck is dealt a card at a time, to seat 0 until its hand is full, and so on."""
    left = cards_left(rules, _cards(drawn))
    return [(ALL_CARDS.index(card), 1 / len(left)) for card in left]


def describe_setup(rules: kota.Rules, place: int, outcome: int) -> str:
    return f"deal {ALL_CARDS[outcome]}"


def start(rules: kota.Rules, drawn: Sequence[int]) -> kota.State | None:
    if len(drawn) < len(kota.deck(rules)):
        return None
    return kota.from_hands(
        rules, [_cards(_dealt_to(rules, drawn, s)) for s in range(rules.players)]
    )


def seen_of_setup(rules: kota.Rules, drawn: Sequence[int], seat: int | None) -> str:
    own = "" if seat is None else f": {spell(_cards(_dealt_to(rules, drawn, seat)))}"
    return f"{len(drawn)} dealt{own}"


def resampled_setup(
    rules: kota.Rules,
    drawn: Sequence[int],
    state: kota.State | None,
    steps: Sequence[tuple[Any, Any]],
    seat: int,
    rng: Random,
) -> list[int]:
    """A deal drawn uniformly from those that fit all that ``seat`` has seen."""
    own, size = _dealt_to(rules, drawn, seat), hand_size(rules)
    if state is None:
        pile = shuffled(map(ALL_CARDS.index, cards_left(rules, _cards(own))), rng)
        return [*pile[: seat * size], *own, *pile[seat * size :]][: len(drawn)]
    hands = [list(hand) for hand in kota.sample_state(kota.view(state, seat), rng).hands]
    # Take the plays back, latest first: each set lay somewhere in its hand, in some order.
    for actor, action in reversed(steps):
        if isinstance(action, kota.Play):
            place = below(len(hands[actor]) + 1, rng)
            hands[actor][place:place] = shuffled(action.cards, rng)
    hands[seat] = _cards(own)
    return [ALL_CARDS.index(card) for hand in hands for card in hand]


def _cards(numbers: Sequence[int]) -> list[kota.Card]:
    return [ALL_CARDS[number] for number in numbers]


def _dealt_to(rules: kota.Rules, drawn: Sequence[int], seat: int) -> Sequence[int]:
    return drawn[seat * hand_size(rules) : (seat + 1) * hand_size(rules)]
