"""What one action of Kota Bunga keeps or gains that another does not."""

from collections.abc import Iterator
from functools import cached_property
from math import comb
from random import Random

from flowerrules import kota_bunga as kota
from flowerrules.analysis import contrasts
from flowerrules.analysis.contrasts import Weighed
from flowerrules.analysis.reasons import rivals_in_the_trick
from flowerrules.bots.forcing import unseen_pool
from flowerrules.bots.kota_playouts import KotaPlayouts
from flowerrules.bots.sets import Hand, pack, sets_under, unpack, without

_DEALS = 800  # that are sampled to estimate a risk
_FEW_CARDS = 3  # with more, a hand is hardly ever one set
_NOTICEABLE = 0.15  # as a difference of two risks
# Roughly how much chance each is worth:
_A_PLAY_SAVED = 0.3
_A_SURE_LEAD = 0.3
_A_LONGER_SET = 0.08  # for each card beyond the first
_A_CARD_GONE = 0.01
_A_WEAK_SET_GONE = 0.06
_LATER = 0.7  # the share of its worth that a set has while its cards are not yet neighbours


class Choice:
    """An action: the strength of its set or 0 for a pass, and the hand that it leaves."""

    def __init__(self, view: kota.View, action: kota.Action) -> None:
        hand = pack(view.hand)
        sets = sets_under(view.rules)
        self.strength, self.rest = (
            sets.move(hand, action) if isinstance(action, kota.Play) else (0, hand)
        )
        self.cards = without(hand, self.rest)
        self.plan = sets.best_plan(self.rest)
        self.strengths_left = {strength for strength, _ in sets.moves(self.rest)}


class Comparison:
    """Finds each advantage of ``action`` over ``other``, with a weight for how much it matters."""

    def __init__(self, view: kota.View, action: kota.Action, other: kota.Action) -> None:
        self._view = view
        self._sets = sets_under(view.rules)
        self._this = Choice(view, action)
        self._other = Choice(view, other)

    def advantages(self) -> Iterator[Weighed]:
        yield from self._blocks()
        yield from self._plays_saved()
        yield from self._stronger_set()
        yield from self._set_kept()
        yield from self._trick_held()
        yield from self._weak_set_shed()
        yield from self._more_cards_shed()

    def _blocks(self) -> Iterator[Weighed]:
        rivals = rivals_in_the_trick(self._view)
        for seat in rivals:
            if self._view.hand_sizes[seat] <= _FEW_CARDS:
                risk = self._risk_of_going_out(seat, self._this)
                other_risk = self._risk_of_going_out(seat, self._other)
                if other_risk - risk >= _NOTICEABLE / 3:
                    fact = contrasts.Blocks(seat, risk, other_risk, len(rivals) > 1)
                    yield other_risk - risk, fact

    def _plays_saved(self) -> Iterator[Weighed]:
        plays, other_plays = len(self._this.plan), len(self._other.plan)
        if plays >= other_plays:
            return
        weight = _A_PLAY_SAVED * (other_plays - plays)
        if joined := self._set_joined():
            weight += self._worth(self._sets.best_in(joined))
            yield weight, contrasts.Joins(unpack(joined), plays, other_plays)
        else:
            yield weight, contrasts.SavesPlays(plays, other_plays)

    def _stronger_set(self) -> Iterator[Weighed]:
        """A set that is joined now or can be built later, though it saves no play."""
        plays = len(self._this.plan)
        if not plays or plays < len(self._other.plan):
            return
        if joined := self._set_joined():
            strength = self._sets.best_in(joined)
            if strength not in self._other.strengths_left:
                yield self._worth(strength), contrasts.Joins(unpack(joined), plays, plays)
        best = max(self._this.plan)
        size, number = self._sets.kinds[best]
        cards = [card for card in unpack(self._this.rest) if number in (card.low, card.high)]
        is_spent = any(card in self._other.cards for card in pack(cards))
        if len(cards) == size and is_spent and best not in self._this.strengths_left:
            yield self._worth(best) * _LATER, contrasts.Builds(tuple(cards))

    def _worth(self, strength: int) -> float:
        """What it is worth to hold such a set: less if the other action leaves one as good."""
        safety = 1 - self._risk_of_an_answer(strength, in_this_trick=False)
        worth = _A_SURE_LEAD * safety + _A_LONGER_SET * (self._sets.kinds[strength].size - 1)
        return worth if strength > max(self._other.strengths_left, default=0) else worth / 2

    def _set_joined(self) -> Hand | None:
        """The best set that lies side by side after this action, but not now or after the other."""
        rest = self._this.rest
        for _, left in sorted(self._sets.moves(rest), reverse=True):
            cards = without(rest, left)
            # Hands are bytes, so ``in`` asks whether the cards lie side by side.
            if (
                len(cards) > 1
                and cards not in pack(self._view.hand)
                and cards not in self._other.rest
            ):
                return cards
        return None

    def _set_kept(self) -> Iterator[Weighed]:
        held = {strength for strength, _ in self._sets.moves(pack(self._view.hand))}
        kept = max((self._this.strengths_left & held) - self._other.strengths_left, default=0)
        if not kept:
            return
        safety = 1 - self._risk_of_an_answer(kept, in_this_trick=False)
        needs_a_lead = len(self._this.plan) > 1  # a last set ends the hand
        may_win = needs_a_lead and safety >= _NOTICEABLE
        if may_win or self._sets.kinds[kept].size > 1:
            yield self._worth(kept), contrasts.KeepsASet(self._sets.kinds[kept], may_win)

    def _more_cards_shed(self) -> Iterator[Weighed]:
        cards, other_cards = len(self._this.cards), len(self._other.cards)
        if cards > other_cards:
            yield _A_CARD_GONE * (cards - other_cards), contrasts.ShedsMore(cards, other_cards)

    def _trick_held(self) -> Iterator[Weighed]:
        if not self._this.strength:
            return
        risk = self._risk_of_an_answer(self._this.strength)
        other_risk = self._risk_of_an_answer(self._other.strength) if self._other.strength else None
        gain = (1 if other_risk is None else other_risk) - risk
        if gain >= _NOTICEABLE:
            played = self._sets.kinds[self._this.strength]
            yield _A_SURE_LEAD * gain, contrasts.HoldsTheTrick(played, risk, other_risk)

    def _weak_set_shed(self) -> Iterator[Weighed]:
        """This plays the weakest card that the other action would leave able only to go alone."""
        if len(self._this.cards) != 1:
            return
        other_hand = self._other.rest
        sets = [without(other_hand, rest) for _, rest in self._sets.moves(other_hand)]
        with_a_partner = b"".join(cards for cards in sets if len(cards) > 1)
        loose = without(other_hand, with_a_partner)
        strengths = [self._sets.best_in(bytes([card])) for card in loose]
        if self._this.cards in loose and self._this.strength == min(strengths):
            risk = self._risk_of_an_answer(self._this.strength, in_this_trick=False)
            yield _A_WEAK_SET_GONE * risk, contrasts.Sheds(self._sets.kinds[self._this.strength])

    def _risk_of_going_out(self, seat: int, choice: Choice) -> float:
        """The chance that the seat's whole hand is one set, which beats that on the table."""
        on_table = choice.strength or self._sets.strength(self._view.trick[-1].cards)
        if not choice.strength and self._view.trick[-1].seat == seat:
            on_table = 0  # if nobody else answers, it leads
        unseen = unseen_pool(self._view)
        size = self._view.hand_sizes[seat]
        answers = self._sets.sets_from(unseen, size, on_table)
        hands_that_go_out = sum(cards.bit_count() == size for _, cards in answers)
        possible_hands = comb(unseen.bit_count(), size)
        return hands_that_go_out / possible_hands

    def _risk_of_an_answer(self, strength: int, *, in_this_trick: bool = True) -> float:
        """The chance that a rival holds a stronger set now."""
        all_rivals = list(self._best_sets[0].keys())  # the same in every deal
        seats = rivals_in_the_trick(self._view) if in_this_trick else all_rivals
        beaten = [any(deal[seat] > strength for seat in seats) for deal in self._best_sets]
        return sum(beaten) / len(beaten)

    @cached_property
    def _best_sets(self) -> list[dict[int, int]]:
        """For some deals that are always the same, the strength of each rival's best set."""
        rng = Random(0)
        dealer = KotaPlayouts(self._view)
        deals = (dealer.deal(rng) for _ in range(_DEALS))
        return [
            {
                seat: self._sets.best_in(hand)
                for seat, hand in enumerate(hands)
                if hand and seat != self._view.seat
            }
            for hands in deals
        ]
