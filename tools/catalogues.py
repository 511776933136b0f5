"""The gettext catalogues. ``python -m tools.catalogues`` renews them from the code.

It starts a catalogue for each language that has none, adds new English with no translation, marks
changed English as fuzzy, compiles, and says how much is left to translate.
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
TRANSLATED = [language for language in render.LANGUAGES if language != "en"]
# The functions whose arguments are collected, and which arguments. "c" marks a context.
CALLS = {"say": (1,), "say_count": (1, 2), "in_every_language": ((1, "c"), 2)}
# The entries of this context are read by typed_input/questions.py, and may stay empty.
SEARCH = "search"
_SYNONYMS_COMMENT = "Each line has words that mean the same in a question, such as: die dice"
_QUESTIONS_COMMENT = "Questions that this rule answers, one to a line, as players ask them."


def path_of(language, ending):
    return RENDER / f"locale/{language}/LC_MESSAGES/flowerrules.{ending}"


def english():
    """All that is to be translated."""
    template = Catalog()
    for _, _, message, comments, context in extract_from_dir(
        RENDER.parent, keywords=CALLS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        template.add(message, context=context, auto_comments=comments)
    for context, texts in _texts_in_data().items():
        for text in texts:
            template.add(text, context=context)
    template.add("synonyms", context=SEARCH, auto_comments=[_SYNONYMS_COMMENT])
    for rule in (*flowerrules.clauses(house_rules=True), *flowerrules.rulings()):
        template.add(rule.id, context=SEARCH, auto_comments=[_QUESTIONS_COMMENT])
    return template


def _texts_in_data():
    """The English that no call shows, by its context."""
    ruling_texts = []
    for ruling in flowerrules.rulings():
        ruling_texts += [ruling.question, ruling.choice, ruling.other, ruling.why]
    clause_texts = []
    for clause in flowerrules.clauses(house_rules=True):
        clause_texts += [clause.title, clause.text]
    return {
        "label": render.LABELS.values(),
        "flower": [name for name, _ in Rules(2).meadow],
        "face": [BELLA.value],
        "step": [step.value for step in NextStep if step is not NextStep.OVER],
        "refusal": [refusal.template for refusal in REFUSALS.values()],
        "ruling": ruling_texts,
        "clause": clause_texts,
    }


def read(text):
    return read_po(BytesIO(text.encode()), abort_invalid=True)


def load(language):
    """The language's catalogue, or a new one."""
    path = path_of(language, "po")
    if path.exists():
        return read(path.read_text(encoding="utf-8"))
    return Catalog(
        locale=language,
        project="flowerrules",
        version=flowerrules.__version__,
        header_comment="# Say here who or what translated this, and who has checked it.",
        fuzzy=False,
    )


def save(language, catalogue):
    """Write the catalogue's source, and compile it."""
    path = path_of(language, "po")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)
    path_of(language, "mo").write_bytes(compiled(load(language)))


def compiled(catalogue):
    data = BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def faults(catalogue, template):
    """A line for each entry that is missing, stale or ill-formed."""
    expected = _by_key(template)
    actual = _by_key(catalogue)
    for key in expected.keys() - actual.keys():
        yield f"missing: {key}"
    for key in [*(actual.keys() - expected.keys()), *catalogue.obsolete]:
        yield f"stale: {key}"
    for key, message in actual.items():
        if message.fuzzy:
            yield f"stale: {key}"
        if message.context == SEARCH:
            continue
        translations = _forms(message.string)
        form_count = catalogue.num_plurals if message.pluralizable else 1
        if not all(translations) or len(translations) != form_count:
            yield f"missing: {key}"
        elif not _has_same_fields(translations, _forms(message.id)):
            yield f"ill-formed: {key}"


def _by_key(catalogue):
    return {(message.context, *_forms(message.id)): message for message in catalogue if message.id}


def _forms(text):
    """The singular and the plurals of a text, or just the text."""
    return list(text) if isinstance(text, tuple | list) else [text]


def _has_same_fields(translations, originals):
    """A language with other plural forms than English has the English plural's fields in each."""
    if len(translations) != len(originals):
        originals = [originals[-1]] * len(translations)
    return list(map(_fields, translations)) == list(map(_fields, originals))


def _fields(text):
    """The names in braces, or ``None`` if the text can't be formatted."""
    try:
        names = set(placeholders(text))
        text.format_map(dict.fromkeys(names, ""))
    except (ValueError, LookupError):
        return None
    return names


def main():
    template = english()
    for language in TRANSLATED:
        catalogue = load(language)
        catalogue.update(template, update_creation_date=False)
        save(language, catalogue)
        count = len(list(faults(load(language), template)))
        print(f"{language}: {count} entries are missing, stale or ill-formed")


if __name__ == "__main__":
    main()
