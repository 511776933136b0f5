"""True claims about Bella Blümchen."""

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella


def _flowers(state):
    return sum(state.face_up) + sum(state.face_down) + sum(map(sum, state.collected))


def the_rules_stay(before, action, after):
    return after.rules == before.rules


def no_flower_is_lost(before, action, after):
    return _flowers(after) == _flowers(before)


def the_meadow_has_all_flowers(state):
    return _flowers(state) == sum(copies for _, copies in state.rules.meadow)


def a_move_takes_the_pile(before, action, after):
    if not isinstance(action, bella.Move):
        return True
    gain = sum(after.collected[before.turn]) - sum(before.collected[before.turn])
    return gain == before.face_up[action.square] and after.face_up[action.square] == 0


def chance_rolls(state):
    return state.step != "roll" or bella.to_act(state) is CHANCE


def the_end_has_a_winner(state):
    return bool(bella.winners(state)) == (state.step is bella.NextStep.OVER)


def there_is_always_a_move(state):
    return state.step is bella.NextStep.OVER or len(bella.legal_actions(state)) > 0


def towers_never_shrink(before, action, after):
    seats = range(before.rules.players)
    return all(sum(after.collected[seat]) >= sum(before.collected[seat]) for seat in seats)


def the_turn_goes_clockwise(before, action, after):
    return after.turn in (before.turn, (before.turn + 1) % before.rules.players)


def dots_are_walked(before, action, after):
    if not isinstance(before.face, int) or before.rules.either_direction:
        return True
    return after.square == (before.square + before.face) % len(before.rules.meadow)


def no_pile_is_too_large(state):
    return all(state.face_up[at] <= copies for at, (_, copies) in enumerate(state.rules.meadow))


def winners_have_the_most(state):
    heights = [sum(tower) for tower in state.collected]
    return all(heights[seat] == max(heights) for seat in bella.winners(state))
