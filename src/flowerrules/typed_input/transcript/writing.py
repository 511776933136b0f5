"""Writing a game as a transcript."""

from flowerrules._games import game_of
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.text.names import transcript_fault
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.transcript.dialects import dialect_of
from flowerrules.typed_input.transcript.option_line import write_options


def write_transcript(record: MatchOrSheet) -> str:
    """The text of a transcript, without the check that ``to_transcript`` adds for a position."""
    game = game_of(record.rules)
    dialect = dialect_of(game)
    start = dialect.write_start(record)
    if start is None:
        raise InvalidRecordError(
            "a transcript can't begin at a reveal or after the end of the game; use to_json"
        )
    for name in record.names:
        if fault := transcript_fault(name):
            raise InvalidRecordError(
                f"a transcript can't hold the name {brief_repr(name)}, which {fault}; "
                "use to_json, or rename the player with with_names"
            )
    header = [f"Game: {game.ID}", f"Players: {', '.join(record.names)}"]
    turns = [f"{record.names[seat]}: {text}" for seat, text in dialect.write_turns(record)]
    lines = [*header, *write_options(record.rules), *start, "", *turns]
    return "\n".join(lines).rstrip() + "\n"
