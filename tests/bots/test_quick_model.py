"""The quick model of Kota Bunga says what ``legal_actions`` and ``apply`` do, under any option."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from flowerrules import kota_bunga as kota
from flowerrules import testing
from flowerrules.bots.sets import pack, pool_of, sets_under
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
        moves = [move for move in sets.moves(hand) if move[0] > to_beat]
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
