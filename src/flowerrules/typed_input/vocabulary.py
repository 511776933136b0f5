"""The words that the readers understand, in all our languages at once.

``in_every_language`` returns a tuple of folded words or phrases: the English ones, and their
translations. No word may mean one thing in one language and something else in another, because a
reader is not told which language it reads.
"""

import re
from collections.abc import Iterable

from flowerrules.core.text.languages import in_every_language


def any_of(words: Iterable[str]) -> str:
    """A regular expression for any of these words. It tries the longest first."""
    longest_first = sorted(words, key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


# Moves of Kota Bunga.

# Translators: What a player types to pass.
PASS = in_every_language("typed move", "p, pass, i pass")
# Translators: Stands before a number and means one card, as in "a seven".
SINGLE = in_every_language("typed move", "a, an, a lone, single")
# Translators: Stands before a number and means two cards, as in "a pair of sevens".
PAIR = in_every_language("typed move", "pair, a pair, pair of, a pair of")
# Translators: Stands before a number and means three cards, as in "triple seven".
TRIPLE = in_every_language("typed move", "triple")
# Translators: Stands between a count and a number in either order, as in "2 times 7".
TIMES = in_every_language("typed move", "times")
# Translators: May stand after a count and before a number, as in "2 cards of 7".
CARDS_OF = in_every_language("typed move", "cards of")

# The numbers from one to ten, with a tuple of words for each number.

NUMBERS = (
    in_every_language("typed number", "one"),
    in_every_language("typed number", "two"),
    in_every_language("typed number", "three"),
    in_every_language("typed number", "four"),
    in_every_language("typed number", "five"),
    in_every_language("typed number", "six"),
    in_every_language("typed number", "seven"),
    in_every_language("typed number", "eight"),
    in_every_language("typed number", "nine"),
    in_every_language("typed number", "ten"),
)
NUMBER_PLURALS = (
    # Translators: Several cards of this number, as in "two ones". So are the next nine.
    in_every_language("typed number, plural", "ones"),
    in_every_language("typed number, plural", "twos"),
    in_every_language("typed number, plural", "threes"),
    in_every_language("typed number, plural", "fours"),
    in_every_language("typed number, plural", "fives"),
    in_every_language("typed number, plural", "sixes"),
    in_every_language("typed number, plural", "sevens"),
    in_every_language("typed number, plural", "eights"),
    in_every_language("typed number, plural", "nines"),
    in_every_language("typed number, plural", "tens"),
)
# Translators: Endings that make a plural of a number in digits, as in "two 7's".
PLURAL_ENDINGS = in_every_language("typed number, plural", "'s")

# Lists.

# Translators: Joins the last two items of a list, as in "Ana and Ben".
AND = in_every_language("typed list", "and")
# Translators: Other words that may stand between two items, as in "Ana versus Ben".
OTHER_LINKS = in_every_language("typed list", "v, v., vs, vs., versus, with, then")
# Translators: Those words for "and" or "versus" that are also a person's name or initial.
LINKS_THAT_ARE_NAMES = in_every_language("typed list", "v")

# Transcripts.

# Translators: Turns an option on, as in "may_stay=yes".
YES = in_every_language("typed transcript", "true, yes")
# Translators: Turns an option off, as in "may_stay=no".
NO = in_every_language("typed transcript", "false, no")
# Translators: An empty list, as in "Options: none".
NONE = in_every_language("typed transcript", "none")
# Translators: Labels of lines that are no part of the game, as in "Date: 3 May".
NOTE_LABELS = in_every_language("typed transcript", "date, note, notes, place, time")
# Translators: How the label of a line may start that says who begins, as in "Starter: Ana".
FIRST_PLAYER_PREFIXES = in_every_language("typed transcript", "first, start, begin")
