from random import Random

import pytest

from flowerrules import CHANCE, IllegalActionError
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import act, after, cards, legal, meadow, raises, refusal, table

HANDS = ("1/2 3/7 1/4", "2/3 5/8 2/6", "2/4 1/9 4/5", "1/5 3/10 3/4")


@pytest.mark.clause("kota.opening.card")
@pytest.mark.ruling("kota.ruling.opening-alone")
def test_the_first_set_holds_1_2():
    hands = ("1/5 1/2 2/6 3/4", "7/8")
    state = table(*hands, opening=True)
    assert legal(state) == ["1/2", "1/2 1/5", "1/2 2/6"]
    assert refusal(state, "3/4") == ("kota.opening.card", "opening-card-missing", {"cards": "3/4"})
    second_trick = after(state, "1/2 2/6", "pass")
    assert (second_trick.opening, legal(second_trick)) == (False, ["1/5", "3/4"])

    alone = table(*hands, opening=True, alone=True)
    assert legal(alone) == ["1/2"]
    expected = ("kota.opening.card", "opening-card-not-alone", {"cards": "1/2 1/5"})
    assert refusal(alone, "1/2 1/5") == expected
    assert after(alone, "1/2", "pass", "1/5").opening is False


@pytest.mark.clause("kota.lead.any-set", "kota.lead.must-play")
@pytest.mark.ruling("kota.ruling.leader-passes")
def test_the_leader_plays_any_set_and_may_not_pass():
    state = table("1/2 1/3", "7/8")
    assert legal(state) == ["1/2", "1/3", "1/2 1/3"]
    assert refusal(state, "pass") == ("kota.lead.must-play", "leader-passes", {})


@pytest.mark.clause("kota.turn.order")
def test_turns_go_clockwise_and_nobody_else_may_act():
    state = table(*HANDS, to_act=2)
    assert [after(state, *["2/4", "pass", "3/7"][:n]).to_act for n in range(4)] == [2, 3, 0, 1]
    assert kota.apply(state, act(state, "2/4"), seat=2) == after(state, "2/4")
    for asker in (0, 1, 3, None, CHANCE):
        assert refusal(state, "2/4", seat=asker) == ("kota.turn.order", "not-your-turn", {})
    for nobody in (4, -1, True, 2.0, "2"):
        with raises("the seat must be a whole number from 0 to 3"):
            kota.check(state, kota.Pass(), seat=nobody)


@pytest.mark.clause("kota.trick.follow")
def test_a_follower_must_beat_the_latest_set():
    state = after(table(*HANDS), "1/2", "5/8")
    assert legal(state) == ["1/9", "pass"]
    assert refusal(state, "4/5")[2]["table_number"] == 8


@pytest.mark.clause("kota.pass.free")
@pytest.mark.ruling("kota.ruling.forced-pass")
def test_anyone_who_follows_may_pass_and_nobody_is_passed_automatically():
    could_beat = after(table(*HANDS), "1/2")
    assert after(could_beat, "pass").passed == {1}
    could_not = after(table(*HANDS, to_act=3), "3/10")
    assert (could_not.to_act, legal(could_not)) == (0, ["pass"])


@pytest.mark.clause("kota.pass.binding")
@pytest.mark.ruling("kota.ruling.trick-length")
def test_a_passer_is_skipped_while_the_trick_goes_round_again():
    state = after(table(*HANDS), "1/2", "pass", "pass", "1/5", "3/7")
    assert (state.to_act, state.passed) == (3, {1, 2})
    assert refusal(state, "5/8", seat=1) == ("kota.pass.binding", "has-passed", {})
    assert refusal(state, "pass", seat=2)[0] == "kota.pass.binding"
    assert after(table(*HANDS, to_act=2), "2/4", "pass", "pass", "5/8", "1/9").to_act == 1


@pytest.mark.clause("kota.trick.won")
def test_the_latest_player_leads_once_all_others_have_passed():
    state = after(table(*HANDS), "1/2", "2/3", "pass", "pass")
    assert (state.to_act, len(state.trick)) == (0, 2)
    new = after(state, "pass")
    assert (new.to_act, new.trick, new.passed, new.opening) == (1, (), frozenset(), False)
    assert new.out_of_play == state.out_of_play | set(cards("1/2 2/3"))
    assert after(new, "2/6").to_act == 2


@pytest.mark.clause("kota.end.first-out")
@pytest.mark.ruling("kota.ruling.last-set")
def test_the_game_ends_as_a_hand_empties():
    state = table("7/8 1/8", "1/2", "3/4", to_act=1)
    assert kota.winners(state) == frozenset()
    end = after(state, "1/2")
    assert (kota.winners(end), kota.to_act(end), legal(end)) == ({1}, None, [])
    for seat in ({}, {"seat": 2}, {"seat": None}):
        assert refusal(end, "3/4", **seat) == ("kota.end.first-out", "game-over", {})


def test_events_come_in_order_with_their_clauses():
    state = table("2/5 2/7 1/2", "3/4", "5/6")
    events = []
    for text in ("2/5 2/7", "pass", "pass", "1/2"):
        events.append(kota.events(state, act(state, text)))
        state = after(state, text)
    assert events == [
        (kota.SetPlayed(0, cards("2/5 2/7"), 2),),
        (kota.Passed(1),),
        (kota.Passed(2), kota.TrickWon(0)),
        (kota.SetPlayed(0, cards("1/2"), 2), kota.GameWon(frozenset({0}))),
    ]
    assert [event.clause.id for event in events[2] + events[3]] == [
        "kota.pass.binding",
        "kota.trick.won",
        "kota.set.from-hand",
        "kota.end.first-out",
    ]
    with pytest.raises(IllegalActionError):
        kota.events(state, kota.Pass())


@pytest.mark.parametrize("action", [bella.Roll(1), "pass", None, 3, kota.Pass])
def test_what_is_no_action_of_this_game_gets_our_error(action):
    state = table(*HANDS)
    for call in (kota.check, kota.apply, kota.events, lambda s, a: kota.view(s, 0).check(a)):
        with raises(f"expected a Play or Pass of Kota Bunga, not {action!r}"):
            call(state, action)
    with raises("expected a Play or Pass of Kota Bunga"):
        kota.format_action(state.rules, action)
    assert kota.check(state, action, seat=1).reason == "not-your-turn"


def test_chance_never_acts():
    assert kota.chance_outcomes(table(*HANDS)) == ()
    with raises("chance is not to act"):
        kota.sample_chance(table(*HANDS), Random(0))


def test_what_is_no_state_or_generator_gets_our_error():
    for wrong in (meadow(), kota.view(table(*HANDS), 0)):
        for call in (
            kota.to_act,
            kota.legal_actions,
            kota.winners,
            kota.places,
            kota.chance_outcomes,
            lambda s: kota.apply(s, kota.Pass()),
        ):
            with raises(f"expected a State of Kota Bunga, not {type(wrong).__name__}("):
                call(wrong)
    with raises("rng must be a random.Random, not 'int'"):
        kota.new_game(kota.Rules(2), 7)
