"""The worked cases of our house rules for Kota Bunga."""

from tools.cases.kota_cases import act, choices, deck, in_order
from tools.cases.worked import REFUSED, asking, becomes, case

RANKED = sorted(deck(5), key=lambda card: int(card.partition("/")[2]))


def table(hands, to_act, trick=(), passed=(), finished=(), **house):
    """``hands`` is parted by commas. A set in ``trick`` is (seat, a lone card)."""
    held = [hand.split() for hand in hands.split(",")]
    rules = {"players": len(held), "opening_alone": False, **house}
    cards = RANKED[: len(held) * house["hand_size"]] if "hand_size" in house else deck(len(held))
    sets = [{"seat": s, "cards": [c], "number": int(c.partition("/")[2])} for s, c in trick]
    used = {*hands.replace(",", " ").split(), *(card for _, card in trick)}
    position = {"hands": held, "to_act": to_act, "trick": sets, "passed": sorted(passed)}
    position |= {"out_of_play": in_order(" ".join(set(cards) - used)), "opening": False}
    position |= {"finished": list(finished)} if finished else {}
    return {"game": "kota-bunga", "rules": rules, "position": position}


def step(id, description, before, text, after):
    request = act(before, text, before["position"]["to_act"])
    return case(f"kota.house.{id}", description, request, becomes(after))


def refused(id, description, before, text, seat, clause):
    expect = {"refused": True, "clause": clause}
    return case(f"kota.house.{id}", description, act(before, text, seat), expect)


def hand_sizes():
    for players, size, description, cards in (
        (2, 3, "The numbers 1 to 4.", ["1/2", "1/3", "1/4", "2/3", "2/4", "3/4"]),
        (2, 2, "Of the cards with a 4, only the lowest.", ["1/2", "1/3", "1/4", "2/3"]),
        (
            6,
            7,
            "Three cards are left out.",
            [c for c in deck(5) if c not in ("7/10", "8/10", "9/10")],
        ),
        (3, 12, "The published deck for three.", deck(3)),
        (5, 9, "All 45 cards.", deck(5)),
        (8, 5, "Of the 10s, only the four lowest.", [*deck(3), "1/10", "2/10", "3/10", "4/10"]),
    ):
        rules = {"players": players, "opening_alone": False, "hand_size": size}
        request = asking("deck", {"game": "kota-bunga", "rules": rules})
        expect = {"deck": in_order(" ".join(cards))}
        yield case(f"kota.house.hand-size.{players}p-{size}", description, request, expect)
    others = "1/3, 1/4, 1/5, 1/6, 2/3, 2/4, 2/5"
    yield step(
        "hand-size.eighth-seat",
        "The first seat follows the eighth.",
        table(f"{others}, 3/4 1/2", 7, hand_size=2),
        "1/2",
        table(f"{others}, 3/4", 0, [(7, "1/2")], hand_size=2),
    )


def passes():
    def free(hands, *more):
        return table(hands, *more, binding_passes=False)

    hands, later, led = "3/4, 1/7, 1/5 2/3", "3/4, 1/7, 2/3", [(0, "1/2")]
    beaten = [*led, (2, "1/5")]
    yield step(
        "passes.cancelled",
        "A set cancels a pass.",
        free(hands, 2, led, [1]),
        "1/5",
        free(later, 0, beaten),
    )
    yield step(
        "passes.back-in",
        "One who passed before the latest set has a turn again.",
        free(later, 0, beaten),
        "pass",
        free(later, 1, beaten, [0]),
    )
    yield choices(
        "kota.house.passes.choices",
        "They may beat the set.",
        free(later, 1, beaten, [0]),
        "1/7",
        "pass",
    )
    yield step(
        "passes.in-a-row",
        "Two passes in a row end a trick of three players.",
        free(later, 1, beaten, [0]),
        "pass",
        free(later, 2),
    )
    yield refused(
        "passes.out-of-turn",
        "One who has passed is only out of turn.",
        free(hands, 2, led, [1]),
        "1/7",
        1,
        "kota.turn.order",
    )


def playing_on():
    def on(hands, *more):
        return table(hands, *more, play_on=True)

    led = [(0, "1/2")]
    out = on(", 1/7 2/3, 3/4, 1/5 2/4", 1, led, [], [0])
    yield step(
        "play-on.first-out",
        "The game goes on without the first who is out.",
        on("1/2, 1/7 2/3, 3/4, 1/5 2/4", 0),
        "1/2",
        out,
    )
    yield case(
        "kota.house.play-on.no-winner-yet",
        "Nobody has won until the end.",
        asking("winners", out),
        {"winners": []},
    )
    yield refused(
        "play-on.is-out", "One who is out has no turn.", out, "pass", 0, "kota.turn.order"
    )
    yield step(
        "play-on.skipped",
        "One who is out is skipped.",
        on(", 1/7, 3/4, 1/5 2/4", 3, [], [], [0]),
        "1/5",
        on(", 1/7, 3/4, 2/4", 1, [(3, "1/5")], [], [0]),
    )
    waiting = on(", 1/7, 3/4, 1/5 2/4", 3, led, [1, 2], [0])
    yield step(
        "play-on.next-leads",
        "The trick's winner is out, so the next with cards leads.",
        waiting,
        "pass",
        on(", 1/7, 3/4, 1/5 2/4", 1, [], [], [0]),
    )
    yield step(
        "play-on.at-once",
        "A set ends the trick, since all the others have passed.",
        waiting,
        "1/5",
        on(", 1/7, 3/4, 2/4", 3, [], [], [0]),
    )
    yield step(
        "play-on.out-at-once",
        "A last set ends the trick, and the lead passes over both who are out.",
        on(", 1/7, 3/4, 1/5", 3, led, [1, 2], [0]),
        "1/5",
        on(", 1/7, 3/4,", 1, [], [], [0, 3]),
    )
    over = on(", 1/7,", None, [(2, "1/2"), (0, "1/5")], [], [2, 0])
    yield step(
        "play-on.end",
        "The set that leaves one player with cards ends the game, and clears nothing.",
        on("1/5, 1/7,", 0, [(2, "1/2")], [], [2]),
        "1/5",
        over,
    )
    yield case(
        "kota.house.play-on.winner",
        "The first one out wins.",
        asking("winners", over),
        {"winners": [2]},
    )
    yield case(
        "kota.house.play-on.after", "The last player can't go on.", act(over, "1/7", 1), REFUSED
    )


def cases():
    return [*hand_sizes(), *passes(), *playing_on()]
