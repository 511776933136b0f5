"""Samples, for the code that makes values and that the interpreter does not run.

Whatever it lets in must be within the scope of the proofs.
"""

from itertools import product
from random import Random

import pytest
from attrs import asdict, evolve
from hypothesis import given

from flowerrules import InvalidSetupError
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.testing import strategies
from proofs import bella_induction, bella_spec, kota_induction, kota_spec
from proofs.checks import met
from proofs.kota_values import CARDS, trick_fits


def accepts(make, *arguments, **keywords):
    try:
        make(*arguments, **keywords)
    except InvalidSetupError:
        return False
    return True


def test_kota_bunga_has_the_cards_and_players_of_the_specification():
    numbers = range(-1, 13)
    for a, b in product(numbers, repeat=2):
        assert accepts(kota.Card, a, b) == kota_spec.is_card(kota_spec.Card(*sorted((a, b))))
    for n, size in product(numbers, range(-1, 25)):
        model = kota_spec.Rules(n, False, size, True, False)
        is_table = n in kota_spec.PLAYERS and kota_spec.is_table(model)
        assert accepts(kota.Rules, n, hand_size=size or None) == is_table


def kota_model(state):
    def models(cards):
        return tuple(kota_spec.Card(card.low, card.high) for card in cards)

    n, top = state.rules.players, kota_spec.NO_SET
    if state.trick:
        top = kota_spec.Set(
            state.trick[-1].seat, len(state.trick[-1].cards), state.trick[-1].number
        )
    return kota_spec.State(
        rules=kota_spec.Rules(**asdict(state.rules) | {"hand_size": state.rules.hand_size or 0}),
        hands=tuple(map(models, state.hands)),
        held=tuple(map(len, state.hands)),
        turn=kota_spec.NOBODY if state.to_act is None else state.to_act,
        top=top,
        passed=tuple(p in state.passed for p in range(n)),
        table=models(card for played in state.trick for card in played.cards).count,
        spent=models(state.out_of_play).count,
        opening=state.opening,
        order=(*state.finished, *[kota_spec.NOBODY] * n)[: n - 1],
        placed=len(state.finished),
    )


def bella_model(state):
    def face(shown):
        return {bella.BELLA: bella_spec.BELLA, None: bella_spec.NO_FACE}.get(shown, shown)

    r = state.rules
    board = len(r.meadow), lambda q: r.meadow[q][1], len(r.die), lambda i: face(r.die[i])
    switches = r.either_direction, r.may_stay, r.reveal_after_miss
    return bella_spec.State(
        bella_spec.Rules(bella_spec.LIMITS, r.players, *board, *switches),
        state.square,
        state.turn,
        list(bella.NextStep).index(state.step),
        face(state.face),
        state.face_up.__getitem__,
        state.face_down.__getitem__,
        lambda p, q: state.collected[p][q],
    )


def near(state, **choices):
    """The state, with every choice of other values for these fields."""
    for values in product(*choices.values()):
        yield evolve(state, **dict(zip(choices, values, strict=True)))


@given(strategies.kota_rules(house_rules=True).flatmap(strategies.states))
def test_a_valid_position_of_kota_bunga_is_sound(state):
    seats = range(state.rules.players)
    passes = [state.passed, *(state.passed ^ {seat} for seat in seats)]
    assert accepts(kota.validate, state)
    orders = {state.finished, state.finished[::-1], state.finished[1:], (*state.finished, 0)}
    turns = {"to_act": [None, *seats], "passed": passes}
    for other in near(state, **turns, opening=[False, True], finished=orders):
        if accepts(kota.validate, other):
            s = kota_model(other)
            assert kota_induction.sound(kota_spec, s)
            assert trick_fits(s, len(other.trick))
            assert all(kota_induction.accounted(kota_spec, s, card) for card in CARDS)


@given(strategies.bella_rules().flatmap(strategies.states))
def test_a_valid_position_of_bella_bluemchen_is_sound(state):
    squares, faces = range(len(state.face_up)), [None, bella.BELLA, 1, 64]
    assert accepts(bella.validate, state)
    edges = {"square": [0, len(squares)], "turn": [0, state.rules.players]}
    for other in [state, *near(state, step=bella.NextStep, face=faces, **edges)]:
        if accepts(bella.validate, other):
            s = bella_model(other)
            assert bella_induction.sound(bella_spec, s)
            assert all(bella_induction.conserved(bella_spec, s, q) for q in squares)


@pytest.mark.parametrize("copies", [(1, 1), (2, 0), (1, 0, 3)])
def test_set_up_takes_the_starts_of_the_specification(copies):
    rules = bella.Rules(2, meadow=list(zip("abc", copies, strict=False)))
    r, squares = bella_model(bella.new_game(rules, Random(0))).rules, range(len(copies))
    for square, first, a, b in product(range(-1, 4), range(-1, 3), squares, squares):
        allowed = met(bella_spec.start_guards(r, square, first, a, b))
        assert accepts(bella.set_up, rules, square=square, first=first, revealed=(a, b)) == allowed
