"""The table as text or as a picture. Both are drawn from a view, so neither can leak a secret."""

from collections.abc import Iterable, Mapping
from typing import Any

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import show
from flowerrules.core.names import player_names
from flowerrules.events import is_event, require_event
from flowerrules.games import GAMES, game_of
from flowerrules.render.canvas import Svg
from flowerrules.render.parts import painter, writer
from flowerrules.render.words import LABELS, Words

__all__ = ["LABELS", "Svg", "sentence", "svg", "text"]


def text(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> str:
    """The table as lines of plain text.

    ``names`` are the players' by seat, by default A, B, C and so on. ``labels`` replaces any of
    :data:`LABELS`, and a key such as ``"flower:daisy"`` renames a flower.
    """
    return writer(_game(view)).table(view, Words.of(view.rules.players, names, labels))


def svg(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> Svg:
    """The table as an SVG document, with :func:`text` as its text alternative."""
    return painter(_game(view)).picture(view, Words.of(view.rules.players, names, labels))


def sentence(
    event: kota_bunga.Event | bella_bluemchen.Event,
    rules: kota_bunga.Rules | bella_bluemchen.Rules,
    *,
    names: Iterable[str] | None = None,
) -> str:
    """An event of a game with these rules as an English sentence, for a log."""
    if not is_event(event) or not isinstance(rules, game_of(event).Rules):
        raise InvalidSetupError(
            f"expected an event and its game's Rules, not {show((event, rules))}"
        )
    require_event(event, rules)
    return writer(game_of(event)).tell(event, player_names(rules.players, names), rules)


def _game(view: Any) -> AnyGame:
    for game in GAMES.values():
        if isinstance(view, game.View):
            return game
    raise InvalidSetupError(
        f"expected a View, such as match.view(seat), not {show(type(view).__name__)}"
    )
