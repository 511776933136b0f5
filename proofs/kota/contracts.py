"""The parts of Kota Bunga that the proofs about positions take one at a time."""

from functools import partial
from itertools import chain, combinations

import z3

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import turn
from flowerrules.kota_bunga.cards import sorted_cards
from flowerrules.kota_bunga.positions import cards_left
from proofs.bridge.shipped import Case, Scope, accepted_if
from proofs.bridge.summaries import sorted_as
from proofs.kota import values
from proofs.kota.counting import no_long_set
from proofs.kota.induction import any_card, between
from proofs.kota.values import CARDS, ascending, row
from proofs.prover.interpreter.values import Items, Opaque
from proofs.prover.terms import And, Below, Count, Equal, First, Implies, Not, Or


class Tally:
    """Some (condition, card) pairs, counted against the deck."""

    def __init__(self, spec, rules, cards):
        self.spec, self.rules, self.cards = spec, rules, cards
        self.copies = [Count(And(g, spec.same(each, card)) for g, each in cards) for card in CARDS]
        self.in_deck = [spec.in_deck(rules, card) for card in CARDS]
        counted = list(zip(self.copies, self.in_deck, strict=True))
        self.fits = And(And(copies <= 1, Or(Equal(copies, 0), kept)) for copies, kept in counted)
        self.left = [And(kept, Equal(copies, 0)) for copies, kept in counted]

    def contract(self, theorem):
        """That of ``cards_left``."""
        are_cards = And(self.spec.is_card(each) for _, each in self.cards)
        given = [self.spec.is_table(self.rules)]
        scope = Scope(kota, theorem, given, bound=1, likely=[lambda: are_cards])
        scope.name(self.copies)
        taken = Items(list, [(there, values.card(each)) for there, each in self.cards])
        cases = accepted_if(self.fits, values.some_cards(list, self.left), "kota.setup.deck")
        return scope.contract(cards_left, (values.rules(self.rules), taken), cases)


def is_proper_set(spec, marked):
    twice = Or(And(mark, spec.same(a, b)) for (_, a), (mark, b) in combinations(marked, 2))
    return And(marked[0][0], Not(twice), spec.is_set(marked))


def worth_of_any(spec, theorem, most, *, is_sorted=True):
    """The contract of ``worth``, as a function of a selection's size and its sorted cards."""
    size, named = z3.Int("named"), [any_card(spec, f"named.{j}") for j in range(most)]
    cards, marked = row(size, named), [(j < size, card) for j, card in enumerate(named)]
    premises = [Below(size, most + 1), *map(spec.is_card, named)]
    likely = partial(ascending, size, named, strictly=False)
    scope = Scope(kota, theorem, premises, bound=most, likely=[likely])
    given = cards if is_sorted else Opaque(cards)  # any iterable
    scope.machine.summaries[sorted_cards] = partial(sorted_as, {given: cards})
    scope.use(*no_long_set(spec, named))
    is_set, worth = is_proper_set(spec, marked), spec.worth(marked)
    scope.lemma(Implies(is_set, Below(worth - 1, len(spec.NUMBERS))))
    cases = [Case(is_set, worth, "kota.set.worth"), Case(Not(is_set), None, "kota.set.same-number")]
    contract, unknowns = scope.contract(kota.worth, (given,), cases), (size, *chain(*named))
    return lambda size, cards: contract.at(zip(unknowns, (size, *chain(*cards)), strict=True))


def next_of_any(theorem, n):
    """The contract of ``next_in_trick``, as a function of who is in and whose set it is."""
    is_in, seat = z3.BoolVector("is in", n), z3.Int("owner")
    scope = Scope(kota, theorem, [Below(seat, n)], bound=n, likely=[lambda: True])
    is_next = [
        And(is_in[p], seat != p, Not(Or(And(between(seat, q, p), is_in[q]) for q in range(n))))
        for p in range(n)
    ]
    case = Case(True, First(zip(is_next, range(n), strict=True), seat), "kota.turn.order")
    contract = scope.contract(turn.next_in_trick, (is_in, frozenset(), seat, seat), [case])
    return lambda flags, owner: contract.at(zip((*is_in, seat), (*flags, owner), strict=True))
