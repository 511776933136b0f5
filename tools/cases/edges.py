"""Generated cases at the far edge of every quantity, where whole games seldom get."""

from itertools import combinations, product

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.conformance.judging import generated_case
from flowerrules.conformance.protocol import Question


def cases(game):
    prefix = game.ID.partition("-")[0]
    for name, description, state, actions in kota_edges() if game is kota else bella_edges():
        actor, id = game.to_act(state), f"{prefix}.edge.{name}"
        asks = {None: ("winners",), CHANCE: ("legal", "odds")}.get(actor, ("legal",))
        for ask in asks:
            yield generated_case(
                Question(ask, game, state.rules, state), f"{id}.{ask}", description
            )
        for number, action in enumerate(actions, 1):
            question = Question("apply", game, state.rules, state, action, actor)
            yield generated_case(question, f"{id}.apply-{number}", description)


def kota_edges():
    deck = kota.deck(kota.Rules(5))
    for number in (1, 5, 10):
        nine = [card for card in deck if number in (card.low, card.high)]
        others = [card for card in deck if card not in nine and card.high < 9]
        hands = [others[:1], others[1:2], others[2:3], [others[3], *nine[:8]]]
        if number < 10:
            hands[3] += nine[8:]
        else:  # only five play with all nine 10s
            hands[3:] = [others[3:4], nine]
        state = kota.position(kota.Rules(len(hands)), hands, to_act=len(hands) - 1)
        plays = [kota.Play(nine), kota.Play(nine[1:]), kota.Play(nine[:4] + nine[5:])]
        yield f"nine-{number}s", f"All nine cards with a {number}.", state, plays

    small = kota.deck(kota.Rules(2))
    state = kota.position(kota.Rules(2), [small[:1], small[14:]], to_act=1)
    plays = [kota.Play(small[-1:]), kota.Play(small[-3:-1]), kota.Play([small[14], small[-1]])]
    yield "full-hand", "The far end of the longest hand.", state, plays

    # Nine lone cards and six pairs rise to a trick of 15 sets, and more can follow.
    sets = [f"1/{high}" for high in range(2, 11)]
    sets += ["2/3 2/4", "3/4 3/5", "4/5 4/6", "5/6 5/7", "6/7 6/8", "7/8 7/9"]
    trick = [(place % 5, kota.parse_cards(text)) for place, text in enumerate(sets)]
    hands = list(map(kota.parse_cards, ["2/8 3/8 2/5", "2/6", "2/7", "2/9", "2/10"]))
    state = kota.position(kota.Rules(5), hands, to_act=0, trick=trick)
    yield "long-trick", "A 16th set in one trick.", state, [kota.Play(hands[0][:2])]
    state = kota.position(kota.Rules(5), hands, to_act=3, trick=trick, passed=[0, 1, 2])
    yield "long-trick-won", "A trick of 15 sets is cleared.", state, [kota.Pass()]

    hands = [kota.parse_cards(f"{seat + 1}/7 {seat + 1}/8") for seat in range(5)]
    for seat, count in product(range(5), (1, 2, 3)):
        passed = [(seat + step) % 5 for step in range(1, count + 1)]
        trick = [((seat - 1) % 5, kota.parse_cards("1/6"))]
        state = kota.position(kota.Rules(5), hands, to_act=seat, trick=trick, passed=passed)
        actions = [kota.Play(hands[seat][:1]), kota.Pass()]
        yield f"skip-{count}-after-{seat}", f"The next {count} seats have passed.", state, actions

    # Nobody is to act and nobody asks, which an engine may take for one and the same.
    hands, trick = [(), kota.parse_cards("3/4")], [(0, kota.parse_cards("1/2"))]
    state = kota.position(kota.Rules(2), hands, to_act=None, trick=trick)
    yield "over", "A spectator passes after the end.", state, [kota.Pass()]


def ring(squares, copies=2):
    return [(f"f{square}", copies) for square in range(squares)]


def bella_edges():
    walks = [*product((2, 3), (2, 3, 4, 7, 64)), (5, 11), (5, 63), (64, 1), (64, 63), (64, 64)]
    for (squares, dots), either_way, at_end in product(walks, (False, True), (False, True)):
        if squares == 64 and not either_way:
            continue
        rules = bella.Rules(2, either_way, ring(squares), [dots, bella.BELLA])
        square = squares - 1 if at_end else 0
        start = bella.set_up(rules, square=square, first=1, revealed=(0, squares - 1))
        state = bella.apply(start, bella.Roll(dots))
        name = f"{dots}-dots-from-{square}-of-{squares}{'-either-way' if either_way else ''}"
        moves = bella.legal_actions(state)[-1:]
        yield name, f"{dots} dots on a ring of {squares}.", state, moves

    rules = bella.Rules(24, meadow=ring(64, 15), die=[*range(2, 65), bella.BELLA], may_stay=False)
    state = bella.set_up(rules, square=62, first=23, revealed=(63, 63))
    for step, actions in (
        ("roll", [bella.Roll(64), bella.Roll(65), bella.Roll(1), bella.Roll(bella.BELLA)]),
        ("move", [bella.Move(64), bella.Move(62), bella.Move(63)]),
        ("reveal", [bella.Reveal(64), bella.Reveal(63)]),
    ):
        yield f"largest-{step}", "The last of 24 seats, 64 squares and 64 faces.", state, actions
        state = bella.apply(state, actions[-1])

    rules = bella.Rules(2, meadow=[("a", 999), ("b", 1)], die=[1] * 63 + [2])
    for name, up, mine in (("pile", 999, 0), ("tower", 1, 998), ("supply", 1, 0)):
        state = bella.position(
            rules, square=1, turn=0, face_up=(up, 0), collected=[(mine, 0), (0, 0)]
        )
        for action in (bella.Roll(1), bella.Move(0), bella.Reveal(1)):
            yield f"1000-{name}-{state.step}", f"A {name} of nearly 1,000.", state, [action]
            state = bella.apply(state, action)

    # Towers that differ by one, that sort otherwise as text, and whose kinds mislead.
    for towers in (
        [(250, 249), (250, 251)],
        [(9, 0), (5, 5)],
        [(1, 0)] * 23 + [(1, 1)],
        [(0, 1)] * 24,
        *(
            [(2, 0) if s in pair else (0, 1) for s in range(3)]
            for pair in combinations(range(3), 2)
        ),
    ):
        meadow = list(zip("ab", map(sum, zip(*towers, strict=True)), strict=True))
        rules = bella.Rules(len(towers), meadow=meadow)
        state = bella.position(rules, square=0, turn=0, face_up=(0, 0), collected=towers)
        name = "-".join(str(sum(tower)) for tower in towers[-3:])
        yield f"towers-{len(towers)}p-{name}", "The highest towers win.", state, []
