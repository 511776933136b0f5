"""Pictures that a page can listen to."""

from xml.etree import ElementTree

import pytest

from flowerrules import Match, render
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import act, after, cards, meadow, played_on, raises, table


def hooks(view, name, **options):
    root = ElementTree.fromstring(render.svg(view, interactive=True, **options))
    assert root.get("role") == "group"
    found = {each.get(name): each for each in root.iter() if each.get(name)}
    assert all(
        (e.get("role"), e.get("tabindex")) == ("button", "0") and e.get("aria-label")
        for e in found.values()
    )
    return found


def test_each_card_of_the_hand_is_a_button_and_the_selected_are_lifted():
    view = kota.view(after(table("1/2 7/8", "5/6 3/4 1/3"), "1/2"), 1)
    found = hooks(view, "data-card", selected=cards("3/4"))
    assert list(found) == ["5/6", "3/4", "1/3"]
    assert [(e.get("aria-pressed"), bool(e.get("transform"))) for e in found.values()] == [
        ("false", False),
        ("true", True),
        ("false", False),
    ]
    assert "data-" not in render.svg(view, selected=cards("3/4")) != render.svg(view)
    with raises("the selected Card(7, 8) is no card of this view's hand"):
        render.svg(view, selected=cards("7/8"))


@pytest.mark.parametrize("squares", [2, 7, 8, 9, 18, 64])
def test_each_square_carries_its_move_in_any_language_and_has_a_place_of_its_own(squares):
    state = meadow(up=(0, 1), meadow=[("rose", 1), *((f'<{n}">', 1) for n in range(1, squares))])
    view = bella.view(state, 0)
    moves = hooks(view, "data-action", language="id")
    assert [act(state, text) for text in moves] == list(map(bella.Move, range(squares)))
    root = ElementTree.fromstring(render.svg(view, interactive=True))
    assert (
        len({each.get("transform") for each in root.iterfind(".//*[@data-action]/..")}) == squares
    )


def test_the_die_and_the_pile_are_buttons_when_they_are_due():
    states = [after(meadow(), *["roll 1", "move poppy"][:steps]) for steps in range(3)]
    assert [list(hooks(bella.view(s, 0), "data-draw")) for s in states] == [
        ["roll"],
        [],
        ["reveal"],
    ]
    for state in states:  # only the player whose turn it is sees where to tap
        edges = [
            render.svg(bella.view(state, seat), interactive=True).count("dasharray")
            for seat in (0, 1)
        ]
        assert edges == [1, 0]


def font_sizes(element, scale=1):
    scale *= float(
        element.get("transform", "").partition("scale(")[2].rstrip(")").split(" ")[-1] or 1
    )
    if element.get("font-size"):
        yield scale * float(element.get("font-size"))
    for child in element:
        yield from font_sizes(child, scale)


@pytest.mark.parametrize("language", render.LANGUAGES)
@pytest.mark.parametrize(
    "rules", [kota.Rules(2), kota.Rules(8, hand_size=5, play_on=True), bella.Rules(8)]
)
def test_a_picture_keeps_its_size_all_game_and_its_text_is_legible_on_a_phone(rules, language):
    names = ["Maximiliane von Blumenthal", *"BCDEFGH"][: rules.players]
    match = played_on(Match.start(rules, seed=1))
    sizes = set()
    for index in (*range(0, len(match.history), 3), len(match.history)):
        view = match.game.view(match.state_at(index), 0)
        root = ElementTree.fromstring(
            render.svg(view, names=names, language=language, interactive=True)
        )
        sizes.add(root.get("viewBox"))
        assert min(font_sizes(root)) * 358 / int(root.get("width")) >= 12  # with margins of 16
    assert len(sizes) == 1


def test_the_longest_trick_takes_no_more_room():
    trick = [(place % 5, f"1/{high}") for place, high in enumerate(range(2, 11))]
    states = [
        table("2/3", "2/4", "2/5", "2/6", "2/7", trick=trick[:n], to_act=n % 5) for n in (0, 9)
    ]
    assert (
        len({ElementTree.fromstring(render.svg(kota.view(s, 0))).get("height") for s in states})
        == 1
    )


def test_an_arrow_points_at_the_square_of_a_selected_move():
    view = bella.view(after(meadow(), "roll 1"), 0)
    squares = hooks(view, "data-action", selected=[bella.Move(1)])
    assert [move for move, square in squares.items() if square.get("aria-current")] == [
        "move poppy"
    ]
    assert render.svg(view, selected=[bella.Move(1)]) != render.svg(view)
    for wrong in (bella.Move(8), *cards("1/2")):
        with raises("is no Move on this meadow"):
            render.svg(view, selected=[wrong])


@pytest.mark.parametrize("rules", [kota.Rules(3), bella.Rules(3)], ids=["kota", "bella"])
def test_only_the_winners_have_a_wreath_whoever_looks(rules):
    start = Match.start(rules, seed=1)
    assert "wreath" not in render.svg(start.view(0), interactive=True)
    end = played_on(start)
    for seat in range(3):
        root = ElementTree.fromstring(render.svg(end.view(seat), interactive=True))
        counts = [prize.findtext("{*}text") for prize in root.iterfind(".//*[@class='wreath']/..")]
        best = 0 if end.game is kota else max(map(sum, end.state.collected))
        assert counts == [str(best)] * len(end.winners)


@pytest.mark.parametrize("language", render.LANGUAGES)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_wide_picture_has_the_hand_in_one_row_and_keeps_its_low_size(players, language):
    match = played_on(Match.start(kota.Rules(players), seed=1))
    sizes = set()
    for index in range(len(match.history) + 1):
        view = kota.view(match.state_at(index), 0)
        picture = render.svg(view, language=language, interactive=True, wide=True)
        root = ElementTree.fromstring(picture)
        sizes.add((int(root.get("width")), int(root.get("height"))))
        places = [card.get("transform").split() for card in root.iterfind(".//*[@data-card]/..")]
        assert len(places) == len(view.hand)
        assert len({top for _, top in places}) <= 1
    ((width, height),) = sizes
    assert width > 2.9 * height
