"""Which drawing each square of a meadow gets, so that no two flowers look alike."""

import re
from functools import lru_cache

from flowerrules.bella_bluemchen.board import Meadow
from flowerrules.core.text import fold
from flowerrules.render import art
from flowerrules.render.words import flower_names

# Patterns for what people call the flowers that we draw, in English, German and Indonesian. They
# match names that ``fold`` has normalised. German compounds are listed one by one, since not every
# "-rose" is a rose: a Seerose is a water lily.
_COMMON_NAMES = {
    "daisy": "dais[yi](es)?|g(ä|ae)nsebl(ü|ue)mchen|g(ä|ae)nseblumen?|mar(g|gu)eriten?|aster",
    "poppy": "popp(y|ies)|(klatsch)?mohn(blumen?|bl(ü|ue)ten?)?|popi",
    "tulip": "tulips?|tulpen?",
    "rose": "roses?|(hecken|wild)?rosen?|r(ö|oe)schen|mawar|ros",
    "violet": "violets?|(duft)?veilchen|violas?",
    "sunflower": "sun ?flowers?|sonnenblumen?|matahari",
    "bluebell": "blue ?bells?|bell ?flowers?|glockenblumen?|lonceng",
    "clover": "clovers?|shamrocks?|(rot|weiss|gl(ü|ue)cks)?klee(blatt|bl(ä|ae)tter)?|semanggi",
    "cornflower": "corn ?flowers?|kornblumen?",
}


@lru_cache
def drawings_for(meadow: Meadow) -> tuple[str, ...]:
    """A drawing for each square. A square without flowers has grass."""
    names = [name for name, copies in meadow if copies]
    name_by_kind: dict[str, str] = {}
    # Two names may match one drawing, as Gänseblümchen and Margerite both match the daisy. Then the
    # name that the default meadow uses gets the drawing, and the other gets an invented flower.
    for name in sorted(names, key=_is_custom_name):
        if kind := _kind_of(name):
            name_by_kind.setdefault(kind, name)
    drawings = {name: art.flower(kind) for kind, name in name_by_kind.items()}
    invented = art.invented_flowers(kinds_on_meadow=name_by_kind.keys())
    for name in names:
        if name not in drawings:
            drawings[name] = next(invented)
    return tuple(drawings[name] if copies else art.grass() for name, copies in meadow)


def _is_custom_name(name: str) -> bool:
    """Whether the default meadow has no flower of this name, in any language."""
    return not flower_names(name)


def _kind_of(name: str) -> str | None:
    """The flower that we draw for a name such as "Tulpen" or "bunga mawar", if there is one."""
    if translations := flower_names(name):
        return translations[0]
    for kind, pattern in _COMMON_NAMES.items():
        if re.search(rf"\b({pattern})\b", fold(name)):
            return kind
    return None
