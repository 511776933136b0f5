"""Writing a transcript, with a check that its starting position reads back unchanged."""

from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.match import SomeMatch
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, as_match_or_sheet
from flowerrules.typed_input.transcript.header import TO_ACT
from flowerrules.typed_input.transcript.lines import split_lines
from flowerrules.typed_input.transcript.reading import read_lines
from flowerrules.typed_input.transcript.writing import write_transcript


def to_transcript(match: MatchOrSheet) -> str:
    """A match or a scoresheet as a transcript. It shows every hand that is known, and no seed.

    The transcript of a match that began mid-game starts from that position. Raises
    :class:`InvalidRecordError` if a name would be misread, such as one with a colon, or if the
    match began at a reveal or after the end.
    """
    text = write_transcript(as_match_or_sheet(match))
    # In a position, names also stand in values, as in "Trick: Ana 2/5", and may be misread there.
    is_position = f"\n{TO_ACT}: " in text
    if is_position and not isinstance(match, Scoresheet) and not _reads_back(text, match):
        raise InvalidRecordError("a transcript can't hold a position with these names; use to_json")
    return text


def _reads_back(text: str, match: SomeMatch) -> bool:
    try:
        copy = read_lines(split_lines(text), is_literal=True)
    except FlowerRulesError:
        return False
    return not isinstance(copy, Scoresheet) and copy.state_at(0) == match.state_at(0)
