"""A meadow and a die as text, the way transcripts and the command line give them."""

import re

from flowerrules.bella_bluemchen.board import Face
from flowerrules.bella_bluemchen.notation import parse_face
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_FACES, MAX_SQUARES
from flowerrules.core.text import loose, read_number, split_items


def parse_meadow(text: str) -> list[tuple[str, int]]:
    """Read ``daisy 3, Tränendes Herz 4, stone 0``."""
    squares = []
    for item in split_items(text, "squares", MAX_SQUARES):
        name, _, count = item.rpartition(" ")
        copies = read_number(loose(count))
        if not name or copies is None:
            raise InvalidRecordError(
                f"expected a flower and its number of copies, such as 'daisy 3', not {show(item)}"
            )
        squares.append((name, copies))
    return squares


def parse_die(text: str) -> list[Face]:
    """Read ``1, 2, 3, bella``."""
    return [
        parse_face(item) for item in split_items(re.sub(r"\s+", ",", text), "die faces", MAX_FACES)
    ]
