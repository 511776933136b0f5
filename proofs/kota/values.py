"""Any sound state of Kota Bunga, both as the specification has it and as the library does.

The ``real_...`` functions turn a value of the specification into the interpreter's form of the
library's value. They are trusted: they define what it means for the two to agree. ``any_table``
gives the pair of states from which the proofs about play start.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain, combinations, pairwise
from types import ModuleType
from typing import NamedTuple, TypeVar

import z3

from flowerrules import kota_bunga as kota
from proofs.bridge.assumptions import rules_record
from proofs.kota.induction import (
    any_cards,
    any_state,
    core_invariant,
    proper_slots,
    prove_proper_hand,
)
from proofs.kota.spec import NUMBERS, Action, Card, Hand, MarkedCards, Rules, Set, State
from proofs.prover.interpreter.values import (
    Items,
    Opaque,
    Record,
    Row,
    Value,
    entries,
    item_at,
    joined,
    merge,
)
from proofs.prover.terms import (
    And,
    At,
    Below,
    Condition,
    Count,
    Equal,
    If,
    Implies,
    Not,
    Number,
    Sum,
)

CARDS = [Card(*pair) for pair in combinations(NUMBERS, 2)]

Item = TypeVar("Item")


class Table(NamedTuple):
    """Any sound state with a given seat to act."""

    spec_state: State
    real: Record
    own_view: Record  # that of the seat to act; it means nothing in a finished game
    premises: list[Condition]  # the part of soundness that the proofs about play need
    # What the premises imply for the hand to act. These are the same terms whichever seat it is.
    hand_facts: list[Condition]
    likely: list[Callable[[], Condition]]  # tried in turn, to find a realistic counterexample


class PlayedSet(NamedTuple):
    """The library's cards of a play, and what they are worth."""

    cards: Row
    number: Number


class HandList(NamedTuple):
    """The hands that a caller passes to the library, of which there may be too few or too many."""

    has_one_per_seat: bool
    hands: tuple[Row, ...]


def real_card(card: Card) -> Record:
    return Record(kota.Card, card._asdict())


def card_row(length: Number, cards: Sequence[Card]) -> Row:
    """The library's tuple of the first ``length`` of these cards."""
    return Row(tuple, length, len(cards), lambda index: real_card(At(cards, index)))


def unreadable_cards(hand: Row) -> Row:
    """The hand with stand-ins for its cards, so that any look at a card fails the proof."""
    return Row(tuple, hand.length, hand.most, lambda index: Opaque(hand.at(index)))


def prefix_row(length: Number, items: Iterable[Value]) -> Row:
    """The library's tuple of the first ``length`` items."""
    items = tuple(items)
    return Row(tuple, length, len(items), partial(item_at, items))


def hand_lists(spec: ModuleType, hands: Sequence[Row]) -> list[HandList]:
    """A list of each length, from no hands to all of ``hands`` and an arbitrary extra one."""
    size = z3.Int("extra")
    cards = any_cards(spec, "extra0", hands[0].most)
    size_in_range = If(Below(size, len(cards) + 1), size, 0)
    too_many = (*hands, card_row(size_in_range, cards))
    return [HandList(count == len(hands), too_many[:count]) for count in range(len(too_many) + 1)]


def mark_first(length: Number, items: Iterable[Item]) -> list[tuple[Condition, Item]]:
    """(whether it is among the first ``length``, item) for each item."""
    return [(index < length, item) for index, item in enumerate(items)]


def spec_trick_cards(
    length: Number, sets: Sequence[Set], cards_by_set: Sequence[Hand]
) -> MarkedCards:
    """The specification's cards of all the sets, marked if they are in a trick of this length."""
    laid = []
    for (in_trick, played), cards in zip(mark_first(length, sets), cards_by_set, strict=True):
        laid += [(And(in_trick, in_set), card) for in_set, card in mark_first(played.size, cards)]
    return laid


def real_trick_cards(trick: Row, when: Condition = True) -> list[tuple[Condition, Record]]:
    """(whether it is there and ``when`` holds, card) for each card of the library's trick."""
    laid = []
    for in_trick, played in entries(trick):
        for in_set, card in entries(played.fields["cards"]):
            laid.append((And(when, in_trick, in_set), card))
    return laid


def card_subset(kind: type, flags: Sequence[Condition]) -> Items:
    """A collection of those of the 45 cards whose flag holds."""
    return Items(kind, [(flag, kota.Card(*card)) for flag, card in zip(flags, CARDS, strict=True)])


def real_set(seat: Value, cards: Row, number: Number) -> Record:
    return Record(kota.CardSet, {"seat": seat, "cards": cards, "number": number})


def real_seats(flags: Sequence[Condition]) -> Items:
    return Items(frozenset, [(flag, seat) for seat, flag in enumerate(flags)])


def seat_or_none(spec: ModuleType, seat: Number) -> Value:
    return merge(Equal(seat, spec.NOBODY), None, seat)


def number_or_none(number: Number) -> Value:
    """A hand size or a place for the library, which has ``None`` where the specification has 0."""
    return merge(Equal(number, 0), None, number)


def real_rules(rules: Rules) -> Record:
    options = rules._asdict() | {"hand_size": number_or_none(rules.hand_size)}
    return rules_record(kota.Rules, options)


def real_state(
    spec: ModuleType, state: State, rules: Record, trick: Value, out_of_play: Value
) -> Record:
    """``state`` only counts the cards outside the hands, so the caller says which they are."""
    fields = {
        "rules": rules,
        "hands": tuple(map(card_row, state.held, state.hands)),
        "passed": real_seats(state.passed),
        "trick": trick,
        "out_of_play": out_of_play,
        "opening": state.opening,
        "finished": Row(tuple, state.placed, len(state.order), partial(At, state.order)),
        # Fields are compared in this order, and a counterexample cites the first that is wrong. A
        # bug in another field often makes this one wrong too, so it comes last.
        "to_act": seat_or_none(spec, state.turn),
    }
    return Record(kota.State, fields)


def public_fields(real: Record) -> dict[str, Value]:
    return {name: value for name, value in real.fields.items() if name != "hands"}


def real_view(
    real: Record, seat: Value, hand: Value, hand_sizes: Sequence[Number] | None = None
) -> Record:
    """The library's view of the state ``real``. ``shipped.view`` proves that views have this form.

    The fields that a proof should not need are ``Opaque``, so reading one fails that proof.
    """
    private = {"seat": seat, "hand": hand, "hand_sizes": hand_sizes or Opaque()}
    unreadable = dict.fromkeys(("winners", "legal_actions"), Opaque())
    return Record(kota.View, public_fields(real) | private | unreadable)


def real_state_after(
    spec: ModuleType, table: Table, action: Action, played: PlayedSet | None
) -> Record:
    """The library's state after the specification's action. ``played`` is ``None`` for a pass."""
    before = table.real.fields
    after = spec.effect(table.spec_state, action)
    trick = before["trick"]
    if played:
        seat = spec.after_action(table.spec_state, action).top.seat
        trick = joined(tuple, trick, (real_set(seat, played.cards, played.number),))
    # If the action ends the trick, the trick's cards go out of play.
    trick_ends = Equal(after.top.size, 0)
    discarded = [
        (when, card) for when, card in real_trick_cards(trick, trick_ends) if when is not False
    ]
    out_of_play = Items(frozenset, before["out_of_play"].entries + discarded)
    return real_state(spec, after, before["rules"], merge(trick_ends, (), trick), out_of_play)


@cache
def any_table(spec: ModuleType, players: int, seat: int, slots: int) -> Table:
    """Any sound state with ``seat`` to act, or any finished game if that is ``NOBODY``.

    A hand has at most ``slots`` cards. The trick may have as many sets as there are cards.
    """
    state = _any_state_at_turn(spec, players, seat, slots)
    trick_length = z3.Int("sets")
    top = state.top
    top_cards = any_cards(spec, "top", slots)
    latest = real_set(top.seat, card_row(top.size, top_cards), top.number)

    def set_at(position: Number) -> Value:
        return merge(Equal(position, trick_length - 1), latest, _earlier_set(slots, position))

    trick = Row(tuple, trick_length, len(CARDS), set_at)
    out_of_play = card_subset(frozenset, [z3.Bool(f"out.{low}/{high}") for low, high in CARDS])
    premises = [
        core_invariant(spec, state),
        *(size <= slots for size in (*state.held, top.size)),
        trick_is_bounded(state, trick_length),
        Equal(trick_length > 0, top.size > 0),
        *map(spec.is_card, chain(*state.hands, top_cards)),
    ]
    hand_facts = []
    if seat != spec.NOBODY:
        premises += prove_proper_hand(spec, state)
        hand_facts = _hand_facts(spec, state, trick_length, top_cards)

    rules = state.rules
    real = real_state(spec, state, real_rules(rules), trick, out_of_play)
    # This is a function, so that its long condition is built only if a proof fails.
    validity = cache(
        partial(_is_accepted_by_validate, spec, state, trick_length, top_cards, out_of_play)
    )
    is_published = And(rules.hand_size == spec.NOT_CHOSEN, rules.binding_passes, Not(rules.play_on))
    # The best counterexample is a valid state of the published game. The next best is any valid
    # state, and the last resort is any state that the library can construct.
    likely = [
        lambda: And(validity(), is_published),
        validity,
        partial(_earlier_sets_are_lone_cards, spec),
    ]
    own_view = real_view(real, seat, real.fields["hands"][seat], state.held)
    return Table(state, real, own_view, premises, hand_facts, likely)


def _any_state_at_turn(spec: ModuleType, players: int, seat: int, slots: int) -> State:
    """``any_state`` with ``seat`` to act, and with ``slots`` slots in each hand."""
    state = any_state(spec, players)
    hands = [hand[:slots] for hand in state.hands]
    hand_sizes = list(state.held)
    if seat != spec.NOBODY:
        # The hand to act has the same unknowns in every seat, so one lemma about it serves for all.
        hands[seat] = hand_to_act(spec, slots)
        hand_sizes[seat] = z3.Int("held")
    return state._replace(turn=seat, hands=tuple(hands), held=tuple(hand_sizes))


def _hand_facts(
    spec: ModuleType, state: State, trick_length: Number, top_cards: Hand
) -> list[Condition]:
    """What a sound state implies for the hand to act and the set that it faces."""
    hand = state.hands[state.turn]
    held = state.held[state.turn]
    slots = len(hand)
    top = state.top
    has_opener = spec.copies(hand, held, spec.OPENER) > 0
    return [
        And(held >= 1, held <= slots, Below(top.size, slots + 1), Below(trick_length, len(CARDS))),
        Equal(trick_length > 0, top.size > 0),
        Below(top.number, max(NUMBERS) + 1),
        Implies(state.opening, And(trick_length == 0, has_opener)),
        *map(spec.is_card, (*hand, *top_cards)),
        *proper_slots(spec, hand, held),
    ]


def trick_is_bounded(state: State, trick_length: Number) -> Condition:
    """The number of sets in the trick is in range, and so is the worth of the latest set.

    Each set took at least one card from a hand, so the number of sets plus the number of cards
    still held is at most 45. The worth needs a bound for the interpreter to put it into a message.
    """
    is_printable = Below(state.top.number, max(NUMBERS) + 1)
    return And(trick_length >= 0, trick_length + Sum(state.held) <= len(CARDS), is_printable)


def any_card_rows(spec: ModuleType, name: str, rows: int, width: int) -> tuple[Hand, ...]:
    return tuple(any_cards(spec, f"{name}{row}", width) for row in range(rows))


def hand_to_act(spec: ModuleType, slots: int) -> Hand:
    """The unknown cards of the seat to act. The lemmas in ``counting`` are about these unknowns."""
    return any_cards(spec, "hand", slots)


def sort_key(card: Card) -> Number:
    """Orders cards by their low number and then by their high one, which is below 11."""
    return 11 * card.low + card.high


def ascending(size: Number, cards: Sequence[Card], *, strictly: bool) -> Condition:
    """Whether the first ``size`` cards are sorted."""
    neighbours = enumerate(pairwise(map(sort_key, cards)), 1)
    return And(
        Implies(index < size, left < right if strictly else left <= right)
        for index, (left, right) in neighbours
    )


# The sets below the latest are unknown functions of their position in the trick.
_SET_SEAT = z3.Function("set.seat", z3.IntSort(), z3.IntSort())
_SET_SIZE = z3.Function("set.size", z3.IntSort(), z3.IntSort())
_SET_NUMBER = z3.Function("set.number", z3.IntSort(), z3.IntSort())
_SET_LOW = z3.Function("set.low", z3.IntSort(), z3.IntSort(), z3.IntSort())
_SET_HIGH = z3.Function("set.high", z3.IntSort(), z3.IntSort(), z3.IntSort())


def _earlier_card(position: Number, index: Number) -> Card:
    return Card(_SET_LOW(position, index), _SET_HIGH(position, index))


def _earlier_set(slots: int, position: Number) -> Record:
    """Any set at all, of which nothing is assumed but that it fits into a hand."""
    size = _SET_SIZE(position)
    capped_size = If(size > slots, slots, size)
    length = If(size < 0, 0, capped_size)
    cards = Row(tuple, length, slots, lambda index: real_card(_earlier_card(position, index)))
    return real_set(_SET_SEAT(position), cards, _SET_NUMBER(position))


def _earlier_sets_are_lone_cards(spec: ModuleType) -> Condition:
    """Each earlier set is one valid card, so that a counterexample can be built from it."""
    return And(
        And(_SET_SIZE(position) == 1, spec.is_card(_earlier_card(position, 0)))
        for position in range(len(CARDS))
    )


def _is_accepted_by_validate(
    spec: ModuleType, state: State, trick_length: Number, top_cards: Hand, out_of_play: Items
) -> Condition:
    """What ``validate`` asks besides the premises, for a trick of one set at most."""
    players = state.rules.players
    top = state.top
    hand_size = spec.hand_size(state.rules)
    latest = mark_first(top.size, top_cards)
    in_play = list(chain(*map(mark_first, state.held, state.hands), latest))

    def is_in_one_place(card: Card, is_out: Condition) -> Condition:
        places = [And(present, spec.same_card(other, card)) for present, other in in_play]
        return Count([is_out, *places]) == If(spec.in_deck(state.rules, card), 1, 0)

    owner_went_out = And(state.placed > 0, At(state.held, top.seat) == 0)
    return And(
        trick_length <= 1,
        Implies(trick_length == 1, And(spec.is_set(latest), top.number == spec.worth(latest))),
        ascending(top.size, top_cards, strictly=True),
        At(state.held, top.seat) + top.size <= hand_size,
        Implies(Sum(state.held) == players * hand_size, state.opening),
        Count(state.passed) < players - 1,
        Implies(owner_went_out, At(state.order, state.placed - 1) == top.seat),
        *map(is_in_one_place, CARDS, [is_out for is_out, _ in out_of_play.entries]),
    )
