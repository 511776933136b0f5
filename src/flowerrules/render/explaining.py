"""A refusal in the reader's language."""

from collections.abc import Iterator
from string import Formatter

from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.core.citations import Fact, Refusal, Violation
from flowerrules.kota_bunga import refusals as kota_refusals
from flowerrules.render.words import Words

REFUSALS = {
    (each.clause.id, each.reason): each
    for module in (kota_refusals, bella_refusals)
    for each in vars(module).values()
    if isinstance(each, Refusal)
}


def explained(violation: Violation, words: Words) -> str:
    """What is wrong, and then the rule. One that we did not make keeps its own message."""
    refusal, facts = REFUSALS.get((violation.clause.id, violation.reason)), dict(violation.details)
    if not refusal or not set(placeholders(refusal.template)) <= set(facts):
        return violation.message
    said = {name: _fact(name, fact, words) for name, fact in facts.items()}
    wrong = words.term("refusal", refusal.template).format_map(said)
    return f"{wrong} {words.term('clause', refusal.clause.text)}"


def placeholders(template: str) -> Iterator[str]:
    return (name for _, name, _, _ in Formatter().parse(template) if name is not None)


def _fact(name: str, fact: Fact, words: Words) -> str:
    if isinstance(fact, tuple):
        link = words.say("or")
        return f" {link} ".join(_fact(name, each, words) for each in fact)
    text = str(fact)
    if name in ("expected", "given"):
        return words.term("step", text)
    if name in ("face", "faces") and not text.isdigit():
        return words.labels.get("bella", words.term("face", text))
    if name not in ("flower", "start", "targets"):
        return text
    kind, _, number = text.partition(" ")
    if kind == "square" and number.isdigit():  # no flower may have such a name
        return words.say("square {number}", number=number)
    return words.flower(text)
