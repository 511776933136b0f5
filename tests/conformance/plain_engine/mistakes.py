"""Mistakes that an implementer might make, as changes to the plain engine's text."""

from collections import namedtuple

# The clause that the report must point at, old and new text, and the ruling whose other reading
# it is, if any.
Mistake = namedtuple("Mistake", "clause changes ruling", defaults=[None])

_WORTH = "return max(shared, default=None)"
_MORE = 'return len(cards) > len(top["cards"])'
_GAP = "if max(places) - min(places) >= len(places):"
_REST = "[card for card in hands[seat] if card not in cards]"
_PASS = 'return bool(p["trick"])'
_CAN_PLAY = """any(
            allowed(rules, p, {"type": "play", "cards": p["hands"][p["to_act"]][a:b]})
            for a, b in combinations(range(15), 2)
        )"""
_GOES_ON = 'return p | {"to_act": seat}'

MISTAKES = {
    "the 4-player deck drops every 9 and 10": Mistake(
        "kota.setup.deck", {"4: 10": "4: 8"}, "four-player-deck"
    ),
    "an equal set beats": Mistake(
        "kota.beat.higher-number", {'> top["number"]': '>= top["number"]'}
    ),
    "numbers compare as text": Mistake(
        "kota.beat.higher-number",
        {'worth(cards) > top["number"]': 'str(worth(cards)) > str(top["number"])'},
    ),
    "a longer set must be higher too": Mistake(
        "kota.beat.more-cards", {_MORE: f'{_MORE} and worth(cards) > top["number"]'}
    ),
    "a higher number beats more cards": Mistake(
        "kota.beat.more-cards", {_MORE: f'{_MORE} or worth(cards) > top["number"]'}
    ),
    "a lone card counts low": Mistake("kota.set.lone-card", {"max(shared,": "min(shared,"}),
    "a set counts its highest number": Mistake(
        "kota.set.worth", {_WORTH: "return shared and max(max(numbers(c)) for c in cards)"}, "worth"
    ),
    "the hand's ends touch": Mistake(
        "kota.set.adjacent",
        {
            _GAP: "if sum((at + 1) % len(hand) not in places for at in places) > 1:",
            "    tried = ": "    rows += [hand[b:] + hand[:a] for a, b in "
            "combinations(range(1, len(hand)), 2)]\n    tried = ",
        },
        "part-of-stretch",
    ),
    "any cards of the hand make a set": Mistake("kota.set.adjacent", {_GAP: "if False:"}),
    "a chain is a set": Mistake(
        "kota.set.same-number",
        {
            _WORTH: "linked = [set(numbers(a)) & set(numbers(b)) for a, b in zip(cards, cards[1:])]"
            "\n    return max(shared, default=all(linked) and numbers(cards[0])[0])"
        },
        "chains",
    ),
    "a run is a set": Mistake(
        "kota.set.same-number",
        {
            _WORTH: "low = numbers(cards[0])[0]\n    return max(shared, default=all("
            "low + n in numbers(card) for n, card in enumerate(cards)) and low)"
        },
        "runs",
    ),
    "cards must lie the same way up": Mistake(
        "kota.hand.either-number",
        {"max(shared,": "max([n for n in shared if len({numbers(c)[0] == n for c in cards}) < 2],"},
        "rotation",
    ),
    "the gap doesn't close": Mistake(
        "kota.hand.gap-closes",
        {_REST: '" ".join("-" if c in cards else c for c in hands[seat]).strip("- ").split()'},
        "gap",
    ),
    "the hand is sorted": Mistake("kota.hand.order", {_REST: f"sorted({_REST}, key=numbers)"}),
    "a passer re-enters": Mistake(
        "kota.pass.binding", {'"opening": False}': '"opening": False, "passed": []}'}
    ),
    "one who can beat must": Mistake("kota.pass.free", {_PASS: f"{_PASS} and not {_CAN_PLAY}"}),
    "one who can't beat is passed": Mistake(
        "kota.pass.free",
        {
            _GOES_ON: f'p = p | {{"to_act": seat}}\n        return p if {_CAN_PLAY} else '
            'move_on(rules, p | {"passed": [*p["passed"], seat]})'
        },
        "forced-pass",
    ),
    "the leader may pass": Mistake("kota.lead.must-play", {_PASS: "return True"}, "leader-passes"),
    "the last passer leads": Mistake("kota.trick.won", {'"to_act": leader, ': ""}),
    "a trick goes round once": Mistake(
        "kota.trick.won",
        {'seat != p["trick"][-1]["seat"]': 'len(p["trick"] + p["passed"]) < rules["players"]'},
        "trick-length",
    ),
    "the opening card is skipped": Mistake("kota.opening.card", {'if p["opening"]:': "if False:"}),
    "1/2 always opens alone": Mistake(
        "kota.opening.card", {' or not rules["opening_alone"]': ""}, "opening-alone"
    ),
    "a card is played twice": Mistake(
        "kota.set.from-hand", {"!= len(cards)": "!= len(set(cards))"}
    ),
    "any seat may act": Mistake(
        "kota.turn.order",
        {
            '    if p["to_act"] is None or seat != p["to_act"]': "    if isinstance(seat, int) and "
            'p["to_act"] is not None:\n        p = p | {"to_act": seat}\n'
            '    if p["to_act"] is None or seat != p["to_act"]'
        },
    ),
    "play goes on after the end": Mistake(
        "kota.end.first-out",
        {
            ' if hands[seat] else p | {"to_act": None}': "",
            "None or seat !=": "None:\n        return p\n    if seat !=",
        },
        "last-set",
    ),
    "only one flower of a pile is taken": Mistake(
        "bella.take.pile", {"taken = up[at]": "taken = min(up[at], 1)"}
    ),
    "the game ends when the last flower is turned": Mistake(
        "bella.end.all-taken", {' and not any(p["face_up"])': ""}, "end"
    ),
    "a tie has one winner": Mistake(
        "bella.end.highest-tower", {"max(towers)]": "max(towers)][:1]"}
    ),
    "an impossible roll is accepted": Mistake(
        "bella.die.faces",
        {"or action not": 'or {action["type"], p["step"]} != {"roll"} and action not'},
    ),
    "a repeated face counts once": Mistake("bella.die.faces", {'rules["die"].count(f)': "1"}),
    "Bella counts her own square": Mistake("bella.move.dots", {'+ p["face"])': '+ p["face"] - 1)'}),
    "Bella walks counterclockwise": Mistake(
        "bella.move.dots", {"else [ahead]": "else [behind]"}, "clockwise"
    ),
    "Bella never stays": Mistake("bella.move.free", {'rules["may_stay"] or ': ""}, "stay"),
    "Bella can't stay on a blank square": Mistake(
        "bella.move.free",
        {'rules["may_stay"] or ': 'rules["may_stay"] and rules["meadow"][at][1] or '},
    ),
    "the variation is ignored": Mistake(
        "bella.variation.direction", {"{ahead, behind}": "[ahead]"}
    ),
    "one square is listed twice": Mistake(
        "bella.variation.direction", {"{ahead, behind}": "[ahead, behind]"}, "same-square"
    ),
    "a miss turns no flower": Mistake(
        "bella.reveal.due", {' or rules["reveal_after_miss"]': ""}, "reveal-after-miss"
    ),
    "each kind is as likely": Mistake(
        "bella.reveal.face-down", {"at}, n)": "at}, 1)"}, "random-tile"
    ),
    "a flower turned at Bella is taken": Mistake(
        "bella.reveal.face-down",
        {
            "down[at] -= 1": 'down[at] -= 1\n        if at == p["square"]:\n            '
            'p["collected"][p["turn"]][at] += up[at]\n            up[at] = 0'
        },
        "own-square",
    ),
    "the turn goes counterclockwise": Mistake(
        "bella.turn.order", {'p["turn"] + 1': 'p["turn"] - 1'}
    ),
}
READINGS = {
    f"{mistake.clause.partition('.')[0]}.ruling.{mistake.ruling}": name
    for name, mistake in MISTAKES.items()
    if mistake.ruling
}
