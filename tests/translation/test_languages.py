import re

import pytest
from attrs import evolve

import flowerrules
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules import render
from flowerrules.render.explaining import REFUSALS
from tests.helpers import act, after, meadow, raises
from tests.translation.examples import EVENTS, MATCHES, VIOLATIONS
from tools import catalogues

ENGLISH = catalogues.english()
# Words of our English that are also German or Indonesian, or names.
SHARED = {"de": "a also an bella die hand in kind person rose so was", "id": "a bella di tulip"}


def words(text):
    return set(re.findall(r"[^\W\d]+", re.sub(r"\{\w+\}", "", text.lower())))


def is_shown(message):
    return not (message.context or "").startswith(("typed ", catalogues.SEARCH))


def source_of(language):
    return catalogues.path_of(language, "po").read_text(encoding="utf-8")


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
def test_a_catalogue_is_complete_current_and_compiled(language):
    catalogue = catalogues.read(source_of(language))
    assert not list(catalogues.faults(catalogue, ENGLISH)), catalogues.__doc__
    assert catalogues.path_of(language, "mo").read_bytes() == catalogues.compiled(catalogue), (
        catalogues.__doc__
    )


@pytest.mark.parametrize("language", ["de", "id"])
def test_a_catalogue_says_that_a_model_translated_it(language):
    assert "model-translated" in catalogues.read(source_of(language)).header_comment


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"{name} passt."', '""', "missing"),
        ('msgstr[1] "{name} nimmt {count} Blumen."', "", "missing"),
        ('msgid "{name} passes."', 'msgid "{name} sits out."', "stale"),
        ('msgid "Roll the die"', '#, fuzzy\nmsgid "Roll the die"', "stale"),
        ("{name} passt.", "{nmae} passt.", "ill-formed"),
        ("{name} passt.", "{name passt.", "ill-formed"),
        ("{name} passt.", "{name:d} passt.", "ill-formed"),
    ],
)
def test_a_fault_in_a_catalogue_is_found(old, new, fault):
    found = catalogues.faults(catalogues.read(source_of("de").replace(old, new)), ENGLISH)
    assert fault in {each.partition(":")[0] for each in found}


def test_the_examples_have_every_reason_and_event():
    assert {(each.clause.id, each.reason) for each in VIOLATIONS} == set(REFUSALS)
    assert {type(event) for event, _ in EVENTS} == {*kota.Event.__args__, *bella.Event.__args__}


def everything(language):
    yield from (render.sentence(event, rules, language=language) for event, rules in EVENTS)
    for each in (*VIOLATIONS, *flowerrules.clauses(house_rules=True)):
        yield render.explain(each, language=language)
    for match in MATCHES:
        for index in (0, 1, 2, 9, len(match.history)):
            view = match.game.view(match.state_at(index), 0)
            picture = render.svg(view, language=language, interactive=True)
            yield render.text(view, language=language)
            yield from re.findall(r'(?<=aria-label=")[^"]+|[^>]+(?=</text>)', picture)


@pytest.mark.parametrize("language", render.LANGUAGES)
def test_everything_renders_with_no_english_left_and_no_brace(language):
    text = "\n".join(everything(language))
    assert not set(text) & set("{}…")  # nor a label that is too long for its place
    if language != "en":
        english = words(" ".join(str(message.id) for message in ENGLISH if is_shown(message)))
        assert words(text) & english <= set(SHARED.get(language, "a bella").split())


def test_english_is_the_violations_own_message():
    assert [render.explain(each) for each in VIOLATIONS] == [each.message for each in VIOLATIONS]
    strange = evolve(VIOLATIONS[0], reason="from-a-later-release")
    assert render.explain(strange, language="de") == strange.message


def test_plurals_flowers_and_labels():
    rules = bella.Rules(2)
    assert [
        render.sentence(bella.Took(0, 0, n), rules, language=language)
        for language in ("de", "id")
        for n in (1, 2)
    ] == ["A nimmt 1 Blume.", "A nimmt 2 Blumen.", "A mengambil 1 bunga.", "A mengambil 2 bunga."]
    state, own = after(meadow(either_direction=True), "roll 1"), {"flower:poppy": "{Klatschmohn}"}
    said = render.explain(
        bella.check(state, act(state, "move square 9")), language="de", labels=own
    )
    assert said.startswith(
        "Eine 1 führt vom Feld Gänseblümchen zum Feld {Klatschmohn} oder Klee, "
        "nicht zum Feld Nr. 9."
    )
    assert (
        render.sentence(bella.Revealed(1), rules, language="id", labels=own)
        == "Yang dibuka: {Klatschmohn}."
    )
    assert "Stapel:" in render.text(
        bella.view(state, 0), language="de", labels={"towers": "Stapel"}
    )


def test_an_unknown_language_is_told_the_known_ones():
    with raises("there is no language 'xx'; choose en, de, id"):
        render.explain(VIOLATIONS[0], language="xx")


def test_a_house_rule_says_whose_it_is():
    said = render.explain(flowerrules.clause("kota.house.passes"), language="de")
    assert said.startswith("Wieder einsteigen nach dem Passen (unsere Hausregel). ")
