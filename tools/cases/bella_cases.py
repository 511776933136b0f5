"""The worked cases of Bella Blümchen."""

from tools.cases.worked import REFUSED, asking, becomes, case

KINDS = ["daisy", "poppy", "tulip", "rose", "violet", "sunflower", "bluebell", "clover"]
DEFAULTS = {
    "players": 2,
    "either_direction": False,
    "meadow": [[kind, 3] for kind in KINDS],
    "die": [1, 2, 3, 4, 5, "bella"],
    "may_stay": True,
    "reveal_after_miss": True,
}
RING_OF_3 = {"meadow": [["aster", 2], ["stone", 0], ["iris", 3]]}


def table(step, square=0, *, face=None, turn=0, up=None, got=None, **options):
    """``up`` is by square, and ``got`` by seat and square. All other flowers lie face down."""
    rules = DEFAULTS | options
    up, squares = {2: 1} if up is None else up, range(len(rules["meadow"]))
    rows = [
        [(got or {}).get(seat, {}).get(at, 0) for at in squares] for seat in range(rules["players"])
    ]
    down = [rules["meadow"][at][1] - up.get(at, 0) - sum(row[at] for row in rows) for at in squares]
    position = {"square": square, "turn": turn, "step": step, "face": face}
    position |= {"face_up": [up.get(at, 0) for at in squares], "face_down": down, "collected": rows}
    return {"game": "bella-bluemchen", "rules": rules, "position": position}


def action(kind, value):
    return {"type": kind, "face" if kind == "roll" else "square": value}


def act(table, kind, value, seat="chance"):
    return asking("apply", table, action=action(kind, value), seat=seat)


def choices(id, description, table, kind, *values):
    return case(
        id, description, asking("legal", table), {"actions": [action(kind, v) for v in values]}
    )


def odds(id, description, table, kind, weights, total):
    listed = [
        {"action": action(kind, v), "numerator": n, "denominator": total}
        for v, n in weights.items()
    ]
    return case(id, description, asking("odds", table), {"odds": listed})


def walk(id, description, start, face, target, allowed=True, **options):
    """Seat 0 moves to a square with one flower, so that nothing rests on what a miss does."""
    before = table("move", start, face=face, up={2: 1, target: 1}, **options)
    after = table("reveal", target, up={2: 1, target: 0}, got={0: {target: 1}}, **options)
    return case(
        id, description, act(before, "move", target, 0), becomes(after) if allowed else REFUSED
    )


def steps():
    for n in (2, 3, 4, 24):
        for name, turn, following in (("next", 0, 1), ("wraps", n - 1, 0)):
            request = act(table("reveal", turn=turn, players=n), "reveal", 4)
            after = table("roll", turn=following, up={2: 1, 4: 1}, players=n)
            yield case(
                f"bella.turn.order.{name}.{n}p",
                f"Seat {following} follows seat {turn}.",
                request,
                becomes(after),
            )
    tables = {"roll": table("roll"), "move": table("move", face=1), "reveal": table("reveal")}
    for name, seat in (("other", 1), ("spectator", None), ("chance", "chance")):
        yield case(
            f"bella.turn.order.move.{name}",
            "Only the player whose turn it is moves.",
            act(tables["move"], "move", 1, seat),
            REFUSED,
        )
    for kind in ("roll", "reveal"):
        yield case(
            f"bella.turn.order.{kind}",
            f"No seat chooses a {kind}.",
            act(tables[kind], kind, 1, 0),
            REFUSED,
        )
    for step, start in tables.items():
        for kind in (kind for kind in tables if kind != step):
            request = act(start, kind, 1, 0 if step == "move" else "chance")
            yield case(
                f"bella.turn.steps.{kind}-for-{step}",
                f"A {step} is due, not a {kind}.",
                request,
                REFUSED,
            )
    yield case(
        "bella.turn.steps.roll-then-move",
        "A move is due after a roll, even with one choice.",
        act(tables["roll"], "roll", 1),
        becomes(tables["move"]),
    )
    yield odds("bella.turn.steps.no-odds", "A move has no odds.", tables["move"], "move", {}, 1)


def die():
    id, loaded = "bella.die.faces", table("roll", die=[1, 1, 3])
    for face in (5, "bella"):
        yield case(
            f"{id}.{face}",
            f"The die can show {face}.",
            act(table("roll"), "roll", face),
            becomes(table("move", face=face)),
        )
    for face in (0, 6):
        yield case(
            f"{id}.{face}", f"The die can't show {face}.", act(table("roll"), "roll", face), REFUSED
        )
    for face in (2, "bella"):
        yield case(
            f"{id}.own.{face}",
            f"A die of 1, 1 and 3 can't show {face}.",
            act(loaded, "roll", face),
            REFUSED,
        )
    yield odds(
        f"{id}.odds",
        "Each face is as likely.",
        table("roll"),
        "roll",
        dict.fromkeys(DEFAULTS["die"], 1),
        6,
    )
    yield odds(
        f"{id}.own.odds", "A repeated face is twice as likely.", loaded, "roll", {1: 2, 3: 1}, 3
    )
    yield choices(f"{id}.own.choices", "A repeated face is one action.", loaded, "roll", 1, 3)


def moves():
    id = "bella.move.dots"
    yield walk(f"{id}.exact", "Three dots are three squares, past a pile.", 0, 3, 3)
    yield walk(f"{id}.one", "One dot is the next square.", 0, 1, 1)
    yield walk(f"{id}.five", "Five dots are five squares.", 0, 5, 5)
    yield walk(f"{id}.wraps", "The first square follows the last.", 6, 3, 1)
    yield walk(
        f"{id}.round-the-ring", "More dots than squares go round again.", 2, 4, 0, **RING_OF_3
    )
    yield walk(f"{id}.short", "One square too few is refused.", 1, 3, 3, False)
    yield walk(f"{id}.far", "One square too many is refused.", 0, 3, 4, False)
    yield walk(f"{id}.back", "The base game goes one way.", 0, 3, 5, False)
    yield walk(f"{id}.beyond", "Square 8 is not square 0.", 7, 1, 8, False)
    yield choices(f"{id}.choices", "The dots leave one choice.", table("move", face=3), "move", 3)
    id = "bella.move.free"
    yield walk(f"{id}.last", "The Bella face reaches the last square.", 0, "bella", 7)
    yield walk(f"{id}.beyond", "It reaches nothing beyond the meadow.", 0, "bella", 8, False)
    yield walk(f"{id}.stay", "Bella may stay.", 4, "bella", 4)
    on_stone = table("move", 1, face="bella", **RING_OF_3)
    yield case(
        f"{id}.stay-blank",
        "She may stay on a square that has no flowers.",
        act(on_stone, "move", 1, 0),
        becomes(table("reveal", 1, **RING_OF_3)),
    )
    yield choices(f"{id}.blank-choices", "A blank square is a choice.", on_stone, "move", 0, 1, 2)
    yield walk(
        f"{id}.no-stay.own", "Without may_stay she may not.", 4, "bella", 4, False, may_stay=False
    )
    yield walk(
        f"{id}.no-stay.other",
        "Without may_stay she may go elsewhere.",
        4,
        "bella",
        5,
        may_stay=False,
    )
    yield walk(
        "bella.move.dots.no-stay",
        "Dots may bring her back, whatever may_stay says.",
        0,
        3,
        0,
        may_stay=False,
        **RING_OF_3,
    )
    yield choices(
        f"{id}.choices", "Every square is a choice.", table("move", face="bella"), "move", *range(8)
    )
    id, both = "bella.variation.direction", {"either_direction": True}
    yield walk(f"{id}.forth", "Clockwise is still allowed.", 1, 3, 4, **both)
    yield walk(f"{id}.back", "Counterclockwise is allowed.", 6, 3, 3, **both)
    yield walk(f"{id}.back-wraps", "The last square precedes the first.", 1, 3, 6, **both)
    yield walk(f"{id}.beyond", "Square 9 is not square 1.", 6, 3, 9, False, **both)
    yield walk(
        f"{id}.neither", "A square that neither way reaches is refused.", 1, 3, 5, False, **both
    )
    yield choices(
        f"{id}.choices", "There are two choices.", table("move", 1, face=3, **both), "move", 4, 6
    )
    yield choices(
        f"{id}.opposite",
        "Both ways to one square are one action.",
        table("move", face=4, **both),
        "move",
        4,
    )


def jump(id, description, square, before, after, ruling=None, turn=0, **options):
    """On the Bella face, so that nothing rests on counting dots."""
    request = act(
        table("move", 0 if square else 5, face="bella", turn=turn, **before, **options),
        "move",
        square,
        turn,
    )
    return case(
        id,
        description,
        request,
        becomes(table(square=square, **{"turn": turn} | after, **options)),
        ruling,
    )


def flowers():
    for n in (1, 2, 3):
        after = {"step": "reveal", "up": {4: 1}, "got": {1: {2: n}}}
        yield jump(
            f"bella.take.pile.{n}",
            f"A pile of {n} is taken whole, and no other.",
            2,
            {"up": {2: n, 4: 1}},
            after,
            "must-take",
            turn=1,
        )
    no_reveal = {"step": "roll", "turn": 1}
    yield jump(
        "bella.take.miss.nothing",
        "A square with no pile gives nothing.",
        3,
        {},
        no_reveal,
        reveal_after_miss=False,
    )
    yield jump(
        "bella.take.miss.blank",
        "Nor does a blank square.",
        1,
        {},
        no_reveal,
        reveal_after_miss=False,
        **RING_OF_3,
    )
    id, took = "bella.reveal.due", {"step": "reveal", "up": {}, "got": {0: {2: 1}}}
    yield jump(f"{id}.after-take", "A flower is turned after a take.", 2, {}, took)
    yield jump(f"{id}.after-miss", "A flower is turned after a miss.", 4, {}, {"step": "reveal"})
    yield jump(
        f"{id}.switch.take",
        "Without reveal_after_miss, still after a take.",
        2,
        {},
        took,
        reveal_after_miss=False,
    )
    yield jump(
        f"{id}.switch.miss",
        "Without reveal_after_miss, not after a miss.",
        4,
        {},
        {"step": "roll", "turn": 1},
        reveal_after_miss=False,
    )
    no_supply = {"up": {2: 3}, "got": {0: {at: 3 for at in range(8) if at != 2}}}
    yield jump(
        f"{id}.no-supply",
        "With none face down, the turn ends with the move.",
        4,
        no_supply,
        {"step": "roll", "turn": 1} | no_supply,
    )
    id, due = "bella.reveal.face-down", table("reveal", up={2: 3, 4: 2})
    yield case(
        f"{id}.last",
        "The last of a kind joins its pile.",
        act(due, "reveal", 4),
        becomes(table("roll", turn=1, up={2: 3, 4: 3})),
    )
    yield case(
        f"{id}.own-square",
        "A flower turned at Bella's square stays.",
        act(due, "reveal", 0),
        becomes(table("roll", turn=1, up={0: 1, 2: 3, 4: 2})),
    )
    yield case(
        f"{id}.none-left",
        "A kind with none face down can't be turned.",
        act(due, "reveal", 2),
        REFUSED,
    )
    yield case(
        f"{id}.beyond", "Nor can a kind that the meadow lacks.", act(due, "reveal", 8), REFUSED
    )
    left = {0: 3, 1: 3, 3: 3, 4: 1, 5: 3, 6: 3, 7: 3}
    yield odds(f"{id}.odds", "Each tile is as likely, not each kind.", due, "reveal", left, 19)
    yield choices(
        f"{id}.choices", "Each kind with a tile left is one action.", due, "reveal", *left
    )


def towers(*heights):
    """Hand out the flowers from the last square backwards."""
    tiles, got = [at for at in range(8) for _ in range(3)], {}
    for seat, height in enumerate(heights):
        taken = [tiles.pop() for _ in range(height)]
        got[seat] = {at: taken.count(at) for at in taken}
    return got


def end():
    id, nearly = "bella.end.all-taken", towers(12, 11)
    last_turned = becomes(table("roll", 5, turn=1, up={0: 1}, got=nearly))
    yield case(
        f"{id}.last-turned",
        "Turning the last flower does not end the game.",
        act(table("reveal", 5, up={}, got=nearly), "reveal", 0),
        last_turned,
    )
    yield jump(
        f"{id}.missed",
        "Nor does missing it.",
        3,
        {"up": {0: 1}, "got": nearly},
        {"step": "roll", "turn": 1, "up": {0: 1}, "got": nearly},
    )
    yield jump(
        f"{id}.last-taken",
        "Taking the last flower does.",
        0,
        {"up": {0: 1}, "got": nearly},
        {"step": "over", "up": {}, "got": towers(12, 12)},
        turn=1,
    )
    one_down = {"step": "reveal", "up": {}, "got": towers(12, 11)}
    yield jump(
        f"{id}.one-face-down",
        "A flower face down keeps the game going.",
        0,
        {"up": {0: 1}, "got": towers(12, 10)},
        one_down,
        turn=1,
    )
    over = table("over", up={}, got=towers(12, 12))
    yield case(f"{id}.after", "Nothing is rolled after the end.", act(over, "roll", 1), REFUSED)
    yield choices(f"{id}.no-choices", "Nothing is legal after the end.", over, "roll")
    id = "bella.end.highest-tower"
    yield case(
        f"{id}.not-yet",
        "Nobody has won while a flower is left.",
        asking("winners", table("roll", up={0: 1}, got=towers(23, 0))),
        {"winners": []},
    )
    for heights, winners in [
        ((13, 11), [0]),
        ((11, 13), [1]),
        ((12, 12), [0, 1]),
        ((7, 8, 9), [2]),
        ((9, 6, 9), [0, 2]),
        ((7, 10, 7), [1]),
        ((6,) * 4, [0, 1, 2, 3]),
        ((1,) * 24, list(range(24))),
    ]:
        over = table("over", up={}, got=towers(*heights), players=len(heights))
        name = "-".join(map(str, heights)) if len(heights) < 5 else "all-equal"
        yield case(
            f"{id}.{name}", "The highest towers win.", asking("winners", over), {"winners": winners}
        )


def cases():
    return [*steps(), *die(), *moves(), *flowers(), *end()]
