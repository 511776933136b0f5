"""Turning a typed line into a move, or saying why it is none."""

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action, View, game_of
from flowerrules.cli.terminal import echo, echo_wrapped, wrap_to_terminal
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.text import did_you_mean
from flowerrules.core.text.names import KEYWORDS
from flowerrules.render.advice import describe_move
from flowerrules.render.words import Words
from flowerrules.typed_input.moves import candidates, readings
from flowerrules.typed_input.transcript.lines import folded_start

_MOST_LISTED = 30  # of the moves that one line may mean
_NO_BREAK = "\N{NO-BREAK SPACE}"


def read_move(view: View, text: str, words: Words) -> Action | None:
    """The action that is meant, legal or not. If several may be, list them and return ``None``."""
    meanings: tuple[Action, ...] = candidates(view, text, language=words.language)
    if len(meanings) == 1:
        return meanings[0]
    if meanings:
        _list_moves(meanings, view, words)
        return None
    # No legal action fits the text, but an illegal one may.
    if actions_by_reading := readings(view, text, words):
        illegal_actions = actions_by_reading[0]
        return illegal_actions[0]  # the rules will say what is wrong with it
    try:
        return _parse_strictly(view, text)
    except FlowerRulesError as error:
        raise InvalidRecordError(_why_no_move(error, view, text, words)) from None


def _list_moves(actions: tuple[Action, ...], view: View, words: Words) -> None:
    """List the moves. They are not numbered, since a typed number would be read as a move."""
    echo_wrapped(words.say("That fits several moves. Type the one you mean in full:"))
    moves = [describe_move(action, view.rules, words) for action in actions[:_MOST_LISTED]]
    if len(actions) > _MOST_LISTED:
        moves.append("...")
    unbreakable = ", ".join(move.replace(" ", _NO_BREAK) for move in moves)
    echo(wrap_to_terminal(unbreakable, 2).replace(_NO_BREAK, " "))


def _parse_strictly(view: View, text: str) -> Action:
    """Read ``text`` as the notation of transcripts, whose errors are the most precise."""
    first_word = folded_start(text).partition(" ")[0]
    names_its_step = first_word in KEYWORDS  # "roll", "move" or "reveal"
    if isinstance(view, bella.View) and not names_its_step:
        text = f"{view.step} {text}"  # at the prompt, "3" stands for "roll 3"
    return game_of(view).parse_action(view.rules, text)


def _why_no_move(error: FlowerRulesError, view: View, text: str, words: Words) -> str:
    """The parser's error where it helps, and otherwise a pointer to the help."""
    suggestion = did_you_mean(text, ("hint", "undo", "quit", "pass"))
    looks_like_notation = isinstance(view, bella.View) or "/" in text
    is_english = words.language == "en"  # the parser's errors are not translated
    error_would_help = is_english and (bool(suggestion) or looks_like_notation)
    if not error_would_help:
        return words.say(
            "No move here fits {text}. Type ? for help.", text=brief_repr(text.strip())
        )
    if "did you mean" in str(error):  # one suggestion is enough
        return f"Sorry, {error}"
    return f"Sorry, {error}{suggestion}"
