# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Kota Bunga's specification, for every deal and any length of play."""

from functools import partial
from itertools import combinations

import z3

from proofs.kota import history
from proofs.kota import spec as kota_spec
from proofs.kota.induction import (
    accounted,
    any_card,
    any_rules,
    any_start,
    any_state,
    any_steps,
    between,
    by_seat,
    by_stretch,
    proper,
    proper_hand,
    seated,
    sound,
)
from proofs.prover import solver
from proofs.prover.checks import SpecFault, checks_in, listed, met
from proofs.prover.lemmas import lemma, use
from proofs.prover.solver import Goal
from proofs.prover.terms import And, At, Below, Count, Equal, If, Implies, Not, Or

# Three come first: some faults don't show with two, and a refuted theorem stops at once.
PLAYERS = sorted(kota_spec.PLAYERS, key=lambda n: n < 3)
MOST_ACTIONS = {2: 53, 3: 100, 4: 161, 5: 201}  # in the published game
theorem = partial(
    solver.theorem,
    instances=PLAYERS,
    scope="2 to 8 players; every hand size, deal and length of play; each switch on and off",
)


@theorem(
    "kota.theorem.invariant",
    statement="The player to act has cards and has not passed. The owner of the latest set has not "
    "passed and is not to act, and everyone between the two has passed or is out. Nobody has "
    "passed before a lead, and the opener holds 1/2. With play_on, those who are out have places.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="turn.order pass.binding trick.won opening.holder",
    planted=[SpecFault("the turn goes to a passer", "(Not(At(skipped, p)), p)", "(True, p)")],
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
    # What a play does to its own hand is hard, but the same in every seat.
    s, action = seated(play.before, 0), play.action
    t, guards = spec.acted(s, action), dict(spec.action_guards(s, action))
    fits = [guards["kota.set.from-hand"], guards["kota.set.adjacent"], s.held[0] <= spec.slots(n)]
    kept = Equal(*(spec.copies(x.hands[0], x.held[0], card) + x.table(card) for x in (s, t)))
    in_any_seat = lemma(fits, kept, cases=list(by_stretch(action, s.held[0], t.held[0])))
    for seat in range(n):
        s = seated(play.before, seat)
        given = [sound(spec, s), accounted(spec, s, card), met(spec.guards(s, seat, action))]
        given.append(use(in_any_seat, given))
        yield Goal(given, accounted(spec, spec.effect(s, action), card))


@theorem(
    "kota.theorem.whole-trick",
    statement="The sets of a trick rise, and nobody who was still in was skipped. No seat has held "
    "and played more than it was dealt, and those who went out did so in the order of their last "
    f"sets. A trick has at most {history.MOST_SETS} sets.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="trick.follow turn.order pass.binding setup.deal house.play-on",
    planted=[SpecFault("a set forgets the passes", "And(out, s.rules.binding_passes)", "False")],
)
def whole_trick(spec, n):
    yield from history.goals(spec, n)


@theorem(
    "kota.theorem.house-decks",
    statement="The deck for a chosen hand size has a hand for each player, and 1/2 is in it. With "
    "the published hand size it is the published deck.",
    formula=("|deck| = n·hand_size", "hand_size = published(n) ⇒ deck = published deck"),
    clauses="house.hand-size setup.deck setup.deal",
    planted=[
        SpecFault(
            "cards are ranked from the other end",
            "0) for n in NUMBERS) + card.low",
            "0) for n in NUMBERS) + card.high - card.low",
        )
    ],
)
def house_decks(spec, n):
    r, card = any_rules(spec, n), any_card(spec, "card")
    size = Count(spec.in_deck(r, spec.Card(*pair)) for pair in combinations(spec.NUMBERS, 2))
    yield Goal([spec.is_table(r)], And(size == n * spec.hand_size(r), spec.in_deck(r, spec.OPENER)))
    if n in spec.PUBLISHED_HANDS:
        sizes = spec.NOT_CHOSEN, spec.PUBLISHED_HANDS[n]
        yield Goal([], Equal(*(spec.in_deck(r._replace(hand_size=each), card) for each in sizes)))


@theorem(
    "kota.theorem.proper-hands",
    statement="The player to act holds only real cards, and none of them twice.",
    formula=("i < held ⇒ 1 ≤ hand[i].low < hand[i].high ≤ 10", "j < i < held ⇒ hand[j] ≠ hand[i]"),
    clauses="setup.cards setup.deck",
    planted=[SpecFault("any two numbers are a card", "And(is_card(card), kept", "And(True, kept")],
)
def proper_hands(spec, n):
    s = any_state(spec, n)
    hand, held = At(s.hands, s.turn), At(s.held, s.turn)
    yield Goal(proper_hand(spec, s), And(*proper(spec, hand, held)))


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
        marks = [False] * spec.slots(n) if step.action == spec.PASS else step.action.marks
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
        SpecFault(
            "a set may have a gap", "Or(*marks[:i]), Not(mark)", "Or(*marks[1:i]), Not(mark)"
        ),
        SpecFault("a lone card counts low", "(mark, card.high)", "(mark, card.low)"),
        SpecFault("any neighbours are a set", 'same-number", is_set(cards)', 'same-number", True'),
    ],
)
def legal_sets(spec, n):
    play, _ = any_steps(spec, n)
    s, marks, x = play.before, play.action.marks, z3.Int("x")
    top = spec.acted(s, play.action).top
    cards = list(zip(marks, At(s.hands, s.turn), strict=True))
    inside = And(Implies(mark, i < At(s.held, s.turn)) for i, mark in enumerate(marks))
    stretches = combinations(range(len(marks) + 1), 2)
    is_stretch = Or(And(Equal(m, a <= i < b) for i, m in enumerate(marks)) for a, b in stretches)
    yield play.shows(And(is_stretch, inside, top.size == Count(marks)))
    shared = And(Implies(mark, Or(x == c.low, x == c.high)) for mark, c in cards)
    higher = And(Implies(m, top.number == If(c.low > c.high, c.low, c.high)) for m, c in cards)
    claim = If(top.size == 1, higher, shared == (x == top.number))
    yield play.shows(claim, proper_hand(spec, s))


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
    formula=("play ⇒ top′ ≻ top ∨ top′ = ∅", "pass ⇒ top′ = top ∨ top′ = ∅"),
    clauses="trick.follow beat.more-cards beat.higher-number",
    planted=[SpecFault("any set of that size follows", "worth(cards)), s.top)", "11), s.top)")],
    invariants="sets-rise",
)
def sets_rise(spec, n):
    play, passing = any_steps(spec, n)
    old, new = play.before.top, spec.acted(play.before, play.action).top
    higher = If(new.size == old.size, new.number > old.number, new.size > old.size)
    yield play.shows(And(higher, new.seat == play.asker))
    for step, latest in ((play, new), (passing, old)):
        yield step.shows(Or(And(*map(Equal, latest, step.after.top)), step.after.top.size == 0))


@theorem(
    "kota.theorem.can-act",
    statement="Until the game ends, the player to act has a legal action. One who faces a set may "
    "pass. A leader may not, but has a card that can be led alone.",
    formula=("¬over ⇒ (legal(pass) ⇔ top ≠ ∅)", "¬over ∧ top = ∅ ⇒ ∃i: legal(play {i})"),
    clauses="pass.free lead.any-set lead.must-play",
    planted=[SpecFault("a set needs two cards", "And(size >= 1,", "And(size >= 2,")],
)
def can_act(spec, n):
    s, slots = any_state(spec, n), range(spec.slots(n))
    running = [sound(spec, s), Not(spec.over(s))]
    yield Goal(running, met(spec.guards(s, s.turn, spec.PASS)) == (s.top.size > 0))
    lone = (spec.Play(tuple(i == j for j in slots), 1) for i in slots)
    leads = Or(met(spec.guards(s, s.turn, play)) for play in lone)
    yield Goal([*running, s.top.size == 0, *proper_hand(spec, s)], leads, by_seat(s))


@theorem(
    "kota.theorem.turns",
    statement="Only the player to act can act. A binding pass stands until the trick ends, and the "
    "turn goes to the nearest player clockwise who is still in. The trick ends just when all the "
    "others with cards have passed. Its winner leads, or the next player who has cards.",
    formula=(
        "top′ ≠ ∅ ⇒ passed′ = P",
        "top′ ≠ ∅ ∧ ¬over′ ⇒ turn′ = first seat after turn outside P ∪ E′",
        "top′ = ∅ ⇔ ¬over′ ∧ |P ∪ E′ ∪ {owner}| = n",
        "top′ = ∅ ⇒ turn′ = first seat from owner outside E′ ∧ passed′ = ∅",
    ),
    clauses="turn.order pass.binding trick.won house.play-on",
    planted=[
        SpecFault("turns go counterclockwise", "for p in clockwise)", "for p in clockwise[::-1])"),
        SpecFault("a pass is forgotten", "Put(s.passed, s.turn, True)", "s.passed"),
        SpecFault("the last passer leads", "If(won, leader,", "If(won, s.turn,"),
        SpecFault("one who is out leads", "If(At(empty(s), s.top.seat),", "If(False,"),
    ],
    invariants="passer-stays-out clockwise last-player-leads",
)
def turns(spec, n):
    for step in any_steps(spec, n):
        s, t, is_pass, seats = step.before, step.after, step.action == spec.PASS, range(n)
        stands, owner = is_pass or s.rules.binding_passes, s.top.seat if is_pass else s.turn
        passed = [Or(And(s.passed[p], stands), And(is_pass, s.turn == p)) for p in seats]
        out, empty = [Or(passed[p], t.held[p] == 0) for p in seats], spec.empty(t)

        def is_nearest(start, skipped, turn=t.turn):
            jumped = (Implies(between(start, p, turn), out) for p, out in enumerate(skipped))
            return And(turn != start, Not(At(skipped, turn)), *jumped)

        goes_on = And(Or(spec.over(t), is_nearest(s.turn, out)), *map(Equal, t.passed, passed))
        leads = If(At(empty, owner), is_nearest(owner, empty), t.turn == owner)
        ends = And(Not(spec.over(t)), *(Or(out[p], owner == p) for p in seats))
        follows = If(ends, And(leads, Not(Or(*t.passed))), goes_on)
        yield step.shows(And(step.asker == s.turn, Equal(ends, t.top.size == 0), follows))


@theorem(
    "kota.theorem.passes-in-a-row",
    statement="Where passes don't bind, the only passes that stand were made in a row since the "
    "latest set, and after a set the next player with cards has the turn.",
    formula=(
        "¬binding ⇒ passed = seats between top.seat and turn, outside E",
        "¬binding ∧ play ∧ ¬over′ ⇒ turn′ = first seat after turn outside E′",
    ),
    clauses="house.passes",
    planted=[SpecFault("passes always bind", "And(out, s.rules.binding_passes)", "out")],
)
def passes_in_a_row(spec, n):
    play, passing = any_steps(spec, n)
    for step in (play, passing):
        t = step.after
        runs = [Not(t.rules.binding_passes), Not(spec.over(t))]
        skipped = [
            And(t.top.size > 0, between(t.top.seat, p, t.turn), t.held[p] > 0) for p in range(n)
        ]
        yield step.shows(And(*map(Equal, t.passed, skipped)), runs)
        if step is play:
            yield step.shows(And(t.top.size > 0, Not(Or(*skipped))), runs)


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
    statement="A finished game has exactly one winner, who has no cards. Without play_on they have "
    "just played their last. No action is legal after the end.",
    formula=(
        "over′ ⇒ |winners′| = 1 ∧ winners′ ⊆ E′",
        "¬play_on ⇒ (winners′ = {turn} ⇔ |M| = held)",
        "over ⇒ no action is legal",
    ),
    clauses="end.first-out",
    planted=[SpecFault("one card left is a win", "tuple(held == 0 for", "tuple(held <= 1 for")],
    invariants="one-winner",
)
def one_winner(spec, n):
    play, passing = any_steps(spec, n)
    s, t, won = play.before, play.after, spec.winners(play.after)
    last = Count(play.action.marks) == At(s.held, s.turn)
    yield play.shows(
        And(won[p] == And(last, s.turn == p) for p in range(n)), [Not(s.rules.play_on)]
    )
    have_none = And(Implies(won[p], t.held[p] == 0) for p in range(n))
    yield play.shows(And(Count(won) == If(spec.over(t), 1, 0), have_none))
    yield passing.shows(Not(spec.over(passing.after)))
    yield Goal([play.invariant, spec.over(s)], Not(Or(play.legal, passing.legal)))


@theorem(
    "kota.theorem.places",
    statement="With play_on, whoever empties their hand takes the best place left, and no place "
    "ever changes. The game ends when one player holds cards, who is last. Then all have "
    "different places.",
    formula=(
        "|M| = held ⇒ place′(turn) = |E| + 1",
        "place(p) > 0 ⇒ place′(p) = place(p)",
        "over′ ⇔ |E′| = n − 1",
        "over′ ⇒ {place′(p)} = {1, …, n}",
    ),
    clauses="house.play-on",
    planted=[
        SpecFault("the latest out is first", "Put(s.order, s.placed,", "Put(s.order, 0,"),
        SpecFault("the last player plays on", ">= s.rules.players - 1", ">= s.rules.players"),
    ],
    invariants="places-in-order",
)
def places(spec, n):
    for step in any_steps(spec, n):
        s, t, claims = step.before, step.after, []
        ends = Count(spec.empty(t)) == n - 1
        for p, (old, new) in enumerate(zip(spec.places(s), spec.places(t), strict=True)):
            taken = If(t.held[p] == 0, Count(spec.empty(s)) + 1, If(ends, n, 0))
            claims.append(new == If(old > 0, old, taken))
        yield step.shows(And(Equal(spec.over(t), ends), *claims), [s.rules.play_on])
    s = any_state(spec, n)
    differ = And(z3.Distinct(*spec.places(s)), *(Below(place - 1, n) for place in spec.places(s)))
    yield Goal([sound(spec, s), s.rules.play_on, spec.over(s)], differ)


@theorem(
    "kota.theorem.ends-within-bound",
    statement=f"Every game ends. With {listed(MOST_ACTIONS)} players, the published game takes at "
    f"most {listed(MOST_ACTIONS.values())} actions.",
    formula=(
        "k = 2 with play_on, and otherwise n; bound = n·(|deck| − k) + 1",
        "rank = n·(Σ held − k) + 1 + passes still due, or 0 if over",
        "start(s) ⇒ rank = bound",
        "s → s′ ⇒ 0 ≤ rank′ < rank",
    ),
    clauses="end.first-out lead.must-play pass.binding house.passes house.play-on",
    prose="A whole number that starts at the bound, falls with each action and never goes below "
    "0 allows no more actions than the bound.",
    planted=[SpecFault("the leader may pass", 'must-play", s.top.size > 0', 'must-play", True')],
    invariants="ends-within-bound",
)
def ends_within_bound(spec, n):
    def rank(s):
        due = If(s.top.size > 0, n - 1 - Count(s.passed), 0)
        return If(spec.over(s), 0, n * (sum(s.held) - If(s.rules.play_on, 2, n)) + 1 + due)

    start, dealt = any_start(spec, n, spec.OPENER)
    r = start.rules
    yield Goal(dealt, rank(start) == n * (n * spec.hand_size(r) - If(r.play_on, 2, n)) + 1)
    if n in MOST_ACTIONS:
        published = [r.hand_size == spec.NOT_CHOSEN, Not(r.play_on)]
        yield Goal([*dealt, *published], rank(start) == MOST_ACTIONS[n])
    for step in any_steps(spec, n):
        yield step.shows(And(rank(step.after) >= 0, rank(step.after) < rank(step.before)))


CHECKS = checks_in(globals())
