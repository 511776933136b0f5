"""Kota Bunga's ``legal_actions`` lists what its specification allows."""

from functools import partial
from itertools import combinations

import z3

from flowerrules import kota_bunga as kota
from proofs.bridge.shipped import (
    Case,
)
from proofs.kota import counting
from proofs.kota.scope import FOLLOW, in_play, scope_of, tables
from proofs.kota.values import card
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.comparing import contains, equal
from proofs.prover.interpreter.values import (
    Items,
    Record,
    Sorted,
    entries,
    kind_of,
    length,
    opened,
    options,
)
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Equal, Implies, Not, Or


def stretches(spec, s):
    """By its ends and in the promised order, whether a stretch of the hand may be played."""
    places = range(len(s.hands[s.turn]))
    ends = sorted(combinations(range(len(places) + 1), 2), key=lambda at: at[1] - at[0] > 1)
    return {
        (a, b): met(spec.action_guards(s, spec.Play(tuple(a <= i < b for i in places), b - a)))
        for a, b in ends
    }


def only_stretches(spec, s):
    """The claim that nothing else may be played."""
    marks, size = z3.BoolVector("mark", len(s.hands[s.turn])), z3.Int("named")
    is_one = Or(
        And(size == b - a, *(Equal(mark, a <= i < b) for i, mark in enumerate(marks)))
        for a, b in combinations(range(len(marks) + 1), 2)
    )
    return Implies(met(spec.action_guards(s, spec.Play(marks, size))), is_one)


def choices(spec, s):
    """The legal actions."""
    hand, found = s.hands[s.turn], []
    for (a, b), legal in stretches(spec, s).items():
        cards = Items(Sorted, [(True, card(each)) for each in hand[a:b]])
        found.append((legal, Record(kota.Play, {"cards": cards})))
    return Items(tuple, [*found, (met(spec.action_guards(s, spec.PASS)), kota.Pass())])


def as_stretches(s, cards):
    """For each stretch of the hand that these cards may be, the condition that they are."""
    hand, listed = list(map(card, s.hands[s.turn])), entries(cards)
    if kind_of(cards) is not Sorted:  # their order would tell of the hand's
        return
    ends = [(a, b) for a, b in combinations(range(len(hand) + 1), 2) if b - a <= len(listed)]
    plain = [
        (a, b) for a, b in ends if b - a == len(listed) and equal(listed[0][1], hand[a]) is True
    ]
    for a, b in plain or ends:  # a wrong guess fails the proof
        has_all = And(contains(cards, each) for each in hand[a:b])
        yield (a, b), And(b <= s.held[s.turn], Equal(length(cards), b - a), has_all)


def lists_the_choices(spec, s, result):
    """Claims that come to ``result == choices(spec, s)``, and are far easier for Z3."""
    yield "kota.trick.follow", Or(when for when, x in options(result) if kind_of(x) is tuple)
    listed_actions = [
        (And(when, there, if_so), opened(action))
        for when, sequence in options(result)
        for there, item in entries(sequence)
        for if_so, action in options(item)
    ]
    legal = stretches(spec, s) | {spec.PASS: met(spec.action_guards(s, spec.PASS))}
    rank, offered = {choice: place for place, choice in enumerate(legal)}, []
    proper, in_order = [], []
    for there, action in listed_actions:
        kinds = [(spec.PASS, action.cls is kota.Pass)]
        if action.cls is kota.Play:
            kinds = list(as_stretches(s, action.fields["cards"]))
        proper.append(Implies(there, Or(is_it for _, is_it in kinds)))
        now = [(rank[choice], And(there, is_it)) for choice, is_it in kinds]
        in_order += [Implies(g, Not(Or(h for r, h in offered if r >= own))) for own, g in now]
        offered += now
    yield "kota.set.adjacent", And(*proper)
    for choice, is_legal in legal.items():
        is_offered = Or(when for place, when in offered if place == rank[choice])
        yield "kota.pass.free" if choice == spec.PASS else FOLLOW, Equal(is_offered, is_legal)
    yield FOLLOW, And(*in_order)


@in_play(
    "kota.shipped.legal-actions",
    functions=(kota.legal_actions,),
    statement="It lists exactly the actions that the specification allows, and so exactly those "
    "that apply accepts: each once, and in the promised order.",
    clauses="set.adjacent set.same-number set.lone-card beat.more-cards beat.higher-number "
    "opening.card lead.any-set lead.must-play trick.follow pass.free",
)
def legal_actions(spec, instance):
    *running, over = tables(spec, *instance)
    hand = scope_of(legal_actions, running[0], running[0].of_the_hand)
    lemma([], only_stretches(spec, running[0].s))
    hand.use(*counting.no_long_sets(spec, instance[1]))
    hand.builds_on_claims = False
    for table in running:  # the other seats give the same claims as the first
        s = table.s
        may_act = met(list(spec.guards(s, s.turn, spec.PASS))[:-1])
        scope_of(legal_actions, table, table.premises).lemma(And(may_act, *table.of_the_hand))
        case = Case(True, choices(spec, s), FOLLOW, partial(lists_the_choices, spec, s))
        hand.expect(kota.legal_actions, (table.real,), {}, [case])
    none = Case(True, (), "kota.end.first-out")
    scope_of(legal_actions, over, over.premises).expect(
        kota.legal_actions, (over.real,), {}, [none]
    )


CHECKS = checks_in(globals())
