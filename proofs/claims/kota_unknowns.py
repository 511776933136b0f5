"""Any sound state of Kota Bunga with its whole trick, and any legal action in it.

Each hand and each set of the trick is a *pile* of cards. Unknown functions give the card at each
index of each pile, and other functions give each card's pile and index. The premises make these
inverses of each other. That puts every card of the deck in one place, without comparing each pair.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import LONGEST_SET
from proofs.claims.situations import Situation, SortedRow
from proofs.kota import history, spec
from proofs.kota.induction import any_cards, any_state, sound
from proofs.kota.values import (
    CARDS,
    ascending,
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

# A hand's pile is its seat, and the sets of the trick come after the last possible seat.
_FIRST_SET = max(spec.PLAYERS)
_OUT_OF_PLAY = -1
_NOT_IN_DECK = -2

_INT = z3.IntSort()
_SIZE = z3.Function("pile.size", _INT, _INT)
_LOW = z3.Function("pile.low", _INT, _INT, _INT)
_HIGH = z3.Function("pile.high", _INT, _INT, _INT)
_PILE_OF = z3.Function("card.pile", _INT, _INT, _INT)
_INDEX_OF = z3.Function("card.index", _INT, _INT, _INT)
_SEAT = z3.Function("trick.seat", _INT, _INT)
_NUMBER = z3.Function("trick.number", _INT, _INT)


class Limits(NamedTuple):
    players: int
    slots: int  # the most cards in a hand
    sets: int  # the most sets in the trick

    @property
    def set_size(self) -> int:
        return min(self.slots, LONGEST_SET)


class _Position(NamedTuple):
    """A state of the specification, and what it lacks: the whole trick and the cards out of play.

    ``real`` is the same position as the library's ``State``.
    """

    model: spec.State
    length: Number  # of the trick
    sets: Sequence[spec.Set]
    is_out: Sequence[Condition]  # for each of ``CARDS``, whether it is out of play
    real: Record

    def trick(self) -> history.Trick:
        return history.trick_of(self.model.rules.players, self.length, self.sets)


@cache
def situations(limits: Limits, *, with_action: bool) -> list[Situation]:
    """One situation for any state, or with ``with_action`` one each for a play and a pass."""
    before = _any_position(limits)
    if with_action:
        return [_any_play(limits, before), _any_pass(limits, before)]
    return [_situation(limits, (before.real,), [before])]


def _situation(
    limits: Limits,
    arguments: tuple[Record, ...],
    positions: Sequence[_Position],
    is_legal: Condition = True,
    has_cards: Condition = True,
) -> Situation:
    """The situation whose premises say that ``positions`` are sound and the action is legal.

    Legal play keeps a state sound, so the position after an action meets the premises too.
    ``has_cards`` says that the cards of a play are those that leave the hand.
    """
    before = positions[0]
    layers = [
        lambda: And(_fits(limits, before), is_legal, *map(_turn_is_sound, positions)),
        lambda: And(has_cards, _hands_are_proper(before), _top_is_proper(limits, before)),
        lambda: And(*map(_trick_is_sound, positions)),
        lambda: _cards_are_proper(limits),
        lambda: And(*map(_counts_add_up, positions)),
        lambda: _no_card_is_missing(limits),
    ]
    loop_bound = max(limits.players, limits.slots)
    cached_layers = list(map(cache, layers))
    return Situation(arguments, cached_layers, loop_bound, range_bound=len(CARDS), search_depth=4)


def _card_at(pile: Number, index: Number) -> spec.Card:
    return spec.Card(_LOW(pile, index), _HIGH(pile, index))


@cache
def _cards_of(pile: int, most: int) -> tuple[spec.Card, ...]:
    return tuple(_card_at(pile, index) for index in range(most))


def _set_at(position: Number) -> spec.Set:
    return spec.Set(_SEAT(position), _SIZE(_FIRST_SET + position), _NUMBER(position))


@cache
def _any_position(limits: Limits) -> _Position:
    seats = range(limits.players)
    length = z3.Int("sets")
    model = any_state(spec, limits.players)._replace(
        hands=tuple(_cards_of(seat, limits.slots) for seat in seats),
        held=tuple(_SIZE(seat) for seat in seats),
        top=If(length > 0, _set_at(length - 1), spec.NO_SET),
    )

    def real_set_at(position: Number) -> Record:
        played = _set_at(position)
        pile = _FIRST_SET + position
        cards = SortedRow(
            tuple, played.size, limits.set_size, lambda index: real_card(_card_at(pile, index))
        )
        return real_set(played.seat, cards, played.number)

    is_out = [_PILE_OF(*card) == _OUT_OF_PLAY for card in CARDS]
    trick = Row(tuple, length, limits.sets, real_set_at)
    real = real_state(spec, model, real_rules(model.rules), trick, card_subset(frozenset, is_out))
    return _Position(model, length, list(map(_set_at, range(limits.sets))), is_out, real)


def _any_pass(limits: Limits, before: _Position) -> Situation:
    is_legal = all_hold(spec.guards(before.model, before.model.turn, spec.PASS))
    trick = before.real.fields["trick"]
    after = _after(before, spec.PASS, trick, before.sets, is_played=lambda card: False)
    arguments = (before.real, Record(kota.Pass, {}), after.real)
    return _situation(limits, arguments, [before, after], is_legal)


def _any_play(limits: Limits, before: _Position) -> Situation:
    """Only neighbouring cards can be played, so a start and a size describe every legal play."""
    turn = before.model.turn
    start, size = z3.Ints("play.start play.size")
    marks = tuple(Below(slot - start, size) for slot in range(limits.slots))
    play = spec.Play(marks, size)
    latest = spec.after_action(before.model, play).top
    is_legal = And(
        all_hold(spec.guards(before.model, turn, play)),
        Below(size, limits.set_size + 1),
        Below(start, At(before.model.held, turn) - size + 1),
    )

    # The library's action has the same cards, sorted.
    named = any_cards(spec, "play", limits.set_size)
    cards = SortedRow(tuple, size, len(named), lambda index: real_card(At(named, index)))
    in_play = mark_first(size, named)
    in_hand = Marked(marks, At(before.model.hands, turn))
    has_cards = And(
        _are_among(in_play, in_hand), _are_among(in_hand, in_play), _is_proper_set(latest, named)
    )

    def is_played(card: spec.Card) -> Condition:
        return And(_PILE_OF(*card) == turn, Below(_INDEX_OF(*card) - start, size))

    old_trick = before.real.fields["trick"]
    new_set = real_set(turn, cards, latest.number)
    trick = Row(
        tuple,
        before.length + 1,
        limits.sets + 1,
        lambda position: merge(position == before.length, new_set, old_trick.at(position)),
    )
    sets = [
        If(position == before.length, latest, earlier)
        for position, earlier in enumerate([*before.sets, latest])
    ]
    after = _after(before, play, trick, sets, is_played)

    # Which cards were played and which were kept follows from the other premises. Stating it saves
    # Z3 from tracing each card to its new index, as the hand closes the gap that the play leaves.
    played = [Implies(present, is_played(card)) for present, card in in_play]
    kept = [
        Implies(present, And(_PILE_OF(*card) == seat, Not(is_played(card))))
        for seat, hand in enumerate(after.model.hands)
        for present, card in mark_first(after.model.held[seat], hand)
    ]
    has_cards = And(has_cards, *played, *kept)
    arguments = (before.real, Record(kota.Play, {"cards": cards}), after.real)
    return _situation(limits, arguments, [before, after], is_legal, has_cards)


def _are_among(cards: spec.MarkedCards, others: spec.MarkedCards) -> Condition:
    def is_among(card: spec.Card) -> Condition:
        return Or(And(mark, spec.same_card(card, other)) for mark, other in others)

    return And(Implies(mark, is_among(card)) for mark, card in cards)


def _after(
    before: _Position,
    action: spec.Action,
    trick: Row,
    sets: Sequence[spec.Set],
    is_played: Callable[[spec.Card], Condition],
) -> _Position:
    """``trick`` and ``sets`` are as the action leaves them, before a won trick is cleared."""
    model = spec.effect(before.model, action)
    is_cleared = model.top.size == 0
    is_out = [
        Or(was_out, And(is_cleared, Or(_PILE_OF(*card) >= _FIRST_SET, is_played(card))))
        for card, was_out in zip(CARDS, before.is_out, strict=True)
    ]
    length = If(is_cleared, 0, trick.length)
    remaining = Row(tuple, length, trick.most, trick.at)
    rules = before.real.fields["rules"]
    real = real_state(spec, model, rules, remaining, card_subset(frozenset, is_out))
    return _Position(model, length, sets, is_out, real)


def _fits(limits: Limits, position: _Position) -> Condition:
    """The position is within the limits, and its hands and sets have the right types."""
    model = position.model
    sets = [*mark_first(position.length, position.sets), (position.length > 0, model.top)]
    return And(
        Below(position.length, limits.sets + 1),
        *(held <= limits.slots for held in model.held),
        *(spec.is_card(card) for hand in model.hands for card in hand),
        *(Implies(present, _is_in_range(limits, played)) for present, played in sets),
    )


def _is_in_range(limits: Limits, played: spec.Set) -> Condition:
    return And(
        Below(played.seat, limits.players),
        Below(played.size - 1, limits.set_size),
        Below(played.number - 1, len(spec.NUMBERS)),
    )


def _turn_is_sound(position: _Position) -> Condition:
    return sound(spec, position.model)


def _hands_are_proper(position: _Position) -> Condition:
    """``_PILE_OF`` and ``_INDEX_OF`` give each held card's place, so no two are alike."""
    model = position.model
    return And(_are_in_place(seat, hand) for seat, hand in enumerate(model.hands))


def _top_is_proper(limits: Limits, position: _Position) -> Condition:
    """The latest set is proper, and its cards are in place.

    ``_cards_are_proper`` says this of every set, but most claims need it only of the latest.
    """
    latest = position.length - 1
    pile = _FIRST_SET + latest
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
    return And(*history.coherent(spec, position.model, position.trick(), Or(*position.is_out)))


def _counts_add_up(position: _Position) -> Condition:
    """This follows from each card being in one place, but Z3 would not find that out."""
    model = position.model
    sets = mark_first(position.length, position.sets)
    in_trick = Sum(If(present, played.size, 0) for present, played in sets)
    in_deck = model.rules.players * spec.hand_size(model.rules)
    return Sum([*model.held, in_trick, Count(position.is_out)]) == in_deck


def _is_proper_set(played: spec.Set, cards: Sequence[spec.Card]) -> Condition:
    """The cards are sorted and different, and worth the set's number."""
    return And(
        *map(spec.is_card, cards),
        ascending(played.size, cards, strictly=True),
        spec.all_show(mark_first(played.size, cards), played.number),
        Implies(played.size == 1, played.number == cards[0].high),
    )


@cache
def _cards_are_proper(limits: Limits) -> Condition:
    """The trick's sets are proper, and each card in them or in a hand belongs to the deck."""
    position = _any_position(limits)
    model = position.model
    premises = []
    for index, played in enumerate(position.sets):
        pile = _FIRST_SET + index
        cards = _cards_of(pile, limits.set_size)
        is_proper = And(_is_proper_set(played, cards), _are_in_place(pile, cards))
        premises.append(Implies(index < position.length, is_proper))
    for card in CARDS:
        premises.append(Equal(spec.in_deck(model.rules, card), _PILE_OF(*card) != _NOT_IN_DECK))
    return And(*premises)


@cache
def _no_card_is_missing(limits: Limits) -> Condition:
    """Each card is at its ``_PILE_OF`` and ``_INDEX_OF``, or out of play, or not in the deck."""
    position = _any_position(limits)
    premises = []
    for card in CARDS:
        pile = _PILE_OF(*card)
        index = _INDEX_OF(*card)
        is_pile = Or(Below(pile, limits.players), Below(pile - _FIRST_SET, position.length))
        is_there = And(
            is_pile, Below(index, _SIZE(pile)), spec.same_card(_card_at(pile, index), card)
        )
        premises.append(Or(is_there, pile == _OUT_OF_PLAY, pile == _NOT_IN_DECK))
    return And(*premises)
