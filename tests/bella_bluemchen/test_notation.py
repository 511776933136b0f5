import pytest

from flowerrules import InvalidRecordError
from flowerrules import bella_bluemchen as bella
from flowerrules.typed_input.boxes import parse_die, parse_meadow
from tests.helpers import raises

RULES = bella.Rules(2, meadow=[("poppy", 1), ("Tränendes Herz", 1), ("square one", 0)])


@pytest.mark.parametrize(
    ("text", "action", "written"),
    [
        (" ROLL  3\r\n", bella.Roll(3), "roll 3"),
        ("roll Bella;", bella.Roll(bella.BELLA), "roll bella"),
        ("Move\xa0TRA\u0308NENDES   herz # two words", bella.Move(1), "move Tränendes Herz"),
        ("reveal poppy", bella.Reveal(0), "reveal poppy"),
        ("move square one", bella.Move(2), "move square one"),
        ("roll 2147483647", bella.Roll(2**31 - 1), "roll 2147483647"),
        ("move square 9", bella.Move(9), "move square 9"),
    ],
)
def test_typed_actions_are_forgiven(text, action, written):
    assert bella.parse_action(RULES, text) == action
    assert bella.format_action(RULES, action) == written


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected roll, move or reveal"),
        ("mvoe poppy", "did you mean 'move'?"),
        ("move popy", "no flower 'popy'; did you mean 'poppy'?"),
        ("move square two", "no flower 'square two'"),
        ("roll bela", "did you mean 'bella'?"),
        ("roll -1", "expected a number of dots or bella"),
    ],
)
def test_unreadable_text_names_its_cause(text, cause):
    with raises(cause, InvalidRecordError):
        bella.parse_action(RULES, text)


def test_a_board_as_text():
    assert parse_meadow('Tränendes  Herz 4; "no 7" 0,') == [("Tränendes Herz", 4), ("no 7", 0)]
    assert parse_die("1, 2 3;Bella") == [1, 2, 3, bella.BELLA]
    with raises("such as 'daisy 3', not 'rose'", InvalidRecordError):
        parse_meadow("daisy 3, rose")
    with raises("too many die faces: the limit is 64", InvalidRecordError):
        parse_die("1 " * 65)


def test_the_names_that_load_on_first_use_are_listed_like_the_others():
    assert {"parse_die", "parse_meadow", "apply"} <= set(dir(bella))
    assert bella.parse_die is parse_die
    with pytest.raises(AttributeError, match="no attribute 'parse_dice'"):
        bella.parse_dice  # noqa: B018
