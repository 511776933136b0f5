"""False claims that use the prover's short cuts for hands, worths and legal actions."""

from flowerrules import kota_bunga as kota


def a_set_starts_with_its_lowest_card(before, action, after):
    if isinstance(action, kota.Pass):
        return True
    hand = before.hands[before.to_act]
    return hand.index(action.cards[0]) == min(hand.index(card) for card in action.cards)


def the_next_seat_holds_the_played_card(before, action, after):
    if isinstance(action, kota.Pass):
        return True
    return before.hands[(before.to_act + 1) % before.rules.players].index(action.cards[0]) >= 0


def the_last_card_stays_last(before, action, after):
    hand = after.hands[before.to_act]
    return not hand or hand[-1] == before.hands[before.to_act][-1]


def no_set_is_worth_one(state):
    return all(kota.worth(played.cards) > 1 for played in state.trick)


def there_is_always_an_action(state):
    return len(kota.legal_actions(state)) > 0
