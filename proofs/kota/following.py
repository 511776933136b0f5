"""Kota Bunga's ``follow`` judges a play from a hidden hand by what some deal would allow."""

from itertools import combinations

import z3

from flowerrules.kota_bunga import following, turn
from proofs.bridge.following import prove_follow
from proofs.bridge.refusals import Refused
from proofs.bridge.shipped import Case, verdicts
from proofs.kota import counting, values
from proofs.kota.refusals import refusals
from proofs.kota.scope import FOLLOW
from proofs.prover.checks import met
from proofs.prover.interpreter.comparing import contains
from proofs.prover.interpreter.values import Items, Text, entries, merge
from proofs.prover.terms import And, At, Below, If, Implies, Not, Or

FROM_HAND = "kota.set.from-hand"
_VIEWER = z3.Int("viewer.seat")


def others_view(table):
    """That of any seat which is not to act, or of a spectator."""
    s = table.s
    is_seated = And(Below(_VIEWER, s.rules.players), s.turn != _VIEWER)
    hand = values.row(If(is_seated, At(s.held, _VIEWER), 0), At(s.hands, _VIEWER))
    return values.view(table.real, merge(is_seated, _VIEWER, None), hand, s.held)


def as_if_held(spec, s, action, named):
    """The guards and refusals for a hand that begins with the named cards."""
    size, marked = counting.NAMED, values.marked(counting.NAMED, named)
    s = s._replace(
        hands=tuple(tuple(named) if p == s.turn else hand for p, hand in enumerate(s.hands)),
        held=tuple(size if p == s.turn else held for p, held in enumerate(s.held)),
    )
    model = spec.Play(tuple(mark for mark, _ in marked), size)
    twice = Or(And(mark, spec.same(a, b)) for (_, a), (mark, b) in combinations(marked, 2))
    guards = dict(spec.action_guards(s, model)) | {FROM_HAND: And(size >= 1, Not(twice))}
    return guards, refusals(spec, s, action, model)


def still_in_play(spec, scope, table, cards, named):
    """The contract of ``check_in_play``, which is the same for every seat, and why it refuses."""
    rules, trick, out = (table.real.fields[name] for name in ("rules", "trick", "out_of_play"))
    laid = [(And(g, h), x) for g, each in entries(trick) for h, x in entries(each.fields["cards"])]
    causes = []
    for (there, card), model in zip(entries(cards), named, strict=True):
        scope.name(places := [contains(Items(list, laid), card), contains(out, card)])
        is_foreign, told = Not(spec.in_deck(table.s.rules, model)), {"card": Text((card,))}
        causes += [
            (And(there, Or(*places)), "played-before", told),
            (And(there, is_foreign), "not-in-deck", told),
        ]
    is_refused = Or(when for when, _, _ in causes)
    refused = Case(is_refused, Refused(FROM_HAND, causes), FROM_HAND)
    cases = [refused, Case(Not(is_refused), None, FROM_HAND)]
    return scope.contract(following.check_in_play, (rules, trick, out, cards), cases), causes


def prove_hidden(spec, scope, hand, table, action, model, played, gone):
    """A play as those follow it who don't hold the hand. ``gone`` is what ``still_in_play`` gives.

    In ``hand``, the scope of the true hand, it shows that a legal play meets the guards.
    """
    s, seen, cards, size = table.s, others_view(table), action.fields["cards"], counting.NAMED
    held = s.held[s.turn]
    causes = [(size > held, "more-than-held", {"size": size, "held": held})]
    guards, told = {FROM_HAND: False}, {FROM_HAND: []}
    if played:  # or else there are more cards than any hand has
        guards, told = as_if_held(spec, s, action, counting.named_cards(spec)[: cards.most])
        checked, _, allowed = verdicts(guards.items(), told, True, FOLLOW)
        cases = [*checked, Case(allowed, None, FOLLOW)]
        call = turn.check_action, (seen, cards, action), cases
        # Each serves once, and one goes to the branch that is not taken.
        scope.rely_on(hand.contract(*call), hand.contract(*call))
        own, legal = table.real.fields["hands"][s.turn], met(spec.action_guards(s, model))
        are_held = And(Implies(there, contains(own, card)) for there, card in entries(cards))
        for part in (are_held, size <= held, *guards.values()):
            hand.lemma(Implies(legal, part))
        for there, card in entries(cards):
            is_mine = And(there, contains(seen.fields["hand"], card))
            causes.append((is_mine, "in-own-hand", {"card": Text((card,))}))
        causes += gone[1]
        scope.name(when for when, _, _ in causes[1:])
        guards[FROM_HAND] = And(Not(Or(when for when, _, _ in causes)), guards[FROM_HAND])
    scope.rely_on(gone[0])
    told[FROM_HAND] = causes + told[FROM_HAND]
    after = values.state_after(spec, table, model, played)
    prove_follow(scope, seen, action, guards.items(), told, after, "kota.view.public")
