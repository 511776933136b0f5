"""A view of Bella Blümchen as numbers. Seats are counted clockwise from the viewer."""

from collections.abc import Mapping, MutableSequence
from itertools import chain

from flowerrules import bella_bluemchen as bella

_STEPS = ("roll", "move", "reveal")


def faces(rules: bella.Rules) -> list[bella.Face]:
    """The die's faces in its own order, each once."""
    return list(dict.fromkeys(rules.die))


def layout(rules: bella.Rules) -> dict[str, int]:
    squares = len(rules.meadow)
    return {
        "turn": rules.players,
        "step": len(_STEPS),
        "face": len(faces(rules)),
        "square": squares,
        "face_up": squares,
        "face_down": squares,
        "collected": rules.players * squares,
    }


def write(view: bella.View, out: MutableSequence[float], starts: Mapping[str, int]) -> None:
    """Fill in ``out``, which is all zeros. ``starts`` says where each piece begins."""
    viewer = view.seat or 0  # a spectator counts from seat 0
    out[starts["turn"] + (view.turn - viewer) % view.rules.players] = 1
    if view.step in _STEPS:
        out[starts["step"] + _STEPS.index(view.step)] = 1
    if view.face is not None:
        out[starts["face"] + faces(view.rules).index(view.face)] = 1
    out[starts["square"] + view.square] = 1

    # The last three pieces follow each other, and are all counts of tiles.
    most_copies = max([copies for _, copies in view.rules.meadow])
    collected = view.collected[viewer:] + view.collected[:viewer]
    counts = chain(view.face_up, view.face_down, *collected)
    for index, count in enumerate(counts, starts["face_up"]):
        if count:
            out[index] = count / most_copies
