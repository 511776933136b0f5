"""JSON and transcripts. The public names import from :mod:`flowerrules`."""

import re
from typing import overload

from flowerrules._games import known_game
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.game import A, Game, R, S, V
from flowerrules.match import E, Match, SomeMatch
from flowerrules.records.decoding import decode, parse_json
from flowerrules.records.events import event_from_json
from flowerrules.records.json_documents import action_from_json, from_json, match_from_data, to_json
from flowerrules.records.transcript import read_transcript, to_transcript

__all__ = [
    "action_from_json",
    "event_from_json",
    "from_json",
    "load_match",
    "to_json",
    "to_transcript",
]


def is_json(text: str) -> bool:
    """Whether a record is meant as JSON. A transcript's title may start with a bracket too."""
    if re.match(r'\s*+\{\s*+"[^"\n]*+"\s*+:', text):
        return True
    return bool(re.match(r"\s*+[{\[]", text)) and not re.search(r"(?i)game\s*+[:\uff1a]", text)


@overload
def load_match(data: str | bytes, game: None = None) -> SomeMatch: ...
@overload
def load_match(data: str | bytes, game: Game[R, S, V, A, E]) -> Match[R, S, V, A, E]: ...
def load_match(data: str | bytes, game: object = None) -> SomeMatch:
    """Referee a saved match or a transcript, given as its text or bytes.

    With ``game``, a game's module, the record must be of that game. Raises
    :class:`InvalidRecordError` if it can't be read, and :class:`IllegalActionError`, with the
    line or the action's number, if it holds an illegal action. A transcript's line that has a
    colon and is ignored gives a :class:`UserWarning`.
    """
    text = decode(data)
    match = match_from_data(parse_json(text)) if is_json(text) else read_transcript(text)
    if game is not None and match.game is not (wanted := known_game(game)):
        raise InvalidRecordError(f"expected a match of {wanted.NAME}, not of {match.game.NAME}")
    return match
