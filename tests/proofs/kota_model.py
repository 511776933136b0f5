"""How Kota Bunga's values in the library translate into the specification's."""

from itertools import combinations

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from tests.proofs.bridge import Bridge
from tests.proofs.checks import agree
from tests.proofs.kota_spec import NUMBERS, Card

CARDS = [Card(*pair) for pair in combinations(NUMBERS, 2)]
BLANK = Card(0, 0)


def models(cards):
    return tuple(Card(card.low, card.high) for card in cards)


class KotaBridge(Bridge):
    game = kota
    refusals = tuple(
        f"kota.{name}"
        for name in (
            *("end.first-out", "pass.binding", "turn.order", "lead.must-play", "set.from-hand"),
            *("set.adjacent", "set.same-number", "opening.card"),
            *("beat.more-cards", "beat.higher-number"),
        )
    )

    def actor(self, seat):
        return {None: self.spec.NOBODY, CHANCE: self.spec.NOBODY - 1}.get(seat, seat)

    def to_act(self, s):
        return s.turn

    def model(self, state):
        spec, n = self.spec, state.rules.players
        slots, top = spec.hand_size(n), spec.NO_SET
        if state.trick:
            top = spec.Set(state.trick[-1].seat, len(state.trick[-1].cards), state.trick[-1].number)
        return spec.State(
            rules=spec.Rules(n, state.rules.opening_alone),
            hands=tuple(models(hand) + (BLANK,) * (slots - len(hand)) for hand in state.hands),
            held=tuple(map(len, state.hands)),
            turn=self.actor(state.to_act),
            top=top,
            passed=tuple(p in state.passed for p in range(n)),
            table=models(card for played in state.trick for card in played.cards).count,
            spent=models(state.out_of_play).count,
            opening=state.opening,
        )

    def facts(self, s):
        return tuple(
            s._replace(
                hands=[hand[:held] for hand, held in zip(s.hands, s.held, strict=True)],
                table=list(map(s.table, CARDS)),
                spent=list(map(s.spent, CARDS)),
            )
        )

    def candidates(self, state):
        """A pass, each stretch of the hand, and empty, gapped, doubled and foreign selections."""
        hand = state.hands[state.to_act or 0]
        others = [card for other in state.hands if other is not hand for card in other[:1]]
        others += [*sorted(state.out_of_play)[:1], *(played.cards[0] for played in state.trick)]
        selections = [hand[first:end] for first, end in combinations(range(len(hand) + 1), 2)]
        for i in range(len(hand) - 2):
            selections += [(hand[i], hand[i + 2]), (*hand[i : i + 2], *hand[i + 3 : i + 4])]
            selections += [(hand[i], *hand[i + 2 : i + 4]), (hand[i], hand[-1])]
        selections += [(), hand[:1] * 2, hand[-2:] + hand[-1:]]
        selections += [(*own, card) for card in others for own in ((), hand[:1])]
        blanks = (False,) * (self.spec.hand_size(state.rules.players) - len(hand))
        yield kota.Pass(), self.spec.PASS
        for cards in selections:
            marks = tuple(card in cards for card in hand) + blanks
            yield kota.Play(cards), self.spec.Play(marks, len(cards))

    def compare_more(self, state, s, candidates, following):
        """The specification keeps only a trick's latest set, so hold the library to the rest."""
        for action, after in following.items():
            if isinstance(action, kota.Play):
                kept = (after.trick[:-1], after.trick[-1].cards)
                agree(kept, (state.trick, action.cards), state, action)
            elif after.trick:
                agree(after.trick, state.trick, state, action)
