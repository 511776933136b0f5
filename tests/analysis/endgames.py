"""Small positions, and what brute force through ``apply`` says of them."""

from functools import cache
from itertools import permutations
from random import Random

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.core.options import Switch, options_of


def _with_option(option):
    return {option.name: not option.default if isinstance(option, Switch) else option.least}


# The published game, and each option in turn. A new option of Rules is tested unasked.
HOUSES = ({}, *map(_with_option, options_of(kota.Rules)[1:]))


def endgames(rules, cards, count):
    """States of random games that have at most so many cards in all hands."""
    rng, found = Random(1), []
    while len(found) < count:
        # Random play seldom leaves every hand short, so the deal is cut short instead.
        state = kota.new_game(rules, rng)
        if sum(map(len, state.hands)) > cards:
            hands = [hand[: rng.randint(1, -(-cards // rules.players))] for hand in state.hands]
            state = kota.position(rules, hands, to_act=rng.randrange(rules.players))
        while state.to_act is not None:
            found += [state] * (sum(map(len, state.hands)) <= cards)
            state = kota.apply(state, rng.choice(kota.legal_actions(state)))
    return found[:count]


@cache
def forces_first_place(state, seat):
    if 1 in (places := kota.places(state)):
        return places[seat] == 1
    after = (forces_first_place(kota.apply(state, a), seat) for a in kota.legal_actions(state))
    return any(after) if state.to_act == seat else all(after)


def deals_that_fit(state, seat):
    """Every way to lay out the cards that ``seat`` can't see."""
    unseen = [card for other, hand in enumerate(state.hands) if other != seat for card in hand]
    for order in map(iter, permutations(unseen)):
        hands = tuple(
            hand if other == seat else tuple(next(order) for _ in hand)
            for other, hand in enumerate(state.hands)
        )
        if not state.opening or kota.Card(1, 2) in hands[state.to_act]:
            yield evolve(state, hands=hands)


def wins_unseen(states, seat):
    """Whether one way of playing wins in all these states, which ``seat`` can't tell apart."""
    if 1 in (places := kota.places(next(iter(states)))):
        return places[seat] == 1
    after = {}
    for state in states:
        for action in kota.legal_actions(state):
            after.setdefault(action, set()).add(kota.apply(state, action))
    outcomes = (wins_unseen(each, seat) for each in after.values())
    return any(outcomes) if next(iter(states)).to_act == seat else all(outcomes)
