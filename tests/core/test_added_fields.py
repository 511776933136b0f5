"""A field that is added to a value changes nothing for those who don't use it."""

from attrs import field, frozen

from flowerrules.core.pickles import reads_old_pickles
from flowerrules.records.converter import structure, unstructure


@reads_old_pickles
@frozen
class Grown:
    old: bool = False
    new: int = field(default=7, kw_only=True)


def test_it_is_left_out_while_it_has_its_default():
    assert unstructure(Grown()) == {"old": False}
    assert unstructure(Grown(new=1)) == {"old": False, "new": 1}


def test_it_is_filled_in_for_old_json_and_old_pickles():
    assert structure({"old": True}, Grown) == Grown(True)
    assert structure({"old": True, "new": 1}, Grown) == Grown(True, new=1)
    loaded = Grown.__new__(Grown)
    loaded.__setstate__({"old": True})
    assert loaded == Grown(True)
