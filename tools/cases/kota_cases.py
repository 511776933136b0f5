"""The worked cases of Kota Bunga."""

from itertools import combinations

from tools.cases.worked import REFUSED, asking, becomes, case

COUNTS = (2, 3, 4, 5)
SPARE = ["4/8", "5/8", "6/8", "7/8", "3/8"]  # what seats hold when it doesn't matter


def deck(players):
    pairs = combinations(range(1, {2: 8, 3: 9, 4: 10, 5: 10}[players] + 1), 2)
    return [f"{a}/{b}" for a, b in pairs if (players, a, b) != (4, 9, 10)]


def in_order(text):
    return sorted(text.split(), key=lambda card: [int(number) for number in card.split("/")])


def table(players, hands, to_act=0, trick=(), passed=(), opening=False, alone=False):
    """``hands`` is by seat, and a set in ``trick`` is (seat, cards, what it is worth)."""
    held = [hands.get(seat, SPARE[seat]).split() for seat in range(players)]
    sets = [{"seat": seat, "cards": in_order(cards), "number": n} for seat, cards, n in trick]
    used = {card for cards in (*held, *(played["cards"] for played in sets)) for card in cards}
    position = {"hands": held, "to_act": to_act, "trick": sets, "passed": sorted(passed)}
    position |= {"out_of_play": [c for c in deck(players) if c not in used], "opening": opening}
    return {
        "game": "kota-bunga",
        "rules": {"players": players, "opening_alone": alone},
        "position": position,
    }


def action(text):
    return {"type": "pass"} if text == "pass" else {"type": "play", "cards": in_order(text)}


def act(table, text, seat):
    return asking("apply", table, action=action(text), seat=seat)


def play(
    id,
    description,
    hand,
    cards,
    worth=None,
    rest=None,
    *,
    on=None,
    players=3,
    ruling=None,
    **opening,
):
    """Seat 0 plays on the set ``on``. Without ``worth`` it is refused; else ``rest`` is left."""
    trick = [(players - 1, *on)] if on else []
    request = act(table(players, {0: hand}, trick=trick, **opening), cards, 0)
    if worth is None:
        return case(id, description, request, REFUSED, ruling)
    after = table(players, {0: rest}, 1, [*trick, (0, cards, worth)])
    return case(id, description, request, becomes(after), ruling)


def choices(id, description, table, *texts):
    return case(id, description, asking("legal", table), {"actions": [action(t) for t in texts]})


def sets():
    yield play(
        "kota.hand.order.front",
        "What is left of a hand is not sorted.",
        "1/2 6/7 3/4 1/5",
        "1/2",
        2,
        "6/7 3/4 1/5",
    )
    yield play(
        "kota.hand.order.back",
        "A play from the end leaves the rest as it was.",
        "6/7 3/4 1/5 1/2",
        "1/2",
        2,
        "6/7 3/4 1/5",
    )
    yield play(
        "kota.hand.either-number.mixed",
        "One card's high number joins another's low.",
        "1/4 4/7 5/6",
        "1/4 4/7",
        4,
        "5/6",
    )
    yield play(
        "kota.hand.either-number.three",
        "Each card of a set is turned on its own.",
        "3/5 1/3 3/7 5/6",
        "3/5 1/3 3/7",
        3,
        "5/6",
    )
    yield play(
        "kota.hand.gap-closes.one",
        "The cards beside a played card become neighbours.",
        "1/3 1/4 1/5",
        "1/4",
        4,
        "1/3 1/5",
    )
    yield play(
        "kota.hand.gap-closes.two",
        "The gap that a pair leaves closes too.",
        "1/2 2/7 3/7 4/5",
        "2/7 3/7",
        7,
        "1/2 4/5",
    )
    yield play("kota.set.from-hand.empty", "No cards are no set.", "1/2 1/3", "")
    yield play("kota.set.from-hand.twice", "One card is not a pair.", "1/2 1/3", "1/3 1/3")
    yield play("kota.set.from-hand.theirs", "Another player's card is refused.", "1/2 1/3", "5/8")
    yield play(
        "kota.set.from-hand.gone", "A card that is out of play is refused.", "1/2 1/3", "1/3 1/4"
    )
    yield play(
        "kota.set.from-hand.foreign", "A card of a larger deck is refused.", "1/2 1/3", "9/10"
    )
    yield play(
        "kota.set.from-hand.held", "A held card moves to the table.", "1/2 1/3", "1/3", 3, "1/2"
    )
    yield play(
        "kota.set.adjacent.pair", "Neighbours make a set.", "1/7 2/7 3/4", "1/7 2/7", 7, "3/4"
    )
    yield play(
        "kota.set.adjacent.part",
        "Part of a stretch is a set.",
        "1/7 2/7 3/7",
        "1/7 2/7",
        7,
        "3/7",
        ruling="part-of-stretch",
    )
    yield play(
        "kota.set.adjacent.gap", "Another card lies between the two.", "1/7 3/4 2/7 5/6", "1/7 2/7"
    )
    yield play(
        "kota.set.adjacent.skipped",
        "A card of the stretch is skipped.",
        "1/7 2/7 3/7 5/6",
        "1/7 3/7",
    )
    yield play(
        "kota.set.adjacent.ends", "The ends of a hand are not neighbours.", "1/7 3/4 2/7", "1/7 2/7"
    )
    yield play(
        "kota.set.same-number.four",
        "Four cards with a 7 are a set.",
        "1/7 2/7 3/7 4/7 5/6",
        "1/7 2/7 3/7 4/7",
        7,
        "5/6",
    )
    yield play(
        "kota.set.same-number.none",
        "Neighbours with no common number are refused.",
        "1/2 5/6 6/7",
        "1/2 5/6",
    )
    yield play("kota.set.same-number.run", "A run is not a set.", "3/7 4/6 5/9 1/2", "3/7 4/6 5/9")
    yield play(
        "kota.set.same-number.chain", "A chain is not a set.", "1/2 2/3 1/3 5/6", "1/2 2/3 1/3"
    )
    yield play(
        "kota.set.worth.low",
        "A pair counts its shared lower number.",
        "2/5 2/7 3/4",
        "2/5 2/7",
        2,
        "3/4",
    )
    yield play(
        "kota.set.worth.follows",
        "It does so when it follows, too.",
        "3/5 3/7 4/6",
        "3/5 3/7",
        3,
        "4/6",
        on=("1/2 2/4", 2),
    )
    yield play(
        "kota.set.worth.three",
        "Three cards count their shared number.",
        "1/5 1/6 1/7 3/4",
        "1/5 1/6 1/7",
        1,
        "3/4",
    )
    for name, on in (("leads", None), ("follows", ("4/5", 5)), ("follows-lowest", ("1/2", 2))):
        yield play(
            f"kota.set.lone-card.{name}",
            "A lone 1/7 counts as 7.",
            "1/7 3/4",
            "1/7",
            7,
            "3/4",
            on=on,
        )


def beating():
    yield play(
        "kota.beat.more-cards.pair",
        "A lower pair beats a higher lone card.",
        "1/3 2/3 4/5",
        "1/3 2/3",
        3,
        "4/5",
        on=("8/9", 9),
    )
    yield play(
        "kota.beat.more-cards.two-more",
        "A set may be longer by more than one.",
        "1/4 2/4 3/4 5/6",
        "1/4 2/4 3/4",
        4,
        "5/6",
        on=("1/7", 7),
    )
    yield play(
        "kota.beat.more-cards.lone",
        "A higher lone card loses to a pair.",
        "8/9 4/5",
        "8/9",
        on=("1/3 2/3", 3),
    )
    yield play(
        "kota.beat.more-cards.one-short",
        "A higher pair loses to three.",
        "1/7 2/7 4/5",
        "1/7 2/7",
        on=("1/4 2/4 3/4", 4),
    )
    id = "kota.beat.higher-number"
    yield play(f"{id}.lone-higher", "6 beats 5.", "1/6 3/4", "1/6", 6, "3/4", on=("4/5", 5))
    yield play(f"{id}.lone-equal", "5 does not beat 5.", "1/5 3/4", "1/5", on=("4/5", 5))
    yield play(f"{id}.lone-lower", "4 does not beat 5.", "3/4 6/7", "3/4", on=("1/5", 5))
    yield play(
        f"{id}.pair-higher",
        "Two 7s beat two 6s.",
        "1/7 2/7 3/4",
        "1/7 2/7",
        7,
        "3/4",
        on=("4/6 5/6", 6),
    )
    yield play(
        f"{id}.pair-equal",
        "Two 7s do not beat two 7s.",
        "5/7 6/7 3/4",
        "5/7 6/7",
        on=("1/7 2/7", 7),
    )
    yield play(
        f"{id}.pair-lower",
        "Two 6s do not beat two 7s.",
        "4/6 5/6 3/4",
        "4/6 5/6",
        on=("1/7 2/7", 7),
    )
    for players in (4, 5):
        yield play(
            f"{id}.ten.{players}p",
            "10 beats 9.",
            "1/10 3/4",
            "1/10",
            10,
            "3/4",
            on=("8/9", 9),
            players=players,
        )
        yield play(
            f"{id}.nine.{players}p",
            "9 does not beat 10.",
            "8/9 3/4",
            "8/9",
            on=("1/10", 10),
            players=players,
        )
    following = table(3, {0: "1/3 2/3 6/7"}, trick=[(2, "4/5", 5)])
    yield choices(
        "kota.trick.follow.beat-or-pass",
        "A follower beats or passes.",
        following,
        "6/7",
        "1/3 2/3",
        "pass",
    )
    latest = table(3, {0: "4/5 6/7"}, trick=[(1, "1/3", 3), (2, "1/6", 6)])
    yield choices("kota.trick.follow.latest", "Only the latest set counts.", latest, "6/7", "pass")
    yield choices(
        "kota.trick.follow.stuck",
        "With nothing higher, only a pass is left.",
        table(3, {0: "1/2"}, trick=[(2, "1/3", 3)]),
        "pass",
    )
    yield choices(
        "kota.lead.any-set.all",
        "A leader may play every set.",
        table(3, {0: "1/3 2/3 4/5"}),
        "1/3",
        "2/3",
        "4/5",
        "1/3 2/3",
    )
    yield play(
        "kota.lead.any-set.lowest", "A leader has nothing to beat.", "1/2 3/4", "1/2", 2, "3/4"
    )
    yield play(
        "kota.lead.any-set.pair",
        "A leader may start with a pair.",
        "1/3 2/3 4/5",
        "1/3 2/3",
        3,
        "4/5",
    )


def opening():
    id, hand = "kota.opening.card", "1/2 1/3 4/5"
    for alone, name in ((False, "free"), (True, "alone")):
        start = {"opening": True, "alone": alone}
        yield play(f"{id}.{name}.lone", "1/2 opens.", hand, "1/2", 2, "1/3 4/5", **start)
        yield play(f"{id}.{name}.other", "Another card does not open.", hand, "4/5", **start)
        yield play(
            f"{id}.{name}.later",
            "After the opening, 1/2 is not needed.",
            hand,
            "4/5",
            5,
            "1/2 1/3",
            alone=alone,
        )
    yield play(f"{id}.free.pair", "A pair with 1/2 opens.", hand, "1/2 1/3", 1, "4/5", opening=True)
    yield play(
        f"{id}.alone.pair",
        "With the option, a pair does not open.",
        hand,
        "1/2 1/3",
        opening=True,
        alone=True,
    )
    yield choices(
        f"{id}.free.choices",
        "Every opening holds 1/2.",
        table(3, {0: hand}, opening=True),
        "1/2",
        "1/2 1/3",
    )
    yield play(
        "kota.lead.must-play.opening", "The opener may not pass.", hand, "pass", opening=True
    )


def turns(n):
    last, hand, low = n - 1, "1/7 3/4", ("1/3", 3)
    yield case(
        f"kota.setup.deck.{n}p",
        f"The deck for {n}.",
        asking("deck", {"game": "kota-bunga", "rules": {"players": n, "opening_alone": False}}),
        {"deck": deck(n)},
    )
    yield play(f"kota.lead.must-play.{n}p", "A leader may not pass.", hand, "pass", players=n)

    leading = table(n, {last: hand}, last)
    wrapped = table(n, {last: "3/4"}, 0, [(last, "1/7", 7)])
    yield case(
        f"kota.turn.order.wraps.{n}p",
        "The first seat follows the last.",
        act(leading, "1/7", last),
        becomes(wrapped),
    )
    yield case(
        f"kota.turn.order.early.{n}p",
        "A seat may not play early.",
        act(leading, SPARE[0], 0),
        REFUSED,
    )
    yield case(
        f"kota.turn.order.again.{n}p",
        "A seat may not play twice in a row.",
        act(wrapped, "pass", last),
        REFUSED,
    )
    if n == 2:
        yield case(
            "kota.turn.order.spectator",
            "A spectator never acts.",
            act(leading, "1/7", None),
            REFUSED,
        )
        yield case(
            "kota.turn.order.chance", "Chance never acts.", act(leading, "1/7", "chance"), REFUSED
        )

    following = table(n, {0: hand}, 0, [(last, *low)])
    passed = table(n, {0: hand}, 1, [(last, *low)], [0]) if n > 2 else table(n, {0: hand}, 1)
    yield case(
        f"kota.pass.free.{n}p",
        "One who could beat may pass.",
        act(following, "pass", 0),
        becomes(passed),
    )

    closing = table(n, {}, last, [(0, "1/8", 8)], range(1, last))
    yield case(
        f"kota.trick.won.{n}p",
        "After the last pass, the set's player leads.",
        act(closing, "pass", last),
        becomes(table(n, {}, 0)),
    )
    if n > 2:
        both = [(0, *low), (1, "1/8", 8)]
        request = act(table(n, {}, 0, both, range(2, n)), "pass", 0)
        yield case(
            f"kota.trick.won.latest.{n}p",
            "The latest set takes the trick, not the first.",
            request,
            becomes(table(n, {}, 1)),
        )
        request = act(table(n, {}, last, both, range(2, last)), "pass", last)
        still_open = becomes(table(n, {}, 0, both, range(2, n)))
        yield case(
            f"kota.trick.won.open.{n}p", "A trick goes on while two are in it.", request, still_open
        )

        out, trick = range(1, last), [(last, *low)]
        again = table(n, {0: hand}, 0, trick, out)
        skipped = becomes(table(n, {0: "3/4"}, last, [*trick, (0, "1/7", 7)], out))
        yield case(
            f"kota.pass.binding.skipped.{n}p",
            "Those who passed are skipped.",
            act(again, "1/7", 0),
            skipped,
        )
        yield case(
            f"kota.pass.binding.refused.{n}p",
            "One who passed may not play.",
            act(again, SPARE[1], 1),
            REFUSED,
        )

    over = table(n, {last: ""}, None, [(last, "1/2", 2)])
    yield case(
        f"kota.end.first-out.last-card.{n}p",
        "The last card ends the game at once.",
        act(table(n, {last: "1/2"}, last), "1/2", last),
        becomes(over),
    )
    yield case(
        f"kota.end.first-out.after.{n}p",
        "Nobody plays after the end.",
        act(over, SPARE[0], 0),
        REFUSED,
    )
    yield case(
        f"kota.end.first-out.winner.{n}p",
        "The empty hand wins.",
        asking("winners", over),
        {"winners": [last]},
    )
    if n == 2:
        yield case(
            "kota.end.first-out.not-yet",
            "With a card left, nobody has won.",
            asking("winners", leading),
            {"winners": []},
        )
        yield choices("kota.end.first-out.no-choices", "Nothing is legal after the end.", over)


def cases():
    return [*sets(), *beating(), *opening(), *(one for players in COUNTS for one in turns(players))]
