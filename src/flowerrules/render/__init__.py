"""The table as text or as a picture. A rendering of a view can't leak a secret.

Each function here checks its arguments, gathers the names, labels and language in a ``Words``, and
calls one of the modules below. ``by_game`` picks a game's text or picture module. Pictures are
drawn on a ``canvas`` from ``shapes`` and ``art``, and ``meadow_art`` chooses the flowers.
``explaining`` describes a refusal, and ``standing`` says who is to act or has won. ``advice``
describes a rating, with sentences from ``reasons`` and ``contrasts``. The translations are gettext
catalogues in ``locale``.
"""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import Event, State, View, as_view, game_of
from flowerrules._games.events import require_event
from flowerrules.core.arguments import as_ordered, as_tuple, brief_repr, require_bool, require_type
from flowerrules.core.citations import Clause, Violation, is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS
from flowerrules.kota_bunga.model import Hand
from flowerrules.render import by_game
from flowerrules.render.canvas import Svg
from flowerrules.render.explaining import explained
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import LABELS, LANGUAGES, Words

if TYPE_CHECKING:
    from flowerrules.analysis import Rating

__all__ = [
    "LABELS",
    "LANGUAGES",
    "Svg",
    "explain",
    "hint",
    "rated_move",
    "reason",
    "sentence",
    "status",
    "svg",
    "text",
]

_MOST_RATINGS = 128  # more than any view has legal actions


def text(
    view: kota_bunga.View | bella_bluemchen.View | kota_bunga.State | bella_bluemchen.State,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """The table as lines of plain text. **Given a state, it shows every hand.**

    ``names`` lists the players' names in the order of their seats. The default is A, B, C and so
    on. ``language`` is one of :data:`LANGUAGES`. ``labels`` replaces any of :data:`LABELS` in that
    language, and a key such as ``"flower:daisy"`` renames a flower.
    """
    drawn_view, hands = _view_and_open_hands(view)
    words = Words.of(drawn_view.rules.players, names, labels, language)
    return by_game.table(drawn_view, words, hands)


def svg(
    view: kota_bunga.View | bella_bluemchen.View | kota_bunga.State | bella_bluemchen.State,
    *,
    names: Iterable[str] | None = None,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
    interactive: bool = False,
    selected: Iterable[kota_bunga.Card | bella_bluemchen.Move] = (),
    wide: bool = False,
) -> Svg:
    """The table as an SVG document, with :func:`text` as its text alternative.

    The ``selected`` cards of the hand are lifted, and an arrow points at the square of a selected
    ``Move``. An ``interactive`` picture has :ref:`buttons <picture-hooks>` for a page to listen to.
    ``wide`` lays Kota Bunga out for a phone that is held sideways. No picture holds a script.
    """
    drawn_view, hands = _view_and_open_hands(view)
    words = Words.of(drawn_view.rules.players, names, labels, language)
    chosen = as_tuple(selected, "selected cards", len(ALL_CARDS))
    for item in chosen:
        _require_selectable(item, view)
    interactive = require_bool(interactive, "interactive")
    wide = require_bool(wide, "wide")
    return by_game.picture(drawn_view, words, chosen, interactive, hands, wide)


def _require_selectable(item: object, table: View | State) -> None:
    if isinstance(table.rules, bella_bluemchen.Rules):
        if not isinstance(item, bella_bluemchen.Move) or item.square >= len(table.rules.meadow):
            raise InvalidSetupError(f"the selected {brief_repr(item)} is no Move on this meadow")
        return
    own_hand = table.hand if isinstance(table, kota_bunga.View) else ()
    if not isinstance(item, kota_bunga.Card) or item not in own_hand:
        raise InvalidSetupError(f"the selected {brief_repr(item)} is no card of this view's hand")


def _view_and_open_hands(table: object) -> tuple[View, tuple[Hand, ...]]:
    """The view to draw, and the hands to show face up: all for a state, none for a view."""
    if isinstance(table, State):
        hands = table.hands if isinstance(table, kota_bunga.State) else ()
        return game_of(table).view(table, None), hands
    return as_view(table), ()


def status(
    view: kota_bunga.View | bella_bluemchen.View,
    *,
    names: Iterable[str] | None = None,
    language: str = "en",
) -> str:
    """One line that says who is to act, or who has won."""
    view = as_view(view)
    return describe_standing(view, Words.of(view.rules.players, names, None, language))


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


# The functions on ratings import the analysis late, so that drawing does not load the bots.


def reason(
    rating: "Rating[Any]",
    *,
    instead_of: "Rating[Any] | None" = None,
    names: Iterable[str] | None = None,
    language: str = "en",
) -> str:
    """A sentence that gives the reason for a rated action. It may reveal cards of the hand.

    ``instead_of`` is another rating of the same view. The sentence then says what this action keeps
    or gains that the other does not, if there is anything.
    """
    from flowerrules.render.advice import describe_reason

    view = _view_of(rating, instead_of)
    if view is None:  # the rating is from an older pickle, and its reason names no player
        words = Words.of(language=language)
    else:
        words = Words.of(view.rules.players, names, None, language)
    return describe_reason(rating, instead_of, words)


def rated_move(
    rating: "Rating[Any]",
    *,
    instead_of: "Rating[Any] | None" = None,
    names: Iterable[str] | None = None,
    language: str = "en",
) -> str:
    """A rating in full: its move, its chance and its :func:`reason`."""
    from flowerrules.render.advice import describe_rating

    view = _require_view(_view_of(rating, instead_of))
    words = Words.of(view.rules.players, names, None, language)
    return describe_rating(rating, view, words, instead_of)


def hint(
    ratings: "Iterable[Rating[Any]]", *, names: Iterable[str] | None = None, language: str = "en"
) -> str:
    """The best of the ratings from ``rate``, in words.

    The reason compares its move with the best of the moves that are clearly worse.
    """
    from flowerrules.render.advice import describe_hint

    ranked = as_ordered(ratings, "ratings", _MOST_RATINGS)
    if not ranked:
        raise InvalidSetupError("there are no ratings to choose from")
    view = _require_view(_view_of(*ranked))
    return describe_hint(ranked, view, Words.of(view.rules.players, names, None, language))


def _view_of(rating: "Rating[Any]", *others: "Rating[Any] | None") -> View | None:
    """The view that these ratings share. A rating from an older pickle has no view."""
    from flowerrules.analysis import Rating

    view = require_type(rating, Rating, "a Rating")._view
    for other in others:
        if other is not None and require_type(other, Rating, "a Rating")._view != view:
            raise InvalidSetupError("the ratings must be of the same view")
    return view


def _require_view(view: View | None) -> View:
    if view is None:
        raise InvalidSetupError("this stored rating has only its reason; rate the view again")
    return view


def explain(
    violation: Violation | Clause,
    *,
    labels: Mapping[str, str] | None = None,
    language: str = "en",
) -> str:
    """A violation's message: what is wrong, and then the rule. Or a clause's title and text."""
    words = Words.of(labels=labels, language=language)
    if isinstance(violation, Clause):
        title = words.term("clause", violation.title)
        if is_house(violation.id):
            title = words.say("{title} (our house rule)", title=title)
        return f"{title}. {words.term('clause', violation.text)}"
    return explained(require_type(violation, Violation, "a Violation or a Clause"), words)
