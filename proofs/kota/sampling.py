"""Kota Bunga's ``sample_state`` deals each unseen card once, into hands of the right sizes.

The shuffled unseen cards are an unknown *pile*, and a card's index in the pile is its *depth*.
``deal`` says which of these cards each seat should get.

One proof shows that this deals each card once, and another that the library deals just so. Before
the first set, the seat to act must hold the card 1/2. If that seat is not the viewer, the card
stays out of the pile and goes to a randomly drawn slot of that seat's hand.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from types import ModuleType
from typing import NamedTuple

import z3

from flowerrules import kota_bunga as kota
from proofs.bridge.scope import Case, Scope
from proofs.bridge.summaries import any_rng
from proofs.kota import history
from proofs.kota.contracts import Tally
from proofs.kota.counting import copies_add_up
from proofs.kota.induction import any_card, any_cards, any_state
from proofs.kota.scope import VIEW_CLAUSE, PositionSize, on_positions
from proofs.kota.spec import NOBODY, Card, Hand
from proofs.kota.values import (
    CARDS,
    any_card_rows,
    card_row,
    card_subset,
    mark_first,
    prefix_row,
    real_card,
    real_rules,
    real_set,
    real_state,
    real_view,
    spec_trick_cards,
)
from proofs.prover.checks import checks_in
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.values import Record, Row, merge
from proofs.prover.lemmas import assumed, lemma, use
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
    Sum,
)

VIEWER = z3.Int("viewer")  # a seat, or NOBODY for a spectator
OPENER_SLOT = z3.Int("at")  # the slot that is drawn for 1/2
_PILE_LOW = z3.Function("pile.low", z3.IntSort(), z3.IntSort())
_PILE_HIGH = z3.Function("pile.high", z3.IntSort(), z3.IntSort())


class Share(NamedTuple):
    """What one seat is dealt: the pile from ``start`` up to ``end``, and perhaps 1/2."""

    start: Number
    end: Number
    depths: list[Number]  # by slot, its card's depth in the pile
    hand: Hand


def pile_card(spec: ModuleType, depth: Number) -> Card:
    return spec.Card(_PILE_LOW(depth), _PILE_HIGH(depth))


def deal(
    spec: ModuleType, sizes: Sequence[Number], slots: int, opener_seat: Number
) -> Iterator[Share]:
    """Each seat's share.

    ``opener_seat`` is the seat that is dealt 1/2 apart from the pile. It is ``NOBODY`` after the
    first set, and if the viewer holds that card.
    """
    start = 0
    for seat, size in enumerate(sizes):
        opens = Equal(opener_seat, seat)
        depths = [
            start + If(And(opens, slot > OPENER_SLOT), slot - 1, slot) for slot in range(slots)
        ]
        hand = [
            If(And(opens, slot == OPENER_SLOT), spec.OPENER, pile_card(spec, depth))
            for slot, depth in enumerate(depths)
        ]
        end = start + size - If(opens, 1, 0)
        yield Share(start, end, depths, hand)
        start = end


def prove_each_is_dealt_once(spec: ModuleType, players: int, slots: int) -> None:
    """The new hands hold each card of the pile once, 1/2 if it is dealt apart, and nothing else."""
    # Follow one arbitrary card, which either lies in the pile at ``its_depth`` or is not in it.
    card = any_card(spec, "x")
    is_opener = spec.same_card(card, spec.OPENER)
    is_in_pile = z3.Bool("is in")
    its_depth = z3.Int("place")
    opener_seat = z3.Int("holder")
    is_opener_dealt = Below(opener_seat, players)
    sizes = z3.IntVector("size", players)
    pile_size = Sum(sizes) - If(is_opener_dealt, 1, 0)
    depth_in_range = assumed(Implies(is_in_pile, Below(its_depth, pile_size)))
    given = [depth_in_range.given]
    lemmas = [depth_in_range]
    copies_by_seat = []
    for seat, share in enumerate(deal(spec, sizes, slots, opener_seat)):
        size = sizes[seat]
        premises = [Below(size, slots + 1), Implies(opener_seat == seat, Below(OPENER_SLOT, size))]
        for depth in share.depths:  # a shuffle is a permutation: the card has one depth or none
            lies_here = spec.same_card(pile_card(spec, depth), card)
            only_at_its_depth = Equal(lies_here, And(is_in_pile, depth == its_depth))
            premises.append(
                Implies(And(share.start <= depth, depth < share.end), only_at_its_depth)
            )
        copies = spec.copies(share.hand, size, card)
        from_pile = And(is_in_pile, share.start <= its_depth, its_depth < share.end)
        as_opener = And(opener_seat == seat, is_opener)
        claim = And(copies == Count([from_pile, as_opener]), share.start <= share.end)
        lemmas.append(lemma(premises, claim))
        copies_by_seat.append(copies)
        given += premises
    lemma(
        given,
        Sum(copies_by_seat) == Count([is_in_pile, And(is_opener_dealt, is_opener)]),
        using=lemmas,
    )


class AnyView:
    """A view of any sound state, of which only the cards matter here.

    ``seen`` counts the cards that the view shows, so ``seen.is_missing`` flags the unseen cards.
    """

    def __init__(self, spec: ModuleType, size: PositionSize) -> None:
        state = any_state(spec, size.players)
        length, sets = history.any_sets(spec, size.sets)
        set_cards = any_card_rows(spec, "set", size.sets, size.set_size)
        own_cards = any_cards(spec, "hand", size.slots)
        own_size = If(VIEWER == NOBODY, 0, At(state.held, VIEWER))
        is_out = z3.BoolVector("out", len(CARDS))
        self.spec_state = state
        self.hand = card_row(own_size, own_cards)
        self.hidden_sizes = [If(seat == VIEWER, 0, held) for seat, held in enumerate(state.held)]

        shown = mark_first(own_size, own_cards) + spec_trick_cards(length, sets, set_cards)
        self.seen = Tally(spec, state.rules, shown + list(zip(is_out, CARDS, strict=True)))
        self.are_cards = And(spec.is_card(card) for _, card in shown)
        real_sets = [
            real_set(played.seat, card_row(played.size, cards), played.number)
            for played, cards in zip(sets, set_cards, strict=True)
        ]
        out_of_play = card_subset(frozenset, is_out)
        rules = real_rules(state.rules)
        self.real = real_state(spec, state, rules, prefix_row(length, real_sets), out_of_play)

        self.premises = [
            spec.has_valid_options(state.rules),
            Below(VIEWER + 1, size.players + 1),  # a seat, or NOBODY, which is -1
            *(Below(held, size.slots + 1) for held in state.held),
            Below(length, size.sets + 1),
            Below(state.placed, size.players),
            *(Below(played.size, size.set_size + 1) for played in sets),
        ]
        self.premises.append(self._prove_unseen_cards_fill_hands(spec, size, length))
        # Simple values that meet the premises, to pass as a scope's ``example``.
        self.example = And(length == 0, *(held <= 1 for held in state.held))

    def _prove_unseen_cards_fill_hands(
        self, spec: ModuleType, size: PositionSize, trick_length: Number
    ) -> Condition:
        """Prove that a sound state has as many unseen cards as its hidden hands hold.

        This returns that fact, which ``prove_sampling`` takes as a premise.
        """
        hidden_hands = any_card_rows(spec, "hand", size.players, size.slots)
        hidden_cards = list(chain(*map(mark_first, self.hidden_sizes, hidden_hands)))
        hidden = Tally(spec, self.spec_state.rules, hidden_cards)
        # Each card of the deck is seen once or is once in another hand, and no other is anywhere.
        counts = zip(self.seen.copies, hidden.copies, self.seen.in_deck, strict=True)
        premises = [
            And(seen >= 0, unseen >= 0, seen + unseen == If(in_deck, 1, 0))
            for seen, unseen, in_deck in counts
        ]
        premises += [*self.premises, *(spec.is_card(card) for _, card in hidden_cards)]
        example = And(trick_length == 0, *(held == 0 for held in self.spec_state.held))
        scope = Scope(kota, sampling.id, premises, bound=size.players, likely=[], example=example)
        scope.use(copies_add_up(spec, hidden_cards, hidden.copies, self.hidden_sizes, size.slots))
        scope.abbreviate(self.seen.copies + hidden.copies)
        by_card = zip(self.seen.is_missing, hidden.copies, strict=True)
        scope.lemma(And(If(is_unseen, 1, 0) == copies for is_unseen, copies in by_card))
        counts_match = scope.lemma(
            And(self.seen.is_part_of_deck, Count(self.seen.is_missing) == Sum(self.hidden_sizes))
        )
        return use(counts_match, premises)


@on_positions(
    "kota.shipped.sampling",
    functions=(kota.sample_state,),
    covers="2 to 8 players and every option; any view of any sound state; every shuffle and draw",
    statement="It deals the cards that the view does not show into hands of the right sizes: each "
    "card once, and 1/2 to whoever must open. All else is as in the view.",
    clauses="view.public opening.holder",
)
def sampling(spec: ModuleType, size: PositionSize) -> None:
    prove_each_is_dealt_once(spec, size.players, size.slots)
    view = AnyView(spec, size)
    prove_case = partial(prove_sampling, spec, view, view.seen.prove_cards_left(sampling.id))
    prove_case(fields={"opening": False}, opener_seat=NOBODY, premises=[])

    # Before the first set, the seat to act holds 1/2. Either that is the viewer, or it is hidden.
    opener_is_unseen = view.seen.is_missing[0]  # 1/2 is the first of ``CARDS``
    for seat in range(size.players):
        fields = {"opening": True, "to_act": seat}
        prove_case(
            fields=fields, opener_seat=NOBODY, premises=[seat == VIEWER, Not(opener_is_unseen)]
        )
        is_hidden = [
            seat != VIEWER,
            opener_is_unseen,
            Below(OPENER_SLOT, view.spec_state.held[seat]),
        ]
        prove_case(fields=fields, opener_seat=seat, premises=is_hidden)


def prove_sampling(
    spec: ModuleType,
    view: AnyView,
    cards_left_contract: Contract,
    *,
    fields: dict[str, object],
    opener_seat: int,
    premises: Sequence[Condition],
) -> None:
    """A view with these ``fields`` gives a state like it, with the hands of ``deal``."""
    opener_is_unseen, *others_are_unseen = view.seen.is_missing
    in_pile = [And(opener_is_unseen, opener_seat == NOBODY), *others_are_unseen]
    pile = Row(tuple, Count(in_pile), len(CARDS), lambda depth: real_card(pile_card(spec, depth)))
    # A counterexample needs a permutation, such as the one that reverses the cards.
    is_reversed = And(
        Implies(present, spec.same_card(pile_card(spec, Count(in_pile[index:]) - 1), card))
        for index, (present, card) in enumerate(zip(in_pile, CARDS, strict=True))
    )
    scope = Scope(
        kota,
        sampling.id,
        [*view.premises, *premises],
        bound=len(view.hidden_sizes),
        likely=[lambda: And(view.are_cards, is_reversed)],
        example=view.example,
    )
    scope.abbreviate(view.seen.copies)
    scope.rely_on(cards_left_contract)

    shares = list(deal(spec, view.hidden_sizes, view.hand.most, opener_seat))
    scope.lemma(shares[-1].end == pile.length)
    hands = tuple(
        merge(seat == VIEWER, view.hand, card_row(view.hidden_sizes[seat], share.hand))
        for seat, share in enumerate(shares)
    )
    expected = Record(kota.State, view.real.fields | fields | {"hands": hands})
    argument = real_view(
        expected, merge(VIEWER == NOBODY, None, VIEWER), view.hand, view.spec_state.held
    )
    draws = () if opener_seat == NOBODY else ((OPENER_SLOT, view.spec_state.held[opener_seat]),)
    rng = any_rng(draws, shuffle=(card_subset(list, in_pile), pile))
    case = Case(True, expected, {None: VIEW_CLAUSE})
    scope.expect(kota.sample_state, (argument, rng), {}, [case])


CHECKS = checks_in(globals())
