"""Smaller versions of a question, each about a sound position."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bella_bluemchen.model import plus
from flowerrules.conformance.protocol import Question
from flowerrules.core.actors import seat_or_none
from flowerrules.core.errors import InvalidSetupError
from flowerrules.probes import probes

T = TypeVar("T")


def smaller(question: Question) -> Iterator[Question]:
    game, state = question.game, question.state
    if question.ask == "legal":  # one action says more than a list of them
        for action in probes(state, Random(0)):
            yield evolve(question, ask="apply", action=action, seat=game.to_act(state))
    if isinstance(question.action, kota.Play):
        for cards in _one_less(question.action.cards):
            yield evolve(question, action=kota.Play(cards))
    if state is None:
        return
    build = partial(_kota_state, state) if game is kota else partial(_bella_state, state)
    for changes in _kota_changes(state) if game is kota else _bella_changes(state):
        with suppress(InvalidSetupError):
            less = build(**changes)
            game.validate(less)
            seat_or_none(less.rules.players, question.seat)
            yield evolve(question, rules=less.rules, state=less)


def _one_less(things: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    return (things[:place] + things[place + 1 :] for place in range(len(things)))


def _with(things: tuple[T, ...], place: int, thing: T) -> tuple[T, ...]:
    return (*things[:place], thing, *things[place + 1 :])


def _kota_changes(state: kota.State) -> Iterator[dict[str, Any]]:
    yield {"hands": state.hands[:-1], "passed": state.passed - {len(state.hands) - 1}}
    if state.trick:
        yield {"trick": state.trick[1:]}
    for seat, hand in enumerate(state.hands):
        yield from ({"hands": _with(state.hands, seat, less)} for less in _one_less(hand))
    yield from ({"passed": state.passed - {seat}} for seat in sorted(state.passed))
    if state.rules.opening_alone:
        yield {"rules": evolve(state.rules, opening_alone=False)}


def _kota_state(state: kota.State, **changes: Any) -> kota.State:
    new = evolve(state, **changes)
    rules, trick = evolve(new.rules, players=len(new.hands)), [(s.seat, s.cards) for s in new.trick]
    return kota.position(
        rules, new.hands, to_act=new.to_act, trick=trick, passed=new.passed, opening=new.opening
    )


def _bella_changes(state: bella.State) -> Iterator[dict[str, Any]]:
    yield {"collected": state.collected[:-1]}
    yield {
        "face_up": state.face_up[:-1],
        "face_down": state.face_down[:-1],
        "collected": tuple(row[:-1] for row in state.collected),
    }
    for square in range(len(state.face_up)):
        yield {"face_down": plus(state.face_down, square, -1)}
        yield {"face_up": plus(state.face_up, square, -1)}
        for seat, row in enumerate(state.collected):
            yield {"collected": _with(state.collected, seat, plus(row, square, -1))}
    yield from ({"die": die} for die in _one_less(state.rules.die))


def _bella_state(state: bella.State, die: Any = None, **changes: Any) -> bella.State:
    """The changed state, with a meadow that has just its flowers."""
    new = evolve(state, **changes)
    copies = map(sum, zip(new.face_up, new.face_down, *new.collected, strict=True))
    meadow = [(name, count) for (name, _), count in zip(new.rules.meadow, copies, strict=False)]
    die = new.rules.die if die is None else die
    return evolve(new, rules=evolve(new.rules, players=len(new.collected), meadow=meadow, die=die))
