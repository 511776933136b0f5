from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from flowerrules import CHANCE, IllegalActionError
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bella_bluemchen import BELLA
from tests.helpers import act, after, legal, meadow, raises, refusal

SMALL = [("a", 3), ("b", 0), ("c", 1)]


def late(face_up, collected, turn=0):
    rules = bella.Rules(len(collected), meadow=SMALL)
    return bella.position(rules, square=1, turn=turn, face_up=face_up, collected=collected)


def events(state, text):
    return bella.events(state, act(state, text))


@pytest.mark.clause("bella.turn.order")
@pytest.mark.ruling("bella.ruling.chance")
def test_turns_go_clockwise_and_no_seat_acts_for_chance():
    state = meadow(players=3, first=2)
    rolled = after(state, "roll 1")
    assert bella.to_act(rolled) == 2
    assert after(rolled, "move poppy", "reveal rose").turn == 0
    assert after(meadow(players=3), "roll 1", "move poppy", "reveal rose").turn == 1
    assert bella.apply(state, bella.Roll(1), seat=CHANCE) == rolled
    assert bella.check(rolled, bella.Move(1), seat=2) is None
    for asker in (2, 0, None):
        expected = ("bella.turn.order", "chance-to-act", {"expected": "roll"})
        assert refusal(state, "roll 1", seat=asker) == expected
    for asker in (0, None, CHANCE):
        assert refusal(rolled, "move rose", seat=asker) == ("bella.turn.order", "not-your-turn", {})
    for nobody in (3, -1, True):
        with raises("the seat must be a whole number from 0 to 2"):
            bella.check(rolled, bella.Move(1), seat=nobody)


@pytest.mark.clause("bella.turn.steps")
def test_a_turn_is_roll_move_reveal():
    state = meadow()
    turn = ["roll 1", "move poppy", "reveal rose"]
    for text in turn:
        for other in set(turn) - {text}:
            details = {"expected": text.split()[0], "given": other.split()[0]}
            assert refusal(state, other) == ("bella.turn.steps", "wrong-step", details)
        assert state.face == (1 if text == "move poppy" else None)
        state = after(state, text)


@pytest.mark.clause("bella.die.faces")
@pytest.mark.ruling("bella.ruling.fair-die")
def test_each_face_is_as_likely_and_no_other_can_show():
    state = meadow(die=[3, BELLA, 3, 1])
    rng = Random(1)
    assert legal(state) == ["roll 3", "roll bella", "roll 1"]
    odds = [Fraction(1, 2), Fraction(1, 4), Fraction(1, 4)]
    assert bella.chance_outcomes(state) == tuple(zip(bella.legal_actions(state), odds, strict=True))
    rolls = Counter(bella.sample_chance(state, rng).face for _ in range(2000))
    assert [round(rolls[face] / 500) for face in (3, BELLA, 1)] == [2, 1, 1]
    details = {"face": "2", "faces": ("3", "bella", "1")}
    assert refusal(state, "roll 2") == ("bella.die.faces", "no-such-face", details)
    assert refusal(meadow(die=[1]), "roll bella")[0] == "bella.die.faces"
    assert refusal(state, "roll 0")[0] == "bella.die.faces"


@pytest.mark.clause("bella.move.dots")
@pytest.mark.ruling("bella.ruling.clockwise")
def test_bella_walks_the_dots_clockwise_and_takes_nothing_on_the_way():
    state = after(meadow(square=6, up=(7, 0)), "roll 3")
    assert legal(state) == ["move poppy"]
    for flower in ("daisy", "rose", "tulip", "square 8", "square 9"):
        details = {"dots": 3, "start": "bluebell", "targets": ("poppy",), "flower": flower}
        assert refusal(state, f"move {flower}") == ("bella.move.dots", "wrong-square", details)
    assert events(state, "move poppy") == (bella.Moved(0, (7, 0, 1)), bella.Missed(0))
    moved = after(state, "move poppy")
    assert (moved.square, moved.face_up) == (1, state.face_up)


@pytest.mark.clause("bella.variation.direction")
def test_the_variation_adds_the_other_way():
    state = after(meadow(square=1, either_direction=True), "roll 3")
    assert legal(state) == ["move violet", "move bluebell"]
    (forth, _), (back, _) = events(state, "move violet"), events(state, "move bluebell")
    assert (forth, forth.clause.id) == (bella.Moved(0, (2, 3, 4)), "bella.move.dots")
    assert (back, back.clause.id) == (bella.Moved(0, (0, 7, 6)), "bella.variation.direction")
    details = {"dots": 3, "start": "poppy", "targets": ("violet", "bluebell"), "flower": "rose"}
    expected = ("bella.variation.direction", "wrong-square-either-way", details)
    assert refusal(state, "move rose") == expected


@pytest.mark.ruling("bella.ruling.same-square")
def test_both_ways_to_one_square_are_one_action():
    state = after(meadow(either_direction=True), "roll 4")
    assert legal(state) == ["move violet"]
    assert events(state, "move violet")[0].path == (1, 2, 3, 4)
    assert refusal(state, "move rose")[2]["targets"] == ("violet",)


@pytest.mark.clause("bella.move.free")
@pytest.mark.ruling("bella.ruling.stay")
def test_the_bella_face_leads_anywhere():
    state = after(meadow(square=2, up=(2, 0), meadow=SMALL), "roll bella")
    assert legal(state) == ["move a", "move b", "move c"]
    moved, took = events(state, "move c")
    assert (moved, moved.clause.id) == (bella.Moved(0, (2,)), "bella.move.free")
    assert took == bella.Took(0, 2, 1)
    details = {"square": 3, "last": 2}
    assert refusal(state, "move square 3") == ("bella.move.free", "no-such-square", details)

    restless = after(meadow(square=1, up=(2, 0), meadow=SMALL, may_stay=False), "roll bella")
    assert legal(restless) == ["move a", "move c"]
    assert refusal(restless, "move b") == ("bella.move.free", "must-leave", {"flower": "b"})
    assert after(restless, "move a", "reveal a", "roll 3", "move a").square == 0  # by dots she may


@pytest.mark.clause("bella.take.pile")
@pytest.mark.ruling("bella.ruling.must-take")
def test_the_player_takes_the_whole_pile():
    state = after(late((2, 0, 1), [(0, 0, 0), (1, 0, 0)], turn=1), "roll 2")
    assert legal(state) == ["move a"]
    assert events(state, "move a")[1] == bella.Took(1, 0, 2)
    moved = after(state, "move a")
    assert (moved.face_up, moved.collected) == ((0, 0, 1), ((0, 0, 0), (3, 0, 0)))


@pytest.mark.clause("bella.take.miss", "bella.reveal.due")
@pytest.mark.ruling("bella.ruling.reveal-after-miss")
def test_a_miss_gives_nothing_and_still_turns_a_flower():
    missed = after(meadow(), "roll 1", "move poppy")
    assert (missed.collected, missed.step, missed.turn) == (meadow().collected, "reveal", 0)
    strict = meadow(reveal_after_miss=False)
    missed = after(strict, "roll 1", "move poppy")
    assert (missed.step, missed.turn) == ("roll", 1)
    assert after(strict, "roll 2", "move tulip").step == "reveal"


@pytest.mark.clause("bella.reveal.face-down")
@pytest.mark.ruling("bella.ruling.random-tile", "bella.ruling.own-square")
def test_a_random_face_down_tile_is_turned_and_stays_by_its_square():
    squares = [("a", 3), ("b", 0), ("c", 1), ("d", 2)]
    state = after(meadow(up=(3, 3), meadow=squares), "roll 2", "move c")
    rng = Random(1)
    assert legal(state) == ["reveal a", "reveal c"]
    odds = ((bella.Reveal(0), Fraction(3, 4)), (bella.Reveal(2), Fraction(1, 4)))
    assert bella.chance_outcomes(state) == odds
    drawn = Counter(bella.sample_chance(state, rng).square for _ in range(2000))
    assert (set(drawn), round(drawn[2] / 100)) == ({0, 2}, 5)
    for flower in ("b", "d", "square 4"):
        expected = ("bella.reveal.face-down", "not-face-down", {"flower": flower})
        assert refusal(state, f"reveal {flower}") == expected
    turned = after(state, "reveal c")
    assert (turned.face_up, turned.face_down) == ((0, 0, 1, 2), (3, 0, 0, 0))
    assert turned.collected == state.collected
    assert events(state, "reveal c") == (bella.Revealed(2),)


@pytest.mark.clause("bella.end.all-taken", "bella.reveal.due")
@pytest.mark.ruling("bella.ruling.end")
def test_play_outlasts_the_supply_and_stops_with_the_last_flower():
    emptied = after(late((2, 0, 0), [(1, 0, 0), (0, 0, 0)]), "roll 2", "move a")
    assert (emptied.step, bella.winners(emptied)) == ("reveal", frozenset())
    last_turned = after(emptied, "reveal c")
    missed = after(last_turned, "roll 1", "move b")
    assert (last_turned.step, missed.step, missed.turn) == ("roll", "roll", 0)
    end = after(missed, "roll 1", "move c")
    assert (bella.to_act(end), legal(end), bella.chance_outcomes(end)) == (None, [], ())
    assert (end.step, end.turn) == ("over", 0)
    for seat in ({}, {"seat": 1}):
        assert refusal(end, "roll 1", **seat) == ("bella.end.all-taken", "game-over", {})


@pytest.mark.clause("bella.end.highest-tower")
@pytest.mark.parametrize(("turn", "winners"), [(0, {0}), (1, {0, 1}), (2, {0})])
def test_all_the_highest_towers_win(turn, winners):
    state = after(late((0, 0, 1), [(2, 0, 0), (1, 0, 0), (0, 0, 0)], turn), "roll 1")
    assert bella.winners(after(state, "move c")) == winners
    assert events(state, "move c")[1:] == (
        bella.Took(turn, 2, 1),
        bella.GameWon(frozenset(winners)),
    )


@pytest.mark.clause("bella.view.public")
@pytest.mark.ruling("bella.ruling.public")
@pytest.mark.parametrize("seat", [0, 1, None])
def test_everyone_sees_the_whole_table(seat):
    seen = bella.view(after(late((1, 0, 0), [(1, 0, 0), (0, 0, 1)]), "roll 2"), seat)
    assert (seen.square, seen.face, seen.face_up, seen.face_down) == (1, 2, (1, 0, 0), (1, 0, 0))
    assert seen.collected == ((1, 0, 0), (0, 0, 1))


def test_the_roll_is_an_event_of_the_player_whose_turn_it_is():
    assert [e.clause.id for e in (bella.Missed(0), bella.Took(0, 0, 1))] == [
        "bella.take.miss",
        "bella.take.pile",
    ]
    assert events(meadow(first=1), "roll bella") == (bella.Rolled(1, BELLA),)
    with raises("chance is not to act"):
        bella.sample_chance(after(meadow(), "roll 1"), Random(0))


@pytest.mark.parametrize("action", [kota.Pass(), "roll 1", None, 3])
def test_what_is_no_action_of_this_game_gets_our_error(action):
    for call in (
        bella.check,
        bella.apply,
        bella.events,
        lambda s, a: bella.format_action(s.rules, a),
    ):
        with raises("expected a Roll, Move or Reveal of Bella Blümchen, not " + repr(action)):
            call(meadow(), action)


@pytest.mark.parametrize("kind", [bella.Roll, bella.Move, bella.Reveal])
@pytest.mark.parametrize("value", [-1, True, 1.0, "1", None])
def test_an_action_takes_a_whole_number(kind, value):
    with raises("must be a whole number"):
        kind(value)


def test_what_is_no_state_gets_our_error():
    calls = [bella.to_act, bella.legal_actions, bella.winners, bella.places, bella.chance_outcomes]
    calls += [lambda s: bella.apply(s, bella.Roll(1)), lambda s: bella.sample_chance(s, Random(0))]
    for call in calls:
        with raises("expected a State of Bella Blümchen, not View("):
            call(bella.view(meadow(), 0))


@pytest.mark.clause("bella.end.highest-tower")
def test_equal_towers_share_a_place():
    rules = bella.Rules(3, meadow=[("a", 4), ("b", 1)], die=[1])
    state = bella.position(
        rules, square=1, turn=2, face_up=(1, 0), collected=[(1, 0), (2, 0), (0, 1)]
    )
    assert bella.places(state) == (None, None, None)
    end = after(state, "roll 1", "move a")
    assert bella.places(end) == bella.view(end, None).places == (3, 1, 1)


def test_events_and_a_views_check_refuse_as_apply_does():
    with raises("A roll comes next", IllegalActionError):
        bella.events(meadow(), bella.Move(1))
    with raises("expected a Roll, Move or Reveal"):
        bella.view(after(meadow(), "roll 1"), 0).check("move poppy")
