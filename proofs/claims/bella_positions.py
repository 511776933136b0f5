"""Concrete positions of Bella Blümchen: random starts, and the ways to make a position smaller."""

from collections.abc import Iterator
from functools import partial
from random import Random

import attrs

from flowerrules import bella_bluemchen as bella
from flowerrules.core.limits import MAX_DOTS, MAX_SQUARES
from flowerrules.core.tuples import one_less, replaced
from proofs.claims.examples import PositionBuilder

_DEFAULT_FLOWERS = [name for name, _ in bella.Rules(2).meadow]


def random_start(rng: Random, players: int | None) -> bella.State:
    """A new game under random options, mostly on a small board."""
    board = {}  # the default board, unless a branch below replaces it
    draw = rng.random()
    if draw < 0.15:  # a large board
        ring = rng.choice([rng.randint(2, MAX_SQUARES), MAX_SQUARES])
        board["meadow"] = [(f"flower{square}", rng.randint(1, 2)) for square in range(ring)]
        board["die"] = [*rng.choices(range(1, MAX_DOTS + 1), k=20), bella.BELLA]
    elif draw < 0.9:  # a small board
        copies = [2, *rng.choices(range(3), k=rng.randint(1, 4))]
        rng.shuffle(copies)
        dots = rng.choices(range(1, 8), k=rng.randint(0, 3))
        board["meadow"] = list(zip(_DEFAULT_FLOWERS, copies, strict=False))
        # A valid die must reach every square, which a 1 or a Bella face ensures.
        board["die"] = [*dots, rng.choice([1, bella.BELLA])]
    rules = bella.Rules(
        players or rng.randint(2, 5),
        either_direction=rng.random() < 0.5,
        may_stay=rng.random() < 0.5,
        reveal_after_miss=rng.random() < 0.5,
        **board,
    )
    return bella.new_game(rules, rng)


def smaller(state: bella.State) -> Iterator[PositionBuilder]:
    """Positions that are one step simpler than ``state``.

    Each lacks a seat, a square, a face or some flowers, or has an option reset to its default, or
    has its flowers renamed to those of the default meadow.
    """
    changed = partial(_changed, state)
    for seat in reversed(range(state.rules.players)):
        yield partial(_without_seat, state, seat)
    for square in reversed(range(len(state.face_up))):
        yield partial(_without_square, state, square)
    for option in attrs.fields(bella.Rules):
        if type(option.default) is bool and getattr(state.rules, option.name) != option.default:
            yield partial(_with_option, state, option.name, option.default)
    for die in one_less(state.rules.die):
        yield partial(_with_option, state, "die", die)
    # Lower all towers at once, since a claim may fail only while two of them are tied.
    lowest = min(map(sum, state.collected))
    amounts = {amount for amount in (lowest // 2, 1) if 0 < amount <= lowest}
    for amount in sorted(amounts, reverse=True):
        towers = tuple(_without_flowers(tower, amount) for tower in state.collected)
        yield partial(changed, collected=towers)
    for seat, tower in enumerate(state.collected):
        for fewer in _with_one_count_lowered(tower):
            yield partial(changed, collected=replaced(state.collected, seat, fewer))
    for fewer in _with_one_count_lowered(state.face_down):
        yield partial(changed, face_down=fewer)
    for fewer in _with_one_count_lowered(state.face_up):
        yield partial(changed, face_up=fewer)
    meadow = state.rules.meadow
    if len(meadow) <= len(_DEFAULT_FLOWERS):
        renamed = tuple(zip(_DEFAULT_FLOWERS, (copies for _, copies in meadow), strict=False))
        if renamed != meadow:
            yield partial(_with_option, state, "meadow", renamed)


def _without_flowers(tower: tuple[int, ...], amount: int) -> tuple[int, ...]:
    """The tower with ``amount`` fewer flowers, each taken from the kind that it has most of."""
    counts = list(tower)
    for _ in range(amount):
        counts[counts.index(max(counts))] -= 1
    return tuple(counts)


def _with_one_count_lowered(counts: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for square, count in enumerate(counts):
        if count:
            for lower in sorted({0, count // 2, count - 1}):
                yield replaced(counts, square, lower)


def _changed(state: bella.State, **changes: object) -> bella.State:
    """The position with these changes, and with the meadow and players adjusted to its counts."""
    draft = attrs.evolve(state, **changes)
    by_square = zip(draft.face_up, draft.face_down, *draft.collected, strict=True)
    names = [name for name, _ in draft.rules.meadow]
    # If a square has gone, the others take the first names and the last name is left over.
    meadow = list(zip(names, map(sum, by_square), strict=False))
    rules = attrs.evolve(draft.rules, players=len(draft.collected), meadow=meadow)
    return attrs.evolve(draft, rules=rules)


def _with_option(state: bella.State, name: str, value: object) -> bella.State:
    return _changed(state, rules=attrs.evolve(state.rules, **{name: value}))


def _without(items: tuple, index: int) -> tuple:
    return items[:index] + items[index + 1 :]


def _without_seat(state: bella.State, seat: int) -> bella.State:
    turn = state.turn - 1 if state.turn > seat else state.turn
    return _changed(state, turn=turn, collected=_without(state.collected, seat))


def _without_square(state: bella.State, square: int) -> bella.State:
    return _changed(
        state,
        square=state.square - 1 if state.square > square else state.square,
        face_up=_without(state.face_up, square),
        face_down=_without(state.face_down, square),
        collected=tuple(_without(tower, square) for tower in state.collected),
    )
