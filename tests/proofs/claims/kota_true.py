"""True claims about Kota Bunga."""

from itertools import pairwise

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import Card, Pass, Play, beats, legal_actions, winners, worth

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


def there_is_always_a_move(state):
    return (kota.to_act(state) is None) == (len(legal_actions(state)) == 0)


def listed_actions_are_accepted(state):
    return all(kota.check(state, action) is None for action in legal_actions(state))


def a_follower_may_pass(state):
    if state.to_act is None or not state.trick:
        return True
    return Pass() in legal_actions(state)


def other_hands_stay(before, action, after):
    for seat in range(before.rules.players):
        if seat == before.to_act:
            continue
        if after.hands[seat] != before.hands[seat]:
            return False
    return True


def played_cards_leave_the_hand(before, action, after):
    if isinstance(action, Pass):
        return True
    return all(card not in after.hands[before.to_act] for card in action.cards)


def spent_cards_stay_spent(before, action, after):
    return before.out_of_play <= after.out_of_play


def a_view_has_its_own_hand(state):
    return kota.view(state, 0).hand == state.hands[0]


def hands_share_no_card(state):
    return not set(state.hands[0]) & set(state.hands[1])


def no_held_card_is_spent(state):
    return all(card not in state.out_of_play for hand in state.hands for card in hand)


def the_action_was_listed(before, action, after):
    return action in legal_actions(before)
