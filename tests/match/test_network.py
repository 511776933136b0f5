"""What a client across a network needs."""

import json

import pytest

from flowerrules import (
    IllegalActionError,
    InvalidRecordError,
    Match,
    StaleMoveError,
    Step,
    event_from_json,
    from_data,
    from_json,
    to_data,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import meadow, played_on, raises, table


def test_a_click_for_another_moment_is_refused_after_an_undo_too():
    start = Match.from_state(table("1/2 3/4", "5/6 7/8"), seed=1)
    seen = start.play("1/2")
    now = seen.undo().play("3/4")
    assert len(now.history) == len(seen.history)
    for moment in (seen.moment, start.moment, None, ""):
        with pytest.raises(StaleMoveError):
            now.play("5/6", seat=1, moment=moment)
    assert now.play("5/6", seat=1, moment=now.moment) == now.play("5/6")


def test_a_second_tap_on_the_die_is_stale():
    match = Match.from_state(meadow(), seed=1, auto_chance=False)
    with pytest.raises(StaleMoveError):
        match.draw(moment=match.moment).draw(moment=match.moment)


def test_a_click_from_another_game_is_refused_in_the_rematch():
    one, rematch = (Match.start(bella.Rules(2), first=0, auto_chance=False) for _ in range(2))
    with pytest.raises(StaleMoveError):
        rematch.draw(seat=0, moment=one.moment)
    assert rematch.draw(seat=0, moment=rematch.moment).history


def test_a_moment_does_not_depend_on_the_hands_and_survives_a_save():
    one = Match.from_state(table("1/2 3/4", "5/6 7/8"), seed=1).play("1/2")
    other = Match.from_state(table("5/8 1/2", "2/6 1/8"), seed=1).play("1/2")
    assert one.moment == other.moment == from_json(to_json(one), Match).moment


@pytest.mark.parametrize("rules", [kota.Rules(3, play_on=True), bella.Rules(2)], ids=str)
@pytest.mark.parametrize("seat", [None, 1])
def test_a_client_keeps_its_view_by_steps_alone(rules, seat):
    match = played_on(Match.start(rules, seed=1))
    game = match.game
    start = match.game.view(match.state_at(0), seat)
    view = from_data(to_data(start), game.View)
    for step in match.history:
        assert to_data(step) == json.loads(to_json(step))
        assert from_data(to_data(step), Step) == from_json(to_json(step), Step) == step
        view = game.follow(view, step.action)
    assert view == match.view(seat)
    assert from_data(to_data(match), Match) == match


def test_a_client_learns_why_a_step_does_not_fit_its_view():
    view = kota.view(table("1/2 3/4", "5/6 7/8"), 1)
    with pytest.raises(IllegalActionError) as refusal:
        kota.follow(view, kota.Play([kota.Card(5, 6)]))
    assert refusal.value.violation.details == (("card", "5/6"),)
    assert refusal.value.clause.id == "kota.set.from-hand"
    with raises("a Play or Pass of Kota Bunga"):
        kota.follow(view, "1/2")


def test_a_move_cites_only_a_clause_that_allows_one():
    text = '{"type": "moved", "seat": 0, "path": [1], "clause": "bella.take.miss"}'
    with raises("not bella.take.miss", InvalidRecordError):
        event_from_json(text, bella)
