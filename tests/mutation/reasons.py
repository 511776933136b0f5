"""Why a surviving mutant changes no rule. A survivor that fits none of these fails the run."""

import re

_BY_NEW_CODE = {
    "first = cards[0 - 0]": "It is the harmless control, and must survive.",
    "_lone_cards(hand, 1) + ": "Every lone card is worth at least 2, so it passes either bar.",
    "_longer_sets(hand, 2, 0)": "Every longer set has two cards or more, and a number above 0.",
    "_longer_sets(hand, 1, 1)": "A longer set has more than one card, so its number is not asked.",
    "if len(cards) >= 1 and (apart": "A lone card is always adjacent. The test only saves time.",
}
_TEXT = r'f?"[^"]*"'


def reason_for(function, old, new):
    if found := [reason for code, reason in _BY_NEW_CODE.items() if code in new]:
        return found[0]
    if new in (old.replace("strict=True", lax) for lax in ("strict=False", "strict=None", "")):
        return "The lengths of what is zipped have been checked before, so they are equal."
    if re.sub(_TEXT, "None", old) == re.sub(_TEXT, "None", new) and _is_wording(old, new):
        return "Only the wording of an error changes. The same input is refused."
    return ""


def _is_wording(old, new):
    """Whether the changed strings are for people: names of fields and options have no space."""
    changed = set(re.findall(_TEXT, old)) - set(re.findall(_TEXT, new))
    return all(" " in text or text == '"sets"' for text in changed)
