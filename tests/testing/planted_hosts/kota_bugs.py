"""Kota Bunga engines with one bug each."""

from .kota_engine import KotaEngine

# Legality


class EqualSetBeats(KotaEngine):
    """A tie wins, but only between sets of several cards."""

    def beats(self, cards):
        _, latest, number = self.trick[-1]
        tie = len(cards) == len(latest) > 1 and self.worth(cards) == number
        return tie or super().beats(cards)


class HandWrapsRound(KotaEngine):
    """The first and the last card of a hand count as neighbours."""

    def adjacent(self, hand, cards):
        return super().adjacent(hand, cards) or set(cards) == {hand[0], hand[-1]}


class ChainIsASet(KotaEngine):
    """Each card is compared only with the next in the hand."""

    def worth(self, cards):
        row = sorted(cards, key=self.hands[self.turn].index)
        links = [set(row[i]) & set(row[i + 1]) for i in range(len(row) - 1)]
        return max(links[0]) if links and all(links) else super().worth(cards)


class FiveCardsRefused(KotaEngine):
    """A set may have four cards at most."""

    def holds(self, seat, cards):
        return len(cards) <= 4 and super().holds(seat, cards)


class OpeningAloneIgnored(KotaEngine):
    def opens(self, cards):
        return (1, 2) in cards


class NoPassOnLastCard(KotaEngine):
    """A player whose last card would win the trick is made to play it."""

    def may_pass(self):
        hand = self.hands[self.turn]
        return super().may_pass() and not (len(hand) == 1 and self.beats(hand))


# Turn order and effects


class LeadSkipsFromLastPasser(KotaEngine):
    """If a trick's winner is out, the lead goes on from whoever passed last."""

    def next_leader(self, winner):
        return winner if self.hands[winner] else self.after(self.turn)[0]


class GoingOutKeepsPasses(KotaEngine):
    """Where passes don't bind, a player's last set fails to cancel them."""

    def play(self, seat, cards):
        passed = self.passed
        super().play(seat, cards)
        if not self.hands[seat] and not self.is_over():
            self.passed = passed


class RefusalCountsAsPass(KotaEngine):
    """A set that is too weak marks its player as having passed."""

    def set_refusal(self, seat, cards):
        error = super().set_refusal(seat, cards)
        if error == "That is too weak.":
            self.passed.add(seat)
        return error


# Saving and loading


class PassesNotSaved(KotaEngine):
    def record(self):
        return super().record() | {"passed": []}


class PlacesSortedOnSave(KotaEngine):
    """Those who are out are saved as a set, which loses their order."""

    def record(self):
        return super().record() | {"finished": sorted(self.finished)}


class OpeningAloneNotSaved(KotaEngine):
    def record(self):
        return super().record() | {"options": self.options | {"opening_alone": False}}


class FinishedGameResumes(KotaEngine):
    """A game that is loaded after its end gives the turn to seat 0."""

    def restore(self, record):
        super().restore(record)
        self.turn = record["turn"] or 0


# Leaks


class SpectatorSeesFirstHand(KotaEngine):
    def message(self, seat):
        return super().message(seat) | {"hand": self.hands[seat or 0]}


class ErrorNamesTheHolder(KotaEngine):
    """The answer to a card that one doesn't hold says who does."""

    def set_refusal(self, seat, cards):
        for other, hand in enumerate(self.hands):
            if other != seat and any(card in hand for card in cards):
                return f"Seat {other} holds that card."
        return super().set_refusal(seat, cards)


class ReloadSendsEverything(KotaEngine):
    """From a load until the next move, the messages hold all the hands."""

    resync = False

    def restore(self, record):
        super().restore(record)
        self.resync = True

    def move_on(self, seat):
        super().move_on(seat)
        self.resync = False

    def message(self, seat):
        return super().message(seat) | ({"hands": self.hands} if self.resync else {})


class LastCardShown(KotaEngine):
    """The warning that a player has one card left names that card."""

    def message(self, seat):
        return super().message(seat) | {"last": [hand for hand in self.hands if len(hand) == 1]}


class FinishedPlayerSeesHands(KotaEngine):
    """While the rest play on, a player who is out is sent their hands."""

    def message(self, seat):
        return super().message(seat) | ({"hands": self.hands} if seat in self.finished else {})


class SetPositionShown(KotaEngine):
    """All are told from where in the hand the latest set came, if it has three cards or more."""

    origin = None

    def play(self, seat, cards):
        self.origin = min(map(self.hands[seat].index, cards)) if len(cards) >= 3 else None
        super().play(seat, cards)

    def record(self):
        return super().record() | {"origin": self.origin}

    def restore(self, record):
        super().restore(record)
        self.origin = record["origin"]

    def message(self, seat):
        return super().message(seat) | {"origin": self.origin}
