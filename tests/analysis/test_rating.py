import pickle
import re
from random import Random

import pytest
from attrs import evolve

from flowerrules import Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.analysis import rate, review
from flowerrules.bots import greedy_bot
from tests.analysis.endgames import HOUSES, deals_that_fit, endgames, wins_unseen
from tests.helpers import act, raises, table
from tools import ROOT


def rated(state, simulations=8):
    return rate(kota.view(state, state.to_act), Random(0), simulations=simulations)


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_certain_is_just_what_wins_against_every_deal_and_reply(players, house):
    found = []
    for state in endgames(kota.Rules(players, **house), cards=8, count=150):
        seat = state.to_act
        if sum(map(len, state.hands)) - len(state.hands[seat]) > 4:
            continue
        deals = list(deals_that_fit(state, seat))
        for rating in rated(state):
            after = {kota.apply(deal, rating.action) for deal in deals}
            assert rating.certain == wins_unseen(after, seat)
            found.append(rating.certain)
    assert set(found) == {True, False}


def _can_force(state, seat, depth):
    """In Bella Blümchen, whatever the dice do: a win alone, or a lead that nobody can catch."""
    towers, left = list(map(sum, state.collected)), sum(state.face_up) + sum(state.face_down)
    if not depth or bella.to_act(state) is None:
        return towers.pop(seat) > max(towers) + left
    after = [_can_force(bella.apply(state, a), seat, depth - 1) for a in bella.legal_actions(state)]
    return any(after) if bella.to_act(state) == seat else all(after)


def test_a_certain_win_in_bella_bluemchen_survives_every_roll():
    rules, found = bella.Rules(2, meadow=[("a", 2), ("b", 2), ("c", 1)], die=[1, bella.BELLA]), []
    for seed in range(40):
        match = Match.start(rules, seed=seed)
        while match.to_act is not None:
            for rating in rate(match.view(match.to_act), Random(0), simulations=4):
                after = bella.apply(match.state, rating.action)
                assert not rating.certain or _can_force(after, match.to_act, 6)
                found.append(rating.certain)
            match = match.play(Random(seed).choice(match.legal_actions))
    assert set(found) == {True, False}


def test_each_legal_action_is_rated_best_first_and_a_seed_repeats():
    state = table("1/5 4/8 2/7 7/8 3/6 3/5", "1/7")
    ratings = rated(state, 100)
    assert ratings == rated(state, 100)
    assert sorted(map(str, (r.action for r in ratings))) == sorted(
        map(str, kota.legal_actions(state))
    )
    assert [each.certain for each in ratings] == [True] * 5 + [False] * 3
    assert [each.chance.value for each in ratings] == [1] * 5 + [0] * 3


@pytest.mark.parametrize(
    ("state", "action", "sentence"),
    [
        (table("1/7 2/7", "3/4"), "1/7 2/7", "That empties the hand."),
        (
            table("1/7 2/7 3/7 4/5", "5/8 6/8"),
            "1/7 2/7 3/7",
            "Nobody can beat three 7s, and the last card then goes out.",
        ),
        (table("3/4 5/8", "5/6"), "3/4", "B may beat a lone 4 with their last card."),
        (
            table("1/2", "5/6", trick=[(1, "1/7 2/7")]),
            "pass",
            "Nothing in the hand beats two 7s.",
        ),
    ],
)
def test_a_reason_states_a_fact(state, action, sentence):
    rating = next(each for each in rated(state) if each.action == act(state, action))
    assert render.reason(rating) == sentence
    in_each_language = {render.reason(rating, language=each) for each in render.LANGUAGES}
    assert len(in_each_language) == len(render.LANGUAGES)


@pytest.mark.parametrize("players", [2, 3])
def test_nobody_can_beat_is_said_just_where_no_deal_allows_it(players):
    said = []
    for state in endgames(kota.Rules(players), cards=7, count=200):
        seat = state.to_act
        if sum(map(len, state.hands)) - len(state.hands[seat]) > 4:
            continue
        for rating in rated(state):
            sentence = render.reason(rating)
            if claim := re.search("Nobody can beat|may beat", sentence):
                deals = (kota.apply(each, rating.action) for each in deals_that_fit(state, seat))
                assert any(map(_is_answered, deals)) == (claim[0] == "may beat")
                said.append(claim[0])
    assert set(said) == {"Nobody can beat", "may beat"}


def _is_answered(state):
    while state.trick and len(kota.legal_actions(state)) == 1:
        state = kota.apply(state, kota.Pass())
    return bool(state.trick)


def test_a_review_finds_the_win_that_was_thrown_away():
    match = Match.from_state(table("3/4 5/8", "5/6")).play("3/4").play("5/6")
    first, second = review(match, simulations=40)
    assert (first.index, first.seat, first.mistake) == (0, 0, True)
    assert (first.best.action, first.best.certain) == (act(match.state, "5/8"), True)
    assert (second.seat, second.mistake, second.best) == (1, False, second.played)
    assert review(match, seat=1, simulations=40) == (second,)


def test_what_a_seat_cannot_see_changes_none_of_its_verdicts():
    rng, match = Random(1), Match.start(kota.Rules(3, hand_size=7), seed=5)
    for _ in range(6):
        match = match.play(greedy_bot(match.view(match.to_act), rng))
    start, (_, one, two) = match.state_at(0), match.state.hands
    swap = {one[0]: two[0], two[0]: one[0]}
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in start.hands)
    other = Match.from_state(evolve(start, hands=hands))
    for step in match.history:
        other = other.play(step.action)
    verdicts = [[v for v in review(each, simulations=20) if v.seat == 0] for each in (match, other)]
    assert other.state != match.state
    assert verdicts[0] == verdicts[1] != []


def test_only_the_view_of_the_seat_to_act_is_rated():
    with raises("expected a View"):
        rate(table("1/2", "3/4"), Random(0))
    with raises("the seat that is to act"):
        rate(kota.view(table("1/2", "3/4"), 1), Random(0))


def test_ratings_and_verdicts_that_were_pickled_in_format_3_open():
    stored = pickle.loads((ROOT / "tests/records/format-3/ratings.pickle").read_bytes())
    assert len(stored["ratings"]) == 12  # one for each kind of reason
    for rating, sentence in stored["ratings"]:
        numbers = re.findall(r"\d+", render.reason(rating))
        assert sorted(numbers) == sorted(re.findall(r"\d+", sentence))
        assert pickle.loads(pickle.dumps(rating)) == rating
    assert all(render.reason(verdict.best) for verdict in stored["verdicts"])
