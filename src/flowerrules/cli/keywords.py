"""The words that a person may type in place of a move or an answer, in any of our languages."""

from enum import Enum, auto
from functools import cache

from flowerrules.core.text import fold, strip_end_punctuation
from flowerrules.core.text.languages import in_every_language

_LONGEST_KEYWORD = 40  # characters, with room for punctuation after it


class Keyword(Enum):
    """What such a word asks for."""

    QUIT = auto()
    UNDO = auto()
    HINT = auto()
    HELP = auto()
    HAND = auto()
    YES = auto()
    NO = auto()


def keyword_in(line: str) -> Keyword | None:
    """The keyword that stands alone in ``line``, if any."""
    if len(line.strip()) > _LONGEST_KEYWORD:
        return None  # without folding it, which takes quadratic time on a long run of accents
    word = fold(line)
    word = strip_end_punctuation(word) or word  # "?" is nothing but punctuation
    for keyword, spellings in _spellings().items():
        if word in spellings:
            return keyword
    return None


@cache
def _spellings() -> dict[Keyword, tuple[str, ...]]:
    return {
        # Translators: words that a player types to leave the game.
        Keyword.QUIT: in_every_language("typed: quit", "quit, q, exit"),
        # Translators: words that a player types to take back a move or an answer.
        Keyword.UNDO: in_every_language("typed: undo", "undo"),
        # Translators: words that a player types to be told a good move.
        Keyword.HINT: in_every_language("typed: hint", "hint"),
        # Translators: words that a player types to see the legal moves.
        Keyword.HELP: in_every_language("typed: help", "?, help"),
        # Translators: words that a player types to correct the cards that they entered.
        Keyword.HAND: in_every_language("typed: hand", "hand"),
        # Translators: words that a player types to answer yes.
        Keyword.YES: in_every_language("typed: yes", "yes, y"),
        # Translators: words that a player types to answer no.
        Keyword.NO: in_every_language("typed: no", "no, n"),
    }
