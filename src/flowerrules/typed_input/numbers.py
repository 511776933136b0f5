"""The numbers from one to ten as words, in English, German and Indonesian."""

import re

_NUMBERS = (  # each with its plural
    ("one|eins|satu", "ones|einsen|einser"),
    ("two|zwei|zwo|dua", "twos|zweien|zweier"),
    ("three|drei|tiga", "threes|dreien|dreier"),
    ("four|vier|empat", "fours|vieren|vierer"),
    ("five|fünf|fuenf|lima", "fives|f(ü|ue)nf(en|er)"),
    ("six|sechs|enam", "sixes|sechsen|sechser"),
    ("seven|sieben|tujuh", "sevens|siebenen|siebe?ner"),
    ("eight|acht|delapan", "eights|achten|achter"),
    ("nine|neun|sembilan", "nines|neunen|neuner"),
    ("ten|zehn|sepuluh", "tens|zehnen|zehner"),
)


def in_digits(text: str) -> str:
    """Folded ``text`` with digits for its number words. A plural comes out as ``7s``."""
    for number, (singular, plural) in enumerate(_NUMBERS, 1):
        text = re.sub(rf"\b({singular})\b", str(number), text)
        text = re.sub(rf"\b({plural}|{number}('s|er|en))\b", f"{number}s", text)
    return text
