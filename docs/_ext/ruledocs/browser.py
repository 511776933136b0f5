"""What a page's boards do. This runs in Pyodide, and answers the requests of ``try.js``."""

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
    allowed_by,
    from_json,
    load_match,
    render,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import search_bot

Json = dict[str, Any]

GAMES: dict[str, Any] = {kota.ID: kota, bella.ID: bella}
NAMES = ("Reader", "Bot")
READER = 0
BOT = 1
SIMULATIONS = 100  # Python in a browser is slow


@dataclass
class Board:
    match: AnyMatch
    seat: int | None  # whose hand is shown, and who taps
    has_bot: bool = False
    step: int | None = None  # how many steps of a transcript are shown


boards: dict[int, Board] = {}
rng = Random()


def handle(text: str) -> str:
    """A request's answer: the verdict, and the board as it now is."""
    request = json.loads(text)
    try:
        answer = _carry_out(request)
    except IllegalActionError as error:
        where = f"{error.where}: " if error.where else ""
        message = f"{where}{error.violation.message} {error.advice}".rstrip()
        answer = {"verdict": "refused", "text": message, "clauses": [error.clause.id]}
    except FlowerRulesError as error:
        answer = {"verdict": "unread", "text": str(error)}
    if request["board"] in boards:
        answer |= _describe_board(boards[request["board"]])
    return json.dumps(answer)


def _carry_out(request: Json) -> Json:
    id = request["board"]
    match request:
        case {"transcript": text}:
            return _open_transcript(id, text)
        case {"saved": saved}:
            boards[id] = Board(load_match(saved), READER, has_bot=True)
        case {"changeSeat": _}:
            boards[id].seat = boards[id].match.seat_to_act
        case {"state": state, "game": game, "seat": seat, "names": names}:
            start = from_json(state, GAMES[game].State)
            match = Match.from_state(start, names=names, real_dice=True)
            boards[id] = Board(match, match.seat_to_act if seat is None else seat)
        case {"game": game}:
            match = Match.start(GAMES[game].Rules(2), names=NAMES, auto_chance=False)
            boards[id] = Board(match, READER, has_bot=True)
        case {"step": distance}:
            board = boards[id]
            wanted_step = (board.step or 0) + distance
            board.step = min(max(wanted_step, 0), len(board.match.history))
            if board.step:
                return _describe_step(board.match, board.step - 1)
        case _:
            return _move(boards[id], request)
    return {}


def _open_transcript(id: int, text: str) -> Json:
    """If a move is illegal, the board shows the game up to it."""
    boards.pop(id, None)
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            boards[id] = Board(load_match(text), None, step=0)
    except IllegalActionError as error:
        match = _match_before(error, text)
        if match is not None:
            boards[id] = Board(match, None, step=len(match.history))
        raise
    notes = [str(warning.message) for warning in warned]
    return {"text": " ".join(["Every move is legal.", *notes]), "verdict": "allowed"}


def _match_before(error: IllegalActionError, transcript: str) -> AnyMatch | None:
    """The longest legal beginning of a transcript that ends before the line's illegal step."""
    unit, _, number = (error.where or "").partition(" ")
    if unit != "line":
        return None
    *earlier_lines, illegal_line = transcript.split("\n")[: int(number)]
    steps = illegal_line.split(",")  # a turn of Bella Blümchen has several
    for count in reversed(range(len(steps))):
        with suppress(FlowerRulesError):
            return load_match("\n".join([*earlier_lines, ",".join(steps[:count])]))
    return None


def _move(board: Board, request: Json) -> Json:
    """One step: the request's ``action``, or else a draw of chance, or else the bot's choice."""
    match = board.match
    is_bots_move = "bot" in request
    seat = BOT if is_bots_move else board.seat
    if match.real_dice and match.to_act is CHANCE:
        # A clause's example has no seed. The reader says what was rolled, or else we draw it.
        outcome = request.get("action") or match.game.sample_chance(match.state, rng)
        board.match = match.play(outcome)
    elif "action" in request:
        board.match = match.play(request["action"], seat=seat)
    elif match.to_act is CHANCE:
        board.match = match.draw(seat=seat)
    else:
        board.match = match.play(search_bot(match.view(BOT), rng, simulations=SIMULATIONS))
    if not board.has_bot and board.match.seat_to_act is not None:
        board.seat = board.match.seat_to_act  # the reader plays every seat
    verdict = "" if is_bots_move else "allowed"
    return _describe_step(board.match, len(match.history)) | {"verdict": verdict}


def _describe_step(match: AnyMatch, index: int) -> Json:
    step = match.history[index]
    sentences = [render.sentence(event, match.rules, names=match.names) for event in step.events]
    clauses = allowed_by(match.state_at(index), step.action)
    return {"text": " ".join(sentences), "clauses": [clause.id for clause in clauses]}


def _describe_board(board: Board) -> Json:
    match = board.match
    if board.step is not None:
        state = match.state_at(board.step)
        picture = render.svg(match.game.view(state, match.game.to_act(state)), names=match.names)
        return {"picture": picture, "status": f"Step {board.step} of {len(match.history)}"}

    view = match.view(board.seat)
    turn = match.seat_to_act
    other_seat = None  # whom the reader may play as instead
    if turn is None:
        winners = " and ".join(match.names[seat] for seat in sorted(match.winners))
        status = f"Won by {winners}."
    else:
        status = f"{match.names[turn]} is next."
        if not board.has_bot and turn != board.seat:
            other_seat = match.names[turn]
    return {
        "picture": render.svg(view, names=match.names, interactive=True, labels={"assumed": ""}),
        "status": status,
        "hasCards": isinstance(view, kota.View),
        "botIsNext": board.has_bot and turn == BOT,
        "isOver": turn is None,
        "otherSeat": other_seat,
        "saved": to_json(match) if board.has_bot else None,
        "hasMoved": any(step.actor == READER for step in match.history),
    }
