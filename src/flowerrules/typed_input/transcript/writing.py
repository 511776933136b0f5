"""Writing a game as a transcript."""

from flowerrules._games import game_of
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.text.names import transcript_fault
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.transcript.dialects import dialect_of
from flowerrules.typed_input.transcript.option_line import write_options


def write_transcript(match: MatchOrSheet) -> str:
    """The text. ``to_transcript`` also checks that a position reads back as it was."""
    game = game_of(match.rules)
    dialect = dialect_of(game)
    start = dialect.write_start(match)
    if start is None:
        raise InvalidRecordError(
            "a transcript can't begin at a reveal or after the end of the game; use to_json"
        )
    for name in match.names:
        if fault := transcript_fault(name):
            raise InvalidRecordError(
                f"a transcript can't hold the name {brief_repr(name)}, which {fault}; "
                "use to_json, or rename the player with with_names"
            )
    header = [f"Game: {game.ID}", f"Players: {', '.join(match.names)}"]
    moves = [f"{match.names[seat]}: {text}" for seat, text in dialect.write_moves(match)]
    lines = [*header, *write_options(match.rules), *start, "", *moves]
    return "\n".join(lines).rstrip() + "\n"
