# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Kota Bunga's specification, for every deal and any length of play.

Each theorem is a function that yields its goals for one number of players, and Z3 must prove them
all. Most are about one arbitrary legal step from a state that meets the invariant. The first three
theorems and ``stored_sets`` show that every state of a game meets it.

The decorator has the theorem's text for the manual, and its ``planted`` faults. Each fault replaces
a piece of the text of ``spec.py``, and a test sees that the theorem then fails.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from types import ModuleType

import z3

from proofs.kota import history
from proofs.kota import spec as kota_spec
from proofs.kota.induction import (
    accounted,
    all_stretches,
    any_card,
    any_cards,
    any_rules,
    any_start,
    any_state,
    any_steps,
    between,
    by_seat,
    by_stretch,
    core_invariant,
    proper_slots,
    prove_proper_hand,
    with_seat_to_act,
)
from proofs.kota.spec import MarkedCards, State
from proofs.prover import solver
from proofs.prover.checks import SpecFault, all_hold, checks_in, in_words
from proofs.prover.lemmas import for_any_values, lemma, use
from proofs.prover.solver import Goal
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
    Or,
)

# Two players come last: some faults don't show with two, and a refuted theorem stops at once.
PLAYERS = sorted(kota_spec.PLAYERS, key=lambda players: players < 3)
MOST_ACTIONS = {2: 53, 3: 100, 4: 161, 5: 201}  # in the published game
theorem = partial(
    solver.theorem,
    instances=PLAYERS,
    covers="2 to 8 players; every hand size, deal and length of play; each switch on and off",
)


@theorem(
    "kota.theorem.invariant",
    statement="No hand or set has more cards than a player is dealt. The player to act has cards "
    "and has not passed. The owner of the latest set has not passed and is not to act, and "
    "everyone between the two has passed or is out. Whoever has passed has cards, and unless "
    "passes bind, sits between those two. Nobody has passed before a lead. Before the opening, no "
    "set lies on the table, all have cards, and the player to act holds 1/2. After the end, nobody "
    "is to act, and the owner of the latest set is out. With play_on, exactly those who are out "
    "have places, each once, and someone has cards. Without it, at most one is out.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="turn.order pass.binding trick.won opening.holder",
    planted=[
        SpecFault("the turn goes to a passer", "(Not(At(skipped, other)), other)", "(True, other)")
    ],
    invariants="passer-stays-out",
)
def invariant(spec: ModuleType, players: int) -> Iterator[Goal]:
    start, is_dealt = any_start(spec, players, spec.OPENER)
    yield Goal(is_dealt, core_invariant(spec, start))
    for step in any_steps(spec, players):
        yield step.shows(core_invariant(spec, step.after))


@theorem(
    "kota.theorem.cards-conserved",
    statement="Each card of the deck is in exactly one place: a hand, the trick, or out of play. "
    "No other card is anywhere.",
    formula=("∀c: hands(c) + table(c) + spent(c) = [c ∈ deck]",),
    clauses="setup.deal setup.deck set.from-hand trick.won",
    planted=[
        SpecFault("a won trick vanishes", "If(is_won, state.table(card), 0)", "0"),
        SpecFault("the wrong card leaves the hand", "If(slot < gap,", "If(slot <= gap,"),
    ],
    invariants="cards-conserved",
)
def cards_conserved(spec: ModuleType, players: int) -> Iterator[Goal]:
    card = any_card(spec, "card")
    play, passing = any_steps(spec, players)
    start, is_dealt = any_start(spec, players, card)
    was_accounted = accounted(spec, play.before, card)
    yield Goal(is_dealt, accounted(spec, start, card))
    yield passing.shows(accounted(spec, passing.after, card), [was_accounted])

    # What a play does to its own hand is hard, but the same in every seat. So prove it for seat 0.
    def in_hand_or_trick(state: State) -> Number:
        return spec.copies(state.hands[0], state.held[0], card) + state.table(card)

    action = play.action
    before = with_seat_to_act(play.before, 0)
    after = spec.after_action(before, action)
    guards = dict(spec.action_guards(before, action))
    hand_fits = before.held[0] <= spec.slots(players)
    in_any_seat = lemma(
        [guards["kota.set.from-hand"], guards["kota.set.adjacent"], hand_fits],
        Equal(in_hand_or_trick(before), in_hand_or_trick(after)),
        cases=list(by_stretch(action, before.held[0], after.held[0])),
    )
    for seat in range(players):
        state = with_seat_to_act(play.before, seat)
        given = [core_invariant(spec, state), accounted(spec, state, card)]
        given.append(all_hold(spec.guards(state, seat, action)))
        given.append(use(in_any_seat, given))
        yield Goal(given, accounted(spec, spec.effect(state, action), card))


@theorem(
    "kota.theorem.whole-trick",
    statement="The sets of a trick rise, nobody answers their own, and with binding passes nobody "
    "who was still in was skipped. No seat has held and played more than it was dealt. After the "
    "opening, some card has been played. Those who went out did so in the order of their last "
    "sets. After the end, the latest set is that of the last to go out, and without play_on, "
    "someone besides the winner has not passed. "
    f"A trick has at most {history.MOST_SETS} sets.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="trick.follow turn.order pass.binding setup.deal house.play-on",
    planted=[
        SpecFault("a set forgets the passes", "And(passed, state.rules.binding_passes)", "False")
    ],
)
def whole_trick(spec: ModuleType, players: int) -> Iterator[Goal]:
    yield from history.goals(spec, players)


@theorem(
    "kota.theorem.house-decks",
    statement="The deck for a chosen hand size has a hand for each player, and 1/2 is in it. With "
    "the published hand size it is the published deck.",
    formula=("|deck| = n·hand_size", "hand_size = published(n) ⇒ deck = published deck"),
    clauses="house.hand-size setup.deck setup.deal",
    planted=[
        SpecFault(
            "cards are ranked from the other end",
            "in NUMBERS) + card.low",
            "in NUMBERS) + card.high - card.low",
        )
    ],
)
def house_decks(spec: ModuleType, players: int) -> Iterator[Goal]:
    rules = any_rules(spec, players)
    card = any_card(spec, "card")
    all_cards = [spec.Card(*pair) for pair in combinations(spec.NUMBERS, 2)]
    deck_size = Count(spec.in_deck(rules, candidate) for candidate in all_cards)
    fills_hands = deck_size == players * spec.hand_size(rules)
    yield Goal([spec.has_valid_options(rules)], And(fills_hands, spec.in_deck(rules, spec.OPENER)))
    if players in spec.PUBLISHED_HANDS:
        published = rules._replace(hand_size=spec.NOT_CHOSEN)
        chosen = rules._replace(hand_size=spec.PUBLISHED_HANDS[players])
        yield Goal([], Equal(spec.in_deck(published, card), spec.in_deck(chosen, card)))


@theorem(
    "kota.theorem.proper-hands",
    statement="The player to act holds only real cards, and none of them twice.",
    formula=("i < held ⇒ 1 ≤ hand[i].low < hand[i].high ≤ 10", "j < i < held ⇒ hand[j] ≠ hand[i]"),
    clauses="setup.cards setup.deck",
    planted=[
        SpecFault("any two numbers are a card", "And(is_card(card), is_used", "And(True, is_used")
    ],
)
def proper_hands(spec: ModuleType, players: int) -> Iterator[Goal]:
    state = any_state(spec, players)
    hand = At(state.hands, state.turn)
    held = At(state.held, state.turn)
    # ``prove_proper_hand`` does the proving, and raises if it fails. A theorem must yield a goal,
    # so this one restates the result.
    yield Goal(prove_proper_hand(spec, state), And(*proper_slots(spec, hand, held)))


@theorem(
    "kota.theorem.hand-order",
    statement="A play leaves the other cards of that hand in their order, with no gap. No other "
    "hand changes, and a pass changes none.",
    formula=("i ∉ M ⇒ hand′[i − |{j ∈ M: j < i}|] = hand[i]", "held′ = held − |M|"),
    clauses="hand.order hand.gap-closes",
    planted=[
        SpecFault("the gap closes by one card only", "At(hand, slot + size)", "At(hand, slot + 1)")
    ],
    invariants="hand-order",
)
def hand_order(spec: ModuleType, players: int) -> Iterator[Goal]:
    for step in any_steps(spec, players):
        before, after = step.before, step.after
        marks = [False] * spec.slots(players) if step.action == spec.PASS else step.action.marks
        old_hand = At(before.hands, before.turn)
        new_hand = At(after.hands, before.turn)
        held = At(before.held, before.turn)
        claims = []
        for slot, card in enumerate(old_hand):
            moved_up = spec.same_card(At(new_hand, slot - Count(marks[:slot])), card)
            claims.append(Implies(And(slot < held, Not(marks[slot])), moved_up))
        for seat in range(players):
            same_cards = map(spec.same_card, before.hands[seat], after.hands[seat])
            unchanged = And(*same_cards, before.held[seat] == after.held[seat])
            claims.append(
                If(before.turn == seat, after.held[seat] == held - Count(marks), unchanged)
            )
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
            "a set may have a gap", "Or(*marks[:slot]), Not(mark)", "Or(*marks[1:slot]), Not(mark)"
        ),
        SpecFault("a lone card counts low", "(mark, card.high)", "(mark, card.low)"),
        SpecFault("any neighbours are a set", "is_set(selected(state, action))", "True"),
    ],
)
def legal_sets(spec: ModuleType, players: int) -> Iterator[Goal]:
    play, _ = any_steps(spec, players)
    state = play.before
    marks = play.action.marks
    any_number = z3.Int("x")
    played = spec.after_action(state, play.action).top
    cards = list(zip(marks, At(state.hands, state.turn), strict=True))

    held = At(state.held, state.turn)
    in_hand = And(Implies(mark, slot < held) for slot, mark in enumerate(marks))
    is_stretch = Or(
        And(Equal(mark, slot in stretch) for slot, mark in enumerate(marks))
        for stretch in all_stretches(len(marks))
    )
    yield play.shows(And(is_stretch, in_hand, played.size == Count(marks)))

    is_shared = And(
        Implies(mark, Or(any_number == card.low, any_number == card.high)) for mark, card in cards
    )
    worth_the_higher = And(
        Implies(mark, played.number == If(card.low > card.high, card.low, card.high))
        for mark, card in cards
    )
    # ``any_number`` is arbitrary, so the cards must share their worth and no other number.
    only_worth_is_shared = is_shared == (any_number == played.number)
    claim = If(played.size == 1, worth_the_higher, only_worth_is_shared)
    yield play.shows(claim, prove_proper_hand(spec, state))


@solver.theorem(
    "kota.theorem.stored-sets",
    instances=[kota_spec.slots(2)],
    covers="any selection from a hand of up to 14 cards, listed in any order",
    statement="The cards of a set are a set in any other order too, and are worth the same. So a "
    "set that is stored with its cards sorted has the number that those cards give.",
    formula=("L lists {hand[i]: i ∈ M} ∧ is_set(M) ⇒ is_set(L) ∧ worth(L) = worth(M)",),
    clauses="set.same-number set.worth set.lone-card",
    prose="The proofs of passing and playing show that an action leaves the trick as it is, clears "
    "it, or appends a set with the play's own cards and the specification's number. They show that "
    "those cards are the marked ones, each once. So by this theorem every set in a trick stays "
    "rightly valued. It is sorted because the constructor of a play sorts, which is only tested.",
    planted=[SpecFault("any set is worth its first card", "== 1, lone_worth", ">= 1, lone_worth")],
)
def stored_sets(spec: ModuleType, slots: int) -> Iterator[Goal]:
    size = z3.Int("named")
    marks = z3.BoolVector("mark", slots)
    in_hand = list(zip(marks, any_cards(spec, "hand", slots), strict=True))
    # The same selection as a set of the trick stores it: a list of ``size`` cards, in any order.
    stored = [(index < size, card) for index, card in enumerate(any_cards(spec, "stored", slots))]

    def are_among(cards: MarkedCards, others: MarkedCards) -> list[Condition]:
        return [
            Implies(mark, Or(And(there, spec.same_card(card, other)) for there, other in others))
            for mark, card in cards
        ]

    # The two lists have the same cards. So if all cards of one list show a number, each card of the
    # other does too. Z3 sees it card by card.
    any_number = z3.Int("x")
    given = [Count(marks) == size]
    lemmas = []
    for cards, others in ((in_hand, stored), (stored, in_hand)):
        memberships = are_among(cards, others)
        given += memberships
        others_show_number = spec.all_show(others, any_number)
        by_card = [
            lemma([is_member], Implies(others_show_number, spec.all_show([entry], any_number)))
            for entry, is_member in zip(cards, memberships, strict=True)
        ]
        carries_over = Implies(others_show_number, spec.all_show(cards, any_number))
        for_any_number = lemma(memberships, carries_over, using=by_card)
        lemmas += [for_any_number.at([(any_number, number)]) for number in spec.NUMBERS]

    same_size = Count(there for there, _ in stored) == Count(marks)
    lemmas.append(lemma([Count(marks) == size], same_size))
    same_if_lone = Implies(Count(marks) == 1, spec.lone_worth(stored) == spec.lone_worth(in_hand))
    first_stored_is_marked = are_among(stored, in_hand)[0]
    lemmas.append(lemma([Count(marks) == size, first_stored_is_marked], same_if_lone))

    # The lemmas say all that matters of the long ``all_show`` terms, so unknowns replace those.
    long_terms = [
        spec.all_show(cards, number) for cards in (in_hand, stored) for number in spec.NUMBERS
    ]
    known = And(spec.is_set(in_hand), *(use(proved, given) for proved in lemmas))
    claim = And(spec.is_set(stored), spec.worth(stored) == spec.worth(in_hand))
    yield Goal([for_any_values(known, long_terms)], for_any_values(claim, long_terms))


@solver.theorem(
    "kota.theorem.strict-order",
    instances=[None],
    covers="all whole numbers as sizes and worths",
    statement="No set beats itself, and beating is transitive. Of two sets that differ in size or "
    "worth, exactly one beats the other.",
    formula=(
        "¬(a ≻ a)",
        "a ≻ b ∧ b ≻ c ⇒ a ≻ c",
        "(a.size, a.number) ≠ (b.size, b.number) ⇒ (a ≻ b ⇔ ¬(b ≻ a))",
    ),
    clauses="beat.more-cards beat.higher-number",
    planted=[
        SpecFault("an equal number wins", "new.number > old.number", "new.number >= old.number"),
        SpecFault("a higher number wins at any size", "new.size == old.size", "True"),
    ],
    invariants="strict-order",
)
def strict_order(spec: ModuleType, _: None) -> Iterator[Goal]:
    first, second, third = (spec.Set(*z3.IntVector(name, 3)) for name in "abc")
    differ = Or(first.size != second.size, first.number != second.number)
    yield Goal([Not(differ)], Not(spec.beats(first, second)))
    yield Goal([spec.beats(first, second), spec.beats(second, third)], spec.beats(first, third))
    yield Goal([differ], spec.beats(first, second) != spec.beats(second, first))


@theorem(
    "kota.theorem.sets-rise",
    statement="Each set in a trick is larger than the one before, or as large and worth more. "
    "A pass leaves the latest set as it is, or ends the trick.",
    formula=("play ⇒ top′ ≻ top ∨ top′ = ∅", "pass ⇒ top′ = top ∨ top′ = ∅"),
    clauses="trick.follow beat.more-cards beat.higher-number",
    planted=[SpecFault("any set of that size follows", "beats(new, state.top)", "True")],
    invariants="sets-rise",
)
def sets_rise(spec: ModuleType, players: int) -> Iterator[Goal]:
    play, passing = any_steps(spec, players)
    old = play.before.top
    new = spec.after_action(play.before, play.action).top
    is_higher = If(new.size == old.size, new.number > old.number, new.size > old.size)
    yield play.shows(And(is_higher, new.seat == play.asker))
    for step, latest in ((play, new), (passing, old)):
        stays_on_top = And(*map(Equal, latest, step.after.top))
        yield step.shows(Or(stays_on_top, step.after.top.size == 0))


@theorem(
    "kota.theorem.can-act",
    statement="Until the game ends, the player to act has a legal action. One who faces a set may "
    "pass. A leader may not, but has a card that can be led alone.",
    formula=("¬over ⇒ (legal(pass) ⇔ top ≠ ∅)", "¬over ∧ top = ∅ ⇒ ∃i: legal(play {i})"),
    clauses="pass.free lead.any-set lead.must-play",
    planted=[SpecFault("a set needs two cards", "And(play.size >= 1,", "And(play.size >= 2,")],
)
def can_act(spec: ModuleType, players: int) -> Iterator[Goal]:
    state = any_state(spec, players)
    running = [core_invariant(spec, state), Not(spec.is_over(state))]
    may_pass = all_hold(spec.guards(state, state.turn, spec.PASS))
    yield Goal(running, may_pass == (state.top.size > 0))

    slots = range(spec.slots(players))
    lone_cards = [spec.Play(tuple(slot == chosen for slot in slots), 1) for chosen in slots]
    can_lead = Or(all_hold(spec.guards(state, state.turn, play)) for play in lone_cards)
    must_lead = [*running, state.top.size == 0, *prove_proper_hand(spec, state)]
    yield Goal(must_lead, can_lead, by_seat(state))


def is_nearest(seat: Number, start: Number, skipped: Sequence[Condition]) -> Condition:
    """Whether ``seat`` is the first after ``start``, clockwise, that is not skipped."""
    none_missed = (
        Implies(between(start, other, seat), is_skipped) for other, is_skipped in enumerate(skipped)
    )
    return And(seat != start, Not(At(skipped, seat)), *none_missed)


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
        SpecFault("turns go counterclockwise", "other in clockwise)", "other in clockwise[::-1])"),
        SpecFault("a pass is forgotten", "Put(state.passed, state.turn, True)", "state.passed"),
        SpecFault("the last passer leads", "If(is_won, leader,", "If(is_won, state.turn,"),
        SpecFault("one who is out leads", "If(At(empty, owner),", "If(False,"),
    ],
    invariants="passer-stays-out clockwise last-player-leads",
)
def turns(spec: ModuleType, players: int) -> Iterator[Goal]:
    seats = range(players)
    for step in any_steps(spec, players):
        before, after = step.before, step.after
        is_pass = step.action == spec.PASS
        earlier_passes_stand = True if is_pass else before.rules.binding_passes
        owner = before.top.seat if is_pass else before.turn
        passed = [
            Or(And(before.passed[seat], earlier_passes_stand), And(is_pass, before.turn == seat))
            for seat in seats
        ]
        skipped = [Or(passed[seat], after.held[seat] == 0) for seat in seats]
        empty = spec.empty_hands(after)

        turn_moves_on = Or(spec.is_over(after), is_nearest(after.turn, before.turn, skipped))
        trick_goes_on = And(turn_moves_on, *map(Equal, after.passed, passed))
        leads = If(At(empty, owner), is_nearest(after.turn, owner, empty), after.turn == owner)
        cannot_answer = (Or(skipped[seat], owner == seat) for seat in seats)
        trick_ends = And(Not(spec.is_over(after)), *cannot_answer)
        outcome = If(trick_ends, And(leads, Not(Or(*after.passed))), trick_goes_on)
        in_turn = step.asker == before.turn
        yield step.shows(And(in_turn, Equal(trick_ends, after.top.size == 0), outcome))


@theorem(
    "kota.theorem.passes-in-a-row",
    statement="Where passes don't bind, the only passes that stand were made in a row since the "
    "latest set, and after a set the next player with cards has the turn.",
    formula=(
        "¬binding ⇒ passed = seats between top.seat and turn, outside E",
        "¬binding ∧ play ∧ ¬over′ ⇒ turn′ = first seat after turn outside E′",
    ),
    clauses="house.passes",
    planted=[SpecFault("passes always bind", "And(passed, state.rules.binding_passes)", "passed")],
)
def passes_in_a_row(spec: ModuleType, players: int) -> Iterator[Goal]:
    play, passing = any_steps(spec, players)
    for step in (play, passing):
        after = step.after
        given = [Not(after.rules.binding_passes), Not(spec.is_over(after))]
        must_have_passed = [
            And(after.top.size > 0, between(after.top.seat, seat, after.turn), after.held[seat] > 0)
            for seat in range(players)
        ]
        yield step.shows(And(*map(Equal, after.passed, must_have_passed)), given)
        if step is play:
            yield step.shows(And(after.top.size > 0, Not(Or(*must_have_passed))), given)


@theorem(
    "kota.theorem.opening-card",
    statement="The first action of a game is a set with 1/2 in it, and with opening_alone it is "
    "that card alone. The demand ends there.",
    formula=("start(s) ⇒ opening", "opening ⇒ play ∧ ∃i ∈ M: hand[i] = 1/2", "¬opening′"),
    clauses="opening.holder opening.card",
    planted=[SpecFault("any set may open", "Implies(state.opening, opens)", "True")],
    invariants="opening-card",
)
def opening_card(spec: ModuleType, players: int) -> Iterator[Goal]:
    play, passing = any_steps(spec, players)
    start, is_dealt = any_start(spec, players, spec.OPENER)
    state = play.before
    marks = play.action.marks
    cards = zip(marks, At(state.hands, state.turn), strict=True)
    has_opener = Or(And(mark, card.low == 1, card.high == 2) for mark, card in cards)
    opens = And(has_opener, Implies(state.rules.opening_alone, Count(marks) == 1))
    yield Goal(is_dealt, start.opening)
    yield play.shows(And(Implies(state.opening, opens), Not(play.after.opening)))
    yield passing.shows(Not(Or(state.opening, passing.after.opening)))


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
def one_winner(spec: ModuleType, players: int) -> Iterator[Goal]:
    play, passing = any_steps(spec, players)
    before, after = play.before, play.after
    seats = range(players)
    has_won = spec.winners(after)
    goes_out = Count(play.action.marks) == At(before.held, before.turn)
    first_out_wins = And(has_won[seat] == And(goes_out, before.turn == seat) for seat in seats)
    yield play.shows(first_out_wins, [Not(before.rules.play_on)])
    winners_are_out = And(Implies(has_won[seat], after.held[seat] == 0) for seat in seats)
    yield play.shows(And(Count(has_won) == If(spec.is_over(after), 1, 0), winners_are_out))
    yield passing.shows(Not(spec.is_over(passing.after)))
    yield Goal([play.invariant, spec.is_over(before)], Not(Or(play.legal, passing.legal)))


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
        SpecFault(
            "the latest out is first", "Put(state.order, state.placed,", "Put(state.order, 0,"
        ),
        SpecFault(
            "the last player plays on", ">= state.rules.players - 1", ">= state.rules.players"
        ),
    ],
    invariants="places-in-order",
)
def places(spec: ModuleType, players: int) -> Iterator[Goal]:
    for step in any_steps(spec, players):
        before, after = step.before, step.after
        game_ends = Count(spec.empty_hands(after)) == players - 1
        best_left = Count(spec.empty_hands(before)) + 1
        claims = []
        for seat, (old, new) in enumerate(
            zip(spec.places(before), spec.places(after), strict=True)
        ):
            place_if_holding = If(game_ends, players, 0)
            earned = If(after.held[seat] == 0, best_left, place_if_holding)
            claims.append(new == If(old > 0, old, earned))
        yield step.shows(
            And(Equal(spec.is_over(after), game_ends), *claims), [before.rules.play_on]
        )

    state = any_state(spec, players)
    final = spec.places(state)
    one_each = And(z3.Distinct(*final), *(Below(place - 1, players) for place in final))
    yield Goal([core_invariant(spec, state), state.rules.play_on, spec.is_over(state)], one_each)


@theorem(
    "kota.theorem.ends-within-bound",
    statement=f"Every game ends. With {in_words(MOST_ACTIONS)} players, the published game takes "
    f"at most {in_words(MOST_ACTIONS.values())} actions.",
    formula=(
        "k = 2 with play_on, and otherwise n; bound = n·(|deck| − k) + 1",
        "rank = n·(Σ held − k) + 1 + passes still due, or 0 if over",
        "start(s) ⇒ rank = bound",
        "s → s′ ⇒ 0 ≤ rank′ < rank",
    ),
    clauses="end.first-out lead.must-play pass.binding house.passes house.play-on",
    prose="A whole number that starts at the bound, falls with each action and never goes below "
    "0 allows no more actions than the bound.",
    planted=[SpecFault("the leader may pass", "return state.top.size > 0", "return True")],
    invariants="ends-within-bound",
)
def ends_within_bound(spec: ModuleType, players: int) -> Iterator[Goal]:
    def rank(state: State) -> Number:
        """An upper bound on the actions that are left.

        Before the last play, each seat still holds a card, or with ``play_on`` two seats do. Each
        card beyond those is spare, and allows at most one play and a pass by every other seat.
        """
        passes_due = If(state.top.size > 0, players - 1 - Count(state.passed), 0)
        spare_cards = sum(state.held) - If(state.rules.play_on, 2, players)
        return If(spec.is_over(state), 0, players * spare_cards + 1 + passes_due)

    start, is_dealt = any_start(spec, players, spec.OPENER)
    rules = start.rules
    deck_size = players * spec.hand_size(rules)
    bound = players * (deck_size - If(rules.play_on, 2, players)) + 1
    yield Goal(is_dealt, rank(start) == bound)
    if players in MOST_ACTIONS:
        published = [rules.hand_size == spec.NOT_CHOSEN, Not(rules.play_on)]
        yield Goal([*is_dealt, *published], rank(start) == MOST_ACTIONS[players])
    for step in any_steps(spec, players):
        yield step.shows(And(rank(step.after) >= 0, rank(step.after) < rank(step.before)))


CHECKS = checks_in(globals())
