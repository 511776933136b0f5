"""What a page's boards do. This runs in Pyodide, and answers the requests of ``try.js``.

An answer's ``text`` and ``status`` are the library's own sentences in the request's language. Its
``remarks`` are the keys of sentences in ``try.js``. Its ``detail`` is always in English: an
error's message, a refusal's advice, or the warnings about a transcript.
"""

import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from flowerrules import (
    CHANCE,
    AnyMatch,
    Clause,
    FlowerRulesError,
    IllegalActionError,
    InvalidRecordError,
    Match,
    Scoresheet,
    allowed_by,
    candidates,
    from_json,
    load_match,
    load_scoresheet,
    render,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import search_bot

Json = dict[str, Any]

GAMES: dict[str, Any] = {kota.ID: kota, bella.ID: bella}
READER_SEAT = 0
BOT_SEAT = 1
SIMULATIONS = 100  # Python in a browser is slow
# How an error's message begins if it says where in a record the error is.
PLACE = re.compile(r"^(?P<unit>line|action) (?P<number>\d+): ")
# An empty label hides a picture's note that the meadow and die are our assumptions.
NO_NOTE_ON_ASSUMPTIONS = {"assumed": ""}


@dataclass
class Board:
    """A match that the reader plays."""

    match: AnyMatch
    seat: int | None  # whose hand is shown, and who taps
    names: list[str]  # in the page's language, whatever a saved match calls its players
    has_bot: bool = False


@dataclass
class Replay:
    """A transcript that the reader steps through."""

    record: AnyMatch | Scoresheet
    step: int  # how many of its steps are shown


boards: dict[int, Board] = {}
replays: dict[int, Replay] = {}
rng = Random()


def handle(text: str) -> str:
    """A request's answer: the verdict, and the board as it now is."""
    request = json.loads(text)
    id = request["board"]
    language = request["language"]
    try:
        answer = _carry_out(request)
    except IllegalActionError as error:
        answer = _describe_refusal(error, language)
    except FlowerRulesError as error:
        answer = _describe_unreadable(error, request)
    if id in boards:
        answer |= _describe_board(boards[id], language)
    if id in replays:
        answer |= _describe_replay(replays[id], language)
    return json.dumps(answer)


def _carry_out(request: Json) -> Json:
    id = request["board"]
    match request:
        case {"transcript": text}:
            return _open_transcript(id, text)
        case {"step": distance}:
            return _step_through(replays[id], distance, request["language"])
        case {"saved": saved, "names": names}:  # a stored game against the bot
            return _resume(id, saved, names)
        case {"changeSeat": _}:
            boards[id].seat = boards[id].match.seat_to_act
        case {"state": state, "game": game, "seat": seat, "names": names}:  # a clause's example
            start = from_json(state, GAMES[game].State)
            match = Match.from_state(start, names=names, real_dice=True)
            boards[id] = Board(match, match.seat_to_act if seat is None else seat, names)
        case {"game": game, "names": names}:  # a new game against the bot
            match = Match.start(GAMES[game].Rules(2), names=names, auto_chance=False)
            boards[id] = Board(match, READER_SEAT, names, has_bot=True)
        case _:
            return _move(boards[id], request)
    return {}


# Transcripts


def _load_record(transcript: str) -> AnyMatch | Scoresheet:
    """A match, or a scoresheet if the transcript hides hands.

    If ``load_match`` failed for another reason, ``load_scoresheet`` raises the same error.
    """
    try:
        return load_match(transcript)
    except InvalidRecordError:
        return load_scoresheet(transcript)


def _open_transcript(id: int, text: str) -> Json:
    """If a move is illegal, the board shows the game up to it."""
    replays.pop(id, None)
    try:
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always")
            record = _load_record(text)
    except IllegalActionError as error:
        beginning = _record_before(error, text)
        if beginning is not None:
            replays[id] = Replay(beginning, step=len(beginning.history))
        raise
    replays[id] = Replay(record, step=0)
    remarks = ["legalAsSeen" if isinstance(record, Scoresheet) else "legal"]
    if warned:
        remarks.append("ignoredLines")
    notes = dict.fromkeys(str(warning.message) for warning in warned)
    return {"verdict": "allowed", "remarks": remarks, "detail": " ".join(notes)}


def _record_before(error: IllegalActionError, transcript: str) -> AnyMatch | Scoresheet | None:
    """The game up to the illegal step, with any legal steps before it on the same line."""
    number = _place_of(error).get("line")
    if number is None:
        return None
    *earlier_lines, illegal_line = transcript.split("\n")[:number]
    steps = illegal_line.split(",")  # a turn of Bella Blümchen has several
    for count in reversed(range(len(steps))):
        with suppress(FlowerRulesError):
            return _load_record("\n".join([*earlier_lines, ",".join(steps[:count])]))
    return None


def _step_through(replay: Replay, distance: int, language: str) -> Json:
    record = replay.record
    replay.step = min(max(replay.step + distance, 0), len(record.history))
    if replay.step == 0:
        return {}
    return _describe_step(record, replay.step - 1, record.names, language)


def _describe_replay(replay: Replay, language: str) -> Json:
    """Draw a scoresheet from its own seat's view, and a match from that of the player to act."""
    record = replay.record
    view: kota.View | bella.View
    if isinstance(record, Scoresheet):
        view = record.view_at(replay.step)
    else:
        state = record.state_at(replay.step)
        view = record.game.view(state, record.game.to_act(state))
    return {
        "picture": render.svg(view, names=record.names, language=language),
        "progress": {"step": replay.step, "steps": len(record.history)},
    }


# Playing


def _resume(id: int, saved: str, names: list[str]) -> Json:
    try:
        boards[id] = Board(load_match(saved), READER_SEAT, names, has_bot=True)
    except FlowerRulesError as error:  # including an illegal move, since the page never saves one
        return {"remarks": ["damaged"], "detail": str(error)}
    return {}


def _move(board: Board, request: Json) -> Json:
    """Take one step on the board, and describe that step."""
    match = board.match
    language = request["language"]
    is_bots_move = "bot" in request
    seat = BOT_SEAT if is_bots_move else board.seat

    action = request.get("action")
    if action:
        # A move may be typed in the reader's own words. If none fits, the parser says why.
        meanings = candidates(match.view(seat), action, language=language)
        if len(meanings) > 1:
            return {"verdict": "unread", "remarks": ["severalMoves"]}
        if meanings:
            action = meanings[0]

    board.match = _after_one_step(match, action, seat)
    if not board.has_bot and board.match.seat_to_act is not None:
        board.seat = board.match.seat_to_act  # the reader plays every seat
    story = _describe_step(board.match, len(match.history), board.names, language)
    return story | {"verdict": "" if is_bots_move else "allowed"}


def _after_one_step(match: AnyMatch, action: Any, seat: int | None) -> AnyMatch:
    """The match after ``action``. Without an action, chance draws or the bot chooses."""
    if match.real_dice and match.to_act is CHANCE:
        # A clause's example has no seed. The reader says what was rolled, or else we draw it.
        return match.play(action or match.game.sample_chance(match.state, rng))
    if action:
        return match.play(action, seat=seat)
    if match.to_act is CHANCE:
        return match.draw(seat=seat)
    return match.play(search_bot(match.view(BOT_SEAT), rng, simulations=SIMULATIONS))


def _describe_board(board: Board, language: str) -> Json:
    match = board.match
    view = match.view(board.seat)
    turn = match.seat_to_act
    other_seat = None  # whom the reader may play as instead
    if turn is not None and turn != board.seat and not board.has_bot:
        other_seat = board.names[turn]
    picture = render.svg(
        view, names=board.names, language=language, interactive=True, labels=NO_NOTE_ON_ASSUMPTIONS
    )
    return {
        "picture": picture,
        "status": render.status(view, names=board.names, language=language),
        "hasCards": isinstance(view, kota.View),
        "botIsNext": board.has_bot and turn == BOT_SEAT,
        "isOver": turn is None,
        "otherSeat": other_seat,
        "saved": to_json(match) if board.has_bot else None,
        "hasMoved": any(step.actor == READER_SEAT for step in match.history),
    }


# Verdicts


def _describe_step(
    record: AnyMatch | Scoresheet, index: int, names: Sequence[str], language: str
) -> Json:
    step = record.history[index]
    sentences = [
        render.sentence(event, record.rules, names=names, language=language)
        for event in step.events
    ]
    clauses: tuple[Clause, ...] = ()
    if not isinstance(record, Scoresheet):  # allowed_by needs a state, which a scoresheet lacks
        clauses = allowed_by(record.state_at(index), step.action)
    return {
        "text": " ".join(sentences),
        "clauses": [_describe_clause(clause, language) for clause in clauses],
    }


def _describe_clause(clause: Clause, language: str) -> Json:
    # The first sentence of a clause's explanation is its translated title.
    title, _, _ = render.explain(clause, language=language).partition(". ")
    return {"id": clause.id, "title": title}


def _describe_refusal(error: IllegalActionError, language: str) -> Json:
    return {
        "verdict": "refused",
        "place": _place_of(error),
        "text": render.explain(error.violation, language=language),
        # This remark says that the meadow and die are our assumptions.
        "remarks": ["assumedBox"] if error.advice else [],
        "detail": error.advice,
        "clauses": [_describe_clause(error.clause, language)],
    }


def _describe_unreadable(error: FlowerRulesError, request: Json) -> Json:
    return {
        "verdict": "unread",
        "place": _place_of(error),
        "remarks": ["badTranscript" if "transcript" in request else "noSuchMove"],
        "detail": PLACE.sub("", str(error)),
    }


def _place_of(error: FlowerRulesError) -> dict[str, int]:
    """Where in a record the error is, such as ``{"line": 15}``. Its message begins with that."""
    place = PLACE.match(str(error))
    return {place["unit"]: int(place["number"])} if place else {}
