"""Kota Bunga as a transition system.

A card shows two different numbers from 1 to 10, and is written like 1/2. A hand is a sequence of
cards. A *state* has the hands, the seat to act, the latest set of the trick, and who has passed. An
*action* is a pass, or a play of some cards. It is legal if it meets all its ``guards``, and then
``effect`` gives the next state and ``events`` says what happened. Otherwise the first guard that
fails names the clause that refuses it, and ``reasons`` says why. The *asker* is the seat that asks
to take the action, whether or not it has the turn. A game is a ``start`` followed by legal actions.

Z3 is quick on a fixed number of integers and truth values, and slow on lists of unknown length.
That decides the encoding:

- A hand is a fixed row of *slots*, as many as the largest hand has cards. A count says how many of
  the first slots hold a card. What is in the others means nothing.
- A play is a row of *marks*, one truth value for each slot, which say whether that slot's card is
  played. Marks can describe any selection, so being adjacent is a rule to check, not a given.
- Of a trick, only the latest set is kept, since no rule looks further back. Cards that have left
  the hands are only counted.
- A missing value is a number that can't otherwise occur, such as ``NOBODY``.
- The number of players is never an unknown: each proof is run once for each number.
"""

# Every function works on plain numbers and on Z3 terms alike. So it uses ``And``, ``If`` and ``At``
# where ordinary code has ``and``, ``if`` and indexing. The manual prints this file, with the bodies
# as formulas. A comment that starts with two hashes is a heading there.

from collections.abc import Callable, Sequence
from typing import NamedTuple

from proofs.prover.checks import Guards
from proofs.prover.reports import Choose, Reason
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

## States and actions


class Rules(NamedTuple):
    """The options of a game, with the same names as in the library."""

    players: int
    opening_alone: Condition
    hand_size: Number  # or NOT_CHOSEN, for the published size
    binding_passes: Condition
    play_on: Condition


class Card(NamedTuple):
    """A card's two numbers."""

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
    """A moment between two actions. ``order`` has room for all players but the last one left."""

    rules: Rules
    hands: Sequence[Hand]  # by seat, a card for each slot
    held: Sequence[Number]  # by seat, how many of the first slots hold a card
    turn: Number  # the seat to act, or NOBODY after the end
    top: Set  # the latest set of the trick, or NO_SET before a lead
    passed: Sequence[Condition]  # by seat, whether its pass stands
    table: Callable[[Card], Number]  # the copies of a card that were played in this trick
    spent: Callable[[Card], Number]  # the copies of a card in finished tricks
    opening: Condition  # whether no set has been played yet
    order: Sequence[Number]  # the seats that have taken a place by going out, the earliest first
    placed: Number  # how many seats have a place; the later entries of ``order`` mean nothing


class Play(NamedTuple):
    """The cards that a player names, which need not be held. The only other action is ``PASS``."""

    marks: Sequence[Condition]  # by slot, whether it holds a card that the player named
    size: Number  # how many cards were named, counting repeats and cards that are not held


PASS = "pass"
Action = Play | str  # a play, or PASS

PLAYERS = range(2, 9)
PUBLISHED_HANDS = {2: 14, 3: 12, 4: 11, 5: 9}
NOT_CHOSEN = 0  # as a hand size
NUMBERS = range(1, 11)
OPENER = Card(1, 2)
NOBODY = -1
NO_SET = Set(seat=NOBODY, size=0, number=0)

## Setting up


def slots(players: int) -> int:
    """The most cards that a hand can have: an equal share of all 45, but no more than 14."""
    return min(14, 45 // players)


def has_valid_options(rules: Rules) -> Condition:  # kota.setup.players, kota.house.hand-size
    """The options are valid: two to five players, or a chosen hand size that fits the slots."""
    size_fits = And(rules.hand_size >= 2, rules.hand_size <= slots(rules.players))
    return If(rules.hand_size == NOT_CHOSEN, rules.players in PUBLISHED_HANDS, size_fits)


def is_card(card: Card) -> Condition:  # kota.setup.cards
    """There is a card for each pair of different numbers."""
    return And(card.low >= 1, card.low < card.high, card.high <= 10)


def same_card(one: Card, other: Card) -> Condition:
    """Cards are equal if their numbers are."""
    return And(Equal(one.low, other.low), Equal(one.high, other.high))


def copies(hand: Hand, held: Number, card: Card) -> Number:
    """How often a card is in the first ``held`` slots of a hand."""
    return Count(And(slot < held, same_card(other, card)) for slot, other in enumerate(hand))


def hand_size(rules: Rules) -> Number:  # kota.setup.deal
    """How many cards each player is dealt."""
    return If(rules.hand_size == NOT_CHOSEN, PUBLISHED_HANDS.get(rules.players, 0), rules.hand_size)


def dealt(rules: Rules, hands: Sequence[Hand], card: Card) -> Condition:  # kota.setup.deal
    """A card is in the hands as often as the deck has it. In a deal, this holds of every card."""
    in_hands = sum(copies(hand, hand_size(rules), card) for hand in hands)
    return in_hands == If(in_deck(rules, card), 1, 0)


def start(rules: Rules, hands: Sequence[Hand]) -> State:  # kota.setup.shuffle
    """Any deal, in any order, starts a game."""
    return State(
        rules=rules,
        hands=hands,
        held=tuple(hand_size(rules) for hand in hands),
        turn=first_to_act(rules, hands),
        top=NO_SET,
        passed=tuple(False for hand in hands),
        table=lambda card: 0,
        spent=lambda card: 0,
        opening=True,
        order=tuple(NOBODY for place in range(1, rules.players)),
        placed=0,
    )


def in_deck(rules: Rules, card: Card) -> Condition:  # kota.setup.deck
    """Two players use no card with a 9 or 10, three none with a 10, and four all but 9/10."""
    players = rules.players
    in_published_deck = First(
        [
            (players == 2, card.high <= 8),
            (players == 3, card.high <= 9),
            (players == 4, card.low != 9),
        ],
        True,
    )
    is_used = If(rules.hand_size == NOT_CHOSEN, in_published_deck, in_house_deck(rules, card))
    return And(is_card(card), is_used)


## Hands and sets


def selected(state: State, play: Play) -> MarkedCards:  # kota.hand.order
    """The hand to act, in its order, with the play's marks."""
    return Marked(play.marks, At(state.hands, state.turn))


def all_show(cards: MarkedCards, number: Number) -> Condition:  # kota.hand.either-number
    """A card counts as either of its numbers."""
    return And(Implies(mark, Or(card.low == number, card.high == number)) for mark, card in cards)


def closed_up(hand: Hand, play: Play) -> Hand:  # kota.hand.gap-closes
    """The cards behind a played set move up by its size."""
    size = play.size
    gap = First(((mark, slot) for slot, mark in enumerate(play.marks)), 0)
    return tuple(If(slot < gap, card, At(hand, slot + size)) for slot, card in enumerate(hand))


def is_from_hand(state: State, play: Play) -> Condition:  # kota.set.from-hand
    """A play names one or more different cards, all of them held."""
    held = At(state.held, state.turn)
    in_hand = And(Implies(mark, slot < held) for slot, mark in enumerate(play.marks))
    return And(play.size >= 1, Count(play.marks) == play.size, in_hand)


def is_adjacent(marks: Sequence[Condition]) -> Condition:  # kota.set.adjacent
    """No unmarked slot has a mark on both sides."""
    return Not(
        Or(And(Or(*marks[:slot]), Not(mark), Or(*marks[slot:])) for slot, mark in enumerate(marks))
    )


def is_set(cards: MarkedCards) -> Condition:  # kota.set.same-number
    """The cards of a set share a number."""
    return Or(all_show(cards, number) for number in NUMBERS)


def worth(cards: MarkedCards) -> Number:  # kota.set.worth
    """Two or more cards are worth the number that they share."""
    shared_number = First(((all_show(cards, number), number) for number in NUMBERS), 0)
    return If(Count(mark for mark, card in cards) == 1, lone_worth(cards), shared_number)


def has_enough_cards(new: Set, old: Set) -> Condition:  # kota.beat.more-cards
    """A smaller set never wins."""
    return new.size >= old.size


def beats(new: Set, old: Set) -> Condition:  # kota.beat.higher-number, kota.beat.more-cards
    """Sets are ordered by size, and then by number."""
    return Or(new.size > old.size, And(new.size == old.size, new.number > old.number))


def lone_worth(cards: MarkedCards) -> Number:  # kota.set.lone-card
    """A lone card is worth its higher number."""
    return First(((mark, card.high) for mark, card in cards), 0)


## Turns and tricks


def next_seat(seat: Number, skipped: Sequence[Condition]) -> Number:  # kota.turn.order
    """The nearest seat clockwise that is not skipped, or ``seat`` itself if all others are."""
    players = len(skipped)
    clockwise = [
        If(seat + step < players, seat + step, seat + step - players) for step in range(1, players)
    ]
    return First(((Not(At(skipped, other)), other) for other in clockwise), seat)


def first_to_act(rules: Rules, hands: Sequence[Hand]) -> Number:  # kota.opening.holder
    """Whoever holds 1/2 begins."""
    size = hand_size(rules)
    holders = [(copies(hand, size, OPENER) > 0, seat) for seat, hand in enumerate(hands)]
    return First(holders, NOBODY)


def has_opener(cards: MarkedCards) -> Condition:
    """Whether 1/2 is marked."""
    return Or(And(mark, same_card(card, OPENER)) for mark, card in cards)


def may_open(state: State, play: Play) -> Condition:  # kota.opening.card
    """The first set has 1/2 in it, and with ``opening_alone`` no other card."""
    is_alone_if_required = Implies(state.rules.opening_alone, play.size == 1)
    opens = And(has_opener(selected(state, play)), is_alone_if_required)
    return Implies(state.opening, opens)


def as_set(state: State, play: Play) -> Set:  # kota.lead.any-set
    """The set that a play makes. Every set beats ``NO_SET``, so any may lead."""
    return Set(state.turn, play.size, worth(selected(state, play)))


def may_pass(state: State) -> Condition:  # kota.lead.must-play, kota.pass.free
    """A leader must play. Anyone else may pass, whatever they hold."""
    return state.top.size > 0


def after_play(state: State, play: Play) -> State:  # kota.trick.follow
    """The cards go from the hand to the table, and are the set to beat."""
    cards = selected(state, play)
    cards_left = At(state.held, state.turn) - play.size

    def on_table(card: Card) -> Number:
        return state.table(card) + Count(And(mark, same_card(other, card)) for mark, other in cards)

    return state._replace(
        hands=Put(state.hands, state.turn, closed_up(At(state.hands, state.turn), play)),
        held=Put(state.held, state.turn, cards_left),
        top=as_set(state, play),
        passed=passes_after_play(state),
        table=on_table,
        opening=False,
        # Every play writes this entry, but it counts only if ``placed`` grows.
        order=Put(state.order, state.placed, state.turn),
        placed=state.placed + If(And(cards_left == 0, state.rules.play_on), 1, 0),
    )


def after_pass(state: State) -> State:  # kota.pass.free
    """A pass is only recorded."""
    return state._replace(passed=Put(state.passed, state.turn, True))


def is_bound(state: State, asker: Number) -> Condition:  # kota.pass.binding
    """With ``binding_passes``, whoever has passed stays out of the trick."""
    has_passed = Or(And(asker == seat, passed) for seat, passed in enumerate(state.passed))
    return And(has_passed, state.rules.binding_passes)


def advance_turn(state: State) -> State:  # kota.trick.won
    """The turn moves on. If nobody is left to answer a set, its owner wins the trick and leads."""
    owner = state.top.seat
    empty = empty_hands(state)
    skipped = tuple(Or(passed, empty[seat]) for seat, passed in enumerate(state.passed))
    nobody_can_answer = And(
        Or(is_skipped, seat == owner) for seat, is_skipped in enumerate(skipped)
    )
    is_won = And(nobody_can_answer, Not(is_over(state)))
    leader = If(At(empty, owner), next_seat(owner, empty), owner)
    next_to_act = If(is_won, leader, next_seat(state.turn, skipped))
    return state._replace(
        turn=If(is_over(state), NOBODY, next_to_act),
        top=If(is_won, NO_SET, state.top),
        passed=tuple(And(passed, Not(is_won)) for passed in state.passed),
        table=lambda card: If(is_won, 0, state.table(card)),
        spent=lambda card: state.spent(card) + If(is_won, state.table(card), 0),
    )


## The end


def empty_hands(state: State) -> tuple[Condition, ...]:
    """By seat, whether it has no cards."""
    return tuple(held == 0 for held in state.held)


def is_over(state: State) -> Condition:  # kota.end.first-out, kota.house.play-on
    """The first empty hand ends the game. With ``play_on``, all but one must be empty."""
    all_but_one_out = Count(empty_hands(state)) >= state.rules.players - 1
    return If(state.rules.play_on, all_but_one_out, Or(*empty_hands(state)))


def places(state: State) -> tuple[Number, ...]:  # kota.end.first-out
    """By seat, its place, or 0 while it has none."""
    return tuple(
        If(state.rules.play_on, place_in_order(state, seat), If(is_empty, 1, 0))
        for seat, is_empty in enumerate(empty_hands(state))
    )


def winners(state: State) -> tuple[Condition, ...]:  # kota.end.first-out
    """By seat, whether it has won."""
    return tuple(And(is_over(state), place == 1) for place in places(state))


## House rules


def in_house_deck(rules: Rules, card: Card) -> Condition:  # kota.house.hand-size
    """A chosen hand size takes the first cards in the order 1/2, 1/3, 2/3, 1/4 and so on."""
    # A card comes after all cards with a smaller high number. Each number n is the high number of
    # n - 1 cards.
    rank = Sum(If(card.high > number, number - 1, 0) for number in NUMBERS) + card.low
    return rank <= rules.players * rules.hand_size


def passes_after_play(state: State) -> tuple[Condition, ...]:  # kota.house.passes
    """Unless passes bind, a new set lets everyone back in."""
    return tuple(And(passed, state.rules.binding_passes) for passed in state.passed)


def place_in_order(state: State, seat: int) -> Number:  # kota.house.play-on
    """Players are placed as they go out. Whoever is left at the end is last."""
    by_going_out = [
        (And(index < state.placed, finisher == seat), index + 1)
        for index, finisher in enumerate(state.order)
    ]
    return First(by_going_out, If(is_over(state), state.rules.players, 0))


## A whole action


def guards(state: State, asker: Number, action: Action) -> Guards:
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    yield "kota.house.play-on", Not(And(is_over(state), state.rules.play_on))
    yield "kota.end.first-out", Not(is_over(state))
    yield "kota.pass.binding", Not(is_bound(state, asker))
    yield "kota.turn.order", asker == state.turn
    yield from action_guards(state, action)


def action_guards(state: State, action: Action) -> Guards:
    """The guards that don't depend on who asks."""
    if action == PASS:
        yield "kota.lead.must-play", may_pass(state)
    else:
        new = as_set(state, action)
        yield "kota.set.from-hand", is_from_hand(state, action)
        yield "kota.set.adjacent", is_adjacent(action.marks)
        yield "kota.set.same-number", is_set(selected(state, action))
        yield "kota.opening.card", may_open(state, action)
        yield "kota.beat.more-cards", has_enough_cards(new, state.top)
        yield "kota.beat.higher-number", beats(new, state.top)


def after_action(state: State, action: Action) -> State:
    """What the action itself does. The turn has yet to move."""
    return after_pass(state) if action == PASS else after_play(state, action)


def effect(state: State, action: Action) -> State:
    """The state after a legal action."""
    return advance_turn(after_action(state, action))


## Refusals


def reasons(state: State, action: Action, named: MarkedCards) -> dict[str, list[Reason]]:
    """For each clause, its reasons to refuse.

    ``named`` lists a play's cards in the order given. Entries past the last card are unmarked.
    """
    of_any_action = {
        "kota.house.play-on": [Reason(True, "game-over", {})],
        "kota.end.first-out": [Reason(True, "game-over", {})],
        "kota.pass.binding": [Reason(True, "has-passed", {})],
        "kota.turn.order": [Reason(True, "not-your-turn", {})],
        "kota.lead.must-play": [Reason(True, "leader-passes", {})],
    }
    return of_any_action if action == PASS else of_any_action | play_reasons(state, action, named)


def play_reasons(state: State, play: Play, named: MarkedCards) -> dict[str, list[Reason]]:
    """The reasons that only a play can have."""
    new = as_set(state, play)
    cards = {"cards": named}
    in_the_way = {"between": card_in_the_way(state, play)}
    sizes = {"size": new.size, "table_size": state.top.size}
    numbers = {"number": new.number, "table_number": state.top.number}
    return {
        "kota.set.from-hand": from_hand_reasons(state, play, named),
        "kota.set.adjacent": [Reason(True, "not-adjacent", cards | in_the_way)],
        "kota.set.same-number": [Reason(True, "no-shared-number", cards)],
        "kota.opening.card": [
            Reason(has_opener(selected(state, play)), "opening-card-not-alone", cards),
            Reason(True, "opening-card-missing", cards),
        ],
        "kota.beat.more-cards": [Reason(True, "too-few-cards", cards | sizes)],
        "kota.beat.higher-number": [Reason(True, "not-higher", cards | numbers)],
    }


def from_hand_reasons(state: State, play: Play, named: MarkedCards) -> list[Reason]:
    """The refusal names the first wrong card: one that is not held, or is named twice.

    So a wrong card that is held must have been named twice.
    """
    hand = At(state.hands, state.turn)
    held = At(state.held, state.turn)

    def is_held(card: Card) -> Condition:
        return Or(And(slot < held, same_card(other, card)) for slot, other in enumerate(hand))

    def is_repeated(card: Card) -> Condition:
        return Count(And(mark, same_card(other, card)) for mark, other in named) > 1

    wrong_cards = [
        (And(mark, Or(Not(is_held(card)), is_repeated(card))), card) for mark, card in named
    ]
    first_wrong = first_or_last(wrong_cards)
    first_wrong_is_held = first_or_last(
        [(is_wrong, is_held(card)) for is_wrong, card in wrong_cards]
    )
    return [
        Reason(play.size == 0, "no-cards", {}),
        Reason(first_wrong_is_held, "named-twice", {"card": first_wrong}),
        Reason(True, "not-in-hand", {"card": first_wrong}),
    ]


def card_in_the_way(state: State, play: Play) -> Card:
    """The first card that is not played and comes after one that is."""
    marks = play.marks
    hand = At(state.hands, state.turn)
    return first_or_last(
        [(And(Or(*marks[:slot]), Not(marks[slot])), card) for slot, card in enumerate(hand)]
    )


def first_or_last(options: Sequence[tuple[Condition, Card | Condition]]) -> Card | Condition:
    """The value of the first (condition, value) pair that holds, or else of the last."""
    return First(options[:-1], options[-1][1])


## Events


class SetPlayed(NamedTuple):
    """A seat has played the cards that it named."""

    seat: Number
    number: Number  # what they are worth
    place: Choose  # the place that it has taken by going out, or None


class Passed(NamedTuple):
    """A seat has passed."""

    seat: Number


class TrickWon(NamedTuple):
    """A seat has won the trick."""

    seat: Number
    leader: Number  # of the next one


class GameWon(NamedTuple):
    """The game is over."""

    seats: Sequence[Condition]  # by seat, whether it has won


def set_played(state: State, play: Play) -> SetPlayed:
    """A set earns a place only if it empties the hand, and only with ``play_on``."""
    after = effect(state, play)
    goes_out = Equal(At(after.held, state.turn), 0)
    place = Choose(state.rules.play_on, At(places(after), state.turn), None)
    return SetPlayed(state.turn, as_set(state, play).number, Choose(goes_out, place, None))


def events(state: State, action: Action) -> Choose:
    """A legal action reports itself, and then the end of the game or of the trick, if any."""
    after = effect(state, action)
    event = Passed(state.turn) if action == PASS else set_played(state, action)
    trick_won = TrickWon(after_action(state, action).top.seat, after.turn)
    while_running = Choose(after.top.size == 0, (event, trick_won), (event,))
    return Choose(is_over(after), (event, GameWon(winners(after))), while_running)
