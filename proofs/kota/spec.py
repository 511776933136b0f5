"""Kota Bunga as a transition system: a state, a start, and guards and an effect for each action.

Every function works on plain numbers and on Z3 terms alike. So it uses ``And``, ``If`` and ``At``
where ordinary code has ``and``, ``if`` and indexing. Comments and guards name their clauses.

Z3 is quick on a fixed number of integers and truth values, and slow on lists of unknown length.
That decides the encoding:

- A hand is a fixed row of *slots*, as many as the largest hand has cards. A count says how many of
  the first slots hold a card. What is in the others means nothing.
- A play is a row of *marks*, one truth value for each slot, which say whether that slot's card is
  played. Marks can describe any selection, so being adjacent is a rule to check, not a given.
- Of a trick, only the latest set is kept. Cards that have left the hands are only counted.
- A missing value is a number that can't otherwise occur, such as ``NOBODY``.

The number of players is always a plain number: each proof is run once for each.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from proofs.prover.checks import Guards
from proofs.prover.terms import (
    And,
    At,
    Condition,
    Count,
    Equal,
    First,
    If,
    Implies,
    Marked,
    Not,
    Number,
    Or,
    Put,
    Sum,
)


class Rules(NamedTuple):
    players: int
    opening_alone: Condition
    hand_size: Number  # or NOT_CHOSEN, for the published size
    binding_passes: Condition
    play_on: Condition


class Card(NamedTuple):
    low: Number
    high: Number


class Set(NamedTuple):
    """A set that has been played: by whom, of how many cards, and what it is worth."""

    seat: Number
    size: Number
    number: Number


Hand = Sequence[Card]  # a card for each slot
MarkedCards = Sequence[tuple[Condition, Card]]  # (whether it is selected, a card)


class State(NamedTuple):
    rules: Rules
    hands: Sequence[Hand]  # by seat
    held: Sequence[Number]  # by seat, how many of the first slots hold a card
    turn: Number  # the seat to act, or NOBODY after the end
    top: Set  # the latest set of the trick, or NO_SET before a lead
    passed: Sequence[Condition]  # by seat
    table: Callable[[Card], Number]  # the copies of a card in this trick
    spent: Callable[[Card], Number]  # the copies of a card in finished tricks
    opening: Condition  # whether no set has been played yet
    order: Sequence[Number]  # the seats that have taken a place by going out, the earliest first
    placed: Number  # how many of the first entries of ``order`` count


class Play(NamedTuple):
    marks: Sequence[Condition]  # by slot, whether it holds a card that the player named
    size: Number  # how many cards were named: more than the marks if one is repeated or not held


PASS = "pass"
Action = Play | str  # a play, or PASS

PLAYERS = range(2, 9)
PUBLISHED_HANDS = {2: 14, 3: 12, 4: 11, 5: 9}  # kota.setup.players, kota.setup.deal
NOT_CHOSEN = 0  # as a hand size
NUMBERS = range(1, 11)
OPENER = Card(1, 2)
NOBODY = -1
NO_SET = Set(seat=NOBODY, size=0, number=0)


def is_card(card: Card) -> Condition:  # kota.setup.cards
    return And(card.low >= 1, card.low < card.high, card.high <= 10)


def slots(players: int) -> int:
    """The most cards that a hand can have."""
    return min(14, 45 // players)


def is_table(rules: Rules) -> Condition:  # kota.house.hand-size
    """Whether this number of players can play with this hand size."""
    size_fits = And(rules.hand_size >= 2, rules.hand_size <= slots(rules.players))
    return If(rules.hand_size == NOT_CHOSEN, rules.players in PUBLISHED_HANDS, size_fits)


def hand_size(rules: Rules) -> Number:
    return If(rules.hand_size == NOT_CHOSEN, PUBLISHED_HANDS.get(rules.players, 0), rules.hand_size)


def in_deck(rules: Rules, card: Card) -> Condition:  # kota.setup.deck, kota.house.hand-size
    by_players = {2: card.high <= 8, 3: card.high <= 9, 4: card.low != 9}
    in_published_deck = by_players.get(rules.players, True)
    # A chosen hand size takes the first cards in the order 1/2, 1/3, 2/3, 1/4 and so on.
    # Before a card come all with a smaller high number: n - 1 cards have the high number n.
    rank = Sum(If(card.high > number, number - 1, 0) for number in NUMBERS) + card.low
    in_house_deck = rank <= rules.players * rules.hand_size
    is_used = If(rules.hand_size == NOT_CHOSEN, in_published_deck, in_house_deck)
    return And(is_card(card), is_used)


def same_card(one: Card, other: Card) -> Condition:
    return And(Equal(one.low, other.low), Equal(one.high, other.high))


def copies(hand: Hand, held: Number, card: Card) -> Number:
    """How often a card is in the first ``held`` slots of a hand."""
    return Count(And(slot < held, same_card(other, card)) for slot, other in enumerate(hand))


def dealt(rules: Rules, hands: Sequence[Hand], card: Card) -> Condition:  # kota.setup.deal
    """Whether a card was dealt as often as the deck has it. In a deal, that holds of every card."""
    in_hands = sum(copies(hand, hand_size(rules), card) for hand in hands)
    return in_hands == If(in_deck(rules, card), 1, 0)


def start(rules: Rules, hands: Sequence[Hand]) -> State:  # kota.setup.shuffle, kota.opening.holder
    size = hand_size(rules)
    holders = [(copies(hands[seat], size, OPENER) > 0, seat) for seat in range(rules.players)]
    return State(
        rules=rules,
        hands=hands,
        held=(size,) * rules.players,
        turn=First(holders, NOBODY),
        top=NO_SET,
        passed=(False,) * rules.players,
        table=lambda card: 0,
        spent=lambda card: 0,
        opening=True,
        order=(NOBODY,) * (rules.players - 1),
        placed=0,
    )


def empty_hands(state: State) -> tuple[Condition, ...]:
    """By seat, whether it has no cards."""
    return tuple(held == 0 for held in state.held)


def is_over(state: State) -> Condition:  # kota.end.first-out, kota.house.play-on
    all_but_one_out = Count(empty_hands(state)) >= state.rules.players - 1
    return If(state.rules.play_on, all_but_one_out, Or(*empty_hands(state)))


def places(state: State) -> tuple[Number, ...]:
    """By seat, its place, or 0 while it has none."""
    by_seat = []
    for seat, is_empty in enumerate(empty_hands(state)):
        by_going_out = [
            (And(index < state.placed, finisher == seat), index + 1)
            for index, finisher in enumerate(state.order)
        ]
        with_play_on = First(by_going_out, If(is_over(state), state.rules.players, 0))
        by_seat.append(If(state.rules.play_on, with_play_on, If(is_empty, 1, 0)))
    return tuple(by_seat)


def winners(state: State) -> tuple[Condition, ...]:
    """By seat, whether it has won."""
    return tuple(And(is_over(state), place == 1) for place in places(state))


def all_show(cards: MarkedCards, number: Number) -> Condition:  # kota.hand.either-number
    return And(Implies(mark, Or(card.low == number, card.high == number)) for mark, card in cards)


def is_set(cards: MarkedCards) -> Condition:  # kota.set.same-number
    return Or(all_show(cards, number) for number in NUMBERS)


def worth(cards: MarkedCards) -> Number:  # kota.set.lone-card, kota.set.worth
    higher_number = First(((mark, card.high) for mark, card in cards), 0)
    shared_number = First(((all_show(cards, number), number) for number in NUMBERS), 0)
    return If(Count(mark for mark, _ in cards) == 1, higher_number, shared_number)


def beats(new: Set, old: Set) -> Condition:  # kota.beat.more-cards, kota.beat.higher-number
    return Or(new.size > old.size, And(new.size == old.size, new.number > old.number))


def guards(state: State, asker: Number, action: Action) -> Guards:
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    has_passed = Or(And(asker == seat, passed) for seat, passed in enumerate(state.passed))
    yield "kota.house.play-on", Not(And(is_over(state), state.rules.play_on))
    yield "kota.end.first-out", Not(is_over(state))
    yield "kota.pass.binding", Not(And(has_passed, state.rules.binding_passes))
    yield "kota.turn.order", asker == state.turn
    yield from action_guards(state, action)


def action_guards(state: State, action: Action) -> Guards:
    """The guards that don't depend on who asks."""
    if action == PASS:  # kota.pass.free: nothing else stands in its way
        yield "kota.lead.must-play", state.top.size > 0
        return
    marks, size = action
    held = At(state.held, state.turn)
    cards = Marked(marks, At(state.hands, state.turn))

    in_hand = And(Implies(mark, slot < held) for mark, slot in _marked_slots(marks))
    yield "kota.set.from-hand", And(size >= 1, Count(marks) == size, in_hand)

    # A gap is an unmarked slot with a mark on either side.
    gaps = (And(Or(*marks[:slot]), Not(mark), Or(*marks[slot:])) for slot, mark in enumerate(marks))
    yield "kota.set.adjacent", Not(Or(gaps))
    yield "kota.set.same-number", is_set(cards)

    has_opener = Or(And(mark, same_card(card, OPENER)) for mark, card in cards)
    opens = And(has_opener, _alone_if_asked(state, size))
    yield "kota.opening.card", Implies(state.opening, opens)

    # kota.lead.any-set: every set beats NO_SET. kota.trick.follow: else it must beat the latest.
    yield "kota.beat.more-cards", size >= state.top.size
    yield "kota.beat.higher-number", beats(Set(state.turn, size, worth(cards)), state.top)


def effect(state: State, action: Action) -> State:
    """The state after a legal action."""
    return advance_turn(after_action(state, action))


def after_action(state: State, action: Action) -> State:
    """What the action itself does. The turn has yet to move."""
    if action == PASS:
        return state._replace(passed=Put(state.passed, state.turn, True))  # kota.pass.binding
    marks, size = action
    hand = At(state.hands, state.turn)
    cards_left = At(state.held, state.turn) - size
    cards = Marked(marks, hand)

    # kota.hand.order, kota.hand.gap-closes: the cards behind the set move up by its size.
    gap = First(_marked_slots(marks), 0)
    closed = tuple(If(slot < gap, card, At(hand, slot + size)) for slot, card in enumerate(hand))

    def on_table(card: Card) -> Number:
        return state.table(card) + Count(And(mark, same_card(other, card)) for mark, other in cards)

    return state._replace(
        hands=Put(state.hands, state.turn, closed),
        held=Put(state.held, state.turn, cards_left),
        top=Set(state.turn, size, worth(cards)),
        # kota.house.passes
        passed=tuple(And(passed, state.rules.binding_passes) for passed in state.passed),
        table=on_table,
        opening=False,
        # Every play writes this entry, but it counts only if ``placed`` grows.
        order=Put(state.order, state.placed, state.turn),  # kota.house.play-on
        placed=state.placed + If(And(cards_left == 0, state.rules.play_on), 1, 0),
    )


def advance_turn(state: State) -> State:
    """Hand the turn on, and clear the trick if nobody is left to answer its latest set."""
    owner = state.top.seat
    empty = empty_hands(state)
    skipped = tuple(map(Or, state.passed, empty))
    unanswered = And(Or(is_skipped, seat == owner) for seat, is_skipped in enumerate(skipped))
    is_won = And(unanswered, Not(is_over(state)))  # kota.trick.won
    leader = If(At(empty, owner), next_seat(owner, empty), owner)
    return state._replace(
        turn=If(is_over(state), NOBODY, If(is_won, leader, next_seat(state.turn, skipped))),
        top=If(is_won, NO_SET, state.top),
        passed=tuple(And(passed, Not(is_won)) for passed in state.passed),
        table=lambda card: If(is_won, 0, state.table(card)),
        spent=lambda card: state.spent(card) + If(is_won, state.table(card), 0),
    )


def next_seat(seat: Number, skipped: Sequence[Condition]) -> Number:
    """The nearest seat clockwise that is not skipped, or ``seat`` itself if all others are."""
    players = len(skipped)
    clockwise = [  # kota.turn.order, kota.pass.binding
        If(seat + distance < players, seat + distance, seat + distance - players)
        for distance in range(1, players)
    ]
    return First(((Not(At(skipped, other)), other) for other in clockwise), seat)


def _marked_slots(marks: Sequence[Condition]) -> list[tuple[Condition, int]]:
    return Marked(marks, range(len(marks)))


def _alone_if_asked(state: State, size: Number) -> Condition:
    """The switch of kota.ruling.opening-alone."""
    return Implies(state.rules.opening_alone, size == 1)
