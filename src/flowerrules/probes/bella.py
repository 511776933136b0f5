"""Bella Blümchen's part in probing, fuzzing and shrinking."""

from collections.abc import Iterator
from random import Random
from typing import Any

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import rulebook
from flowerrules.core.draws import below
from flowerrules.core.tuples import one_less, replaced


def probes(state: bella.State, rng: Random) -> list[bella.Action]:
    """Every roll, move and reveal, and one beyond the last of each."""
    dots = [face for face in state.rules.die if isinstance(face, int)]
    faces: list[bella.Face] = [bella.BELLA, *range(max(dots, default=0) + 2)]
    squares = range(len(state.rules.meadow) + 1)
    return [*map(bella.Roll, faces), *map(bella.Move, squares), *map(bella.Reveal, squares)]


def deck(rules: bella.Rules) -> tuple[()]:
    return ()


def clause_of(ask: str, state: bella.State) -> str:
    odds = rulebook.FACES if state.step == "roll" else rulebook.FACE_DOWN
    return {"legal": rulebook.STEPS, "winners": rulebook.HIGHEST_TOWER, "odds": odds}[ask].id


def allowing(state: bella.State, action: bella.Action) -> list[str]:
    return [event.clause.id for event in bella.events(state, action)]


def varied(rules: bella.Rules, rng: Random, house_rules: bool) -> bella.Rules:
    if rng.random() >= 0.3:
        return rules
    meadow = [(f"f{at}", 2 if at == 0 else below(4, rng)) for at in range(2 + below(9, rng))]
    die: list[bella.Face] = [1 + below(12, rng) for _ in range(below(5, rng))]
    return evolve(rules, meadow=meadow, die=[*die, 1 if rng.random() < 0.3 else bella.BELLA])


def smaller_actions(action: bella.Action) -> Iterator[bella.Action]:
    return iter(())


def smaller_states(state: bella.State) -> Iterator[dict[str, Any]]:
    up, down, rows = state.face_up, state.face_down, state.collected
    yield {"collected": rows[:-1]}
    yield {"face_up": up[:-1], "face_down": down[:-1], "collected": tuple(row[:-1] for row in rows)}
    for at in range(len(up)):
        yield {"face_down": replaced(down, at, down[at] - 1)}
        yield {"face_up": replaced(up, at, up[at] - 1)}
        for seat, row in enumerate(rows):
            yield {"collected": replaced(rows, seat, replaced(row, at, row[at] - 1))}
    for die in one_less(state.rules.die):
        yield {"die": die}


def changed(state: bella.State, changes: dict[str, Any]) -> bella.State:
    """The changed state, with a meadow that has just its flowers."""
    die = changes.pop("die", state.rules.die)
    new = evolve(state, **changes)
    copies = map(sum, zip(new.face_up, new.face_down, *new.collected, strict=True))
    meadow = [(name, count) for (name, _), count in zip(new.rules.meadow, copies, strict=False)]
    return evolve(new, rules=evolve(new.rules, players=len(new.collected), meadow=meadow, die=die))
