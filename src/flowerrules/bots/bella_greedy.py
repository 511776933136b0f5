"""A rule of thumb for Bella Blümchen: go to the largest pile."""

from random import Random

from flowerrules import bella_bluemchen as bella


def ranked(view: bella.View, rng: Random) -> list[bella.Move]:
    return _by_pile(view.legal_actions, view.face_up, rng)


def choose(state: bella.State, rng: Random) -> bella.Action:
    legal = bella.legal_actions(state)
    return legal[0] if len(legal) == 1 else _by_pile(legal, state.face_up, rng)[0]


def _by_pile(
    legal: tuple[bella.Action, ...], face_up: tuple[int, ...], rng: Random
) -> list[bella.Move]:
    """Equals come in random order. A fixed one could circle past the last pile for ever."""
    moves = [action for action in legal if isinstance(action, bella.Move)]
    return sorted(moves, key=lambda move: rng.random() - face_up[move.square])
