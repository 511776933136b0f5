"""A view of Bella Blümchen as numbers."""

from collections.abc import Mapping, MutableSequence
from itertools import chain

from flowerrules import bella_bluemchen as bella

_STEPS = ("roll", "move", "reveal")


def faces(rules: bella.Rules) -> list[bella.Face]:
    """The die's faces in its own order, each once."""
    return list(dict.fromkeys(rules.die))


def layout(rules: bella.Rules) -> dict[str, int]:
    return {
        "turn": rules.players,
        "step": len(_STEPS),
        "face": len(faces(rules)),
        **dict.fromkeys(("square", "face_up", "face_down"), len(rules.meadow)),
        "collected": rules.players * len(rules.meadow),
    }


def write(view: bella.View, out: MutableSequence[float], at: Mapping[str, int]) -> None:
    own, most = view.seat or 0, max([copies for _, copies in view.rules.meadow])
    out[at["turn"] + (view.turn - own) % view.rules.players] = out[at["square"] + view.square] = 1
    if view.step in _STEPS:
        out[at["step"] + _STEPS.index(view.step)] = 1
    if view.face is not None:
        out[at["face"] + faces(view.rules).index(view.face)] = 1
    # The last three pieces lie in a row.
    counts = chain(view.face_up, view.face_down, *view.collected[own:], *view.collected[:own])
    for place, count in enumerate(counts, at["face_up"]):
        if count:
            out[place] = count / most
