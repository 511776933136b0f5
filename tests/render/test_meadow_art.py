"""Which flower a square shows."""

from xml.etree import ElementTree

import pytest

from flowerrules import Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules.render import art

COMMON_NAMES = {
    "daisy": "Daisies, Gänseblümchen, Gaensebluemchen, Margerite, bunga aster",
    "poppy": "poppies, Mohnblume, Klatschmohn, MOHN, Roter Mohn, bunga popi",
    "tulip": "tulips, Tulpe, Tulpen, bunga tulip",
    "rose": "Roses, Rosen, Heckenrose, bunga mawar, mawar merah",
    "violet": "violets, Veilchen, bunga viola",
    "sunflower": "sun flower, Sonnenblumen, matahari, Bunga Matahari",
    "bluebell": "bluebells, Glockenblumen, lonceng",
    "clover": "four-leaf clover, Kleeblatt, Kleeblätter, Weißklee, daun semanggi",
    "cornflower": "cornflowers, Kornblume",
}


def drawings(*names):
    """The flower of each square, as the public picture has it."""
    rules = bella.Rules(2, meadow=[(name, 1) for name in names])
    picture = render.svg(Match.start(rules, seed=1).view(0), interactive=True)
    squares = ElementTree.fromstring(picture).iterfind(".//*[@data-action]")
    return [shapes(square.find("{*}g/{*}g")) for square in squares]


def shapes(drawing):
    return tuple(tuple(sorted(element.items())) for element in drawing.iter())


def ours(kind):
    return shapes(ElementTree.fromstring(art.flower(kind)))


@pytest.mark.parametrize("kind", COMMON_NAMES)
def test_a_flower_that_we_draw_is_recognised_by_its_common_names(kind):
    for name in COMMON_NAMES[kind].split(", "):
        assert drawings(name, "x")[0] == ours(kind), name


def test_a_name_that_only_contains_ours_is_another_flower():
    others = drawings("Seerose", "Alpenveilchen", "primrose", "Rosmarin", "aster2")
    assert set(others).isdisjoint(map(ours, COMMON_NAMES))


def test_of_two_names_for_one_drawing_the_usual_one_gets_it():
    margerite, daisy = drawings("Margerite", "Gänseblümchen")
    assert margerite != daisy == ours("daisy")


@pytest.mark.parametrize("name", ["flower", "rose"])
def test_no_two_squares_of_the_longest_meadow_are_the_same(name):
    assert len(set(drawings(*(f"{name} {number}" for number in range(64))))) == 64


def test_unknown_flowers_differ_in_both_colour_and_shape_while_they_can():
    colours = set()
    outlines = set()
    for drawing in drawings(*"abcdefgh"):
        attributes = [pair for element in drawing for pair in element]
        colours |= {value for key, value in attributes if key == "fill"}
        outlines.add(tuple(pair for pair in attributes if pair[0] != "fill"))
    assert len(outlines) == 8
    assert len(colours - {"none", art._LEAF, art._DARK_GREY}) == 8
