"""The table as text or as a picture. Both are drawn from a view, so neither can leak a secret."""

from collections.abc import Iterable, Mapping

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import Event, as_view, game_of
from flowerrules._games.events import require_event
from flowerrules.core.arguments import as_tuple, require_bool, require_type, shown
from flowerrules.core.citations import Clause, Violation, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.render import by_game
from flowerrules.render.canvas import Svg
from flowerrules.render.explaining import explained
from flowerrules.render.words import LABELS, LANGUAGES, Words

__all__ = ["LABELS", "LANGUAGES", "Svg", "explain", "sentence", "svg", "text"]


def text(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """The table as lines of plain text.

    ``names`` are the players' by seat, by default A, B, C and so on. ``language`` is one of
    :data:`LANGUAGES`. ``labels`` replaces any of :data:`LABELS` in that language, and a key such as
    ``"flower:daisy"`` renames a flower.
    """
    words = Words.of(as_view(view).rules.players, names, labels, language)
    return by_game.table(view, words)


def svg(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
    interactive: bool = False,
    selected: Iterable[kota_bunga.Card] = (),
) -> Svg:
    """The table as an SVG document, with :func:`text` as its text alternative.

    The ``selected`` cards of the hand are lifted. An ``interactive`` picture has :ref:`buttons
    <picture-hooks>` for a page to listen to. No picture holds a script.
    """
    words = Words.of(as_view(view).rules.players, names, labels, language)
    chosen = as_tuple(selected, "selected cards", len(ALL_CARDS))
    for card in chosen:
        if not isinstance(card, kota_bunga.Card) or card not in getattr(view, "hand", ()):
            raise InvalidSetupError(f"the selected {shown(card)} is no card of this view's hand")
    return by_game.picture(view, words, chosen, require_bool(interactive, "interactive"))


def sentence(
    event: kota_bunga.Event | bella_bluemchen.Event,
    rules: kota_bunga.Rules | bella_bluemchen.Rules,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """An event of a game with these rules as a sentence, for a log."""
    if not isinstance(event, Event) or not isinstance(rules, game_of(event).Rules):
        raise InvalidSetupError(
            f"expected an event and its game's Rules, not {shown((event, rules))}"
        )
    require_event(event, rules)
    words = Words.of(rules.players, names, labels, language)
    return by_game.tell(event, words, rules)


def explain(
    violation: Violation | Clause,
    *,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """A violation's message: what is wrong, and then the rule. Or a clause's title and text."""
    words = Words.of(0, None, labels, language)
    if isinstance(violation, Clause):
        title = words.term("clause", violation.title)
        if is_house(violation.id):
            title = words.say("{title} (our house rule)", title=title)
        return f"{title}. {words.term('clause', violation.text)}"
    return explained(require_type(violation, Violation, "a Violation or a Clause"), words)
