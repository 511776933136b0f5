"""Any sound state of Kota Bunga with its whole trick, and any legal action in it.

Each hand and each set of the trick is a *pile* of cards. The unknown functions ``_LOW`` and
``_HIGH`` give the card at each index of each pile. ``_PILE_OF`` and ``_INDEX_OF`` give each card's
pile and index. The premises make these two pairs inverses of each other. That puts every card of
the deck in one place, without comparing each card with every other.

A set is *proper* if its cards are sorted and different, and worth the set's number. A card is *in
place* if ``_PILE_OF`` and ``_INDEX_OF`` give the pile and index at which it lies.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import LONGEST_SET
from proofs.claims.situations import HandRow, SetRow, Situation
from proofs.kota import history, spec
from proofs.kota.induction import any_cards, any_state, core_invariant
from proofs.kota.values import (
    CARDS,
    ascending,
    card_row,
    card_subset,
    mark_first,
    real_card,
    real_rules,
    real_set,
    real_state,
)
from proofs.prover.checks import all_hold
from proofs.prover.interpreter.values import Record, Row, merge
from proofs.prover.terms import (
    And,
    At,
    Below,
    Condition,
    Count,
    Equal,
    If,
    Implies,
    Marked,
    Not,
    Number,
    Or,
    Sum,
)

# Piles are numbered. A hand has its seat's number, and the trick's sets come after all seats.
_FIRST_SET_PILE = max(spec.PLAYERS)
_OUT_OF_PLAY = -1
_NOT_IN_DECK = -2

_INT = z3.IntSort()
_SIZE = z3.Function("pile.size", _INT, _INT)  # of a pile
_LOW = z3.Function("pile.low", _INT, _INT, _INT)  # of the card at a pile and an index
_HIGH = z3.Function("pile.high", _INT, _INT, _INT)
_PILE_OF = z3.Function("card.pile", _INT, _INT, _INT)  # of the card with a low and a high number
_INDEX_OF = z3.Function("card.index", _INT, _INT, _INT)
_SEAT = z3.Function("trick.seat", _INT, _INT)  # of the set at an index of the trick
_NUMBER = z3.Function("trick.number", _INT, _INT)  # the number that this set is worth


class Limits(NamedTuple):
    players: int
    slots: int  # the most cards in a hand
    sets: int  # the most sets in the trick

    @property
    def set_size(self) -> int:
        return min(self.slots, LONGEST_SET)


class _Position(NamedTuple):
    """A state of the specification, and what it lacks: the whole trick and the cards out of play.

    ``library_state`` is the same position, in the form of the library's ``State``.
    """

    spec_state: spec.State
    trick_length: Number
    sets: Sequence[spec.Set]
    is_out_of_play: Sequence[Condition]  # for each of ``CARDS``
    library_state: Record

    def trick(self) -> history.Trick:
        return history.trick_of(self.spec_state.rules.players, self.trick_length, self.sets)


@cache
def situations(limits: Limits, *, with_action: bool) -> list[Situation]:
    """One situation for any state, or with ``with_action`` one each for a play and a pass."""
    before = _any_position(limits)
    if with_action:
        return [_any_play(limits, before), _any_pass(limits, before)]
    return [_situation(limits, (before.library_state,), [before])]


def _situation(
    limits: Limits,
    arguments: tuple[Record, ...],
    positions: Sequence[_Position],
    is_legal: Condition = True,
    cards_leave_hand: Condition = True,
) -> Situation:
    """The situation whose premises say that ``positions`` are sound and the action is legal.

    Legal play keeps a state sound, so the position after an action meets the premises too.
    ``cards_leave_hand`` says that a play's cards, and no others, leave the hand.
    """
    before = positions[0]
    search_layers = [
        lambda: And(_is_within_limits(limits, before), is_legal, *map(_core_invariant, positions)),
        lambda: And(cards_leave_hand, _hands_are_in_place(before), _top_is_proper(limits, before)),
        lambda: And(*map(_trick_is_sound, positions)),
        lambda: _sets_and_deck_are_sound(limits),
    ]
    hardest_layers = [
        lambda: And(*map(_counts_add_up, positions)),
        lambda: _no_card_is_missing(limits),
    ]
    return Situation(
        arguments,
        layers=[cache(layer) for layer in search_layers + hardest_layers],
        loop_bound=max(limits.players, limits.slots),
        range_bound=len(CARDS),
        search_depth=len(search_layers),
    )


def _card_at(pile: Number, index: Number) -> spec.Card:
    return spec.Card(_LOW(pile, index), _HIGH(pile, index))


@cache
def _cards_of(pile: int, most: int) -> tuple[spec.Card, ...]:
    return tuple(_card_at(pile, index) for index in range(most))


def _set_at(set_index: Number) -> spec.Set:
    return spec.Set(_SEAT(set_index), _SIZE(_FIRST_SET_PILE + set_index), _NUMBER(set_index))


@cache
def _any_position(limits: Limits) -> _Position:
    seats = range(limits.players)
    length = z3.Int("sets")
    spec_state = any_state(spec, limits.players)._replace(
        hands=tuple(_cards_of(seat, limits.slots) for seat in seats),
        held=tuple(_SIZE(seat) for seat in seats),
        top=If(length > 0, _set_at(length - 1), spec.NO_SET),
    )

    def real_hand(seat: Number) -> HandRow:
        def card_at(index: Number) -> Record:
            return real_card(_card_at(seat, index))

        def find(low: Number, high: Number) -> tuple[Condition, Number]:
            return _PILE_OF(low, high) == seat, _INDEX_OF(low, high)

        return HandRow(tuple, _SIZE(seat), limits.slots, card_at, find)

    def real_set_at(set_index: Number) -> Record:
        played = _set_at(set_index)
        pile = _FIRST_SET_PILE + set_index

        def card_at(index: Number) -> Record:
            return real_card(_card_at(pile, index))

        cards = SetRow(tuple, played.size, limits.set_size, card_at, worth=played.number)
        return real_set(played.seat, cards, played.number)

    is_out_of_play = [_PILE_OF(*card) == _OUT_OF_PLAY for card in CARDS]
    trick = Row(tuple, length, limits.sets, real_set_at)
    rules = real_rules(spec_state.rules)
    hands = Row(tuple, limits.players, limits.players, real_hand)
    library_state = _library_state(spec_state, rules, hands, trick, is_out_of_play)
    sets = list(map(_set_at, range(limits.sets)))
    return _Position(spec_state, length, sets, is_out_of_play, library_state)


def _library_state(
    spec_state: spec.State, rules: Record, hands: Row, trick: Row, is_out_of_play: list[Condition]
) -> Record:
    """The library's state. Its hands are a row, so that an unknown seat's needs no case split."""
    state = real_state(spec, spec_state, rules, trick, card_subset(frozenset, is_out_of_play))
    return Record(kota.State, state.fields | {"hands": hands})


def _any_pass(limits: Limits, before: _Position) -> Situation:
    is_legal = all_hold(spec.guards(before.spec_state, before.spec_state.turn, spec.PASS))
    trick = before.library_state.fields["trick"]
    spec_state = spec.effect(before.spec_state, spec.PASS)
    hands = before.library_state.fields["hands"]
    after = _after(before, spec_state, hands, trick, before.sets, is_played=lambda card: False)
    arguments = (before.library_state, Record(kota.Pass, {}), after.library_state)
    return _situation(limits, arguments, [before, after], is_legal)


def _any_play(limits: Limits, before: _Position) -> Situation:
    """Only neighbouring cards can be played, so a start and a size describe every legal play."""
    turn = before.spec_state.turn
    start, size = z3.Ints("play.start play.size")
    marks = tuple(Below(slot - start, size) for slot in range(limits.slots))
    play = spec.Play(marks, size)
    played_set = spec.after_action(before.spec_state, play).top
    is_legal = And(
        all_hold(spec.guards(before.spec_state, turn, play)),
        Below(size, limits.set_size + 1),
        Below(start, At(before.spec_state.held, turn) - size + 1),
    )

    # The specification's play marks slots of the hand. The library's ``Play`` holds the same cards
    # in sorted order, and they get unknowns of their own.
    unknown_cards = any_cards(spec, "play", limits.set_size)
    row = card_row(size, unknown_cards)
    library_cards = SetRow(tuple, row.length, row.most, row.at, worth=played_set.number)
    action_cards = mark_first(size, unknown_cards)
    taken_from_hand = Marked(marks, At(before.spec_state.hands, turn))
    same_cards = And(
        _are_among(action_cards, taken_from_hand),
        _are_among(taken_from_hand, action_cards),
        _is_proper_set(played_set, unknown_cards),
    )

    def is_played(card: spec.Card) -> Condition:
        return And(_PILE_OF(*card) == turn, Below(_INDEX_OF(*card) - start, size))

    old_trick = before.library_state.fields["trick"]
    new_set = real_set(turn, library_cards, played_set.number)
    trick = Row(
        tuple,
        before.trick_length + 1,
        limits.sets + 1,
        lambda set_index: merge(set_index == before.trick_length, new_set, old_trick.at(set_index)),
    )
    # The played set goes at the index ``before.trick_length``. The list grows by one, in case the
    # trick is already as long as the limits allow.
    sets = [
        If(set_index == before.trick_length, played_set, earlier)
        for set_index, earlier in enumerate([*before.sets, played_set])
    ]

    def card_after(seat: Number, index: Number) -> spec.Card:
        return _card_at(seat, If(seat == turn, index_before_play(index, start, size), index))

    def hand_after(seat: Number) -> Row:
        held = _SIZE(seat) - If(seat == turn, size, 0)
        return Row(tuple, held, limits.slots, lambda index: real_card(card_after(seat, index)))

    spec_state = spec.effect(before.spec_state, play)
    hands = Row(tuple, limits.players, limits.players, hand_after)
    after = _after(before, spec_state, hands, trick, sets, is_played)

    # Which cards were played and which were kept follows from the other premises. Stating it saves
    # Z3 from working that out card by card.
    facts_on_played = [Implies(present, is_played(card)) for present, card in action_cards]
    facts_on_kept = [
        Implies(present, And(_PILE_OF(*card) == seat, Not(is_played(card))))
        for seat, held in enumerate(spec_state.held)
        for present, card in mark_first(held, [card_after(seat, i) for i in range(limits.slots)])
    ]
    cards_leave_hand = And(same_cards, *facts_on_played, *facts_on_kept)
    library_play = Record(kota.Play, {"cards": library_cards})
    arguments = (before.library_state, library_play, after.library_state)
    return _situation(limits, arguments, [before, after], is_legal, cards_leave_hand)


def index_before_play(index: Number, start: Number, size: Number) -> Number:
    """Where a card was in the hand, if it is at ``index`` after ``size`` cards left at ``start``.

    The specification says the same by counting the cards that are kept, which Z3 finds far harder.
    A test proves that the two agree.
    """
    return If(index < start, index, index + size)


def _are_among(cards: spec.MarkedCards, others: spec.MarkedCards) -> Condition:
    def is_among(card: spec.Card) -> Condition:
        return Or(And(mark, spec.same_card(card, other)) for mark, other in others)

    return And(Implies(mark, is_among(card)) for mark, card in cards)


def _after(
    before: _Position,
    spec_state: spec.State,
    hands: Row,
    trick: Row,
    sets: Sequence[spec.Set],
    is_played: Callable[[spec.Card], Condition],
) -> _Position:
    """The position after an action, given the specification's state and the hands after it.

    ``trick`` and ``sets`` must include the set that the action plays, if any. If the action ends
    the trick, this function clears it.
    """
    is_cleared = spec_state.top.size == 0
    is_out_of_play = [
        Or(was_out, And(is_cleared, Or(_PILE_OF(*card) >= _FIRST_SET_PILE, is_played(card))))
        for card, was_out in zip(CARDS, before.is_out_of_play, strict=True)
    ]
    length = If(is_cleared, 0, trick.length)
    remaining = Row(tuple, length, trick.most, trick.at)
    rules = before.library_state.fields["rules"]
    library_state = _library_state(spec_state, rules, hands, remaining, is_out_of_play)
    return _Position(spec_state, length, sets, is_out_of_play, library_state)


def _is_within_limits(limits: Limits, position: _Position) -> Condition:
    """The position is within the limits, and the numbers in its hands and sets are in range."""
    spec_state = position.spec_state
    sets = [
        *mark_first(position.trick_length, position.sets),
        (position.trick_length > 0, spec_state.top),
    ]
    return And(
        Below(position.trick_length, limits.sets + 1),
        *(held <= limits.slots for held in spec_state.held),
        *(spec.is_card(card) for hand in spec_state.hands for card in hand),
        *(Implies(present, _is_in_range(limits, played)) for present, played in sets),
    )


def _is_in_range(limits: Limits, played: spec.Set) -> Condition:
    """A set's seat counts from 0, while its size and its number count from 1."""
    return And(
        Below(played.seat, limits.players),
        Below(played.size - 1, limits.set_size),
        Below(played.number - 1, len(spec.NUMBERS)),
    )


def _core_invariant(position: _Position) -> Condition:
    return core_invariant(spec, position.spec_state)


def _hands_are_in_place(position: _Position) -> Condition:
    """``_PILE_OF`` and ``_INDEX_OF`` give each held card's place, so no two are alike."""
    spec_state = position.spec_state
    return And(_are_in_place(seat, hand) for seat, hand in enumerate(spec_state.hands))


def _top_is_proper(limits: Limits, position: _Position) -> Condition:
    """The latest set is proper, and its cards are in place.

    ``_sets_and_deck_are_sound`` says this of every set, but most claims need it only of the latest.
    """
    latest = position.trick_length - 1
    pile = _FIRST_SET_PILE + latest
    cards = [_card_at(pile, index) for index in range(limits.set_size)]
    return Implies(
        latest >= 0, And(_is_proper_set(_set_at(latest), cards), _are_in_place(pile, cards))
    )


def _are_in_place(pile: Number, cards: Sequence[spec.Card]) -> Condition:
    return And(
        Implies(index < _SIZE(pile), And(_PILE_OF(*card) == pile, _INDEX_OF(*card) == index))
        for index, card in enumerate(cards)
    )


def _trick_is_sound(position: _Position) -> Condition:
    trick = position.trick()
    is_any_out_of_play = Or(*position.is_out_of_play)
    return And(*history.coherent(spec, position.spec_state, trick, is_any_out_of_play))


def _counts_add_up(position: _Position) -> Condition:
    """This follows from each card being in one place, but Z3 would not find that out."""
    spec_state = position.spec_state
    sets = mark_first(position.trick_length, position.sets)
    in_trick = Sum(If(present, played.size, 0) for present, played in sets)
    in_deck = spec_state.rules.players * spec.hand_size(spec_state.rules)
    return Sum([*spec_state.held, in_trick, Count(position.is_out_of_play)]) == in_deck


def _is_proper_set(played: spec.Set, cards: Sequence[spec.Card]) -> Condition:
    return And(
        *map(spec.is_card, cards),
        ascending(played.size, cards, strictly=True),
        spec.all_show(mark_first(played.size, cards), played.number),
        Implies(played.size == 1, played.number == cards[0].high),
    )


@cache
def _sets_and_deck_are_sound(limits: Limits) -> Condition:
    """The trick's sets are proper, and their cards are in place.

    Also, a card's pile is ``_NOT_IN_DECK`` exactly if the rules leave it out of the deck.
    """
    position = _any_position(limits)
    spec_state = position.spec_state
    premises = []
    for index, played in enumerate(position.sets):
        pile = _FIRST_SET_PILE + index
        cards = _cards_of(pile, limits.set_size)
        is_proper = And(_is_proper_set(played, cards), _are_in_place(pile, cards))
        premises.append(Implies(index < position.trick_length, is_proper))
    for card in CARDS:
        premises.append(
            Equal(spec.in_deck(spec_state.rules, card), _PILE_OF(*card) != _NOT_IN_DECK)
        )
    return And(*premises)


@cache
def _no_card_is_missing(limits: Limits) -> Condition:
    """Each card is at its ``_PILE_OF`` and ``_INDEX_OF``, or out of play, or not in the deck."""
    position = _any_position(limits)
    premises = []
    for card in CARDS:
        pile = _PILE_OF(*card)
        index = _INDEX_OF(*card)
        is_pile = Or(
            Below(pile, limits.players), Below(pile - _FIRST_SET_PILE, position.trick_length)
        )
        is_there = And(
            is_pile, Below(index, _SIZE(pile)), spec.same_card(_card_at(pile, index), card)
        )
        premises.append(Or(is_there, pile == _OUT_OF_PLAY, pile == _NOT_IN_DECK))
    return And(*premises)
