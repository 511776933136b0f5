"""The line of a transcript that says who won."""

import re

from flowerrules import bella_bluemchen as bella
from flowerrules._games import View
from flowerrules.core.arguments import brief_repr
from flowerrules.core.text import fold, strip_end_punctuation
from flowerrules.core.text.languages import LANGUAGES
from flowerrules.typed_input.transcript.lines import Line
from flowerrules.typed_input.vocabulary import AND

RESULT_LABELS = ("winner", "winners", "result")
_TIE_WORDS = {"tie", "draw"}
_RESULT_WORDS = {"win", "wins", "won", "between", "&", "+", "/", *AND, *_TIE_WORDS}
_ARTICLE_OF_TIE = re.compile(r"\ba (?=tie|draw)")  # the "a" of "a tie" is not the player A
_REMARK = re.compile(r"\([^()]*\)|\bwith \d+ flowers( each)?")
_FLOWER_COUNT = re.compile(r"(?:\(|with )(?P<count>\d{1,4}) flowers( each)?(\)|$)")


def check_result(line: Line, view: View, names: tuple[str, ...]) -> None:
    """Refuse a line such as ``Winner: A`` or ``Result: A and B win`` if the game disagrees.

    The sentence that we print for the result is accepted too, in any language.
    """
    text = strip_end_punctuation(fold(line.value))
    fault = _fault_in(line, text, view, names)
    if fault is None:
        return
    for language in LANGUAGES:
        if text == strip_end_punctuation(fold(_our_sentence(view, names, language))):
            return
    raise line.error(fault)


def _fault_in(line: Line, text: str, view: View, names: tuple[str, ...]) -> str | None:
    winners = [names[seat] for seat in sorted(view.winners)]
    if not winners:
        return f"it gives a result, but the game is not over: {_our_sentence(view, names, 'en')}"

    named_players, rest = _take_names(_ARTICLE_OF_TIE.sub("", text), names)
    other_words = set(re.findall(r"[^ ,;.!]+", _REMARK.sub(" ", rest)))
    if not _agrees(winners, named_players, other_words):
        return f"it says {brief_repr(line.value)}, but the result is 'Winner: {', '.join(winners)}'"

    flowers = _FLOWER_COUNT.search(rest)
    if flowers and isinstance(view, bella.View):
        highest = max(map(sum, view.collected))
        if int(flowers["count"]) != highest:
            return f"it says {flowers['count']} flowers, but the highest tower has {highest}"
    return None


def _agrees(winners: list[str], named_players: set[str], other_words: set[str]) -> bool:
    if not other_words <= _RESULT_WORDS:
        return False  # it could be "A loses"
    if other_words & _TIE_WORDS:
        return len(winners) > 1 and (not named_players or named_players == set(winners))
    return named_players == set(winners)


def _take_names(text: str, names: tuple[str, ...]) -> tuple[set[str], str]:
    """The players whom ``text`` names outside parentheses, and the text without those names."""
    named_players = set()
    for name in sorted(names, key=len, reverse=True):  # "Ana Lee" before "Ana"
        spelling = re.escape(strip_end_punctuation(fold(name)) or name)
        whole_word = rf"(?<![^ ,;]){spelling}(?![^ ,;.!(])"
        outside_parentheses = r"(?![^()]*\))"
        text, count = re.subn(whole_word + outside_parentheses, " ", text)
        if count:
            named_players.add(name)
    return named_players, text


def _our_sentence(view: View, names: tuple[str, ...], language: str) -> str:
    # Imported here, so that an ordinary result does not load the code that draws.
    from flowerrules.render.standing import describe_standing
    from flowerrules.render.words import Words

    return describe_standing(view, Words(names, {}, language))
