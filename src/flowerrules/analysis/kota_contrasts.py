"""What one action of Kota Bunga keeps or gains that another does not.

``bots.sets`` defines the terms *strength* and *plan*, and ``reasons`` defines *answer*.
"""

from collections.abc import Iterator
from functools import cached_property
from math import comb
from random import Random

from flowerrules import kota_bunga as kota
from flowerrules.analysis import contrasts
from flowerrules.analysis.contrasts import Advantage
from flowerrules.analysis.reasons import rivals_in_the_trick
from flowerrules.bots.forcing import unseen_pool
from flowerrules.bots.kota_playouts import KotaPlayouts
from flowerrules.bots.sets import Hand, pack, sets_under, unpack, without

_SAMPLED_DEALS = 800  # to estimate the risk that a set is beaten
_MOST_CARDS_TO_BLOCK = 3  # a rival's hand with more cards is hardly ever one set

# The least chance of winning a trick, or gain in that chance, that is worth mentioning.
_NOTICEABLE_TRICK_CHANCE = 0.15
# A rival who goes out costs more than a lost trick, so a smaller fall in that risk is mentioned.
_NOTICEABLE_BLOCK = _NOTICEABLE_TRICK_CHANCE / 3

# Roughly how much each of these adds to the chance of winning.
_VALUE_OF_PLAY_SAVED = 0.3
_VALUE_OF_SURE_LEAD = 0.3
_VALUE_OF_EXTRA_CARD_IN_SET = 0.08
_VALUE_OF_CARD_SHED = 0.01
_VALUE_OF_WEAK_CARD_SHED = 0.06
# The share of its value that a set has while its cards are not yet neighbours.
_FUTURE_SET_FACTOR = 0.7


class Choice:
    """An action: the strength of its set or 0 for a pass, and the hand that it leaves."""

    def __init__(self, view: kota.View, action: kota.Action) -> None:
        hand = pack(view.hand)
        sets = sets_under(view.rules)
        if isinstance(action, kota.Play):
            self.strength, self.rest = sets.move(hand, action)
        else:
            self.strength, self.rest = 0, hand
        self.cards = without(hand, self.rest)
        self.plan = sets.best_plan(self.rest)
        self.strengths_left = {strength for strength, _ in sets.moves(self.rest)}


class Comparison:
    """Finds each advantage of ``action``, which is called *this* action, over ``other``."""

    def __init__(self, view: kota.View, action: kota.Action, other: kota.Action) -> None:
        self._view = view
        self._sets = sets_under(view.rules)
        self._this = Choice(view, action)
        self._other = Choice(view, other)

    def advantages(self) -> Iterator[Advantage]:
        yield from self._blocks()
        yield from self._plays_saved()
        if self._this.plan and len(self._this.plan) >= len(self._other.plan):
            # No play is saved, but a new set may be an advantage in itself.
            yield from self._new_set_now()
            yield from self._new_set_later()
        yield from self._set_kept()
        yield from self._trick_held()
        yield from self._weak_card_shed()
        yield from self._more_cards_shed()

    def _blocks(self) -> Iterator[Advantage]:
        rivals = rivals_in_the_trick(self._view)
        for seat in rivals:
            if self._view.hand_sizes[seat] <= _MOST_CARDS_TO_BLOCK:
                risk = self._risk_of_rival_going_out(seat, self._this)
                other_risk = self._risk_of_rival_going_out(seat, self._other)
                if other_risk - risk >= _NOTICEABLE_BLOCK:
                    blocks = contrasts.Blocks(seat, risk, other_risk, len(rivals) > 1)
                    yield Advantage(other_risk - risk, blocks)

    def _plays_saved(self) -> Iterator[Advantage]:
        plays, other_plays = len(self._this.plan), len(self._other.plan)
        if plays >= other_plays:
            return
        value = _VALUE_OF_PLAY_SAVED * (other_plays - plays)
        if joined := self._joined_cards():
            value += self._value_of_holding(self._sets.strongest_in_hand(joined))
            yield Advantage(value, contrasts.Joins(unpack(joined), plays, other_plays))
        else:
            yield Advantage(value, contrasts.SavesPlays(plays, other_plays))

    def _new_set_now(self) -> Iterator[Advantage]:
        """This action joins cards into a kind of set that the other action does not leave."""
        joined = self._joined_cards()
        if not joined:
            return
        strength = self._sets.strongest_in_hand(joined)
        if strength not in self._other.strengths_left:
            plays = len(self._this.plan)
            joins = contrasts.Joins(unpack(joined), plays, plays)
            yield Advantage(self._value_of_holding(strength), joins)

    def _new_set_later(self) -> Iterator[Advantage]:
        """The best set of this action's plan is yet to form, and the other action spoils it."""
        strength = max(self._this.plan)
        if strength in self._this.strengths_left:  # the set has formed already
            return
        size, number = self._sets.kinds[strength]
        cards = [card for card in unpack(self._this.rest) if number in (card.low, card.high)]
        # A plan lists only strengths. So the set's cards are known only if no other card would fit.
        if len(cards) != size:
            return
        is_spoilt_by_other = any(card in self._other.cards for card in pack(cards))
        if is_spoilt_by_other:
            value = self._value_of_holding(strength) * _FUTURE_SET_FACTOR
            yield Advantage(value, contrasts.Builds(tuple(cards)))

    def _value_of_holding(self, strength: int) -> float:
        """The value of a set in the hand. It is halved if the other action leaves one as good."""
        chance_unbeaten = 1 - self._risk_of_an_answer(strength, in_this_trick=False)
        extra_cards = self._sets.kinds[strength].size - 1
        value = _VALUE_OF_SURE_LEAD * chance_unbeaten + _VALUE_OF_EXTRA_CARD_IN_SET * extra_cards
        return value if strength > max(self._other.strengths_left, default=0) else value / 2

    def _joined_cards(self) -> Hand | None:
        """The best set that this action brings together, and the other action does not."""
        hand = pack(self._view.hand)
        rest = self._this.rest
        for _, rest_after_set in sorted(self._sets.moves(rest), reverse=True):
            cards = without(rest, rest_after_set)
            # Hands are bytes, so ``in`` asks whether the cards lie side by side.
            if len(cards) > 1 and cards not in hand and cards not in self._other.rest:
                return cards
        return None

    def _set_kept(self) -> Iterator[Advantage]:
        """The best set that is in the hand now and after this action, but not after the other."""
        held = {strength for strength, _ in self._sets.moves(pack(self._view.hand))}
        kept = max((self._this.strengths_left & held) - self._other.strengths_left, default=0)
        if not kept:
            return
        chance_unbeaten = 1 - self._risk_of_an_answer(kept, in_this_trick=False)
        is_lead_useful = len(self._this.plan) > 1  # it is of no use after the last set
        may_win_the_lead = is_lead_useful and chance_unbeaten >= _NOTICEABLE_TRICK_CHANCE
        if may_win_the_lead or self._sets.kinds[kept].size > 1:
            keeps = contrasts.KeepsASet(self._sets.kinds[kept], may_win_the_lead)
            yield Advantage(self._value_of_holding(kept), keeps)

    def _more_cards_shed(self) -> Iterator[Advantage]:
        cards, other_cards = len(self._this.cards), len(self._other.cards)
        if cards > other_cards:
            value = _VALUE_OF_CARD_SHED * (cards - other_cards)
            yield Advantage(value, contrasts.ShedsMore(cards, other_cards))

    def _trick_held(self) -> Iterator[Advantage]:
        if not self._this.strength:
            return
        risk = self._risk_of_an_answer(self._this.strength)
        other_risk = self._risk_of_an_answer(self._other.strength) if self._other.strength else None
        gain = 1 - risk if other_risk is None else other_risk - risk  # a pass wins no trick
        if gain >= _NOTICEABLE_TRICK_CHANCE:
            played = self._sets.kinds[self._this.strength]
            holds = contrasts.HoldsTheTrick(played, risk, other_risk)
            yield Advantage(_VALUE_OF_SURE_LEAD * gain, holds)

    def _weak_card_shed(self) -> Iterator[Advantage]:
        """This action plays the weakest of the isolated cards that the other action would leave."""
        if len(self._this.cards) != 1:
            return
        other_hand = self._other.rest
        playable = [without(other_hand, rest) for _, rest in self._sets.moves(other_hand)]
        with_a_partner = b"".join(cards for cards in playable if len(cards) > 1)
        isolated_cards = without(other_hand, with_a_partner)
        strengths = [self._sets.strongest_in_hand(bytes([card])) for card in isolated_cards]
        played_card = self._this.cards[0]
        if played_card in isolated_cards and self._this.strength == min(strengths):
            risk = self._risk_of_an_answer(self._this.strength, in_this_trick=False)
            sheds = contrasts.Sheds(self._sets.kinds[self._this.strength])
            yield Advantage(_VALUE_OF_WEAK_CARD_SHED * risk, sheds)

    def _risk_of_rival_going_out(self, seat: int, choice: Choice) -> float:
        """The chance that the seat's whole hand is one set, which it may play after ``choice``."""
        to_beat = self._strength_to_beat(seat, choice)
        unseen = unseen_pool(self._view)
        size = self._view.hand_sizes[seat]
        answers = self._sets.sets_from(unseen, size, to_beat)
        hands_that_go_out = sum(cards.bit_count() == size for _, cards in answers)
        possible_hands = comb(unseen.bit_count(), size)
        return hands_that_go_out / possible_hands

    def _strength_to_beat(self, seat: int, choice: Choice) -> int:
        """What the rival at ``seat`` must beat after ``choice``, if nobody else plays a set."""
        if choice.strength:
            return choice.strength
        latest = self._view.trick[-1]
        if latest.seat == seat:  # we pass on the rival's own set, so the rival leads
            return 0
        return self._sets.strength(latest.cards)

    def _risk_of_an_answer(self, strength: int, *, in_this_trick: bool = True) -> float:
        """The chance that a rival holds a stronger set now.

        With ``in_this_trick``, only the rivals who may still play in this trick count.
        """
        all_rivals = list(self._best_sets[0].keys())  # the same in every deal
        seats = rivals_in_the_trick(self._view) if in_this_trick else all_rivals
        beaten = [any(deal[seat] > strength for seat in seats) for deal in self._best_sets]
        return sum(beaten) / len(beaten)

    @cached_property
    def _best_sets(self) -> list[dict[int, int]]:
        """For each deal of a sample with a fixed seed, the strength of each rival's best set."""
        rng = Random(0)
        dealer = KotaPlayouts(self._view)
        deals = (dealer.deal(rng) for _ in range(_SAMPLED_DEALS))
        return [
            {
                seat: self._sets.strongest_in_hand(hand)
                for seat, hand in enumerate(hands)
                if hand and seat != self._view.seat
            }
            for hands in deals
        ]
