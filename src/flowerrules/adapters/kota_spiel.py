"""What OpenSpiel needs to know of Kota Bunga: what a seat remembers, and the deals that fit it."""

from collections.abc import Mapping, MutableSequence, Sequence
from random import Random
from typing import Protocol

from flowerrules import kota_bunga as kota
from flowerrules.adapters.kota_encoding import write_hand
from flowerrules.core.draws import below, shuffled
from flowerrules.kota_bunga.cards import ALL_CARDS, NUMBERS, RANK
from flowerrules.kota_bunga.positions import cards_left
from flowerrules.kota_bunga.setup import hand_size


class KotaLine(Protocol):
    """A ``Line`` of this game."""

    rules: kota.Rules
    drawn: Sequence[int]
    state: kota.State | None
    steps: Sequence[tuple[int, kota.Action]]


def memory_layout(rules: kota.Rules) -> dict[str, int]:
    most_sets = len(kota.deck(rules)) - 1
    return {
        "seat": rules.players,
        "dealt_count": 1,
        "dealt_hand": len(NUMBERS) * hand_size(rules),
        "to_act": rules.players,
        "set_seats": most_sets * rules.players,
        "set_cards": most_sets * len(ALL_CARDS),
        "passes": most_sets * rules.players,
    }


def write_memory(
    line: KotaLine, seat: int | None, out: MutableSequence[float], at: Mapping[str, int]
) -> None:
    """The hand as it was dealt, and every set in order, each with the passes that followed it."""
    players, own, sets = line.rules.players, seat or 0, -1
    out[at["dealt_count"]] = len(line.drawn) / len(kota.deck(line.rules))
    if seat is not None:
        out[at["seat"] + seat] = 1
        write_hand(dealt_to(line.rules, line.drawn, seat), out, at["dealt_hand"])
    if line.state is not None and line.state.to_act is not None:
        out[at["to_act"] + (line.state.to_act - own) % players] = 1
    for actor, action in line.steps:
        if isinstance(action, kota.Play):
            sets += 1
            for card in action.cards:
                out[at["set_cards"] + sets * len(ALL_CARDS) + RANK[card]] = 1
        piece = "set_seats" if isinstance(action, kota.Play) else "passes"
        out[at[piece] + sets * players + (actor - own) % players] = 1


def resampled_setup(line: KotaLine, seat: int, rng: Random) -> list[int]:
    """A deal drawn uniformly from those that fit all that ``seat`` has seen."""
    rules, drawn, state = line.rules, line.drawn, line.state
    own, size = dealt_to(rules, drawn, seat), hand_size(rules)
    if state is None:
        pile = shuffled(cards_left(rules, own), rng)
        pile[seat * size : seat * size] = own
        return [ALL_CARDS.index(card) for card in pile[: len(drawn)]]
    hands = [list(hand) for hand in kota.sample_state(kota.view(state, seat), rng).hands]
    # Take the plays back, latest first: each set lay somewhere in its hand, in some order.
    for actor, action in reversed(line.steps):
        if isinstance(action, kota.Play):
            place = below(len(hands[actor]) + 1, rng)
            hands[actor][place:place] = shuffled(action.cards, rng)
    hands[seat] = own
    return [ALL_CARDS.index(card) for hand in hands for card in hand]


def cards_of(numbers: Sequence[int]) -> list[kota.Card]:
    return [ALL_CARDS[number] for number in numbers]


def dealt_to(rules: kota.Rules, drawn: Sequence[int], seat: int) -> list[kota.Card]:
    return cards_of(drawn[seat * hand_size(rules) : (seat + 1) * hand_size(rules)])
