"""The kinds of action in Kota Bunga that a wrong engine may treat differently."""

from collections.abc import Hashable, Iterator
from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from flowerrules import kota_bunga as kota
from flowerrules._games import Action
from flowerrules.core.draws import pick
from flowerrules.kota_bunga.cards import ALL_CARDS, NUMBERS, OPENING_CARD
from flowerrules.kota_bunga.model import Hand

_NO_SET = kota.CardSet(0, (), 0)  # what a lead is compared with


class _PlayKind(NamedTuple):
    size: int  # 3 stands for any longer play too
    size_comparison: int  # with the set to beat: -1, 0 or 1
    number_comparison: int | None  # likewise, but only between equal sizes
    source: str | None  # where the first card that the player doesn't hold lies, if there is one
    is_opening_set: bool


def kind_of(state: kota.State, action: Action) -> Hashable:
    """A key that is equal for actions that an engine is likely to treat alike."""
    if not isinstance(action, kota.Play) or not action.cards:
        return action
    cards = action.cards
    held = set(_hand_to_act(state))
    number = kota.worth(cards)
    to_beat = state.trick[-1] if state.trick else _NO_SET
    unheld = [card for card in cards if card not in held]
    is_same_size = len(cards) == len(to_beat.cards)
    return _PlayKind(
        size=min(len(cards), 3),
        size_comparison=_compared(len(cards), len(to_beat.cards)),
        number_comparison=_compared(number or 0, to_beat.number) if is_same_size else None,
        source=_source(state, unheld[0]) if unheld else None,
        is_opening_set=state.opening and OPENING_CARD in cards,
    )


def _hand_to_act(state: kota.State) -> Hand:
    assert state.to_act is not None  # a finished game has no actions to propose or to classify
    return state.hands[state.to_act]


def _compared(one: int, other: int) -> int:
    """-1, 0 or 1, if ``one`` is less than, equal to or greater than ``other``."""
    return (one > other) - (one < other)


def _source(state: kota.State, card: kota.Card) -> str:
    """Where ``card`` lies, given that the seat to act does not hold it."""
    if card in state.out_of_play:
        return "out of play"
    if any(card in set(hand) for hand in state.hands):
        return "another hand"
    return "the trick" if any(card in played.cards for played in state.trick) else "the box"


def candidates(state: kota.State, rng: Random) -> Iterator[kota.Action]:
    """Actions for the seat to act, most of which have one fault at most."""
    hand = _hand_to_act(state)
    table_size = len(state.trick[-1].cards) if state.trick else 1
    yield kota.Pass()
    yield kota.Play(())
    sets = _sets_in(hand)
    yield from map(kota.Play, sets)
    # Stretches and scattered cards get only sizes that could beat the table. A play that is too
    # small would be refused for that, which would hide whether the engine sees its other fault.
    sizes = sorted({table_size, table_size + 1, max(3, table_size + 1)})
    yield from map(kota.Play, _stretches(hand, sizes, rng))
    yield from map(kota.Play, _scattered(hand, sizes, rng))
    longest_set = max(sets, key=lambda cards: len(cards) + rng.random())  # a random tie-break
    yield from map(kota.Play, _with_extra_card(state, longest_set, rng))
    yield from map(kota.Play, _sets_from_elsewhere(state, rng))


def _sets_in(hand: Hand) -> list[Hand]:
    """Every set in the hand. The rules list them, for a made-up state in which the hand leads."""
    leading = kota.State(
        rules=kota.Rules(2),
        hands=(hand, ()),
        to_act=0,
        trick=(),
        passed=frozenset(),
        out_of_play=frozenset(),
        opening=False,
    )
    return [play.cards for play in kota.legal_actions(leading) if isinstance(play, kota.Play)]


def _stretches(hand: Hand, sizes: list[int], rng: Random) -> Iterator[Hand]:
    """Stretches of neighbouring cards that are nearly sets.

    For each size, it yields the stretch that comes closest to a set without being one, or a set
    if there is no other stretch. It also yields 1/2 with each of its neighbours.
    """

    def near_miss_score(cards: Hand) -> float:
        if kota.worth(cards) is not None:  # a real set is the last resort
            return -1
        matching_neighbours = sum(kota.worth(pair) is not None for pair in pairwise(cards))
        return matching_neighbours + rng.random()

    for size in sizes:
        if stretches := [hand[start : start + size] for start in range(len(hand) - size + 1)]:
            yield max(stretches, key=near_miss_score)
    if OPENING_CARD in set(hand):
        at = hand.index(OPENING_CARD)
        yield hand[max(0, at - 1) : at + 1]
        yield hand[at : at + 2]


def _scattered(hand: Hand, sizes: list[int], rng: Random) -> Iterator[Hand]:
    """Cards that share a number, but have a gap between them in the hand.

    For each size, it yields the choice whose cards lie closest together, and a random one.
    """
    indexes_by_number = [
        [at for at, card in enumerate(hand) if number in (card.low, card.high)]
        for number in NUMBERS
    ]

    def span(indexes: tuple[int, ...]) -> int:
        """How far apart the cards lie, along the hand or round its two ends.

        A wrong engine may treat the hand as a ring. The distance round the ends gets 1 added, so
        cards that touch only across the ends count like cards with a gap of one.
        """
        widest_gap = max(later - earlier for earlier, later in pairwise(indexes))
        round_the_ends = len(hand) - widest_gap
        return min(indexes[-1] - indexes[0], round_the_ends + 1)

    for size in sizes:
        gapped: list[tuple[int, ...]] = []
        for same_number in indexes_by_number:
            gapped += filter(_has_gap, combinations(same_number, size))
        if gapped:  # there are none of size 1
            closest = min(gapped, key=lambda indexes: span(indexes) + rng.random())
            for indexes in (closest, pick(gapped, rng)):
                yield tuple(hand[at] for at in indexes)


def _has_gap(indexes: tuple[int, ...]) -> bool:
    """Whether these ascending indexes skip a card of the hand."""
    cards_spanned = indexes[-1] - indexes[0] + 1
    return cards_spanned > len(indexes)


def _with_extra_card(state: kota.State, cards: Hand, rng: Random) -> Iterator[Hand]:
    """A set with one more card of its number: one of its own again, or one that is not held."""
    number = kota.worth(cards)
    held = set(_hand_to_act(state))
    yield (*cards, pick(cards, rng))
    unheld = [card for card in ALL_CARDS if number in (card.low, card.high) and card not in held]
    if unheld:
        yield (*cards, pick(unheld, rng))


def _sets_from_elsewhere(state: kota.State, rng: Random) -> Iterator[Hand]:
    """Strong sets of cards that the seat to act does not hold.

    In the opening, it also yields a pair made of the card 1/2 twice.
    """
    others = [hand for seat, hand in enumerate(state.hands) if hand and seat != state.to_act]
    yield max(_sets_in(pick(others, rng)), key=lambda cards: (len(cards), kota.worth(cards)))
    on_table = [card for played in state.trick for card in played.cards]
    dealt = {*on_table, *state.out_of_play}.union(*state.hands)
    in_the_box = [card for card in ALL_CARDS if card not in dealt]
    for pile in (on_table, sorted(state.out_of_play), in_the_box):
        if pile:
            yield (max(pile, key=lambda card: card.high + rng.random()),)
    if state.opening:
        yield (OPENING_CARD, OPENING_CARD)
