"""What rendering needs of a game."""

from collections.abc import Callable, Collection
from typing import Any, Protocol

from flowerrules.games import by_game
from flowerrules.render import bella_svg, bella_text, kota_svg, kota_text
from flowerrules.render.canvas import Svg
from flowerrules.render.words import Words


class Writer(Protocol):
    def table(self, view: Any, words: Words) -> str: ...

    def tell(self, event: Any, words: Words, rules: Any) -> str:
        """An event as a sentence."""

    def assumption(self, rules: Any, words: Words) -> str:
        """The note that goes wherever these rules are shown, if some of them are ours."""

    def is_landmark(self, view: Any, decisions: int) -> bool:
        """Whether a story of the game should show the table here."""


class Painter(Protocol):
    def picture(
        self, view: Any, words: Words, marked: Collection[Any], interactive: bool
    ) -> Svg: ...


writer: Callable[[object], Writer] = by_game(kota=kota_text, bella=bella_text)
painter: Callable[[object], Painter] = by_game(kota=kota_svg, bella=bella_svg)
