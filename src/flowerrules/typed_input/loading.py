"""Opening a stored game, be it JSON or a transcript."""

import re
from typing import overload

from flowerrules._games import known_game
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import A, Game, R, S, V
from flowerrules.match import E, Match, SomeMatch
from flowerrules.records.decoding import decode, parse_json
from flowerrules.records.saved_games import match_from_data, scoresheet_from_data
from flowerrules.scoresheet import MatchOrSheet, Scoresheet

_JSON_OBJECT_START = re.compile(r'\s*+\{\s*+"[^"\n]*+"\s*+:')
_OPENING_BRACKET = re.compile(r"\s*+[{\[]")
_GAME_LABEL = re.compile(r"game\s*+[:\uff1a]", re.IGNORECASE)


def is_json(text: str) -> bool:
    """Whether a record is meant as JSON, even if the JSON is broken.

    A transcript's title may start with a bracket too, but a transcript has a line ``Game:``.
    """
    if _JSON_OBJECT_START.match(text):
        return True
    return bool(_OPENING_BRACKET.match(text)) and not _GAME_LABEL.search(text)


@overload
def load_match(data: str | bytes, game: None = None) -> SomeMatch: ...
@overload
def load_match(data: str | bytes, game: Game[R, S, V, A, E]) -> Match[R, S, V, A, E]: ...
def load_match(data: str | bytes, game: object = None) -> SomeMatch:
    """Referee a saved match or a transcript, given as text, or as bytes in UTF-8, 16 or 32.

    With ``game``, a game's module, the record must be of that game. Raises
    :class:`InvalidRecordError` if it can't be read, and :class:`IllegalActionError`, with the
    line or the action's number, if it holds an illegal action. A transcript's line that has a
    colon and is ignored gives a :class:`UserWarning`.
    """
    record = load(data)
    if isinstance(record, Scoresheet):
        player = next(name for seat, name in enumerate(record.names) if seat != record.view.seat)
        raise InvalidRecordError(
            f"it lacks the hand of {player}, which a transcript gives as 'Hand {player}: ...'. "
            "With one hand or none it is a scoresheet, which load_scoresheet and "
            "'flowerrules follow' take"
        )
    if game is not None:
        expected = known_game(game)
        if record.game is not expected:
            raise InvalidRecordError(
                f"expected a match of {expected.NAME}, not of {record.game.NAME}"
            )
    return record


def load_scoresheet(data: str | bytes) -> Scoresheet:
    """Referee a saved scoresheet, or a transcript of Kota Bunga with one hand or none.

    It raises as :func:`load_match` does.
    """
    sheet = load(data)
    if not isinstance(sheet, Scoresheet):
        raise InvalidRecordError("this record hides no hand, so it is a match; use load_match")
    return sheet


def load(data: str | bytes) -> MatchOrSheet:
    """Referee a record, and return a match or a scoresheet, whichever it holds."""
    text = decode(data)
    if not is_json(text):
        # Imported here, so that a program that only opens JSON need not load the transcript reader.
        from flowerrules.typed_input.transcript.reading import read_transcript

        return read_transcript(text)
    document = parse_json(text)
    is_sheet = isinstance(document, dict) and document.get("type") == "scoresheet"
    return scoresheet_from_data(document) if is_sheet else match_from_data(document)
