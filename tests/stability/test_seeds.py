"""The games of a few seeds, which must be the same in every release."""

from hashlib import sha256

import pytest

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import played_on


@pytest.mark.parametrize(
    ("rules", "seed", "steps", "digest"),
    [
        (kota.Rules(2), 0, 29, "dd48846bcb13"),
        (kota.Rules(3), 7, 28, "ff87cf50e029"),
        (kota.Rules(4, opening_alone=True), 1, 64, "abb9dfd51584"),
        (kota.Rules(5), 2**200, 28, "7bd8e3cf6c77"),
        (bella.Rules(2), 0, 104, "5872ce5152f7"),
        (bella.Rules(4, either_direction=True), 7, 102, "3c61c4e8d474"),
        (bella.Rules(3, may_stay=False, reveal_after_miss=False), 2**200, 222, "b9800a255987"),
    ],
)
def test_a_seed_and_the_order_of_legal_actions_give_the_same_game(rules, seed, steps, digest):
    match = played_on(Match.start(rules, seed=seed))
    moves = "\n".join(match.game.format_action(rules, step.action) for step in match.history)
    assert (len(match.history), sha256(moves.encode()).hexdigest()[:12]) == (steps, digest)
