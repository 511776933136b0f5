"""The quick model of Kota Bunga says what ``legal_actions`` and ``apply`` do, under any option."""

from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from attrs import evolve
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from flowerrules import kota_bunga as kota
from flowerrules import testing
from flowerrules._games.payoffs import scores
from flowerrules.bots import greedy
from flowerrules.bots.kota_playouts import KotaPlayouts
from flowerrules.bots.ranking import kinds_in_order
from flowerrules.bots.sets import pack, pool_of, sets_under, unpack
from flowerrules.bots.turn_order import turn_at


@settings(max_examples=4 * settings().max_examples)
@given(testing.starts(testing.kota_rules(house_rules=True)), st.integers(0, 2**32))
def test_it_follows_a_whole_game(state, seed):
    rng = Random(seed)
    sets = sets_under(state.rules)
    hands = [pack(hand) for hand in state.hands]
    turn = turn_at(state)
    to_beat = 0
    while state.to_act is not None:
        assert (turn.seat, turn.is_lead, turn.is_over) == (state.to_act, not state.trick, False)
        hand = hands[turn.seat]
        legal = kota.legal_actions(state)
        plays = [action for action in legal if isinstance(action, kota.Play)]
        moves = sets.moves_that_beat(hand, to_beat)
        if not state.opening:  # the first move always comes from legal_actions
            assert moves == [sets.move(hand, play) for play in plays]
        # A hidden hand may play at least what the real one can.
        from_pool = set(sets.sets_from(pool_of(hand), len(hand), to_beat))
        assert from_pool >= {(made, pool_of(hand) - pool_of(rest)) for made, rest in moves}

        action = rng.choice(legal)
        state = kota.apply(state, action)
        if isinstance(action, kota.Play):
            to_beat, hands[turn.seat] = sets.move(hand, action)
            turn = turn.after_set if hands[turn.seat] else turn.after_last_set
        else:
            turn = turn.after_pass
        to_beat = 0 if turn.is_lead else to_beat
        assert hands == [pack(hand) for hand in state.hands]
    assert turn.is_over


@settings(max_examples=4 * settings().max_examples)
@given(testing.states(testing.kota_rules(house_rules=True)), st.integers(0, 2**32))
def test_a_playout_ends_as_the_same_deal_does_through_apply(state, seed):
    assume(state.to_act is not None)
    seat = state.to_act
    view = kota.view(state, seat)
    playouts = KotaPlayouts(view)
    deal = evolve(state, hands=tuple(map(unpack, playouts.likely_deal(Random(seed)))))
    assert kota.view(deal, seat) == view
    outcomes = playouts.play(view.legal_actions, Random(seed))
    for action, outcome in zip(view.legal_actions, outcomes, strict=True):
        end = kota.apply(deal, action)
        with patch.object(greedy, "_LOOK_AHEAD_MOVES", 0):  # which is all that a playout leaves out
            while end.to_act is not None:
                end = kota.apply(end, greedy.ranked(kota.view(end, end.to_act), Random(0))[0])
        assert outcome == (seat in kota.winners(end), scores(end)[seat])


@given(testing.starts(kota.Rules(5)))
def test_the_fewest_plays_are_those_of_brute_force(state):
    sets = sets_under(state.rules)

    @cache
    def by_brute_force(hand):
        return 1 + min(by_brute_force(rest) for _, rest in sets.moves(hand)) if hand else 0

    def can_be_played(hand, plan):
        for strength, rest in sets.moves(hand):
            if strength in plan:
                at = plan.index(strength)
                if can_be_played(rest, plan[:at] + plan[at + 1 :]):
                    return True
        return not hand and not plan

    for hand in map(pack, state.hands):
        assert sets.fewest_plays(hand) == by_brute_force(hand)
        assert can_be_played(hand, sorted(sets.best_plan(hand)))


def test_rules_that_put_sets_in_no_strict_order_are_refused():
    with (
        patch("flowerrules.kota_bunga.turn.beats", return_value=True),
        pytest.raises(NotImplementedError, match="no set beats its equal"),
    ):
        kinds_in_order.__wrapped__(kota.Rules(2))
