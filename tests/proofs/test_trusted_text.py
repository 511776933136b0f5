"""Which edits to the rules need a new review, and what the message then says."""

import re
import shutil

import pytest

from proofs.bridge import outlines
from proofs.bridge.assumptions import require_assumptions
from proofs.prover.solver import Unproved

TURN = "kota_bunga/turn.py"
TOP = "# Who may act\n"
# name: a file, some of its text, and what replaces that wherever it stands
FREE = {
    "a renamed helper": (TURN, "_check_beats", "_check_follow"),
    "a renamed converter": ("bella_bluemchen/model.py", "_any_square", "_read_square"),
    "a renamed helper of a summary": ("core/arguments.py", "_identical", "_alike"),
    "a new helper": (TURN, TOP, "def size(cards: tuple[Card, ...], n: int = 0) -> int: ...\n"),
    "a new constant": (TURN, TOP, "LONE: Final = frozenset({1})\n"),
    "new imports": (TURN, TOP, "from typing import Final\nfrom .setup import deck\n"),
    "another annotation": ("kota_bunga/cards.py", "cards: Iterable[Card]", "cards: list[Card]"),
}
# name: such an edit, and what the message must have
REVIEWED = {
    "a function with a summary": (
        ("core/draws.py", "int(rng.random() * count)", "round(rng.random() * count)"),
        ["below in core/draws.py", "-    return int(rng", "+    return round(rng"],
    ),
    "a class": (
        ("kota_bunga/model.py", "@frozen\nclass Pass", "@frozen(eq=False)\nclass Pass"),
        ["Pass in kota_bunga/model.py", "+@frozen(eq=False)"],
    ),
    "a constant of trusted text": (
        ("kota_bunga/cards.py", "range(1, 11)", "range(1, 12)"),
        ["NUMBERS in kota_bunga/cards.py", "+NUMBERS = range(1, 12)"],
    ),
    "the order of statements": (
        (
            "bella_bluemchen/model.py",
            "ROLL: Final = NextStep.ROLL\nMOVE: Final = NextStep.MOVE\n",
            "MOVE: Final = NextStep.MOVE\nROLL: Final = NextStep.ROLL\n",
        ),
        ["the order of bella_bluemchen/model.py"],
    ),
    "an annotation that acts": ((TURN, TOP, "def _f(n: print()): ...\n"), ["+def _f(n: print())"]),
    "a default that acts": ((TURN, TOP, "def _f(n=print()): ...\n"), ["+def _f(n=print())"]),
    "a helper that a constant calls": (
        (TURN, TOP, "def _f():\n    return 7\nN = _f()\n"),
        ["N in kota_bunga/turn.py", "+    return 7"],
    ),
    "a helper that hides a built-in": ((TURN, TOP, "def range(n): ...\n"), ["+def range(n)"]),
    "an import that hides what trusted text calls": (
        ("kota_bunga/cards.py", "def spell(", "from .turn import worth as as_tuple\ndef spell("),
        ["as_tuple in kota_bunga/cards.py", "+from .turn import worth as as_tuple"],
    ),
    "an import from elsewhere": ((TURN, TOP, "from sys import flags\n"), ["flags in kota_bunga"]),
}


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Make an edit to a copy of the rules, from which the outlines are then read."""
    copies = [tmp_path / path.relative_to(outlines._PACKAGE.parent) for path in outlines._PATHS]
    for path, copy in zip(outlines._PATHS, copies, strict=True):
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    monkeypatch.setattr(outlines, "_PACKAGE", tmp_path / "flowerrules")
    monkeypatch.setattr(outlines, "_PATHS", copies)
    monkeypatch.setattr(outlines, "unread_modules", list)  # they were loaded from the originals
    monkeypatch.setattr(outlines, "outlines", outlines.outlines.__wrapped__)  # without its cache

    def replace(file, old, new):
        path = tmp_path / "flowerrules" / file
        text, count = re.subn(rf"(?<!\w){re.escape(old)}", new, path.read_text(encoding="utf-8"))
        assert count
        path.write_text(text, encoding="utf-8")

    return replace


@pytest.mark.parametrize("change", FREE.values(), ids=FREE)
def test_a_plain_edit_needs_no_review(change, edit):
    edit(*change)
    require_assumptions()


@pytest.mark.parametrize(("change", "parts"), REVIEWED.values(), ids=REVIEWED)
def test_a_change_to_trusted_text_is_named_and_shown(change, parts, edit):
    edit(*change)
    with pytest.raises(Unproved) as error:
        require_assumptions()
    assert [part for part in parts if part not in str(error.value)] == []
