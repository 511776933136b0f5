"""Kota Bunga as a transition system: a state, a start, and a guard and an effect per action."""

from collections import namedtuple

from tests.proofs.terms import And, At, Count, Equal, First, If, Implies, Marked, Not, Or, Put

Rules = namedtuple("Rules", "players opening_alone")
Card = namedtuple("Card", "low high")
Set = namedtuple("Set", "seat size number")
# hands[p] is a row of slots, whose first held[p] are cards. top is the trick's latest set.
# table(card) and spent(card) count a card's copies in this trick and in the finished ones.
State = namedtuple("State", "rules hands held turn top passed table spent opening")
# A play names some cards. marks[i] says whether slot i of the hand holds one of them.
Play = namedtuple("Play", "marks named")
PASS = "pass"

PLAYERS = (2, 3, 4, 5)  # kota.setup.players
NUMBERS = range(1, 11)
OPENER = Card(1, 2)
NOBODY = -1
NO_SET = Set(NOBODY, 0, 0)


def is_card(card):  # kota.setup.cards
    return And(card.low >= 1, card.low < card.high, card.high <= 10)


def in_deck(players, card):  # kota.setup.deck
    kept = {2: card.high <= 8, 3: card.high <= 9, 4: card.low != 9, 5: True}
    return And(is_card(card), kept[players])


def hand_size(players):  # kota.setup.deal
    return {2: 14, 3: 12, 4: 11, 5: 9}[players]


def same(a, b):
    return And(Equal(a.low, b.low), Equal(a.high, b.high))


def copies(hand, held, card):
    return Count(And(i < held, same(slot, card)) for i, slot in enumerate(hand))


def dealt(players, hands, card):  # kota.setup.deal: true of every card, in any order
    found = sum(copies(hand, hand_size(players), card) for hand in hands)
    return found == If(in_deck(players, card), 1, 0)


def start(rules, hands):  # kota.setup.shuffle, kota.opening.holder
    size, n = hand_size(rules.players), rules.players
    holder = First(((copies(hands[p], size, OPENER) > 0, p) for p in range(n)), NOBODY)
    return State(
        rules, hands, (size,) * n, holder, NO_SET, (False,) * n, lambda _: 0, lambda _: 0, True
    )


def winners(s):  # kota.end.first-out
    return tuple(held == 0 for held in s.held)


def over(s):
    return Or(*winners(s))


def on_all(cards, n):  # kota.hand.either-number
    return And(Implies(mark, Or(card.low == n, card.high == n)) for mark, card in cards)


def is_set(cards):  # kota.set.same-number
    return Or(on_all(cards, n) for n in NUMBERS)


def worth(cards):  # kota.set.lone-card, kota.set.worth
    lone = First(((mark, card.high) for mark, card in cards), 0)
    shared = First(((on_all(cards, n), n) for n in NUMBERS), 0)
    return If(Count(mark for mark, _ in cards) == 1, lone, shared)


def beats(a, b):  # kota.beat.more-cards, kota.beat.higher-number
    return Or(a.size > b.size, And(a.size == b.size, a.number > b.number))


def guards(s, asker, action):
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    yield "kota.end.first-out", Not(over(s))
    yield "kota.pass.binding", Not(Or(And(asker == p, out) for p, out in enumerate(s.passed)))
    yield "kota.turn.order", asker == s.turn
    yield from action_guards(s, action)


def action_guards(s, action):
    if action == PASS:  # kota.pass.free: nothing else stands in its way
        yield "kota.lead.must-play", s.top.size > 0
        return
    marks, size = action
    held, cards = At(s.held, s.turn), Marked(marks, At(s.hands, s.turn))
    in_hand = And(Implies(mark, i < held) for mark, i in _slots(marks))
    yield "kota.set.from-hand", And(size >= 1, Count(marks) == size, in_hand)
    stretches = Count(And(m, i == 0 or Not(marks[i - 1])) for m, i in _slots(marks))
    yield "kota.set.adjacent", stretches == 1
    yield "kota.set.same-number", is_set(cards)
    opens = And(Or(And(m, same(c, OPENER)) for m, c in cards), _alone_if_asked(s, size))
    yield "kota.opening.card", Implies(s.opening, opens)
    # kota.lead.any-set: every set beats NO_SET. kota.trick.follow: else it must beat the latest.
    yield "kota.beat.more-cards", size >= s.top.size
    yield "kota.beat.higher-number", beats(Set(s.turn, size, worth(cards)), s.top)


def effect(s, action):
    return after_pass(s) if action == PASS else after_play(s, *action)


def after_play(s, marks, size):
    hand, left = At(s.hands, s.turn), At(s.held, s.turn) - size
    cards, gap = Marked(marks, hand), First(_slots(marks), 0)
    # kota.hand.order, kota.hand.gap-closes
    closed = tuple(If(i < gap, card, At(hand, i + size)) for i, card in enumerate(hand))
    return s._replace(
        hands=Put(s.hands, s.turn, closed),
        held=Put(s.held, s.turn, left),
        turn=If(left == 0, NOBODY, next_in(s.turn, s.passed)),  # kota.end.first-out
        top=Set(s.turn, size, worth(cards)),
        table=lambda card: s.table(card) + Count(And(m, same(c, card)) for m, c in cards),
        opening=False,
    )


def after_pass(s):
    passed = Put(s.passed, s.turn, True)  # kota.pass.binding
    won = And(Or(out, p == s.top.seat) for p, out in enumerate(passed))  # kota.trick.won
    return s._replace(
        turn=If(won, s.top.seat, next_in(s.turn, passed)),
        top=If(won, NO_SET, s.top),
        passed=tuple(And(out, Not(won)) for out in passed),
        table=lambda card: If(won, 0, s.table(card)),
        spent=lambda card: s.spent(card) + If(won, s.table(card), 0),
    )


def next_in(seat, passed):  # kota.turn.order, kota.pass.binding
    clockwise = [(seat + k) % len(passed) for k in range(1, len(passed))]
    return First(((Not(At(passed, p)), p) for p in clockwise), seat)


def _slots(marks):
    return Marked(marks, range(len(marks)))


def _alone_if_asked(s, size):  # the switch of kota.ruling.opening-alone
    return Implies(s.rules.opening_alone, size == 1)
