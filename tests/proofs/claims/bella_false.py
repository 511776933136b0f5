"""False claims about Bella Blümchen. Most of them fail only rarely."""

from flowerrules import bella_bluemchen as bella


def there_is_one_winner(state):
    return len(bella.winners(state)) <= 1


def a_reveal_is_never_due(state):
    return state.step != "reveal"


def no_pile_is_huge(state):
    return max(state.face_up) < 500
