"""The table as text or as a picture. Both are drawn from a view, so neither can leak a secret."""

from collections.abc import Iterable, Mapping

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show
from flowerrules.core.names import player_names
from flowerrules.events import require_event
from flowerrules.render import bella_svg, bella_text, kota_svg, kota_text
from flowerrules.render.canvas import Svg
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
    words = _words(view, names, labels)
    if isinstance(view, kota_bunga.View):
        return kota_text.table(view, words)
    return bella_text.table(view, words)


def svg(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
) -> Svg:
    """The table as an SVG document, with :func:`text` as its text alternative."""
    words = _words(view, names, labels)
    if isinstance(view, kota_bunga.View):
        return kota_svg.picture(view, words)
    return bella_svg.picture(view, words)


def sentence(
    event: kota_bunga.Event | bella_bluemchen.Event,
    rules: kota_bunga.Rules | bella_bluemchen.Rules,
    *,
    names: Iterable[str] | None = None,
) -> str:
    """An event of a game with these rules as an English sentence, for a log."""
    if isinstance(event, kota_bunga.Event) and isinstance(rules, kota_bunga.Rules):
        require_event(event, rules.players)
        return kota_text.tell(event, player_names(rules.players, names))
    if isinstance(event, bella_bluemchen.Event) and isinstance(rules, bella_bluemchen.Rules):
        require_event(event, rules.players, len(rules.meadow))
        return bella_text.tell(event, player_names(rules.players, names), rules)
    raise InvalidSetupError(f"expected an event and its game's Rules, not {show((event, rules))}")


def _words(view: object, names: Iterable[str] | None, labels: Mapping[str, str] | None) -> Words:
    if not isinstance(view, kota_bunga.View | bella_bluemchen.View):
        raise InvalidSetupError(
            f"expected a View, such as match.view(seat), not {show(type(view).__name__)}"
        )
    return Words.of(view.rules.players, names, labels)
