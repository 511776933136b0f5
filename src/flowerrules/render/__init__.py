"""The table as text or as a picture. From a view, neither can leak a secret."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import Event, State, View, as_view, game_of
from flowerrules._games.events import require_event
from flowerrules.core.arguments import as_tuple, brief_repr, require_bool, require_type
from flowerrules.core.citations import Clause, Violation, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.kota_bunga.model import Hand
from flowerrules.render import by_game
from flowerrules.render.canvas import Svg
from flowerrules.render.explaining import explained
from flowerrules.render.words import LABELS, LANGUAGES, Words

if TYPE_CHECKING:
    from flowerrules.analysis import Rating

__all__ = ["LABELS", "LANGUAGES", "Svg", "explain", "reason", "sentence", "svg", "text"]


def text(
    view: kota_bunga.View | bella_bluemchen.View | kota_bunga.State | bella_bluemchen.State,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """The table as lines of plain text. **Given a state, it shows every hand.**

    ``names`` are the players' by seat, by default A, B, C and so on. ``language`` is one of
    :data:`LANGUAGES`. ``labels`` replaces any of :data:`LABELS` in that language, and a key such as
    ``"flower:daisy"`` renames a flower.
    """
    seen, hands = _shown(view)
    return by_game.table(seen, Words.of(seen.rules.players, names, labels, language), hands)


def svg(
    view: kota_bunga.View | bella_bluemchen.View | kota_bunga.State | bella_bluemchen.State,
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
    seen, hands = _shown(view)
    words = Words.of(seen.rules.players, names, labels, language)
    chosen = as_tuple(selected, "selected cards", len(ALL_CARDS))
    for card in chosen:
        if not isinstance(card, kota_bunga.Card) or card not in getattr(view, "hand", ()):
            raise InvalidSetupError(
                f"the selected {brief_repr(card)} is no card of this view's hand"
            )
    return by_game.picture(seen, words, chosen, require_bool(interactive, "interactive"), hands)


def _shown(table: object) -> tuple[View, tuple[Hand, ...]]:
    """A view, and the hands that lie open."""
    if isinstance(table, State):
        return game_of(table).view(table, None), getattr(table, "hands", ())
    return as_view(table), ()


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
            f"expected an event and its game's Rules, not {brief_repr((event, rules))}"
        )
    require_event(event, rules)
    words = Words.of(rules.players, names, labels, language)
    return by_game.tell(event, words, rules)


def reason(rating: "Rating[object]", *, language: str = "en") -> str:
    """One sentence on a rating's action, for its seat, from facts that were computed."""
    # Imported here, so that a program which only draws does not load the bots.
    from flowerrules.analysis import Rating
    from flowerrules.render.reasons import describe_reason

    words = Words.of(0, None, None, language)
    return describe_reason(require_type(rating, Rating, "a Rating")._reason, words)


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
