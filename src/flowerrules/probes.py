"""Actions worth trying in a state, legal or not. They are listed without asking the rules."""

from random import Random
from typing import Any

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.draws import pick
from flowerrules.kota_bunga.cards import ALL_CARDS


def probes(state: kota.State | bella.State, rng: Random) -> list[Any]:
    """Every action that could be legal, and each kind of action that can't."""
    return _kota(state, rng) if isinstance(state, kota.State) else _bella(state)


def _kota(state: kota.State, rng: Random) -> list[kota.Action]:
    hand = max(state.hands, key=len) if state.to_act is None else state.hands[state.to_act]
    stretches = [hand[start:end] for end in range(len(hand) + 1) for start in range(end)]
    gapped = [(one, other) for one, other in zip(hand, hand[2:], strict=False)]
    one, any_card = pick(hand, rng), pick(ALL_CARDS, rng)
    odd = [(), (one, one), (hand[0], hand[-1]), (any_card,), (one, any_card), (ALL_CARDS[-1],)]
    return [kota.Pass(), *map(kota.Play, [*stretches, *gapped, *odd])]


def _bella(state: bella.State) -> list[bella.Action]:
    dots = [face for face in state.rules.die if isinstance(face, int)]
    faces: list[bella.Face] = [bella.BELLA, *range(max(dots, default=0) + 2)]
    squares = range(len(state.rules.meadow) + 1)
    return [*map(bella.Roll, faces), *map(bella.Move, squares), *map(bella.Reveal, squares)]
