"""Contracts for three helpers of the library: ``cards_left``, ``worth`` and ``next_in_trick``.

Each helper is proved once, on unknown arguments. Its contract then replaces its calls in other
proofs, which keeps their goals small.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, combinations
from types import ModuleType

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import turn
from flowerrules.kota_bunga.cards import sorted_cards
from flowerrules.kota_bunga.positions import cards_left
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import acceptance_cases
from proofs.bridge.summaries import sorted_as
from proofs.kota.counting import first_ten_are_no_set
from proofs.kota.induction import any_cards, between
from proofs.kota.spec import Hand, MarkedCards, Rules
from proofs.kota.values import (
    CARDS,
    ascending,
    card_row,
    card_subset,
    mark_first,
    real_card,
    real_rules,
)
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.values import Items, Opaque
from proofs.prover.terms import And, Below, Condition, Count, Equal, First, Implies, Not, Number, Or


class Tally:
    """Some marked cards, counted against the deck. Each list has an item for each of ``CARDS``."""

    def __init__(self, spec: ModuleType, rules: Rules, cards: MarkedCards) -> None:
        self.spec = spec
        self.rules = rules
        self.cards = cards
        self.copies = [
            Count(And(present, spec.same_card(other, card)) for present, other in cards)
            for card in CARDS
        ]
        self.in_deck = [spec.in_deck(rules, card) for card in CARDS]
        counts = list(zip(self.copies, self.in_deck, strict=True))
        # Whether all the marked cards are in the deck, and none is marked twice.
        self.is_part_of_deck = And(
            And(copies <= 1, Or(Equal(copies, 0), in_deck)) for copies, in_deck in counts
        )
        # By card, whether it is in the deck but not among the marked cards.
        self.is_missing = [And(in_deck, Equal(copies, 0)) for copies, in_deck in counts]

    def prove_cards_left(self, proof_id: str) -> Contract:
        """Prove that ``cards_left`` gives the missing cards if ``is_part_of_deck``, or raises."""
        are_cards = And(self.spec.is_card(card) for _, card in self.cards)
        premises = [self.spec.has_valid_options(self.rules)]
        scope = Scope(kota, proof_id, premises, bound=1, likely=[lambda: are_cards])
        scope.abbreviate(self.copies)
        real_cards = Items(list, [(present, real_card(card)) for present, card in self.cards])
        cases = acceptance_cases(
            self.is_part_of_deck, card_subset(list, self.is_missing), "kota.setup.deck"
        )
        return scope.contract(cards_left, (real_rules(self.rules), real_cards), cases)


def has_repeat(spec: ModuleType, cards: MarkedCards) -> Condition:
    """Whether a card is marked twice. The marked cards must come before the others."""
    pairs = combinations(cards, 2)
    return Or(And(mark, spec.same_card(earlier, later)) for (_, earlier), (mark, later) in pairs)


def is_proper_set(spec: ModuleType, cards: MarkedCards) -> Condition:
    """Whether the marked cards, which come first, are one or more different cards of a set."""
    has_a_card, _ = cards[0]
    return And(has_a_card, Not(has_repeat(spec, cards)), spec.is_set(cards))


def prove_worth_contract(
    spec: ModuleType, proof_id: str, most: int, *, takes_any_order: bool = False
) -> Callable[[Number, Hand], Contract]:
    """Prove ``worth`` for up to ``most`` cards. Return a function that gives the contract.

    That function takes a selection's size and its cards in sorted order. With ``takes_any_order``,
    the call that is proved is on any iterable of those cards, and otherwise on the sorted tuple.
    """
    any_size = z3.Int("named")
    named = any_cards(spec, "named", most)
    in_order = card_row(any_size, named)
    marked = mark_first(any_size, named)
    premises = [Below(any_size, most + 1), *map(spec.is_card, named)]
    likely = partial(ascending, any_size, named, strictly=False)
    scope = Scope(kota, proof_id, premises, bound=most, likely=[likely])
    argument = Opaque(in_order) if takes_any_order else in_order
    scope.machine.summaries[sorted_cards] = partial(sorted_as, {argument: in_order})
    scope.use(*first_ten_are_no_set(spec, named))

    is_set = is_proper_set(spec, marked)
    worth = spec.worth(marked)
    worth_is_from_1_to_10 = Below(worth - 1, len(spec.NUMBERS))
    scope.lemma(Implies(is_set, worth_is_from_1_to_10))
    cases = [Case(is_set, worth, "kota.set.worth"), Case(Not(is_set), None, "kota.set.same-number")]
    contract = scope.contract(kota.worth, (argument,), cases)

    def for_cards(size: Number, cards: Hand) -> Contract:
        unknowns = (any_size, *chain(*named))
        return contract.at(zip(unknowns, (size, *chain(*cards)), strict=True))

    return for_cards


def prove_next_in_trick(
    proof_id: str, players: int
) -> Callable[[Sequence[Condition], Number], Contract]:
    """Prove ``next_in_trick``. Return a function that gives the contract.

    That function takes a flag for each seat that is still in the trick, and the owner of the set.
    """
    is_in = z3.BoolVector("is in", players)
    owner = z3.Int("owner")
    seats = range(players)
    scope = Scope(kota, proof_id, [Below(owner, players)], bound=players, likely=[lambda: True])

    def is_next(seat: int) -> Condition:
        one_is_nearer = Or(And(between(owner, other, seat), is_in[other]) for other in seats)
        return And(is_in[seat], owner != seat, Not(one_is_nearer))

    case = Case(True, First([(is_next(seat), seat) for seat in seats], owner), "kota.turn.order")
    # The arguments are those of the library's check of a trick. Nobody has passed, and the search
    # starts from the owner. Flags can serve as the hands, which are only tested for being empty.
    contract = scope.contract(turn.next_in_trick, (is_in, frozenset(), owner, owner), [case])

    def for_seats(flags: Sequence[Condition], seat: Number) -> Contract:
        return contract.at(zip((*is_in, owner), (*flags, seat), strict=True))

    return for_seats
