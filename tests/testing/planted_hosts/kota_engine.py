"""A small mutable Kota Bunga server. A card is a pair (low, high), and a pass is ``None``."""

import json


def as_cards(pairs):
    return [tuple(pair) for pair in pairs]


class KotaEngine:
    def __init__(self, options, hands):
        self.options = options
        self.hands = [as_cards(hand) for hand in hands]
        self.turn = next((seat for seat, hand in enumerate(self.hands) if (1, 2) in hand), None)
        self.trick = []  # of (seat, cards, number)
        self.passed = set()
        self.discards = []
        self.opening = True
        self.finished = []
        self.errors = {}  # the latest answer to a refused move, by the name of the seat

    # Judging

    def refusal(self, seat, cards):
        if self.turn is None:
            return "The game is over."
        if not self.has_turn(seat):
            return "It is not your turn."
        if cards is None:
            return None if self.may_pass() else "The leader must play."
        return self.set_refusal(seat, cards)

    def set_refusal(self, seat, cards):
        if not cards or not self.holds(seat, cards):
            return "You don't hold those cards."
        if not self.adjacent(self.hands[seat], cards):
            return "Those cards are not neighbours."
        if self.worth(cards) is None:
            return "Those cards share no number."
        if self.opening and not self.opens(cards):
            return "Open with 1/2."
        if self.trick and not self.beats(cards):
            return "That is too weak."
        return None

    def has_turn(self, seat):
        return seat == self.turn

    def may_pass(self):
        return bool(self.trick)

    def holds(self, seat, cards):
        return len(set(cards)) == len(cards) and all(card in self.hands[seat] for card in cards)

    def adjacent(self, hand, cards):
        places = [hand.index(card) for card in cards]
        return max(places) - min(places) == len(cards) - 1

    def worth(self, cards):
        return max(set.intersection(*map(set, cards)), default=None)

    def opens(self, cards):
        return cards == [(1, 2)] if self.options["opening_alone"] else (1, 2) in cards

    def beats(self, cards):
        _, latest, number = self.trick[-1]
        return (len(cards), self.worth(cards)) > (len(latest), number)

    # Playing

    def act(self, seat, cards):
        error = self.refusal(seat, cards)
        if error:
            self.errors[str(seat)] = error
            return False
        self.errors = {}
        if cards is None:
            self.passed.add(seat)
        else:
            self.play(seat, cards)
        self.move_on(seat)
        return True

    def play(self, seat, cards):
        self.trick.append((seat, sorted(cards), self.worth(cards)))
        self.hands[seat] = [card for card in self.hands[seat] if card not in cards]
        self.opening = False
        if not self.options["binding_passes"]:
            self.passed = set()
        if not self.hands[seat]:
            self.finished.append(seat)

    def move_on(self, seat):
        if self.is_over():
            self.turn = None
            return
        owner = self.trick[-1][0]
        waiting = [other for other in self.after(seat) if other not in {owner, *self.passed}]
        if waiting:
            self.turn = waiting[0]
        else:
            self.end_trick(owner)

    def after(self, seat):
        """The seats that hold cards, clockwise from the one after this."""
        seats = [*range(seat + 1, len(self.hands)), *range(seat + 1)]
        return [other for other in seats if self.hands[other]]

    def end_trick(self, winner):
        self.turn = self.next_leader(winner)
        self.discards += [card for _, cards, _ in self.trick for card in cards]
        self.trick = []
        self.passed = set()

    def next_leader(self, winner):
        return winner if self.hands[winner] else self.after(winner)[0]

    def is_over(self):
        return len(self.finished) >= (len(self.hands) - 1 if self.options["play_on"] else 1)

    def winners(self):
        return self.finished[:1] if self.turn is None else []

    # Messages

    def message(self, seat):
        return {
            "hand": [] if seat is None else self.hands[seat],
            "sizes": [len(hand) for hand in self.hands],
            "turn": self.turn,
            "trick": self.trick,
            "passed": sorted(self.passed),
            "finished": self.finished,
            "error": self.errors.get(str(seat)),
        }

    # Saving

    def record(self):
        return {
            "options": self.options,
            "hands": self.hands,
            "turn": self.turn,
            "trick": self.trick,
            "passed": sorted(self.passed),
            "discards": self.discards,
            "opening": self.opening,
            "finished": self.finished,
            "errors": self.errors,
        }

    def restore(self, record):
        self.turn = record["turn"]
        self.trick = [(seat, as_cards(cards), number) for seat, cards, number in record["trick"]]
        self.passed = set(record["passed"])
        self.discards = as_cards(record["discards"])
        self.opening = record["opening"]
        self.finished = record["finished"]
        self.errors = record["errors"]

    def save(self):
        return json.dumps(self.record())

    @classmethod
    def load(cls, text):
        record = json.loads(text)
        engine = cls(record["options"], record["hands"])
        engine.restore(record)
        return engine
