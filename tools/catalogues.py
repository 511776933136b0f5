"""The gettext catalogues. ``python -m tools.catalogues`` renews them from the code.

It adds new English with no translation, marks changed English as fuzzy, and compiles.
"""

from io import BytesIO

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import flowerrules
from flowerrules import render
from flowerrules.bella_bluemchen import BELLA, NextStep, Rules
from flowerrules.render.explaining import REFUSALS, placeholders
from tools import ROOT

RENDER = ROOT / "src/flowerrules/render"
# The functions whose arguments are collected, and which arguments. "c" marks a context.
CALLS = {"say": (1,), "say_count": (1, 2), "in_every_language": ((1, "c"), 2)}
TRANSLATED = [language for language in render.LANGUAGES if language != "en"]


def path_of(language, ending):
    return RENDER / f"locale/{language}/LC_MESSAGES/flowerrules.{ending}"


def english():
    """All that is to be translated."""
    template = Catalog()
    for _, _, message, comments, context in extract_from_dir(
        RENDER.parent, keywords=CALLS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        template.add(message, context=context, auto_comments=comments)
    clauses = flowerrules.clauses(house_rules=True)
    for context, texts in {
        "label": render.LABELS.values(),
        "flower": [name for name, _ in Rules(2).meadow],
        "face": [BELLA.value],
        "step": [step.value for step in NextStep if step is not NextStep.OVER],
        "refusal": [refusal.template for refusal in REFUSALS.values()],
        "ruling": [
            text
            for each in flowerrules.rulings()
            for text in (each.question, each.choice, each.other, each.why)
        ],
        "clause": [text for clause in clauses for text in (clause.title, clause.text)],
    }.items():
        for text in texts:
            template.add(text, context=context)
    return template


def read(text):
    return read_po(BytesIO(text.encode()), abort_invalid=True)


def compiled(catalogue):
    data = BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def _forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def faults(catalogue, template):
    wanted, found = (
        {(message.context, *_forms(message.id)): message for message in each if message.id}
        for each in (template, catalogue)
    )
    yield from (f"missing: {key}" for key in wanted.keys() - found.keys())
    yield from (f"stale: {key}" for key in (*(found.keys() - wanted.keys()), *catalogue.obsolete))
    for key, message in found.items():
        forms = _forms(message.string)
        if message.fuzzy:
            yield f"stale: {key}"
        if not all(forms) or len(forms) != (catalogue.num_plurals if message.pluralizable else 1):
            yield f"missing: {key}"
        # A language with one form has the plural's.
        elif list(map(_fields, forms)) != list(map(_fields, key[-len(forms) :])):
            yield f"ill-formed: {key}"


def _fields(text):
    try:
        names = set(placeholders(text))
        text.format_map(dict.fromkeys(names, ""))
    except (ValueError, LookupError):
        return None
    return names


if __name__ == "__main__":
    for language in TRANSLATED:
        catalogue = read(path_of(language, "po").read_text(encoding="utf-8"))
        catalogue.update(english(), update_creation_date=False)
        with path_of(language, "po").open("wb") as file:
            write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
        saved = read(path_of(language, "po").read_text(encoding="utf-8"))
        path_of(language, "mo").write_bytes(compiled(saved))
