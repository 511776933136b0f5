"""What OpenSpiel needs to know of Kota Bunga: what a seat remembers, and the deals that fit it.

A deal is a list of outcomes of chance. Each outcome is the index of a card in ``ALL_CARDS``.
"""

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
    """A game so far: a ``spiel.Line``, with its fields narrowed to the types of Kota Bunga."""

    rules: kota.Rules
    drawn: Sequence[int]
    state: kota.State | None
    steps: Sequence[tuple[int, kota.Action]]


def memory_layout(rules: kota.Rules) -> dict[str, int]:
    """The pieces of a seat's memory, which OpenSpiel calls its information state, with lengths."""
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
    line: KotaLine, seat: int | None, out: MutableSequence[float], starts: Mapping[str, int]
) -> None:
    """The hand as it was dealt, and every set in order, each with the passes that followed it."""
    players = line.rules.players
    viewer = seat or 0  # seats are counted clockwise from here
    out[starts["dealt_count"]] = len(line.drawn) / len(kota.deck(line.rules))
    if seat is not None:
        out[starts["seat"] + seat] = 1
        write_hand(dealt_to(line.rules, line.drawn, seat), out, starts["dealt_hand"])
    if line.state is not None and line.state.to_act is not None:
        out[starts["to_act"] + (line.state.to_act - viewer) % players] = 1

    # Each set has a row, and a pass goes in the row of the latest set. No game begins with a pass.
    row = -1
    for actor, action in line.steps:
        column = (actor - viewer) % players
        if isinstance(action, kota.Play):
            row += 1
            out[starts["set_seats"] + row * players + column] = 1
            for card in action.cards:
                out[starts["set_cards"] + row * len(ALL_CARDS) + RANK[card]] = 1
        else:
            out[starts["passes"] + row * players + column] = 1


def resampled_setup(line: KotaLine, seat: int, rng: Random) -> list[int]:
    """A deal drawn uniformly from those that fit all that ``seat`` has seen."""
    own_hand = dealt_to(line.rules, line.drawn, seat)
    if line.state is None:  # the deal is still under way
        pile = shuffled(cards_left(line.rules, own_hand), rng)
        start = seat * hand_size(line.rules)
        pile[start:start] = own_hand
        return [RANK[card] for card in pile[: len(line.drawn)]]

    sampled = kota.sample_state(kota.view(line.state, seat), rng)
    hands = [list(hand) for hand in sampled.hands]
    # Take the plays back, latest first: each set lay somewhere in its hand, in some order.
    for actor, action in reversed(line.steps):
        if isinstance(action, kota.Play):
            index = below(len(hands[actor]) + 1, rng)
            hands[actor][index:index] = shuffled(action.cards, rng)
    hands[seat] = own_hand
    return [RANK[card] for hand in hands for card in hand]


def cards_of(outcomes: Sequence[int]) -> list[kota.Card]:
    return [ALL_CARDS[outcome] for outcome in outcomes]


def dealt_to(rules: kota.Rules, drawn: Sequence[int], seat: int) -> list[kota.Card]:
    size = hand_size(rules)
    return cards_of(drawn[seat * size : (seat + 1) * size])
