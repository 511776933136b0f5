"""Concrete positions of Kota Bunga: random starts, and the ways to make a position smaller."""

from collections.abc import Iterator
from functools import partial
from random import Random

import attrs

from flowerrules import kota_bunga as kota
from flowerrules.core.tuples import one_less, replaced
from flowerrules.kota_bunga.model import PLAYERS, PUBLISHED_PLAYERS, hand_sizes
from proofs.claims.examples import PositionBuilder


def random_start(rng: Random, players: int | None) -> kota.State:
    """A deal under random options. Half the deals are nearly sorted, so that long sets occur."""
    players = players or rng.choice([2, 3, 4, rng.randint(PLAYERS.least, PLAYERS.most)])
    is_published = players <= PUBLISHED_PLAYERS and rng.random() < 0.3
    rules = kota.Rules(
        players,
        opening_alone=rng.random() < 0.5,
        hand_size=None if is_published else rng.choice([2, 3, rng.choice(hand_sizes(players))]),
        binding_passes=rng.random() < 0.5,
        play_on=rng.random() < 0.5,
    )
    if rng.random() < 0.5:
        return kota.new_game(rules, rng)
    cards = sorted(kota.deck(rules), key=lambda card: card.low + rng.random())
    size = len(cards) // players
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(players)]
    return kota.from_hands(rules, rng.sample(hands, players))


def smaller(state: kota.State) -> Iterator[PositionBuilder]:
    """Positions that lack a seat, a set or a card, or that have an option reset to its default."""
    changed = partial(rebuilt, state)
    for seat in range(state.rules.players):
        yield partial(_without_seat, state, seat)
    for option in attrs.fields(kota.Rules):
        has_default = option.default is not attrs.NOTHING
        if has_default and getattr(state.rules, option.name) != option.default:
            yield partial(_with_option, state, option.name, option.default)
    if state.trick or state.opening:
        yield partial(changed, trick=(), passed=(), opening=False)
    for trick in one_less(state.trick):
        yield partial(changed, trick=trick)
    for index, played in enumerate(state.trick):
        for cards in one_less(played.cards):
            shorter = attrs.evolve(played, cards=cards)
            yield partial(changed, trick=replaced(state.trick, index, shorter))
    for seat, hand in enumerate(state.hands):
        for rest in one_less(hand):
            yield partial(changed, hands=replaced(state.hands, seat, rest))


def rebuilt(state: kota.State, **changes: object) -> kota.State:
    """The position with these changes. The cards that it no longer names are out of play."""
    draft = attrs.evolve(state, **changes)
    return kota.position(
        draft.rules,
        draft.hands,
        to_act=draft.to_act,
        trick=[(played.seat, played.cards) for played in draft.trick],
        passed=draft.passed,
        opening=draft.opening,
        finished=draft.finished,
    )


def _with_option(state: kota.State, name: str, value: object) -> kota.State:
    return rebuilt(state, rules=attrs.evolve(state.rules, **{name: value}))


def _without_seat(state: kota.State, gone: int) -> kota.State:
    """The position without that seat.

    The rules get the published hand size, or the largest if there is none, so that the deck is
    likely still to have the cards that the others hold.
    """
    players = state.rules.players - 1
    hand_size = None if players <= PUBLISHED_PLAYERS else hand_sizes(players)[-1]

    def renumbered(seat: int) -> int:
        return seat - 1 if seat > gone else seat

    sets = [played for played in state.trick if played.seat != gone]
    return rebuilt(
        state,
        rules=attrs.evolve(state.rules, players=players, hand_size=hand_size),
        hands=state.hands[:gone] + state.hands[gone + 1 :],
        to_act=None if state.to_act is None else renumbered(state.to_act),
        trick=[attrs.evolve(played, seat=renumbered(played.seat)) for played in sets],
        passed=[renumbered(seat) for seat in state.passed if seat != gone],
        finished=[renumbered(seat) for seat in state.finished if seat != gone],
    )
