"""Kota Bunga on plain JSON. ``wrong(name)`` says whether to make that mistake."""

from itertools import combinations, pairwise


def numbers(card):
    return [int(number) for number in card.split("/")]


class Kota:
    def __init__(self, rules, position, wrong):
        self.rules, self.p, self.wrong = rules, position, wrong

    def deck(self):
        players = self.rules["players"]
        top = {2: 8, 3: 9, 4: 8 if self.wrong("the 4-player deck drops every 9 and 10") else 10}
        deck = [f"{a}/{b}" for a, b in combinations(range(1, top.get(players, 10) + 1), 2)]
        return {"deck": [card for card in deck if (card, players) != ("9/10", 4)]}

    def winners(self):
        return {"winners": [seat for seat, hand in enumerate(self.p["hands"]) if not hand]}

    def plays(self, seat):
        hand = self.p["hands"][seat]
        row = hand * 2 if self.wrong("the hand's ends touch") else hand
        spans = {
            frozenset(row[at : at + n + 1]) for at in range(len(hand)) for n in range(len(hand))
        }
        return [{"type": "play", "cards": list(s)} for s in spans if self.number(seat, list(s))]

    def legal(self):
        if (seat := self.p["to_act"]) is None:
            return {"actions": []}
        passes = [{"type": "pass"}] * bool(self.apply({"type": "pass"}, seat))
        return {"actions": self.plays(seat) + passes}

    def worth(self, cards):
        wrong, pairs = self.wrong, [numbers(card) for card in cards]
        if len(pairs) == 1:
            return pairs[0][0 if wrong("a lone card counts low") else 1]
        shared = set.intersection(*map(set, pairs))
        if wrong("cards must lie the same way up"):
            shared = {n for n in shared if len({pair.index(n) for pair in pairs}) == 1}
        if wrong("a chain is a set") and all(set(a) & set(b) for a, b in pairwise(pairs)):
            shared = shared or {pairs[0][0]}
        if wrong("a run is a set") and all(pairs[0][0] + n in pair for n, pair in enumerate(pairs)):
            shared = shared or {pairs[0][0]}
        if shared and wrong("a set counts its highest number"):
            return max(map(max, pairs))
        return max(shared, default=None)

    def number(self, seat, cards):
        """What the cards are worth, if they may be played."""
        p, wrong, hand = self.p, self.wrong, self.p["hands"][seat]
        twice = len(set(cards)) < len(cards) and not wrong("a card is played twice")
        if not cards or twice or not set(cards) <= set(hand):
            return None
        places = sorted({hand.index(card) for card in cards})
        gaps = sum(place + 1 not in places for place in places) - 1
        gaps -= wrong("the hand's ends touch") and gaps and {0, len(hand) - 1} <= set(places)
        if gaps and not wrong("any cards of the hand make a set"):
            return None
        if p["opening"] and not wrong("the opening card is skipped"):
            alone = self.rules["opening_alone"] or wrong("1/2 always opens alone")
            if "1/2" not in cards or (alone and len(cards) > 1):
                return None
        number = self.worth(sorted(cards, key=hand.index))
        return number if number and (not p["trick"] or self.beats(len(cards), number)) else None

    def beats(self, size, number):
        top, wrong = self.p["trick"][-1], self.wrong
        more, higher = size - len(top["cards"]), number > top["number"]
        if wrong("numbers compare as text"):
            higher = str(number) > str(top["number"])
        if more > 0:
            return higher or not wrong("a longer set must be higher too")
        if more < 0:
            return higher and wrong("a higher number beats more cards")
        return higher or (number == top["number"] and wrong("an equal set beats"))

    def apply(self, action, seat):
        p, wrong = self.p, self.wrong
        if p["to_act"] is None:
            return p if wrong("play goes on after the end") else None
        if seat != p["to_act"] and not (wrong("any seat may act") and isinstance(seat, int)):
            return None
        after = self.play(seat, action["cards"]) if "cards" in action else self.pass_(seat)
        while wrong("one who can't beat is passed") and after and after["to_act"] is not None:
            game = Kota(self.rules, after, wrong)
            if game.plays(after["to_act"]):
                break
            after = game.pass_(after["to_act"])
        return after

    def next_seat(self, seat, passed):
        players = self.rules["players"]
        return next(
            (s % players for s in range(seat + 1, seat + players) if s % players not in passed),
            seat,
        )

    def play(self, seat, cards):
        p, wrong = self.p, self.wrong
        if not (number := self.number(seat, cards)):
            return None
        hands = list(p["hands"])
        row = " ".join("" if card in cards else card for card in hands[seat]).strip()
        hands[seat] = row.split(" ") if row and wrong("the gap doesn't close") else row.split()
        if wrong("the hand is sorted"):
            hands[seat].sort(key=numbers)
        passed = [] if wrong("a passer re-enters") else p["passed"]
        goes_on = hands[seat] or wrong("play goes on after the end")
        trick = [*p["trick"], {"seat": seat, "cards": cards, "number": number}]
        to_act = self.next_seat(seat, passed) if goes_on else None
        return self.moved_on(
            p
            | {"hands": hands, "to_act": to_act, "trick": trick, "passed": passed, "opening": False}
        )

    def pass_(self, seat):
        p, wrong = self.p, self.wrong
        if not p["trick"]:
            return (
                p | {"to_act": self.next_seat(seat, [])} if wrong("the leader may pass") else None
            )
        if wrong("one who can beat must") and self.plays(seat):
            return None
        passed = [*p["passed"], seat]
        return self.moved_on(p | {"passed": passed, "to_act": self.next_seat(seat, passed)})

    def moved_on(self, p):
        owner, turns = p["trick"][-1]["seat"], len(p["trick"]) + len(p["passed"])
        once_round = self.wrong("a trick goes round once") and turns >= self.rules["players"]
        if p["to_act"] is None or (p["to_act"] != owner and not once_round):
            return p
        leader = self.p["to_act"] if self.wrong("the last passer leads") else owner
        gone = p["out_of_play"] + [card for played in p["trick"] for card in played["cards"]]
        return p | {"to_act": leader, "trick": [], "passed": [], "out_of_play": gone}
