from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from flowerrules import InvalidSetupError, Match, render, testing
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import game_of
from flowerrules.render.canvas import width_of, wrapped
from flowerrules.render.meadow_art import drawings_for
from flowerrules.testing.kota_invariants import lookalike
from tests.helpers import AWKWARD_NAMES, after, meadow, played_on, raises, table

SVG = "{http://www.w3.org/2000/svg}"
DRAWING = {"svg", "title", "desc", "g", "rect", "circle", "ellipse", "path", "text"}


def texts(picture):
    """The visible text of a picture, which must be well-formed and hold nothing but drawing."""
    root = ElementTree.fromstring(picture)
    assert {element.tag.removeprefix(SVG) for element in root.iter()} <= DRAWING
    return [element.text for element in root.iter(f"{SVG}text")]


def test_kota_bunga_as_text():
    state = after(table("1/2 3/4", "5/6", "7/8 2/9 1/3"), "1/2", "pass")
    assert render.text(kota.view(state, 2), names=["Ana", "李", "Cleo"]).splitlines() == [
        "Cards:",
        "  Ana    1",
        "  李     1  passed",
        "  Cleo   3  to play",
        "Trick:",
        "  Ana: 1/2, worth 2",
        "Hand (Cleo): 7/8 2/9 1/3",
    ]
    numbers = texts(render.svg(kota.view(state, 2)))
    assert numbers[-6:] == ["7", "8", "2", "9", "1", "3"]
    assert {"passed", "to play", "A: worth 2"} <= set(numbers)


def test_bella_bluemchen_as_text():
    state = after(meadow(square=2, up=(0, 0), meadow=[("a", 2), ("b", 1), ("c", 0)]), "roll 2")
    assert render.text(bella.view(state, None), labels={"assumed": ""}).splitlines() == [
        "Face up:",
        "  .------------->-------------.",
        "  |  - c [Bella]  2 a         |",
        "  |               - b         |",
        "  '-------------<-------------'",
        "Face down: 1   Die: 2",
        "Towers:",
        "  A   0  to move",
        "  B   0",
    ]


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_the_default_board_is_called_an_assumption(draw):
    assert "our assumptions" in draw(bella.view(meadow(), 0))


@given(testing.states(testing.kota_rules() | testing.bella_rules()), st.data())
def test_every_picture_is_well_formed_and_has_a_text_alternative(state, data):
    seat = data.draw(st.sampled_from([None, *range(state.rules.players)]))
    view = game_of(state).view(state, seat)
    picture = render.svg(view)
    assert texts(picture)
    assert ElementTree.fromstring(picture).findtext(f"{SVG}desc") == render.text(view)
    assert picture._repr_svg_() == picture


@given(testing.states(testing.kota_rules()), st.sampled_from([None, 0, 1]), st.integers())
def test_a_picture_does_not_depend_on_what_the_seat_cannot_know(state, seat, seed):
    one = kota.view(state, seat)
    other = kota.view(lookalike(state, seat, Random(seed)), seat)
    assert render.svg(one) == render.svg(other)
    assert render.text(one) == render.text(other)


@pytest.mark.parametrize(
    "rules", [kota.Rules(5), bella.Rules(5, meadow=[(name + "!", 2) for name in AWKWARD_NAMES])]
)
def test_names_stay_text(rules):
    view = played_on(Match.start(rules, seed=1), moves=5).view(0)
    shown = texts(render.svg(view, names=AWKWARD_NAMES))
    assert set(AWKWARD_NAMES) <= set(shown)
    assert all(name in shown for name, _ in getattr(rules, "meadow", ()))
    assert all(name in render.text(view, names=AWKWARD_NAMES) for name in AWKWARD_NAMES)


@pytest.mark.parametrize("squares", [2, 12, 64])
def test_every_unknown_flower_gets_art_and_its_name(squares):
    names = [f"flower {square}" for square in range(squares)]
    picture = render.svg(bella.view(meadow(up=(0, 1), meadow=[(n, 1) for n in names]), 0))
    assert set(names) <= set(texts(picture))
    drawings = set(drawings_for(tuple((name, 1) for name in names)))
    assert len(drawings) == squares
    assert all(drawing in picture for drawing in drawings)


def test_labels_translate():
    labels = {"towers": "Türme & <b>", "flower:daisy": "Gänseblümchen"}
    view = bella.view(meadow(), 0)
    assert set(labels.values()) <= set(texts(render.svg(view, labels=labels)))
    assert all(label in render.text(view, labels=labels) for label in labels.values())
    with raises("there is no label 'tower'; did you mean 'towers'?"):
        render.text(view, labels={"tower": "Turm"})
    with raises("must be one line of plain text"):
        render.svg(view, labels={"towers": "\x1b[2J"})


@pytest.mark.parametrize("draw", [render.text, render.svg])
def test_a_state_is_drawn_with_open_hands_and_a_view_is_not(draw):
    state = table("1/2 5/6", "3/4")
    assert "Hand (A): 1/2 5/6\nHand (B): 3/4" in draw(state)
    assert "3/4" not in draw(kota.view(state, 0))
    assert draw(meadow()) == draw(bella.view(meadow(), None))


@given(st.text("Wi 李é", max_size=64), st.integers(30, 200))
@example("i WW", 30)
def test_wrapping_fits_the_room_and_loses_no_letter(text, room):
    lines = wrapped(text, 16, room)
    assert all(width_of(line, 16) <= room for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_sentence_for_an_event():
    assert render.sentence(kota.Passed(1), kota.Rules(2), names=["Ana", "李"]) == "李 passes."
    assert render.sentence(bella.Took(0, 1, 2), bella.Rules(2)) == "A takes 2 flowers."
    for event, rules in [(bella.Revealed(20), bella.Rules(2)), (kota.Passed(0), bella.Rules(2))]:
        with pytest.raises(InvalidSetupError, match="event"):
            render.sentence(event, rules)


def test_the_note_shows_wherever_something_is_assumed():
    own = {"meadow": [("a", 1), ("b", 2)], "die": [1]}
    for changed in (["meadow"], ["die"], [], ["meadow", "die"]):
        view = bella.view(meadow(up=(0, 1), **{name: own[name] for name in changed}), 0)
        for draw in (render.text, render.svg):
            assert ("our assumptions" in draw(view)) == (len(changed) < 2)
