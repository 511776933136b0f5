# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Kota Bunga's specification, for every deal and any length of play."""

from functools import partial

import z3

from tests.proofs import kota_spec, solver
from tests.proofs.checks import SpecFault, checks_in, listed, met
from tests.proofs.kota_induction import (
    accounted,
    any_card,
    any_start,
    any_state,
    any_steps,
    by_seat,
    by_stretch,
    proper_hand,
    sound,
)
from tests.proofs.solver import Goal
from tests.proofs.terms import And, At, Count, If, Implies, Not, Or

# Three come first: some faults don't show with two, and a refuted theorem stops at once.
PLAYERS = sorted(kota_spec.PLAYERS, key=lambda n: n < 3)
MOST_ACTIONS = {2: 53, 3: 100, 4: 161, 5: 201}
theorem = partial(
    solver.theorem,
    instances=PLAYERS,
    scope=f"{listed(sorted(PLAYERS))} players; every deal and length of play; "
    "opening_alone on and off",
)


@theorem(
    "kota.theorem.invariant",
    statement="The player to act has not passed. The owner of the latest set has not passed and "
    "is not to act, and everyone between the two has passed. Nobody has passed before a lead, "
    "and the opener holds 1/2.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="turn.order pass.binding trick.won opening.holder",
    planted=[SpecFault("the turn goes to a passer", "(Not(At(passed, p)), p)", "(True, p)")],
    invariants="passer-stays-out",
)
def invariant(spec, n):
    start, dealt = any_start(spec, n, spec.OPENER)
    yield Goal(dealt, sound(spec, start))
    for step in any_steps(spec, n):
        yield step.shows(sound(spec, step.after))


@theorem(
    "kota.theorem.cards-conserved",
    statement="Each card of the deck is in exactly one place: a hand, the trick, or out of play. "
    "No other card is anywhere.",
    formula=("∀c: hands(c) + table(c) + spent(c) = [c ∈ deck]",),
    clauses="setup.deal setup.deck set.from-hand trick.won",
    planted=[
        SpecFault("a won trick vanishes", "If(won, s.table(card), 0)", "0"),
        SpecFault("the wrong card leaves the hand", "If(i < gap,", "If(i <= gap,"),
    ],
    invariants="cards-conserved",
)
def cards_conserved(spec, n):
    card, (play, passing) = any_card(spec, "card"), any_steps(spec, n)
    start, dealt = any_start(spec, n, card)
    given = [accounted(spec, play.before, card)]
    yield Goal(dealt, accounted(spec, start, card))
    yield passing.shows(accounted(spec, passing.after, card), given)
    yield play.shows(accounted(spec, play.after, card), given, list(by_stretch(play)))


@theorem(
    "kota.theorem.proper-hands",
    statement="The player to act holds only real cards, and none of them twice.",
    formula=("i < held ⇒ 1 ≤ hand[i].low < hand[i].high ≤ 10", "j < i < held ⇒ hand[j] ≠ hand[i]"),
    clauses="setup.cards setup.deck",
    planted=[SpecFault("any two numbers are a card", "And(is_card(card), kept", "And(True, kept")],
)
def proper_hands(spec, n):
    s = any_state(spec, n)
    running = [sound(spec, s), Not(spec.over(s))]
    for card, proper in zip(At(s.hands, s.turn), proper_hand(spec, n), strict=True):
        yield Goal([*running, accounted(spec, s, card)], proper, by_seat(s))


@theorem(
    "kota.theorem.hand-order",
    statement="A play leaves the other cards of that hand in their order, with no gap. No other "
    "hand changes, and a pass changes none.",
    formula=("i ∉ M ⇒ hand′[i − |{j ∈ M: j < i}|] = hand[i]", "held′ = held − |M|"),
    clauses="hand.order hand.gap-closes",
    planted=[SpecFault("the gap closes by one card only", "At(hand, i + size)", "At(hand, i + 1)")],
    invariants="hand-order",
)
def hand_order(spec, n):
    for step in any_steps(spec, n):
        s, t, claims = step.before, step.after, []
        marks = [False] * spec.hand_size(n) if step.action == spec.PASS else step.action.marks
        hand, rest, held = At(s.hands, s.turn), At(t.hands, s.turn), At(s.held, s.turn)
        for i, card in enumerate(hand):
            moved = spec.same(At(rest, i - Count(marks[:i])), card)
            claims.append(Implies(And(i < held, Not(marks[i])), moved))
        for p in range(n):
            unchanged = And(*map(spec.same, s.hands[p], t.hands[p]), s.held[p] == t.held[p])
            claims.append(If(s.turn == p, t.held[p] == held - Count(marks), unchanged))
        yield step.shows(And(*claims))


@theorem(
    "kota.theorem.legal-sets",
    statement="A legal play is neighbouring cards of the player's hand. Two or more share exactly "
    "one number and are worth it. A lone card is worth its higher number.",
    formula=(
        "M = {a, …, b} with 0 ≤ a ≤ b < held",
        "|M| ≥ 2 ⇒ ⋂ {hand[i]: i ∈ M} = {top′.number}",
        "|M| = 1 ⇒ top′.number = max hand[a]",
    ),
    clauses="set.from-hand set.adjacent set.same-number set.worth set.lone-card hand.either-number",
    planted=[
        SpecFault("a set may have a gap", "stretches == 1", "stretches <= 2"),
        SpecFault("a lone card counts low", "(mark, card.high)", "(mark, card.low)"),
        SpecFault("any neighbours are a set", 'same-number", is_set(cards)', 'same-number", True'),
    ],
)
def legal_sets(spec, n):
    play, _ = any_steps(spec, n)
    s, top, marks, x = play.before, play.after.top, play.action.marks, z3.Int("x")
    cards = list(zip(marks, At(s.hands, s.turn), strict=True))
    inside = And(Implies(mark, i < At(s.held, s.turn)) for i, mark in enumerate(marks))
    gap = Or(And(Or(*marks[:i]), Not(marks[i]), Or(*marks[i:])) for i in range(1, len(marks)))
    yield play.shows(And(Or(*marks), inside, Not(gap), top.size == Count(marks)))
    shared = And(Implies(mark, Or(x == c.low, x == c.high)) for mark, c in cards)
    higher = And(Implies(m, top.number == If(c.low > c.high, c.low, c.high)) for m, c in cards)
    claim = If(top.size == 1, higher, shared == (x == top.number))
    yield play.shows(claim, proper_hand(spec, n))


@solver.theorem(
    "kota.theorem.strict-order",
    instances=[None],
    scope="all whole numbers as sizes and worths",
    statement="No set beats itself, and beating is transitive. Of two sets that differ in size or "
    "worth, exactly one beats the other.",
    formula=(
        "¬(a ≻ a)",
        "a ≻ b ∧ b ≻ c ⇒ a ≻ c",
        "(a.size, a.number) ≠ (b.size, b.number) ⇒ (a ≻ b ⇔ ¬(b ≻ a))",
    ),
    clauses="beat.more-cards beat.higher-number",
    planted=[
        SpecFault("an equal number wins", "a.number > b.number", "a.number >= b.number"),
        SpecFault("a higher number wins at any size", "a.size == b.size", "True"),
    ],
    invariants="strict-order",
)
def strict_order(spec, _):
    a, b, c = (spec.Set(*z3.IntVector(name, 3)) for name in "abc")
    differ = Or(a.size != b.size, a.number != b.number)
    yield Goal([Not(differ)], Not(spec.beats(a, b)))
    yield Goal([spec.beats(a, b), spec.beats(b, c)], spec.beats(a, c))
    yield Goal([differ], spec.beats(a, b) != spec.beats(b, a))


@theorem(
    "kota.theorem.sets-rise",
    statement="Each set in a trick is larger than the one before, or as large and worth more. "
    "A pass leaves the latest set as it is, or ends the trick.",
    formula=("play ⇒ top′ ≻ top", "pass ⇒ top′ = top ∨ top′ = ∅"),
    clauses="trick.follow beat.more-cards beat.higher-number",
    planted=[SpecFault("any set of that size follows", "worth(cards)), s.top)", "11), s.top)")],
    invariants="sets-rise",
)
def sets_rise(spec, n):
    play, passing = any_steps(spec, n)
    old, new = play.before.top, play.after.top
    higher = If(new.size == old.size, new.number > old.number, new.size > old.size)
    yield play.shows(And(higher, new.seat == play.asker))
    kept = And(a == b for a, b in zip(old, passing.after.top, strict=True))
    yield passing.shows(Or(kept, passing.after.top.size == 0))


@theorem(
    "kota.theorem.can-act",
    statement="Until the game ends, the player to act has a legal action. One who faces a set may "
    "pass. A leader may not, but has a card that can be led alone.",
    formula=("¬over ⇒ (legal(pass) ⇔ top ≠ ∅)", "¬over ∧ top = ∅ ⇒ ∃i: legal(play {i})"),
    clauses="pass.free lead.any-set lead.must-play",
    planted=[SpecFault("a set needs two cards", "And(size >= 1,", "And(size >= 2,")],
)
def can_act(spec, n):
    s, slots = any_state(spec, n), range(spec.hand_size(n))
    running = [sound(spec, s), Not(spec.over(s))]
    yield Goal(running, met(spec.guards(s, s.turn, spec.PASS)) == (s.top.size > 0))
    lone = (spec.Play(tuple(i == j for j in slots), 1) for i in slots)
    leads = Or(met(spec.guards(s, s.turn, play)) for play in lone)
    yield Goal([*running, s.top.size == 0, *proper_hand(spec, n)], leads, by_seat(s))


@theorem(
    "kota.theorem.turns",
    statement="Only the player to act can act. A pass stands until the trick ends, and the turn "
    "goes to the nearest player clockwise who is still in. The trick ends just when all but "
    "one have passed, and the owner of its latest set leads.",
    formula=(
        "top′ ≠ ∅ ⇒ passed′ = P",
        "top′ ≠ ∅ ∧ ¬over′ ⇒ turn′ = first seat after turn outside P",
        "top′ = ∅ ⇔ |P| = n − 1",
        "top′ = ∅ ⇒ turn′ = top.seat ∧ passed′ = ∅",
    ),
    clauses="turn.order pass.binding trick.won",
    planted=[
        SpecFault("turns go counterclockwise", "(seat + k)", "(seat - k)"),
        SpecFault("a pass is forgotten", "Put(s.passed, s.turn, True)", "s.passed"),
        SpecFault("the last passer leads", "If(won, s.top.seat,", "If(won, s.turn,"),
    ],
    invariants="passer-stays-out clockwise last-player-leads",
)
def turns(spec, n):
    for step in any_steps(spec, n):
        s, t, ended = step.before, step.after, step.after.top.size == 0
        out = [Or(s.passed[p], And(step.action == spec.PASS, s.turn == p)) for p in range(n)]
        way = (t.turn - s.turn) % n
        skipped = And(Implies(k < way, At(out, (s.turn + k) % n)) for k in range(1, n))
        moves_on = Or(spec.over(t), And(way > 0, skipped, Not(At(out, t.turn))))
        goes_on = And(moves_on, *(t.passed[p] == out[p] for p in range(n)))
        restarts = And(t.turn == s.top.seat, Not(Or(*t.passed)))
        ends_in_time = (Count(out) == n - 1) == ended
        yield step.shows(And(step.asker == s.turn, ends_in_time, If(ended, restarts, goes_on)))


@theorem(
    "kota.theorem.opening-card",
    statement="The first action of a game is a set with 1/2 in it, and with opening_alone it is "
    "that card alone. The demand ends there.",
    formula=("start(s) ⇒ opening", "opening ⇒ play ∧ ∃i ∈ M: hand[i] = 1/2", "¬opening′"),
    clauses="opening.holder opening.card",
    planted=[SpecFault("any set may open", "Implies(s.opening, opens)", "True")],
    invariants="opening-card",
)
def opening_card(spec, n):
    (play, passing), (start, dealt) = any_steps(spec, n), any_start(spec, n, spec.OPENER)
    s, marks = play.before, play.action.marks
    cards = zip(marks, At(s.hands, s.turn), strict=True)
    has_it = Or(And(mark, card.low == 1, card.high == 2) for mark, card in cards)
    opens = And(has_it, Implies(s.rules.opening_alone, Count(marks) == 1))
    yield Goal(dealt, start.opening)
    yield play.shows(And(Implies(s.opening, opens), Not(play.after.opening)))
    yield passing.shows(Not(Or(s.opening, passing.after.opening)))


@theorem(
    "kota.theorem.one-winner",
    statement="A finished game has exactly one winner, who has just played their last card. "
    "No action is legal after that.",
    formula=("over′ ⇒ winners′ = {turn} ∧ |M| = held", "over ⇒ no action is legal"),
    clauses="end.first-out",
    planted=[SpecFault("one card left is a win", "tuple(held == 0 for", "tuple(held <= 1 for")],
    invariants="one-winner",
)
def one_winner(spec, n):
    play, passing = any_steps(spec, n)
    s, won = play.before, spec.winners(play.after)
    last = Count(play.action.marks) == At(s.held, s.turn)
    yield play.shows(And(won[p] == And(last, s.turn == p) for p in range(n)))
    yield passing.shows(Not(spec.over(passing.after)))
    yield Goal([play.invariant, spec.over(s)], Not(Or(play.legal, passing.legal)))


@theorem(
    "kota.theorem.ends-within-bound",
    statement=f"With {listed(MOST_ACTIONS)} players, no game takes more than "
    f"{listed(MOST_ACTIONS.values())} actions.",
    formula=(
        "rank = n·(Σ held − n) + 1 + passes still due, or 0 if over",
        "start(s) ⇒ rank = bound(n)",
        "s → s′ ⇒ 0 ≤ rank′ < rank",
    ),
    clauses="end.first-out lead.must-play pass.binding",
    prose="A whole number that starts at the bound, falls with each action and never goes below "
    "0 allows no more actions than the bound.",
    planted=[SpecFault("the leader may pass", 'must-play", s.top.size > 0', 'must-play", True')],
    invariants="ends-within-bound",
)
def ends_within_bound(spec, n):
    def rank(s):
        due = If(s.top.size > 0, n - 1 - Count(s.passed), 0)
        return If(spec.over(s), 0, n * (sum(s.held) - n) + 1 + due)

    start, dealt = any_start(spec, n, spec.OPENER)
    yield Goal(dealt, rank(start) == MOST_ACTIONS[n])
    for step in any_steps(spec, n):
        yield step.shows(And(rank(step.after) >= 0, rank(step.after) < rank(step.before)))


CHECKS = checks_in(globals())
