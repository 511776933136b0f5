"""Diagrams of the architecture's three rings, and of the phases of a turn.

The arrows between phases are found by playing random games and noting each change of phase.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from flowerrules import kota_bunga as kota
from flowerrules._games import GAMES
from flowerrules.core.draws import pick
from flowerrules.records.converter import tag_of
from flowerrules.render.canvas import GLOW, WHITE, Canvas
from flowerrules.render.shapes import INK, at, centred, tag
from ruledocs.markup import figure, html, links, table

# For each pair of phases: the *ways* from one to the other, each with its clause ids. A way is the
# events of one action, in words.
Edges = dict[tuple[str, str], dict[str, list[str]]]

_BELLA_PHASES = {"roll": "Roll", "move": "Move", "reveal": "Turn a flower", "over": "Game over"}
_RANDOM_GAMES = 60

_MIDDLE = 190  # of the picture, from the left
_BOX_HALF_WIDTH = 70  # of a phase's box
_BOX_HALF_HEIGHT = 20
_FIRST_ROW_Y = 38
_ROW_HEIGHT = 92
_BOTTOM_MARGIN = 6
_ARROWHEAD = tag("path", d="M0 0l-10-5v10Z")


def _phase(state: Any) -> str:
    if not isinstance(state, kota.State):
        return _BELLA_PHASES[state.step]
    if state.to_act is None:
        return "Game over"
    if state.opening:
        return "Open"
    return "Beat or pass" if state.trick else "Lead"


def _explore(game_id: str) -> Edges:
    """For each change of phase: the events that come with it, and their clauses."""
    game = GAMES[game_id]
    rng = Random(0)
    edges: Edges = {}
    for _ in range(_RANDOM_GAMES):
        state = game.new_game(game.Rules(3), rng)
        while legal := game.legal_actions(state):
            action = pick(legal, rng)
            events = game.events(state, action)
            after = game.apply(state, action)
            way = ", ".join(tag_of(type(event)).replace("-", " ") for event in events)
            ways = edges.setdefault((_phase(state), _phase(after)), {})
            ways.setdefault(way, []).extend(event.clause.id for event in events)
            state = after
    return edges


def turn_diagram(game_id: str) -> Iterator[str]:
    edges = _explore(game_id)
    phases = list(dict.fromkeys(phase for edge in edges for phase in edge))
    height = _y_of_row(len(phases) - 1) + _BOX_HALF_HEIGHT + _BOTTOM_MARGIN
    canvas = Canvas(width=2 * _MIDDLE, y=height)
    for number, (start, end) in enumerate(edges, 1):
        canvas.parts.append(_arrow(phases.index(start), phases.index(end), number))
    box = tag(
        "rect",
        x=-_BOX_HALF_WIDTH,
        y=-_BOX_HALF_HEIGHT,
        width=2 * _BOX_HALF_WIDTH,
        height=2 * _BOX_HALF_HEIGHT,
        rx=10,
        fill=GLOW,
        stroke=INK,
    )
    for row, phase in enumerate(phases):
        canvas.parts.append(at(_MIDDLE, _y_of_row(row), box, centred(0, 0, phase, 16)))
    yield html(figure(canvas.document("The turn", "The table below lists each arrow.")))
    rows = []
    for number, (start, end) in enumerate(edges, 1):
        ways = edges[start, end]
        clause_ids = [id for ids in ways.values() for id in ids]
        rows.append((number, f"{start} → {end}", "; or ".join(ways), links(clause_ids)))
    yield table(("Arrow", "Step", "What happens", "Clauses"), rows)


def _y_of_row(row: int) -> float:
    return _FIRST_ROW_Y + row * _ROW_HEIGHT


def _arrow(start_row: int, end_row: int, number: int) -> str:
    """Straight to the next row. Other arrows bow right going down, and left going up."""
    start_y = _y_of_row(start_row)
    end_y = _y_of_row(end_row)
    if end_row == start_row + 1:
        badge_x = _MIDDLE
        badge_y = (start_y + end_y) / 2 - 4
        tail_y = start_y + _BOX_HALF_HEIGHT
        tip_y = end_y - _BOX_HALF_HEIGHT
        path = f"M{_MIDDLE} {tail_y}V{tip_y - 2}"
        head = at(_MIDDLE, tip_y, _ARROWHEAD, rotation=90)
    else:
        side = 1 if end_row > start_row else -1  # 1 is to the right of the boxes
        # Shift both ends, so that the arrows at one box don't touch.
        if end_row == start_row:
            start_y -= 14
            end_y -= 1
        else:
            start_y += 8 * side
            end_y -= 12 * side
        box_edge = _MIDDLE + side * _BOX_HALF_WIDTH
        badge_x = box_edge + side * (48 + 22 * abs(end_row - start_row))
        badge_y = (start_y + end_y) / 2
        path = f"M{box_edge} {start_y}H{badge_x}V{end_y}H{box_edge}"
        towards_box = 180 if side == 1 else 0  # in degrees; the arrowhead points right at 0
        head = at(box_edge, end_y, _ARROWHEAD, rotation=towards_box)
    circle = tag("circle", r=11, fill=WHITE, stroke=INK)
    badge = at(badge_x, badge_y, circle, centred(0, 0, number, 13))
    return tag("path", d=path, fill="none", stroke=INK, stroke_width=1.5) + head + badge


def rings() -> Iterator[str]:
    width = 2 * _MIDDLE
    height = 258
    canvas = Canvas(width=width, y=height)
    captions = (
        ("Layers", "match, records, render, bots, cli …", "#d9ecc4"),
        ("Boundary", "apply, check, view, position …", WHITE),
        ("Rules", "turn, choices, setup, views", GLOW),
    )
    for depth, (name, parts, colour) in enumerate(captions):
        x = 14 + 24 * depth
        y = 14 + 62 * depth
        size = {"width": width - 2 * x, "height": 240 - 80 * depth}
        canvas.parts.append(tag("rect", x=x, y=y, rx=18, fill=colour, stroke=INK, **size))
        canvas.parts.append(centred(_MIDDLE, y + 22, name, 17, font_weight="bold"))
        canvas.parts.append(centred(_MIDDLE, y + 44, parts, 14))
    about = "The layers surround the boundary, which surrounds the rules."
    yield html(figure(canvas.document("The three rings", about)))


WRITERS = (turn_diagram, rings)
