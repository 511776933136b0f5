"""What a page's boards do. This runs in Pyodide."""

import json
import warnings
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from flowerrules import (
    CHANCE,
    AnyMatch,
    FlowerRulesError,
    IllegalActionError,
    Match,
    from_json,
    load_match,
    render,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games.citing import allowing
from flowerrules.bots import search_bot

GAMES: dict[str, Any] = {kota.ID: kota, bella.ID: bella}
NAMES, BOT = ("Reader", "Bot"), 1
SIMULATIONS = 24  # Python in a browser is slow


@dataclass
class Board:
    match: AnyMatch
    seat: int | None  # whose hand is shown, and who taps
    has_bot: bool = False
    step: int | None = None  # of a transcript


boards: dict[int, Board] = {}
rng = Random()


def handle(text: str) -> str:
    """A request's answer: the verdict, and the board as it now is."""
    request = json.loads(text)
    try:
        said = _do(request)
    except IllegalActionError as error:
        where = f"{error.where}: " if error.where else ""
        told = f"{where}{error.violation.message} {error.advice}".rstrip()
        said = {"verdict": "refused", "text": told, "clauses": [error.clause.id]}
    except FlowerRulesError as error:
        said = {"verdict": "unread", "text": str(error)}
    board = boards.get(request["board"])
    return json.dumps(said | (_shown(board) if board else {}))


def _do(request: dict[str, Any]) -> dict[str, Any]:
    match request:
        case {"board": id, "transcript": text}:
            return _read(id, text)
        case {"board": id, "saved": saved}:
            boards[id] = Board(load_match(saved), 0, has_bot=True)
        case {"board": id, "changeSeat": _}:
            boards[id].seat = boards[id].match.seat_to_act
        case {"board": id, "state": state, "game": game, "seat": seat, "names": names}:
            start = from_json(state, GAMES[game].State)
            match = Match.from_state(start, names=names, real_dice=True)
            boards[id] = Board(match, match.seat_to_act if seat is None else seat)
        case {"board": id, "game": game}:
            match = Match.start(GAMES[game].Rules(2), names=NAMES, auto_chance=False)
            boards[id] = Board(match, 0, has_bot=True)
        case {"board": id, "step": by}:
            board = boards[id]
            board.step = min(max((board.step or 0) + by, 0), len(board.match.history))
            return _story(board.match, board.step - 1) if board.step else {}
        case {"board": id}:
            return _move(boards[id], request)
    return {}


def _read(id: int, text: str) -> dict[str, Any]:
    """Where a move is illegal, the board has the game up to it."""
    boards.pop(id, None)
    try:
        with warnings.catch_warnings(record=True) as ignored:
            warnings.simplefilter("always")
            boards[id] = Board(load_match(text), None, step=0)
    except IllegalActionError as error:
        kind, _, number = (error.where or "").partition(" ")
        *before, line = text.split("\n")[: int(number)] if kind == "line" else [""]
        steps = line.split(",")
        for count in reversed(range(len(steps))):  # a turn of Bella Blümchen has several
            with suppress(FlowerRulesError):
                match = load_match("\n".join([*before, ",".join(steps[:count])]))
                boards[id] = Board(match, None, step=len(match.history))
                break
        raise
    notes = [str(each.message) for each in ignored]
    return {"text": " ".join(["Every move is legal.", *notes]), "verdict": "allowed"}


def _move(board: Board, request: dict[str, Any]) -> dict[str, Any]:
    match = board.match
    seat = BOT if "bot" in request else board.seat
    if match.real_dice and match.to_act is CHANCE:  # the reader may tap, or say what was rolled
        board.match = match.play(
            request.get("action") or match.game.sample_chance(match.state, rng)
        )
    elif "action" in request:
        board.match = match.play(request["action"], seat=seat)
    elif match.to_act is CHANCE:
        board.match = match.draw(seat=seat)
    else:
        board.match = match.play(search_bot(match.view(BOT), rng, simulations=SIMULATIONS))
    if not board.has_bot and board.match.seat_to_act is not None:
        board.seat = board.match.seat_to_act
    return _story(board.match, len(match.history)) | {
        "verdict": "" if "bot" in request else "allowed"
    }


def _story(match: AnyMatch, step: int) -> dict[str, Any]:
    events = match.history[step].events
    told = " ".join(render.sentence(event, match.rules, names=match.names) for event in events)
    clauses = allowing(match.state_at(step), match.history[step].action)
    return {"text": told, "clauses": clauses}


def _shown(board: Board) -> dict[str, Any]:
    match = board.match
    if board.step is not None:
        state = match.state_at(board.step)
        picture = render.svg(match.game.view(state, match.game.to_act(state)), names=match.names)
        return {"picture": picture, "status": f"Step {board.step} of {len(match.history)}"}
    view, turn = match.view(board.seat), match.seat_to_act
    winners = " and ".join(match.names[seat] for seat in sorted(match.winners))
    return {
        "picture": render.svg(view, names=match.names, interactive=True, labels={"assumed": ""}),
        "status": f"Won by {winners}." if turn is None else f"{match.names[turn]} is next.",
        "hasCards": isinstance(view, kota.View),
        "botIsNext": board.has_bot and turn == BOT,
        "isOver": turn is None,
        "otherSeat": None
        if board.has_bot or turn in (None, board.seat)
        else match.names[turn or 0],
        "saved": to_json(match) if board.has_bot else None,
        "hasMoved": any(step.actor == 0 for step in match.history),
    }
