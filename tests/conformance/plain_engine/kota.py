"""Kota Bunga on plain JSON, written apart from the library."""

from itertools import combinations


def numbers(card):
    return [int(number) for number in card.split("/")]


def deck(rules):
    if "hand_size" in rules:
        ranked = [f"{low}/{high}" for high in range(2, 11) for low in range(1, high)]
        return ranked[: rules["players"] * rules["hand_size"]]
    highest = {2: 8, 3: 9, 4: 10, 5: 10}[rules["players"]]
    cards = [f"{a}/{b}" for a, b in combinations(range(1, highest + 1), 2)]
    return [card for card in cards if card != "9/10" or rules["players"] != 4]


def winners(rules, p):
    if rules.get("play_on"):
        return p["finished"][:1] if p["to_act"] is None else []
    return [seat for seat, hand in enumerate(p["hands"]) if not hand]


def odds(rules, p):
    return []


def legal(rules, p):
    if p["to_act"] is None:
        return []
    hand = p["hands"][p["to_act"]]
    rows = [hand[start:end] for start, end in combinations(range(len(hand) + 1), 2)]
    tried = [{"type": "pass"}] + [{"type": "play", "cards": cards} for cards in rows]
    return [action for action in tried if allowed(rules, p, action)]


def worth(cards):
    shared = set.intersection(*(set(numbers(card)) for card in cards))
    return max(shared, default=None)


def beats(cards, top):
    if len(cards) == len(top["cards"]):
        return worth(cards) > top["number"]
    return len(cards) > len(top["cards"])


def allowed(rules, p, action):
    if action["type"] == "pass":
        return bool(p["trick"])
    hand, cards = p["hands"][p["to_act"]], action["cards"]
    places = [place for place, card in enumerate(hand) if card in cards]
    if not cards or len(places) != len(cards):
        return False
    if max(places) - min(places) >= len(places):
        return False
    if not worth([hand[place] for place in places]):
        return False
    if p["opening"]:
        return "1/2" in cards and (len(cards) == 1 or not rules["opening_alone"])
    return not p["trick"] or beats(cards, p["trick"][-1])


def apply(rules, p, action, seat):
    if p["to_act"] is None or seat != p["to_act"] or not allowed(rules, p, action):
        return None
    if action["type"] == "pass":
        return move_on(rules, p | {"passed": [*p["passed"], seat]})
    cards, hands = action["cards"], list(p["hands"])
    hands[seat] = [card for card in hands[seat] if card not in cards]
    trick = [*p["trick"], {"seat": seat, "cards": cards, "number": worth(cards)}]
    p = p | {"hands": hands, "trick": trick, "opening": False}
    if not rules.get("binding_passes", True):
        p = p | {"passed": []}
    if rules.get("play_on") and not hands[seat]:
        p = p | {"finished": [*p.get("finished", []), seat]}
        if sum(map(bool, hands)) > 1:
            return move_on(rules, p)
    return move_on(rules, p) if hands[seat] else p | {"to_act": None}


def nearest(rules, start, seats):
    return min(seats, key=lambda seat: (seat - start) % rules["players"])


def move_on(rules, p):
    holders = [seat for seat, hand in enumerate(p["hands"]) if hand]
    owner = [played["seat"] for played in p["trick"][-1:]]
    seat = nearest(rules, p["to_act"] + 1, set(holders + owner) - set(p["passed"]))
    if not p["trick"] or seat != p["trick"][-1]["seat"]:
        return p | {"to_act": seat}
    gone = p["out_of_play"] + [card for played in p["trick"] for card in played["cards"]]
    leader = nearest(rules, p["trick"][-1]["seat"], holders)
    return p | {"to_act": leader, "trick": [], "passed": [], "out_of_play": gone}
