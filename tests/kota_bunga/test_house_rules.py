"""Our three house rules."""

from itertools import combinations
from random import Random

import pytest
from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.setup import most_actions
from tests.helpers import act, after, cards, legal, raises, refusal, table

FREE = {"binding_passes": False}
ON = {"play_on": True}
LED = [(0, "1/2")]


def events_of(state, text):
    return kota.events(state, act(state, text))


@pytest.mark.clause("kota.house.hand-size")
def test_the_deck_is_the_lowest_cards():
    whole = set(kota.deck(kota.Rules(5)))
    assert whole - set(kota.deck(kota.Rules(6, hand_size=7))) == set(cards("7/10 8/10 9/10"))
    assert kota.deck(kota.Rules(2, hand_size=3)) == cards("1/2 1/3 1/4 2/3 2/4 3/4")
    assert kota.deck(kota.Rules(2, hand_size=2)) == cards("1/2 1/3 1/4 2/3")


@pytest.mark.clause("kota.house.hand-size")
@pytest.mark.parametrize(("players", "size"), [(2, 14), (3, 12), (4, 11), (5, 9)])
def test_the_published_hand_size_gives_the_published_deal(players, size):
    deals = [kota.new_game(kota.Rules(players, hand_size=n), Random(1)) for n in (None, size)]
    assert deals[0].hands == deals[1].hands


@pytest.mark.clause("kota.house.hand-size")
@pytest.mark.parametrize(
    ("players", "options", "cause"),
    [
        (6, {}, "so many need our house rule hand_size, and the largest that fits is 7"),
        (8, ON, "the largest that fits is 5"),
        (9, {"hand_size": 5}, "not 9; our house rule hand_size seats up to 8"),
        (6, {"hand_size": 8}, "hand_size for 6 players must be a whole number from 2 to 7, not 8"),
        (2, {"hand_size": 15}, "from 2 to 14, not 15"),
        (2, {"hand_size": 1}, "from 2 to 14, not 1"),
        (2, {"hand_size": True}, "not True"),
        (2, {"hand_size": "7"}, "not '7'"),
        (2, {"play_on": 1}, "play_on must be True or False"),
    ],
)
def test_a_table_that_does_not_fit_is_told_what_would(players, options, cause):
    with raises(cause):
        kota.Rules(players, **options)


def test_rules_are_stored_as_given():
    assert evolve(kota.Rules(2), players=3) == kota.Rules(3) != kota.Rules(3, hand_size=12)
    with raises("1/5 is not in the 2-player deck for hands of 3"):
        table("1/2", "1/5", house={"hand_size": 3})


@pytest.mark.clause("kota.house.passes")
def test_a_set_cancels_the_passes_before_it():
    state = after(table("1/2 3/4", "1/7 2/4", "1/5 2/3", house=FREE), "1/2", "pass")
    assert refusal(state, "1/7", seat=1)[:2] == ("kota.turn.order", "not-your-turn")
    state = after(state, "1/5")
    assert (state.passed, state.to_act) == (set(), 0)
    state = after(state, "pass")
    assert legal(state) == ["1/7", "pass"]
    assert events_of(state, "pass") == (kota.Passed(1), kota.TrickWon(2))
    assert kota.Passed(1).clause.id == "kota.pass.binding"


@pytest.mark.clause("kota.house.play-on")
def test_the_first_one_out_takes_first_place_and_can_be_beaten():
    start = table("1/2", "1/7 2/3", "3/4", "1/5 2/4", house=ON)
    assert events_of(start, "1/2") == (kota.SetPlayed(0, cards("1/2"), 2, place=1),)
    state = after(start, "1/2")
    assert (state.finished, kota.places(state)) == ((0,), (1, None, None, None))
    assert kota.winners(state) == kota.view(state, 0).winners == set()
    assert refusal(state, "pass", seat=0)[0] == "kota.turn.order"
    assert after(state, "2/3", "pass", "1/5").to_act == 1


@pytest.mark.clause("kota.house.play-on")
def test_a_trick_ends_when_all_the_others_with_cards_have_passed():
    state = after(table("1/2", "1/7", "3/4", "1/5 2/4", house=ON), "1/2", "pass", "pass")
    assert events_of(state, "pass") == (kota.Passed(3), kota.TrickWon(0, leader=1))
    assert events_of(state, "1/5") == (kota.SetPlayed(3, cards("1/5"), 5), kota.TrickWon(3))
    at_once = after(state, "1/5")
    assert (at_once.trick, at_once.passed, at_once.to_act) == ((), set(), 3)
    assert at_once.out_of_play >= set(cards("1/2 1/5"))


@pytest.mark.clause("kota.house.play-on")
def test_the_lead_passes_over_all_who_are_out():
    state = after(table("1/2", "1/7", "3/4", "1/5", house=ON), "1/2", "pass", "pass")
    played, won = events_of(state, "1/5")
    assert (played.place, won.seat, won.leader, after(state, "1/5").to_act) == (2, 3, 1, 1)


@pytest.mark.clause("kota.house.play-on")
def test_the_game_ends_when_one_player_holds_cards():
    state = after(table("1/5", "1/7", "1/2", to_act=2, house=ON), "1/2")
    assert events_of(state, "1/5")[1:] == (kota.GameWon(frozenset({2})),)
    end = after(state, "1/5")
    assert (end.to_act, end.finished, len(end.trick), kota.winners(end)) == (None, (2, 0), 2, {2})
    assert kota.places(end) == kota.view(end, None).places == (2, 3, 1)
    assert refusal(end, "1/7", seat=1)[:2] == ("kota.house.play-on", "game-over")


@pytest.mark.clause("kota.end.first-out")
def test_the_published_game_places_only_its_winner():
    state = table("1/5", "1/2", to_act=1)
    end = after(state, "1/2")
    assert (kota.places(state), kota.places(end), end.finished) == ((None, None), (None, 1), ())
    assert events_of(state, "1/2")[0].place is None


@pytest.mark.parametrize(
    ("hands", "facts", "cause"),
    [
        (("", "3/4", "1/5"), {"to_act": 1, "finished": [0]}, "without the house rule play_on"),
        (("", "3/4", "1/5"), {"to_act": 1, "house": ON}, "no cards once, and seat 0 has none"),
        (("", "3/4", "1/5"), {"to_act": 1, "finished": [0, 0], "house": ON}, "no cards once"),
        (("", "3/4", "1/5"), {"finished": [0], "house": ON}, "seat 0 is out"),
        (("", "3/4", "1/5"), {"to_act": None, "finished": [0], "house": ON}, "just when one seat"),
        (("", "", "1/5"), {"to_act": 2, "finished": [0, 1], "house": ON}, "just when one seat"),
        (
            ("", "1/2", "1/5"),
            {"to_act": 1, "finished": [0], "opening": True, "house": ON},
            "finished must be empty",
        ),
        (
            ("", "", "1/5"),
            {"to_act": None, "trick": LED, "finished": [0, 1], "house": ON},
            "ends with a set of the last",
        ),
        (
            ("", "", "1/5", "3/4"),
            {"to_act": 2, "trick": LED, "finished": [0, 1], "house": ON},
            "in the order of their sets",
        ),
        (
            ("3/4", "1/6", "1/5"),
            {"to_act": 2, "trick": LED, "house": FREE},
            "seat 1 comes after seat 0",
        ),
        (
            ("3/4", "1/6", "1/5"),
            {"to_act": 1, "trick": LED, "passed": [2], "house": FREE},
            "cancelled seat 2's pass",
        ),
        (
            ("", "1/6", "1/5"),
            {"to_act": None, "trick": LED, "passed": [2], "house": FREE},
            "cancelled seat 2's pass",
        ),
    ],
)
def test_an_impossible_position_is_refused(hands, facts, cause):
    with raises(cause):
        table(*hands, **facts)


@pytest.mark.parametrize("house", [FREE, ON, FREE | ON], ids=str)
def test_every_state_of_a_game_is_valid_and_can_be_sampled(house):
    for seed, (players, size) in enumerate(combinations(range(8, 1, -1), 2)):
        rng = Random(seed)
        rules = kota.Rules(players, hand_size=min(size, 5), **house)
        state = kota.new_game(rules, rng)
        actions = 0
        while state.to_act is not None:
            state = kota.apply(state, rng.choice(kota.legal_actions(state)))
            actions = actions + 1
            kota.validate(state)
        view = kota.view(state, 0)
        assert kota.view(kota.sample_state(view, rng), 0) == view
        assert actions <= most_actions(rules)
