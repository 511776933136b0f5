"""Actions for a test to try in a state, legal or not. They are chosen without using the rules."""

from collections.abc import Sequence
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State
from flowerrules.core.draws import pick
from flowerrules.kota_bunga.cards import ALL_CARDS


def probes(state: State, rng: Random) -> Sequence[Action]:
    """Every action that could be legal, and each kind of action that can't."""
    if isinstance(state, kota.State):
        return _kota_probes(state, rng)
    return _bella_probes(state.rules)


def _kota_probes(state: kota.State, rng: Random) -> list[kota.Action]:
    """Every slice of the hand, and selections with gaps, repeats and cards from elsewhere."""
    hand = max(state.hands, key=len) if state.to_act is None else state.hands[state.to_act]
    slices = [hand[start:end] for end in range(len(hand) + 1) for start in range(end)]
    pairs_with_a_gap = list(zip(hand, hand[2:], strict=False))
    held_card = pick(hand, rng)
    any_card = pick(ALL_CARDS, rng)
    edge_cases = [
        (),  # no cards
        (held_card, held_card),  # a repeat
        (hand[0], hand[-1]),  # the two ends of the hand, which does not wrap round
        (any_card,),  # a card that may not be in the hand
        (held_card, any_card),
        (ALL_CARDS[-1],),  # 9/10, which most decks lack
    ]
    return [kota.Pass(), *map(kota.Play, [*slices, *pairs_with_a_gap, *edge_cases])]


def _bella_probes(rules: bella.Rules) -> list[bella.Action]:
    """Every roll, move and reveal, including one dot too many and one square too far."""
    dots = [face for face in rules.die if isinstance(face, int)]
    too_many_dots = max(dots, default=0) + 1
    faces: list[bella.Face] = [bella.BELLA, *range(too_many_dots + 1)]
    squares = range(len(rules.meadow) + 1)
    return [*map(bella.Roll, faces), *map(bella.Move, squares), *map(bella.Reveal, squares)]
