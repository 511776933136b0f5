"""What one action of Kota Bunga keeps or gains that another does not."""

from collections import Counter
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
from flowerrules.bots.ranking import Kind
from flowerrules.bots.sets import Hand, Plan, pack, sets_under, unpack, without

_DEALS = 800  # that are sampled to estimate a risk
_FEW_CARDS = 3  # with more, a hand is hardly ever one set
_NOTICEABLE = 0.15  # as a difference of two risks
# Roughly how much chance each is worth:
_A_PLAY_SAVED = 0.2
_A_SURE_LEAD = 0.3
_A_WEAK_SET_GONE = 0.1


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
    def __init__(self, view: kota.View, action: kota.Action, other: kota.Action) -> None:
        self._view = view
        self._sets = sets_under(view.rules)
        self._this = Choice(view, action)
        self._other = Choice(view, other)

    def advantages(self) -> Iterator[Weighed]:
        yield from self._blocks()
        yield from self._plays_saved()
        yield from self._better_sets()
        yield from self._set_kept()
        yield from self._trick_held()
        yield from self._weak_set_shed()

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
            yield weight + _A_WEAK_SET_GONE, contrasts.Joins(unpack(joined), plays, other_plays)
        else:
            yield weight, contrasts.SavesPlays(plays, other_plays)

    def _better_sets(self) -> Iterator[Weighed]:
        plan, other_plan = self._this.plan, self._other.plan
        lighter_by = self._sets.weight_of(other_plan) - self._sets.weight_of(plan)
        if len(plan) == len(other_plan) and lighter_by > 0:
            fact = contrasts.BetterSets(
                self._only_in(plan, other_plan), self._only_in(other_plan, plan)
            )
            yield min(lighter_by, _A_PLAY_SAVED), fact

    def _only_in(self, plan: Plan, other_plan: Plan) -> tuple[Kind, ...]:
        strengths = (Counter(plan) - Counter(other_plan)).elements()
        return tuple(self._sets.kinds[strength] for strength in sorted(strengths, reverse=True))

    def _set_joined(self) -> Hand | None:
        """The best set that lies side by side after this action, but not now or after the other."""
        rest = self._this.rest
        for _, left in sorted(self._sets.moves(rest), reverse=True):
            cards = without(rest, left)
            if (
                len(cards) > 1
                and cards not in pack(self._view.hand)
                and cards not in self._other.rest
            ):
                return cards
        return None

    def _set_kept(self) -> Iterator[Weighed]:
        held = {strength for strength, _ in self._sets.moves(pack(self._view.hand))}
        kept = max(self._this.strengths_left & held, default=0)
        weight = _A_SURE_LEAD
        if kept <= max([*self._other.strengths_left, *self._other.plan], default=0):
            # It is not the best of either hand, but the other action may spend a good set.
            kept = self._other.strength
            weight /= 2
            is_spared = kept > self._this.strength and self._other.cards in self._this.rest
            if not is_spared or kept in self._other.strengths_left:
                return
        safety = 1 - self._risk_of_an_answer(kept, in_this_trick=False)
        if safety >= _NOTICEABLE:
            yield weight * safety, contrasts.KeepsASet(self._sets.kinds[kept])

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
        is_left_by_the_other = self._this.cards and self._this.cards in self._other.rest
        if is_left_by_the_other and self._this.strength == min(self._other.plan):
            yield _A_WEAK_SET_GONE, contrasts.Sheds(self._sets.kinds[self._this.strength])

    def _risk_of_going_out(self, seat: int, choice: Choice) -> float:
        """That the seat's whole hand is one set, which beats what is then on the table."""
        on_table = choice.strength or self._sets.strength(self._view.trick[-1].cards)
        if not choice.strength and self._view.trick[-1].seat == seat:
            on_table = 0  # if nobody else answers, it leads
        unseen = unseen_pool(self._view)
        size = self._view.hand_sizes[seat]
        answers = self._sets.sets_from(unseen, size, on_table)
        return sum(cards.bit_count() == size for _, cards in answers) / comb(
            unseen.bit_count(), size
        )

    def _risk_of_an_answer(self, strength: int, *, in_this_trick: bool = True) -> float:
        """That a rival holds a stronger set now."""
        seats = rivals_in_the_trick(self._view) if in_this_trick else list(self._best_sets[0])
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
