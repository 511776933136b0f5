"""Kota Bunga's ``position`` and ``validate`` take exactly the states that meet the invariants.

The proofs assume only valid rules, valid cards and a limit on each length. ``AnyPosition``
describes such arguments and says when they are valid together. The library's helpers ``worth``,
``cards_left`` and ``require_consistent`` do most of the checking, and are proved first, as
contracts.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from types import ModuleType

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import sorted_cards
from flowerrules.kota_bunga.consistency import require_consistent
from proofs.bridge.scope import Scope
from proofs.bridge.shipped import acceptance_cases, any_integer_type
from proofs.bridge.summaries import listed, sorted_as, unordered
from proofs.kota import history
from proofs.kota.contracts import Tally, is_proper_set, prove_next_in_trick, prove_worth_contract
from proofs.kota.induction import any_state, core_invariant
from proofs.kota.scope import TRICK_CLAUSE, PositionSize, on_positions
from proofs.kota.spec import NOBODY
from proofs.kota.values import (
    CARDS,
    any_card_rows,
    ascending,
    card_row,
    card_subset,
    hand_lists,
    mark_first,
    prefix_row,
    real_rules,
    real_set,
    real_state,
    spec_trick_cards,
)
from proofs.prover.checks import checks_in
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.values import Items, Opaque, Record, merge
from proofs.prover.lemmas import Lemma, lemma
from proofs.prover.terms import And, At, Below, Condition, Equal, If, Implies, Or, Sum


class AnyPosition:
    """Any hands, trick, passes and places, and the state that they describe."""

    def __init__(self, spec: ModuleType, size: PositionSize) -> None:
        self.spec = spec
        state = any_state(spec, size.players)

        # The trick. Each set is worth what its cards make it.
        length, sets = history.any_sets(spec, size.sets)
        self.set_sizes = [played.size for played in sets]
        self.set_cards = any_card_rows(spec, "set", size.sets, size.set_size)
        self.set_rows = list(map(card_row, self.set_sizes, self.set_cards))
        self.sets = [
            played._replace(number=spec.worth(mark_first(played.size, cards)))
            for played, cards in zip(sets, self.set_cards, strict=True)
        ]
        self.trick = history.trick_of(size.players, length, self.sets)
        # The index is written as the interpreter writes ``trick[-1]``, so that both are one term.
        self.latest = At(self.sets, -1 + length)

        # The seat to act, if any, and those who have passed: the first ``pass_count`` of
        # ``passers``. Each is any whole number, and so perhaps no seat.
        self.turn = state.turn
        self.is_running = z3.Bool("is running")
        self.pass_count = z3.Int("passes")
        self.passers = z3.IntVector("passer", size.players + 1)

        self.spec_state = state._replace(
            hands=any_card_rows(spec, "hand", size.players, size.slots),
            turn=If(self.is_running, self.turn, NOBODY),
            top=If(length > 0, self.latest, spec.NO_SET),
            passed=tuple(map(self._has_passed, range(size.players))),
            order=z3.IntVector("order", size.players + 1),
        )
        # The cards that are neither in a hand nor in the trick count as out of play.
        in_hands = list(chain(*map(mark_first, state.held, self.spec_state.hands)))
        self.tally = Tally(
            spec, state.rules, in_hands + spec_trick_cards(length, sets, self.set_cards)
        )
        self.real = self._real_state()

        self.premises = [spec.has_valid_options(state.rules), *self._length_limits(size)]
        self.are_cards = And(spec.is_card(card) for _, card in self.tally.cards)
        self.seats_exist = self._seats_exist()
        self.consistency = self._consistency()
        self.is_valid = And(
            self.seats_exist, *self._are_sets(), self.tally.is_part_of_deck, *self.consistency
        )

    def _has_passed(self, seat: int) -> Condition:
        passers = mark_first(self.pass_count, self.passers)
        return Or(And(present, passer == seat) for present, passer in passers)

    def _real_state(self) -> Record:
        real_sets = [
            real_set(played.seat, cards, played.number)
            for played, cards in zip(self.sets, self.set_rows, strict=True)
        ]
        trick = prefix_row(self.trick.length, real_sets)
        out_of_play = card_subset(frozenset, self.tally.is_missing)
        return real_state(
            self.spec, self.spec_state, real_rules(self.spec_state.rules), trick, out_of_play
        )

    def _length_limits(self, size: PositionSize) -> list[Condition]:
        """No sequence is longer than the row of unknowns that stands for it."""
        state = self.spec_state
        return [
            And(Below(held, size.slots + 1) for held in state.held),
            And(Below(set_size, size.set_size + 1) for set_size in self.set_sizes),
            And(
                Below(self.trick.length, size.sets + 1),
                Below(self.pass_count, len(self.passers) + 1),
                Below(state.placed, len(state.order) + 1),
            ),
        ]

    def _seats_exist(self) -> Condition:
        """Every seat number is in range, and no list of seats has more entries than players."""
        state = self.spec_state
        players = state.rules.players
        seats = [
            (self.is_running, self.turn),
            *mark_first(self.pass_count, self.passers),
            *mark_first(state.placed, state.order),
            *((present, played.seat) for present, played in self.trick.sets),
        ]
        in_range = (Implies(present, Below(seat, players)) for present, seat in seats)
        return And(self.pass_count <= players, state.placed <= players, *in_range)

    def _are_sets(self) -> list[Condition]:
        """For each set of the trick, that its cards differ and share a number."""
        cards_by_set = map(mark_first, self.set_sizes, self.set_cards)
        return [
            Implies(present, is_proper_set(self.spec, cards))
            for present, cards in mark_first(self.trick.length, cards_by_set)
        ]

    def _consistency(self) -> list[Condition]:
        """What ``require_consistent`` must check, in parts that are proved one at a time."""
        state = self.spec_state
        core_parts = core_invariant(self.spec, state).children()  # the operands of its ``And``
        is_any_spent = Or(*self.tally.is_missing)
        return [*core_parts, *history.coherent(self.spec, state, self.trick, is_any_spent)]

    def scope(self, *premises: Condition, likely: Condition = True) -> Scope:
        are_sorted = [
            ascending(played.size, cards, strictly=False)
            for played, cards in zip(self.sets, self.set_cards, strict=True)
        ]
        bound = max(self.spec_state.rules.players, len(self.spec_state.hands[0]))
        preference = partial(And, self.are_cards, *are_sorted, likely)
        return Scope(
            kota, positions.id, [*self.premises, *premises], bound=bound, likely=[preference]
        )


def prove_require_consistent(spec: ModuleType, position: AnyPosition) -> Contract:
    """Prove that ``require_consistent`` accepts a state just if ``position.consistency`` holds.

    The contract assumes what the library has checked before that call: each seat exists, no set is
    empty, and 1/2 is held at most once.
    """
    state = position.spec_state
    trick = position.trick
    latest = position.latest
    players = state.rules.players
    hands = zip(state.hands, state.held, strict=True)
    opener_copies = Sum(spec.copies(hand, held, spec.OPENER) for hand, held in hands)
    have_cards = And(Implies(present, played.size > 0) for present, played in trick.sets)
    scope = position.scope(position.seats_exist, have_cards, opener_copies <= 1)

    abbreviate_trick_terms(scope, position, have_cards)

    # The library asks, of each set, who was next to answer it.
    scope.builds_on_claims = False
    next_in_trick = prove_next_in_trick(positions.id, players)
    owners = [(answer.position, answer.earlier.seat) for answer in trick.answers]
    owners.append((trick.length - 1, latest.seat))
    scope.rely_on(
        *(next_in_trick(history.still_in(state, trick, index), owner) for index, owner in owners)
    )
    cases = acceptance_cases(position.consistency, None, TRICK_CLAUSE)
    return scope.contract(require_consistent, (position.real,), cases)


def abbreviate_trick_terms(scope: Scope, position: AnyPosition, have_cards: Condition) -> None:
    """Prove what Z3 needs to know of the long terms about the trick, and then abbreviate them.

    ``have_cards`` is the scope's premise that no set is empty.
    """
    state = position.spec_state
    trick = position.trick
    latest = position.latest
    players = state.rules.players
    scope.lemma(Implies(trick.length > 0, And(Below(latest.seat, players), latest.size > 0)))
    for seat in range(players):
        scope.use(last_set_is_last(trick, seat))

        # The cards that the seat has laid include the latest set, if that is the seat's.
        laid = history.laid_by(trick.sets, seat)
        not_negative = lemma([have_cards], And(size >= 0 for size in laid))
        scope.use(not_negative)
        owns_latest = And(trick.length > 0, latest.seat == seat)
        by_length = [[(trick.length, length)] for length in range(len(laid) + 1)]
        given = [not_negative.claim, Below(trick.length, len(laid) + 1)]
        scope.use(lemma(given, Implies(owns_latest, latest.size <= Sum(laid)), cases=by_length))

    # For a seat in ``order``, ``position_of_last_set`` gives its entry in ``last_sets``.
    finishing_sets = [
        history.position_of_last_set(trick.sets, finisher) for finisher in state.order
    ]
    for finisher, last in zip(state.order, finishing_sets, strict=True):
        cases = [[(finisher, seat)] for seat in range(players)]
        agree = lemma(
            [Below(finisher, players)], last == At(trick.last_sets, finisher), cases=cases
        )
        scope.use(agree.as_implication)

    worths = [played.number for played in position.sets]
    scope.abbreviate(
        [*latest, *trick.last_sets, *finishing_sets, *position.tally.is_missing, *worths]
    )


def last_set_is_last(trick: history.Trick, seat: int) -> Lemma:
    """A seat's last set lies within the trick, and none of its sets comes later."""
    last = trick.last_sets[seat]
    none_later = [
        Implies(And(present, played.seat == seat), last >= index)
        for index, (present, played) in enumerate(trick.sets)
    ]
    return lemma([trick.length >= 0], And(last < trick.length, *none_later))


@on_positions(
    "kota.shipped.positions",
    functions=(kota.position, kota.validate),
    statement="The first gives the state that its arguments describe if that meets the invariants, "
    "and otherwise InvalidSetupError. The second accepts just those states, and so all that play "
    "reaches.",
    clauses="setup.deck opening.holder trick.follow turn.order pass.binding end.first-out "
    "house.passes house.play-on",
)
def positions(spec: ModuleType, size: PositionSize) -> None:
    position = AnyPosition(spec, size)
    worth_contract = prove_worth_contract(spec, positions.id, size.set_size)
    contracts_by_function = [
        list(map(worth_contract, position.set_sizes, position.set_cards)),
        [position.tally.prove_cards_left(positions.id)],
        [prove_require_consistent(spec, position)],
    ]

    def new_scope(unsorted: Sequence[object], *premises: Condition, likely: Condition) -> Scope:
        """A scope that relies on those contracts.

        ``unsorted`` has an item for each set: its cards as the caller gives them, in any order.
        In this scope, sorting such an item gives that set's row in ``position.set_rows``.
        """
        scope = position.scope(position.are_cards, *premises, likely=likely)
        sorted_rows = dict(zip(unsorted, position.set_rows, strict=True))
        sorted_rows |= {row: row for row in position.set_rows}
        scope.machine.summaries[sorted_cards] = partial(sorted_as, sorted_rows)
        for contracts in contracts_by_function:
            scope.rely_on(*contracts)
        worths = [played.number for played in position.sets]
        # The copies of the first card, 1/2, are not abbreviated, since they decide who opens.
        scope.abbreviate([*position.consistency, *position.tally.copies[1:], *worths])
        return scope

    prove_position(spec, position, new_scope)
    prove_validate(spec, position, new_scope)


def prove_position(
    spec: ModuleType, position: AnyPosition, new_scope: Callable[..., Scope]
) -> None:
    state = position.spec_state
    unsorted = [Opaque(cards) for cards in position.set_rows]
    # Each set should be given as the pair (seat, cards). To cover wrong lengths, it is any prefix
    # of (seat, cards, one item too many).
    most_parts = 3
    part_counts = z3.IntVector("parts", len(position.sets))
    given_sets = [
        listed(prefix_row(parts, (any_integer_type(played.seat), cards, Opaque(0))))
        for parts, played, cards in zip(part_counts, position.sets, unsorted, strict=True)
    ]
    keywords = {
        "to_act": merge(position.is_running, any_integer_type(position.turn), None),
        "trick": listed(prefix_row(position.trick.length, given_sets)),
        "passed": unordered(
            prefix_row(position.pass_count, map(any_integer_type, position.passers))
        ),
        "opening": state.opening,
        "finished": listed(prefix_row(state.placed, map(any_integer_type, state.order))),
    }
    in_trick = mark_first(position.trick.length, part_counts)
    are_pairs = And(Implies(present, parts == 2) for present, parts in in_trick)
    premises = [Below(parts, most_parts + 1) for parts in part_counts]
    scope = new_scope(unsorted, *premises, likely=z3.Distinct(position.passers))
    for has_one_per_seat, hands in hand_lists(spec, position.real.fields["hands"]):
        cases = acceptance_cases(
            And(has_one_per_seat, are_pairs, position.is_valid), position.real, TRICK_CLAUSE
        )
        arguments = (position.real.fields["rules"], listed(tuple(map(listed, hands))))
        scope.expect(kota.position, arguments, keywords, cases)


def prove_validate(
    spec: ModuleType, position: AnyPosition, new_scope: Callable[..., Scope]
) -> None:
    """Prove that ``validate`` accepts a state just if it is valid and its derived parts are right.

    The derived parts are those that ``kota.position`` works out: the order of each set's cards,
    what each set is worth, and the cards out of play.
    """
    trick = position.trick
    # ``any_sets`` gives the same unknowns as it gave ``AnyPosition``, so the stored sets have the
    # position's seats and sizes. Their numbers and the order of their cards may be wrong. Sorted,
    # the cards are the position's.
    _, stored_sets = history.any_sets(spec, len(position.sets))
    stored_cards = any_card_rows(spec, "shown", len(stored_sets), len(position.set_cards[0]))
    unsorted = list(map(card_row, [stored.size for stored in stored_sets], stored_cards))
    real_sets = [
        real_set(stored.seat, cards, stored.number)
        for stored, cards in zip(stored_sets, unsorted, strict=True)
    ]
    is_out = z3.BoolVector("is out", len(CARDS))
    fields = {
        "to_act": merge(position.is_running, position.turn, None),
        "trick": prefix_row(trick.length, real_sets),
        "passed": Opaque(Items(frozenset, mark_first(position.pass_count, position.passers))),
        "out_of_play": card_subset(frozenset, is_out),
    }

    as_stored = spec_trick_cards(trick.length, stored_sets, stored_cards)
    as_sorted = spec_trick_cards(trick.length, stored_sets, position.set_cards)
    are_sorted = And(
        Implies(present, spec.same_card(stored, card))
        for (present, stored), (_, card) in zip(as_stored, as_sorted, strict=True)
    )
    right_worths = [
        Implies(present, Equal(played.number, stored.number))
        for (present, played), stored in zip(trick.sets, stored_sets, strict=True)
    ]
    derived_parts_are_right = And(
        are_sorted, *right_worths, *map(Equal, is_out, position.tally.is_missing)
    )
    likely = And(
        are_sorted, z3.Distinct(position.passers), *map(spec.is_card, chain(*stored_cards))
    )
    scope = new_scope(unsorted, likely=likely)
    for has_one_per_seat, hands in hand_lists(spec, position.real.fields["hands"]):
        state = Record(kota.State, position.real.fields | fields | {"hands": hands})
        cases = acceptance_cases(
            And(has_one_per_seat, position.is_valid, derived_parts_are_right), None, TRICK_CLAUSE
        )
        scope.expect(kota.validate, (state,), {}, cases)


CHECKS = checks_in(globals())
