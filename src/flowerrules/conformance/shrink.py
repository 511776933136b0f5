"""Smaller versions of a question, each about a sound position."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, TypeAlias

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import State
from flowerrules._games.probes import probes
from flowerrules.conformance.protocol import Question
from flowerrules.core.actors import seat_or_none
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import Switch, changed_options
from flowerrules.core.tuples import one_less, replaced
from flowerrules.kota_bunga.positions import cards_left

Changes: TypeAlias = dict[str, Any]  # to a state's fields, which may leave it unsound


def smaller(question: Question) -> Iterator[Question]:
    game, state = question.game, question.state
    if state is None:
        return
    if question.ask == "legal":  # one action says more than a list of them
        for action in probes(state, Random(0)):
            yield evolve(question, ask="apply", action=action, seat=game.to_act(state))
    if isinstance(question.action, kota.Play):
        for cards in one_less(question.action.cards):
            yield evolve(question, action=kota.Play(cards))
    turned = [option for option in changed_options(state.rules) if isinstance(option, Switch)]
    plainer = [{"rules": evolve(state.rules, **{each.name: each.default})} for each in turned]
    less = _fewer_cards(state) if isinstance(state, kota.State) else _fewer_flowers(state)
    for changes in (*less, *plainer):
        with suppress(InvalidSetupError):
            game.validate(changed := _with_fitting_rules(state, changes))
            seat_or_none(changed.rules.players, question.seat)
            yield evolve(question, rules=changed.rules, state=changed)


def _fewer_cards(state: kota.State) -> Iterator[Changes]:
    last = len(state.hands) - 1
    finished = tuple(seat for seat in state.finished if seat != last)
    yield {"hands": state.hands[:-1], "passed": state.passed - {last}, "finished": finished}
    if state.trick:
        yield {"trick": state.trick[1:]}
    for seat, hand in enumerate(state.hands):
        yield from ({"hands": replaced(state.hands, seat, less)} for less in one_less(hand))
    yield from ({"passed": state.passed - {seat}} for seat in sorted(state.passed))


def _fewer_flowers(state: bella.State) -> Iterator[Changes]:
    up, down, rows = state.face_up, state.face_down, state.collected
    yield {"collected": rows[:-1]}
    yield {"face_up": up[:-1], "face_down": down[:-1], "collected": tuple(row[:-1] for row in rows)}
    for at in range(len(up)):
        yield {"face_down": replaced(down, at, down[at] - 1)}
        yield {"face_up": replaced(up, at, up[at] - 1)}
        for seat, row in enumerate(rows):
            yield {"collected": replaced(rows, seat, replaced(row, at, row[at] - 1))}
    yield from ({"die": die} for die in one_less(state.rules.die))


def _with_fitting_rules(state: State, changes: Changes) -> State:
    """The changed state, with a deck for its players or a meadow that has just its flowers."""
    if isinstance(state, kota.State):
        table = evolve(state, **changes)
        rules = evolve(table.rules, players=len(table.hands))
        named = [
            card for cards in (*table.hands, *(s.cards for s in table.trick)) for card in cards
        ]
        return evolve(table, rules=rules, out_of_play=frozenset(cards_left(rules, named)))
    die = changes.pop("die", state.rules.die)
    new = evolve(state, **changes)
    copies = map(sum, zip(new.face_up, new.face_down, *new.collected, strict=True))
    meadow = [(name, count) for (name, _), count in zip(new.rules.meadow, copies, strict=False)]
    return evolve(new, rules=evolve(new.rules, players=len(new.collected), meadow=meadow, die=die))
