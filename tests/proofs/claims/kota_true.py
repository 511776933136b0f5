"""True claims about Kota Bunga."""

from itertools import pairwise

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import Card, Play, beats, winners, worth

OPENER = Card(1, 2)


def _held(state):
    return sum(len(hand) for hand in state.hands)


def whoever_acts_has_not_passed(state):
    return all(seat != state.to_act for seat in state.passed)


def a_winner_has_no_cards(state):
    return all(not state.hands[seat] for seat in winners(state))


def a_play_takes_its_cards(before, action, after):
    played = len(action.cards) if isinstance(action, Play) else 0
    return _held(after) == _held(before) - played


def the_opener_is_played_first(before, action, after):
    return not before.opening or OPENER in action.cards


def no_card_is_lost(state):
    on_table = sum(len(played.cards) for played in state.trick)
    return _held(state) + on_table + len(state.out_of_play) == len(kota.deck(state.rules))


def sets_rise(state):
    return all(beats(later, earlier) for earlier, later in pairwise(state.trick))


def the_latest_set_has_its_worth(state):
    return not state.trick or worth(state.trick[-1].cards) == state.trick[-1].number


def other_hands_stay(before, action, after):
    for seat in range(before.rules.players):
        if seat == before.to_act:
            continue
        if after.hands[seat] != before.hands[seat]:
            return False
    return True


def spent_cards_stay_spent(before, action, after):
    return before.out_of_play <= after.out_of_play


def hands_share_no_card(state):
    return not set(state.hands[0]) & set(state.hands[1])


def no_hand_repeats_a_card(state):
    return len(set(state.hands[0])) == len(state.hands[0])


def a_play_cuts_one_stretch_out_of_the_hand(before, action, after):
    if isinstance(action, kota.Pass):
        return after.hands == before.hands
    hand = before.hands[before.to_act]
    start = min(hand.index(card) for card in action.cards)
    return after.hands[before.to_act] == hand[:start] + hand[start + len(action.cards) :]


def no_set_is_a_lone_one(state):
    return all(len(played.cards) > 1 or kota.worth(played.cards) > 1 for played in state.trick)


def nobody_is_stuck(state):
    return state.to_act is None or len(kota.legal_actions(state)) > 0
