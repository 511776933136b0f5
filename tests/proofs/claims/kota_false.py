"""False claims about Kota Bunga. Most of them fail only rarely."""

from flowerrules import kota_bunga as kota


def the_turn_always_moves(before, action, after):
    return after.to_act != before.to_act


def there_is_a_latest_set(state):
    return state.trick[-1].number > 0


def no_set_has_nine_cards(before, action, after):
    return isinstance(action, kota.Pass) or len(action.cards) < 9


def tricks_are_short(state):
    return len(state.trick) < 14


def seven_never_go_out(state):
    return len(state.finished) < 7 or state.finished[0] != 5 or state.finished[1] != 2


def the_best_card_is_never_left_alone(state):
    return state.hands[0] != (kota.Card(9, 10),) or state.hands[1] != (kota.Card(1, 2),)


def no_hand_repeats_a_high_number(state):
    return len({card.high for card in state.hands[0]}) == len(state.hands[0])
