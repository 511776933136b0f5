"""Kota Bunga's part in probing, fuzzing and shrinking."""

from collections.abc import Iterator
from random import Random
from typing import Any

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules.core.draws import pick
from flowerrules.core.tuples import one_less, replaced
from flowerrules.kota_bunga import rulebook
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.kota_bunga.model import PLAYERS, hand_sizes
from flowerrules.kota_bunga.positions import cards_left


def probes(state: kota.State, rng: Random) -> list[kota.Action]:
    """Every stretch of the hand, and selections with gaps, repeats and strangers."""
    hand = max(state.hands, key=len) if state.to_act is None else state.hands[state.to_act]
    stretches = [hand[start:end] for end in range(len(hand) + 1) for start in range(end)]
    gapped = [(one, other) for one, other in zip(hand, hand[2:], strict=False)]
    one, any_card = pick(hand, rng), pick(ALL_CARDS, rng)
    odd = [(), (one, one), (hand[0], hand[-1]), (any_card,), (one, any_card), (ALL_CARDS[-1],)]
    return [kota.Pass(), *map(kota.Play, [*stretches, *gapped, *odd])]


deck = kota.deck


def clause_of(ask: str, state: kota.State) -> str:
    if ask == "deck":
        return rulebook.DECK.id
    if ask == "winners" or state.to_act is None:
        return rulebook.FIRST_OUT.id
    if state.trick:
        return rulebook.FOLLOW.id
    return rulebook.OPENING_CARD.id if state.opening else rulebook.LEAD_ANY.id


def allowing(state: kota.State, action: kota.Action) -> list[str]:
    acted, *outcomes = (event.clause.id for event in kota.events(state, action))
    if isinstance(action, kota.Pass):
        return [rulebook.PASS_FREE.id, acted, *outcomes]
    if not state.trick:
        return [clause_of("legal", state), *outcomes]
    is_longer = len(action.cards) > len(state.trick[-1].cards)
    return [(rulebook.MORE_CARDS if is_longer else rulebook.HIGHER_NUMBER).id, *outcomes]


def varied(rules: kota.Rules, rng: Random, house_rules: bool) -> kota.Rules:
    if not house_rules or rng.random() < 0.3:
        return rules
    players = pick(range(PLAYERS.least, PLAYERS.most + 1), rng)
    return evolve(rules, players=players, hand_size=pick(hand_sizes(players), rng))


def smaller_actions(action: kota.Action) -> Iterator[kota.Action]:
    return map(kota.Play, one_less(getattr(action, "cards", ())))


def smaller_states(state: kota.State) -> Iterator[dict[str, Any]]:
    last = len(state.hands) - 1
    finished = tuple(seat for seat in state.finished if seat != last)
    yield {"hands": state.hands[:-1], "passed": state.passed - {last}, "finished": finished}
    if state.trick:
        yield {"trick": state.trick[1:]}
    for seat, hand in enumerate(state.hands):
        yield from ({"hands": replaced(state.hands, seat, less)} for less in one_less(hand))
    yield from ({"passed": state.passed - {seat}} for seat in sorted(state.passed))


def changed(state: kota.State, changes: dict[str, Any]) -> kota.State:
    """The changed state, with a deck for its players and all that it doesn't name out of play."""
    new = evolve(state, **changes)
    rules = evolve(new.rules, players=len(new.hands))
    named = [card for cards in (*new.hands, *(each.cards for each in new.trick)) for card in cards]
    return evolve(new, rules=rules, out_of_play=frozenset(cards_left(rules, named)))
