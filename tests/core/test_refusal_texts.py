"""Each refusal's sentence puts its details in the right places.

The proofs fix a refusal's details, but take its wording as it is. Here every sentence is worked out
from the rules, on a position in which no two of its details are equal.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from types import ModuleType
from typing import NamedTuple

import attrs
import pytest

from flowerrules import IllegalActionError
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.citations import Refusal

cards = kota.parse_cards


class Example(NamedTuple):
    game: ModuleType
    name: str  # in the game's refusals.py
    attempt: Callable
    sentence: str
    details: dict

    @property
    def refusal(self):
        return getattr(self.game.refusals, self.name)


def kota_example(name, attempt, sentence, **details):
    return Example(kota, name, attempt, sentence, details)


def bella_example(name, attempt, sentence, **details):
    return Example(bella, name, attempt, sentence, details)


def facing(on_table):
    """Seat 0 faces seat 1's set."""
    hands = [cards("3/7 3/4 1/5 4/6"), cards("2/5")]
    return kota.position(kota.Rules(2), hands, to_act=0, trick=[(1, cards(on_table))])


def opening(**options):
    rules = kota.Rules(2, hand_size=3, **options)
    return kota.from_hands(rules, [cards("1/2 1/3 2/3"), cards("1/4 2/4 3/4")])


def play(state, named):
    return partial(kota.apply, state, kota.Play(cards(named)))


def watch(named):
    """Seat 1 hears that seat 0, which has four cards, answers its 6/8."""
    return partial(kota.follow, kota.view(facing("6/8"), 1), kota.Play(cards(named)))


MEADOW = (("daisy", 2), ("rose", 1), ("tulip", 1), ("lily", 1), ("poppy", 1))


def to_roll(**options):
    """Bella is on the daisy, and the only rose is face up."""
    rules = bella.Rules(2, meadow=MEADOW, die=(1, 2, bella.BELLA), **options)
    return bella.set_up(rules, square=0, first=0, revealed=(0, 1))


def move(face, square, **options):
    state = bella.apply(to_roll(**options), bella.Roll(face))
    return partial(bella.apply, state, bella.Move(square))


EXAMPLES = [
    kota_example("NOT_IN_HAND", play(facing("6/8"), "2/5"), "2/5 is not in your hand.", card="2/5"),
    kota_example("NAMED_TWICE", play(facing("6/8"), "3/7 3/7"), "You named 3/7 twice.", card="3/7"),
    kota_example(
        "MORE_THAN_HELD",
        watch("1/2 1/3 1/4 1/5 1/6"),
        "That is 5 cards, and the hand has 4.",
        size=5,
        held=4,
    ),
    kota_example("IN_OWN_HAND", watch("2/5"), "You hold 2/5 yourself.", card="2/5"),
    kota_example("PLAYED_BEFORE", watch("6/8"), "6/8 has been played already.", card="6/8"),
    kota_example("NOT_IN_DECK", watch("9/10"), "9/10 is not in this deck.", card="9/10"),
    kota_example(
        "NOT_ADJACENT",
        play(facing("6/8"), "3/4 4/6"),
        "3/4 4/6 are not neighbours: 1/5 is in the way.",
        cards="3/4 4/6",
        between="1/5",
    ),
    kota_example(
        "NO_SHARED_NUMBER",
        play(facing("6/8"), "1/5 4/6"),
        "No number is on all of 1/5 4/6.",
        cards="1/5 4/6",
    ),
    kota_example(
        "OPENING_MISSING", play(opening(), "2/3"), "You can't open with 2/3.", cards="2/3"
    ),
    kota_example(
        "OPENING_NOT_ALONE",
        play(opening(opening_alone=True), "1/2 1/3"),
        "You can't open with 1/2 1/3: at this table 1/2 opens alone.",
        cards="1/2 1/3",
    ),
    kota_example(
        "TOO_FEW_CARDS",
        play(facing("1/8 2/8 6/8"), "3/4 3/7"),
        "The set on the table has 3 cards, and 3/4 3/7 is only 2.",
        cards="3/4 3/7",
        size=2,
        table_size=3,
    ),
    kota_example(
        "NOT_HIGHER",
        play(facing("6/8"), "3/7"),
        "3/7 is worth 7, which does not beat the 8 on the table.",
        cards="3/7",
        number=7,
        table_number=8,
    ),
    bella_example(
        "CHANCE_TO_ACT",
        partial(bella.apply, to_roll(), bella.Roll(1), seat=0),
        "A roll comes next, and that is left to chance.",
        expected="roll",
    ),
    bella_example(
        "WRONG_STEP",
        partial(bella.apply, to_roll(), bella.Move(1)),
        "A roll comes next, not a move.",
        expected="roll",
        given="move",
    ),
    bella_example(
        "NO_SUCH_FACE",
        partial(bella.apply, to_roll(), bella.Roll(6)),
        "This die shows 1 or 2 or bella, but not 6.",
        face="6",
        faces=("1", "2", "bella"),
    ),
    bella_example(
        "WRONG_SQUARE",
        move(2, 1),
        "A roll of 2 leads clockwise from daisy to tulip, not to rose.",
        dots=2,
        start="daisy",
        targets=("tulip",),
        flower="rose",
    ),
    bella_example(
        "WRONG_SQUARE_EITHER_WAY",
        move(2, 1, either_direction=True),
        "A roll of 2 leads from daisy to tulip or lily, not to rose.",
        dots=2,
        start="daisy",
        targets=("tulip", "lily"),
        flower="rose",
    ),
    bella_example(
        "NO_SUCH_SQUARE",
        move(bella.BELLA, 7),
        "There is no square 7: the last is 4.",
        square=7,
        last=4,
    ),
    bella_example(
        "MUST_LEAVE",
        move(bella.BELLA, 0, may_stay=False),
        "At this table Bella may not stay on daisy, so choose any other square.",
        flower="daisy",
    ),
    bella_example(
        "NOT_FACE_DOWN",
        partial(bella.apply, move(1, 1)(), bella.Reveal(1)),
        "No rose is face down.",
        flower="rose",
    ),
]
SWAPS = [
    pytest.param(example, one, other, id=f"{example.name}: {one}, {other}")
    for example in EXAMPLES
    for one, other in combinations(example.details, 2)
]


def assert_worded_rightly(example):
    with pytest.raises(IllegalActionError) as refused:
        example.attempt()
    violation = refused.value.violation
    assert violation.reason == example.refusal.reason
    assert dict(violation.details) == example.details
    assert violation.message == f"{example.sentence} {violation.clause.text}", "wrong sentence"


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_a_sentence_agrees_with_its_details(example):
    assert_worded_rightly(example)


@pytest.mark.parametrize("game", [kota, bella])
def test_every_refusal_with_details_has_an_example(game):
    with_details = {
        name
        for name, value in vars(game.refusals).items()
        if isinstance(value, Refusal) and "{" in value.template
    }
    assert with_details == {example.name for example in EXAMPLES if example.game is game}


@pytest.mark.parametrize(("example", "one", "other"), SWAPS)
def test_two_swapped_details_are_caught(example, one, other, monkeypatch):
    renamed = {name: name for name in example.details} | {one: other, other: one}
    placeholders = {name: f"{{{new_name}}}" for name, new_name in renamed.items()}
    swapped = attrs.evolve(
        example.refusal, template=example.refusal.template.format(**placeholders)
    )
    monkeypatch.setattr(example.game.refusals, example.name, swapped)
    with pytest.raises(AssertionError, match="wrong sentence"):
        assert_worded_rightly(example)
