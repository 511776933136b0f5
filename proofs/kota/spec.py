"""Kota Bunga as a transition system: a state, a start, and a guard and an effect per action."""

from collections import namedtuple

from proofs.prover.terms import And, At, Count, Equal, First, If, Implies, Marked, Not, Or, Put, Sum

Rules = namedtuple("Rules", "players opening_alone hand_size binding_passes play_on")
Card = namedtuple("Card", "low high")
Set = namedtuple("Set", "seat size number")
# hands[p] is a row of slots, whose first held[p] are cards. top is the trick's latest set.
# table(card) and spent(card) count a card's copies in this trick and in the finished ones.
# The first ``placed`` of ``order`` are the seats that have taken a place by going out.
State = namedtuple("State", "rules hands held turn top passed table spent opening order placed")
# A play names some cards. marks[i] says whether slot i of the hand holds one of them.
Play = namedtuple("Play", "marks named")
PASS = "pass"

PLAYERS = range(2, 9)
PUBLISHED_HANDS = {2: 14, 3: 12, 4: 11, 5: 9}  # kota.setup.players, kota.setup.deal
NOT_CHOSEN = 0  # as a hand size
NUMBERS = range(1, 11)
OPENER = Card(1, 2)
NOBODY = -1
NO_SET = Set(NOBODY, 0, 0)


def is_card(card):  # kota.setup.cards
    return And(card.low >= 1, card.low < card.high, card.high <= 10)


def slots(players):
    return min(14, 45 // players)


def is_table(r):  # kota.house.hand-size
    chosen = And(r.hand_size >= 2, r.hand_size <= slots(r.players))
    return If(r.hand_size == NOT_CHOSEN, r.players in PUBLISHED_HANDS, chosen)


def hand_size(r):
    return If(r.hand_size == NOT_CHOSEN, PUBLISHED_HANDS.get(r.players, 0), r.hand_size)


def in_deck(r, card):  # kota.setup.deck, kota.house.hand-size
    published = {2: card.high <= 8, 3: card.high <= 9, 4: card.low != 9}.get(r.players, True)
    rank = Sum(If(card.high > n, n - 1, 0) for n in NUMBERS) + card.low
    kept = If(r.hand_size == NOT_CHOSEN, published, rank <= r.players * r.hand_size)
    return And(is_card(card), kept)


def same(a, b):
    return And(Equal(a.low, b.low), Equal(a.high, b.high))


def copies(hand, held, card):
    return Count(And(i < held, same(slot, card)) for i, slot in enumerate(hand))


def dealt(r, hands, card):  # kota.setup.deal: true of every card, in any order
    found = sum(copies(hand, hand_size(r), card) for hand in hands)
    return found == If(in_deck(r, card), 1, 0)


def start(r, hands):  # kota.setup.shuffle, kota.opening.holder
    size, n = hand_size(r), r.players
    holder = First(((copies(hands[p], size, OPENER) > 0, p) for p in range(n)), NOBODY)
    nowhere, order = (lambda _: 0), (NOBODY,) * (n - 1)
    return State(
        r, hands, (size,) * n, holder, NO_SET, (False,) * n, nowhere, nowhere, True, order, 0
    )


def empty(s):
    return tuple(held == 0 for held in s.held)


def over(s):  # kota.end.first-out, kota.house.play-on
    return If(s.rules.play_on, Count(empty(s)) >= s.rules.players - 1, Or(*empty(s)))


def places(s):
    """By seat, with 0 for none."""
    n, found = s.rules.players, []
    for p, is_empty in enumerate(empty(s)):
        taken = [(And(i < s.placed, seat == p), i + 1) for i, seat in enumerate(s.order)]
        found.append(If(s.rules.play_on, First(taken, If(over(s), n, 0)), If(is_empty, 1, 0)))
    return tuple(found)


def winners(s):
    return tuple(And(over(s), place == 1) for place in places(s))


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
    has_passed = Or(And(asker == p, out) for p, out in enumerate(s.passed))
    yield "kota.house.play-on", Not(And(over(s), s.rules.play_on))
    yield "kota.end.first-out", Not(over(s))
    yield "kota.pass.binding", Not(And(has_passed, s.rules.binding_passes))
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
    between = (And(Or(*marks[:i]), Not(mark), Or(*marks[i:])) for i, mark in enumerate(marks))
    yield "kota.set.adjacent", Not(Or(between))
    yield "kota.set.same-number", is_set(cards)
    opens = And(Or(And(m, same(c, OPENER)) for m, c in cards), _alone_if_asked(s, size))
    yield "kota.opening.card", Implies(s.opening, opens)
    # kota.lead.any-set: every set beats NO_SET. kota.trick.follow: else it must beat the latest.
    yield "kota.beat.more-cards", size >= s.top.size
    yield "kota.beat.higher-number", beats(Set(s.turn, size, worth(cards)), s.top)


def effect(s, action):
    return moved_on(acted(s, action))


def acted(s, action):
    """What the action itself does. The turn has yet to move."""
    if action == PASS:
        return s._replace(passed=Put(s.passed, s.turn, True))  # kota.pass.binding
    marks, size = action
    hand, left = At(s.hands, s.turn), At(s.held, s.turn) - size
    cards, gap = Marked(marks, hand), First(_slots(marks), 0)
    # kota.hand.order, kota.hand.gap-closes
    closed = tuple(If(i < gap, card, At(hand, i + size)) for i, card in enumerate(hand))
    return s._replace(
        hands=Put(s.hands, s.turn, closed),
        held=Put(s.held, s.turn, left),
        top=Set(s.turn, size, worth(cards)),
        passed=tuple(And(out, s.rules.binding_passes) for out in s.passed),  # kota.house.passes
        table=lambda card: s.table(card) + Count(And(m, same(c, card)) for m, c in cards),
        opening=False,
        order=Put(s.order, s.placed, s.turn),  # kota.house.play-on
        placed=s.placed + If(And(left == 0, s.rules.play_on), 1, 0),
    )


def moved_on(s):
    skipped = tuple(map(Or, s.passed, empty(s)))
    unanswered = And(Or(out, p == s.top.seat) for p, out in enumerate(skipped))
    won = And(unanswered, Not(over(s)))  # kota.trick.won
    leader = If(At(empty(s), s.top.seat), next_in(s.top.seat, empty(s)), s.top.seat)
    return s._replace(
        turn=If(over(s), NOBODY, If(won, leader, next_in(s.turn, skipped))),
        top=If(won, NO_SET, s.top),
        passed=tuple(And(out, Not(won)) for out in s.passed),
        table=lambda card: If(won, 0, s.table(card)),
        spent=lambda card: s.spent(card) + If(won, s.table(card), 0),
    )


def next_in(seat, skipped):  # kota.turn.order, kota.pass.binding
    n = len(skipped)
    clockwise = [If(seat + k < n, seat + k, seat + k - n) for k in range(1, n)]
    return First(((Not(At(skipped, p)), p) for p in clockwise), seat)


def _slots(marks):
    return Marked(marks, range(len(marks)))


def _alone_if_asked(s, size):  # the switch of kota.ruling.opening-alone
    return Implies(s.rules.opening_alone, size == 1)
