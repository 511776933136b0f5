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

# New values for some fields of a state, by name. The key "die" is an exception: it replaces the die
# in the state's rules. Changes may make the state unsound.
Changes: TypeAlias = dict[str, Any]


def smaller_questions(question: Question) -> Iterator[Question]:
    """Questions that are each one step simpler: in what is asked, the state or the options."""
    game = question.game
    state = question.state
    if state is None:
        return
    if question.ask == "legal":  # one action says more than a list of them
        for action in probes(state, Random(0)):
            yield evolve(question, ask="apply", action=action, seat=game.to_act(state))
    if isinstance(question.action, kota.Play):
        for cards in one_less(question.action.cards):
            yield evolve(question, action=kota.Play(cards))
    fewer_parts = _fewer_cards(state) if isinstance(state, kota.State) else _fewer_flowers(state)
    for changes in (*fewer_parts, *_fewer_options(state)):
        with suppress(InvalidSetupError):  # the position is unsound, or lacks the asking seat
            changed = _apply_changes(state, changes)
            game.validate(changed)
            seat_or_none(changed.rules.players, question.seat)
            yield evolve(question, rules=changed.rules, state=changed)


def _fewer_options(state: State) -> Iterator[Changes]:
    for option in changed_options(state.rules):
        if isinstance(option, Switch):
            yield {"rules": evolve(state.rules, **{option.name: option.default})}


def _fewer_cards(state: kota.State) -> Iterator[Changes]:
    """Without the last seat, the trick's first set, a card in a hand, or a pass."""
    last_seat = len(state.hands) - 1
    yield {
        "hands": state.hands[:-1],
        "passed": state.passed - {last_seat},
        "finished": tuple(seat for seat in state.finished if seat != last_seat),
    }
    if state.trick:
        yield {"trick": state.trick[1:]}
    for seat, hand in enumerate(state.hands):
        for smaller_hand in one_less(hand):
            yield {"hands": replaced(state.hands, seat, smaller_hand)}
    for seat in sorted(state.passed):
        yield {"passed": state.passed - {seat}}


def _fewer_flowers(state: bella.State) -> Iterator[Changes]:
    """Without the last seat, the last square, a tile, or a side of the die."""
    yield {"collected": state.collected[:-1]}
    yield {
        "face_up": state.face_up[:-1],
        "face_down": state.face_down[:-1],
        "collected": tuple(counts[:-1] for counts in state.collected),
    }
    for square in range(len(state.face_up)):
        yield {"face_down": _without_a_tile(state.face_down, square)}
        yield {"face_up": _without_a_tile(state.face_up, square)}
        for seat, counts in enumerate(state.collected):
            yield {"collected": replaced(state.collected, seat, _without_a_tile(counts, square))}
    for die in one_less(state.rules.die):
        yield {"die": die}


def _without_a_tile(counts: tuple[int, ...], square: int) -> tuple[int, ...]:
    return replaced(counts, square, counts[square] - 1)


def _apply_changes(state: State, changes: Changes) -> State:
    if isinstance(state, kota.State):
        return _with_fitting_deck(evolve(state, **changes))
    if "die" in changes:
        return evolve(state, rules=evolve(state.rules, die=changes["die"]))
    return _with_fitting_meadow(evolve(state, **changes))


def _with_fitting_deck(state: kota.State) -> kota.State:
    """``state`` with rules for its number of hands, and the rest of their deck out of play."""
    rules = evolve(state.rules, players=len(state.hands))
    in_hands = [card for hand in state.hands for card in hand]
    in_trick = [card for card_set in state.trick for card in card_set.cards]
    out_of_play = frozenset(cards_left(rules, in_hands + in_trick))
    return evolve(state, rules=rules, out_of_play=out_of_play)


def _with_fitting_meadow(state: bella.State) -> bella.State:
    """``state`` with rules that match its number of towers, its squares and its tiles."""
    meadow = []
    for square in range(len(state.face_up)):
        name, _ = state.rules.meadow[square]
        collected = sum(counts[square] for counts in state.collected)
        meadow.append((name, state.face_up[square] + state.face_down[square] + collected))
    return evolve(state, rules=evolve(state.rules, players=len(state.collected), meadow=meadow))
