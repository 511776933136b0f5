"""A refusal in the reader's language."""

from collections.abc import Iterator
from string import Formatter

from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.core.citations import Fact, Refusal, Violation
from flowerrules.kota_bunga import refusals as kota_refusals
from flowerrules.render.words import Words

# Every refusal of both games, by its clause's id and its reason.
REFUSALS = {
    (refusal.clause.id, refusal.reason): refusal
    for module in (kota_refusals, bella_refusals)
    for refusal in vars(module).values()
    if isinstance(refusal, Refusal)
}
# The placeholders in the refusals' templates whose values need translating, by what they hold.
_STEP_PLACEHOLDERS = ("expected", "given")
_FACE_PLACEHOLDERS = ("face", "faces")
_SQUARE_PLACEHOLDERS = ("flower", "start", "targets")


def explained(violation: Violation, words: Words) -> str:
    """What is wrong, and then the rule. A violation that is not ours keeps its own message."""
    refusal = REFUSALS.get((violation.clause.id, violation.reason))
    facts = dict(violation.details)
    if not refusal or not set(placeholders(refusal.template)) <= set(facts):
        return violation.message
    translated_facts = {name: _translate_fact(name, fact, words) for name, fact in facts.items()}
    mistake = words.term("refusal", refusal.template).format_map(translated_facts)
    return f"{mistake} {words.term('clause', refusal.clause.text)}"


def placeholders(template: str) -> Iterator[str]:
    """The names in a template's braces."""
    return (name for _, name, _, _ in Formatter().parse(template) if name is not None)


def _translate_fact(name: str, fact: Fact, words: Words) -> str:
    """The value for the placeholder ``name``, in the reader's language."""
    if isinstance(fact, tuple):
        conjunction = words.say("or")
        return f" {conjunction} ".join(_translate_fact(name, choice, words) for choice in fact)
    text = str(fact)
    if name in _STEP_PLACEHOLDERS:
        return words.term("step", text)
    if name in _FACE_PLACEHOLDERS and not text.isdigit():  # the die's Bella face
        return words.labels.get("bella", words.term("face", text))
    if name in _SQUARE_PLACEHOLDERS:
        return _translate_square(text, words)
    return text


def _translate_square(text: str, words: Words) -> str:
    """A refusal names a square by its flower, or by a number as in "square 3"."""
    first_word, _, number = text.partition(" ")
    if first_word == "square" and number.isdigit():  # no flower may have such a name
        return words.say("square {number}", number=number)
    return words.flower(text)
