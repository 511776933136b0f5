"""Boards of Bella Blümchen."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from flowerrules import bella_bluemchen as bella

_AWKWARD = ("Tränendes Herz", "李", "A&B", "<script>", "Zoë", "GLOCKENBLUME", "гвоздика")
_FLOWERS = ("rose", "forget-me-not", "bella", "pass", "no 7", *_AWKWARD)


def components(draw: st.DrawFn, players: int, house_rules: bool) -> dict[str, Any]:
    if not draw(st.booleans()):
        return {}
    copies = draw(st.lists(st.integers(0, 3), min_size=2, max_size=len(_FLOWERS)))
    copies[0] += max(0, 2 - sum(copies))
    faces: st.SearchStrategy[object] = st.integers(1, 14) | st.just(bella.BELLA)
    die = draw(st.lists(faces, max_size=5))
    # One face that is sure to reach every square.
    die.insert(draw(st.integers(0, len(die))), draw(st.sampled_from([bella.BELLA, 1, 13])))
    names = draw(st.permutations(_FLOWERS))
    return {"meadow": list(zip(names, copies, strict=False)), "die": die}


def start(draw: st.DrawFn, rules: bella.Rules, rng: Random) -> bella.State:
    return bella.new_game(rules, rng)


def progress(state: bella.State) -> float:
    taken = sum(sum(tower) for tower in state.collected)
    return taken / sum(copies for _, copies in state.rules.meadow)
