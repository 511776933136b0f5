"""Users' names in a chart, whose font may lack their letters."""

import re
from collections.abc import Mapping

from flowerrules.core.errors import needs_extra
from flowerrules.core.text.names import escape_controls

with needs_extra("plot"):
    from matplotlib.font_manager import FontProperties, findfont, get_font


class Lettering:
    """Rewrites a text so that matplotlib's fonts can draw all of it.

    ``fallbacks`` maps each name that may occur to a substitute, which is used if the fonts lack one
    of the name's letters.
    """

    def __init__(self, fallbacks: Mapping[str, str]) -> None:
        families = FontProperties().get_family()  # the user may have configured further ones
        self.fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
        self.replacements: dict[str, str] = {}
        real_names = fallbacks.keys()
        for name, fallback in fallbacks.items():
            if not self._can_draw(escape_controls(name)):
                while fallback in real_names:  # a fallback must not pass for someone else's name
                    fallback = f"({fallback})"
                self.replacements[name] = fallback

    def drawable(self, text: str) -> str:
        """``text`` with the fallbacks put in, and any other missing character escaped."""
        if self.replacements:
            longest_first = sorted(self.replacements, key=len, reverse=True)
            pattern = "|".join(map(re.escape, longest_first))
            text = re.sub(pattern, lambda found: self.replacements[found.group()], text)
        return "".join(map(self._drawable_character, escape_controls(text)))

    def _drawable_character(self, character: str) -> str:
        if self._has_glyph(character):
            return character
        return character.encode("unicode_escape").decode()

    def _can_draw(self, text: str) -> bool:
        return all(map(self._has_glyph, text))

    def _has_glyph(self, character: str) -> bool:
        return any(font.get_char_index(ord(character)) for font in self.fonts)
