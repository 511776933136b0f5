"""Users' names in a chart, whose font may lack their letters."""

import re
from collections.abc import Iterable, Mapping

from flowerrules.core.errors import needs_extra
from flowerrules.core.text.names import escape_controls

with needs_extra("plot"):
    from matplotlib.font_manager import FontProperties, findfont, get_font


class Lettering:
    """It rewrites a text so that matplotlib's fonts can draw all of it.

    ``fallbacks`` has each name that may occur, and what stands for it if it can't be drawn.
    """

    def __init__(self, fallbacks: Mapping[str, str]) -> None:
        families = FontProperties().get_family()  # the user may have configured further ones
        self.fonts = [get_font(findfont(FontProperties(family=[each]))) for each in families]
        self.replacements: dict[str, str] = {}
        for name, fallback in fallbacks.items():
            if not self._can_draw(escape_controls(name)):
                while fallback in fallbacks:  # it must not pass for someone else's name
                    fallback = f"({fallback})"
                self.replacements[name] = fallback

    def drawable(self, text: str) -> str:
        """``text`` with the fallbacks put in, and any other missing character spelt out."""
        if self.replacements:
            longest_first = sorted(self.replacements, key=len, reverse=True)
            pattern = "|".join(map(re.escape, longest_first))
            text = re.sub(pattern, lambda found: self.replacements[found[0]], text)
        return "".join(c if self._can_draw(c) else ascii(c)[1:-1] for c in escape_controls(text))

    def _can_draw(self, text: str) -> bool:
        return all(any(font.get_char_index(ord(c)) for font in self.fonts) for c in text)


def numbered(kind: str, names: Iterable[str]) -> dict[str, str]:
    """Fallbacks such as ``bot 2``, in the order in which the names first occur."""
    return {name: f"{kind} {number}" for number, name in enumerate(dict.fromkeys(names), 1)}
