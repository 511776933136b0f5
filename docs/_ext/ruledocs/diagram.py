"""Diagrams: the three rings, and the turn, found by playing games and noting what follows what."""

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

Edges = dict[tuple[str, str], dict[str, list[str]]]
_MIDDLE, _HALF, _PITCH = 190, 70, 92


def _phase(state: Any) -> str:
    if not isinstance(state, kota.State):
        return {"over": "Game over", "reveal": "Turn a flower"}.get(state.step, state.step.title())
    if state.to_act is None:
        return "Game over"
    return "Open" if state.opening else "Beat or pass" if state.trick else "Lead"


def _explore(game_id: str) -> Edges:
    """For each change of phase: the events that come with it, and their clauses."""
    game, rng = GAMES[game_id], Random(0)
    edges: Edges = {}
    for _ in range(60):
        state = game.new_game(game.Rules(3), rng)
        while legal := game.legal_actions(state):
            action = pick(legal, rng)
            events, after = game.events(state, action), game.apply(state, action)
            told = ", ".join(tag_of(type(event)).replace("-", " ") for event in events)
            cited = edges.setdefault((_phase(state), _phase(after)), {}).setdefault(told, [])
            cited += [event.clause.id for event in events]
            state = after
    return edges


def turn_diagram(game_id: str) -> Iterator[str]:
    edges = _explore(game_id)
    phases = list(dict.fromkeys(phase for edge in edges for phase in edge))
    canvas = Canvas(2 * _MIDDLE, y=len(phases) * _PITCH - 28)
    for number, (start, end) in enumerate(edges, 1):
        canvas.parts.append(_arrow(phases.index(start), phases.index(end), number))
    box = tag("rect", x=-_HALF, y=-20, width=2 * _HALF, height=40, rx=10, fill=GLOW, stroke=INK)
    for row, phase in enumerate(phases):
        canvas.parts.append(at(_MIDDLE, _y(row), box, centred(0, 0, phase, 16)))
    yield html(figure(canvas.document("The turn", "The table below lists each arrow.")))
    rows = [
        (
            number,
            f"{start} → {end}",
            "; or ".join(told),
            links(id for ids in told.values() for id in ids),
        )
        for number, ((start, end), told) in enumerate(edges.items(), 1)
    ]
    yield table(("Arrow", "Step", "What happens", "Clauses"), rows)


def _y(row: int) -> float:
    return 38 + row * _PITCH


def _arrow(start: int, end: int, number: int) -> str:
    """Straight to the next row. Other arrows bow right going down, and left going up."""
    top, bottom = _y(start), _y(end)
    if end == start + 1:
        x, y = _MIDDLE, (top + bottom) / 2 - 4
        path, head = f"M{x} {top + 20}V{bottom - 22}", at(x, bottom - 20, _HEAD, turn=90)
    else:
        side = 1 if end > start else -1
        edge, reach = _MIDDLE + side * _HALF, side * (48 + 22 * abs(end - start))
        top, bottom = (
            (top - 14, bottom - 1) if end == start else (top + 8 * side, bottom - 12 * side)
        )
        x, y = edge + reach, (top + bottom) / 2
        path, head = (
            f"M{edge} {top}H{x}V{bottom}H{edge}",
            at(edge, bottom, _HEAD, turn=90 + 90 * side),
        )
    badge = at(x, y, tag("circle", r=11, fill=WHITE, stroke=INK), centred(0, 0, number, 13))
    return tag("path", d=path, fill="none", stroke=INK, stroke_width=1.5) + head + badge


_HEAD = tag("path", d="M0 0l-10-5v10Z")


def rings() -> Iterator[str]:
    canvas = Canvas(380, y=258)
    captions = (
        ("Layers", "match, records, render, bots, cli …", "#d9ecc4"),
        ("Boundary", "apply, check, view, position …", WHITE),
        ("Rules", "turn, choices, setup, views", GLOW),
    )
    for depth, (name, parts, colour) in enumerate(captions):
        x, y = 14 + 24 * depth, 14 + 62 * depth
        box = {"width": 380 - 2 * x, "height": 240 - 80 * depth}
        canvas.parts.append(tag("rect", x=x, y=y, rx=18, fill=colour, stroke=INK, **box))
        canvas.parts.append(centred(190, y + 22, name, 17, font_weight="bold"))
        canvas.parts.append(centred(190, y + 44, parts, 14))
    about = "The layers surround the boundary, which surrounds the rules."
    yield html(figure(canvas.document("The three rings", about)))


WRITERS = (turn_diagram, rings)
