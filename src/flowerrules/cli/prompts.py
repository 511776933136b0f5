"""Asking a person for a line, and making a move of it."""

import sys

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action, View, game_of
from flowerrules.cli.line_editing import enable_line_editing
from flowerrules.cli.terminal import echo, require_input, wrap_to_terminal
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.text import did_you_mean, fold, strip_end_punctuation
from flowerrules.core.text.names import KEYWORDS, escape_controls
from flowerrules.render.advice import describe_move
from flowerrules.render.words import Words
from flowerrules.typed_input.moves import candidates, readings

_COMMANDS = {
    "quit": ("quit", "q", "exit", "ende", "beenden", "keluar"),
    "undo": ("undo", "zurück", "zurueck", "zuruck", "rückgängig", "batal"),
    "hint": ("hint", "tipp", "saran"),
    "help": ("?", "help", "hilfe", "bantuan"),
    "hand": ("hand", "karten", "kartu"),
    "yes": ("yes", "y", "ja", "j", "ya", "iya"),
    "no": ("no", "n", "nein", "tidak", "t"),
}
_MOST_LISTED = 30  # moves that one line may mean


def read_line(prompt: str) -> str:
    require_input()
    enable_line_editing()
    line = input(f"{escape_controls(prompt)} ")
    if not sys.stdin.isatty():
        echo()  # nobody's Enter ended the prompt's line
    return line


def ask(prompt: str) -> str:
    """A line. Raises ``EOFError`` if the person leaves."""
    if command_in(line := read_line(prompt)) == "quit":
        raise EOFError
    return line


def confirm(question: str) -> bool:
    """Ask until the answer is yes or no. Enter is no."""
    while line := ask(question).strip():
        if (answer := command_in(line)) in ("yes", "no"):
            return answer == "yes"
    return False


def command_in(line: str) -> str | None:
    word = fold(line[:20])
    return next(
        (name for name, own in _COMMANDS.items() if (strip_end_punctuation(word) or word) in own),
        None,
    )


def complain(text: str) -> None:
    echo(wrap_to_terminal(text), colour="red")


def read_move(view: View, text: str, words: Words) -> Action | None:
    """The action that is meant, legal or not. If several may be, list them and give ``None``.

    The list has no labels, since any number or letter is also short for a move.
    """
    found: tuple[Action, ...] = candidates(view, text, language=words.language)
    if not found:
        illegal = readings(view, text, words)
        return illegal[0][0] if illegal else _exact(view, text, words)
    if len(found) == 1:
        return found[0]
    echo(wrap_to_terminal(words.say("That fits several moves. Type the one you mean in full:")))
    moves = [describe_move(each, view.rules, words) for each in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        moves.append("...")
    unbreakable = ", ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in moves)
    echo(wrap_to_terminal(unbreakable, 2).replace("\N{NO-BREAK SPACE}", " "))
    return None


def _exact(view: View, text: str, words: Words) -> Action:
    """As notation, whose errors say most. They are only in English."""
    is_bare = isinstance(view, bella.View) and fold(text[:20]).partition(" ")[0] not in KEYWORDS
    try:
        whole = f"{view.step} {text}" if isinstance(view, bella.View) and is_bare else text
        return game_of(view).parse_action(view.rules, whole)
    except FlowerRulesError as error:
        is_short = not isinstance(view, bella.View) and "/" not in text
        hint = did_you_mean(text, ("hint", "undo", "quit", "pass"))
        if words.language == "en" and (hint or not is_short):
            hint = "" if "did you mean" in str(error) else hint
            raise InvalidRecordError(f"Sorry, {error}{hint}") from None
        raise InvalidRecordError(
            words.say("No move here fits {text}. Type ? for help.", text=brief_repr(text.strip()))
        ) from None
