"""The two games, and their clauses and rulings, by id."""

from collections.abc import Callable
from typing import Any, Final, TypeVar, get_args

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.bella_bluemchen import boundary as bella_boundary
from flowerrules.core.citations import Clause, Ruling
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import AnyGame, Inside
from flowerrules.core.inputs import as_base, as_text, flag, show
from flowerrules.core.text import did_you_mean, fold
from flowerrules.kota_bunga import boundary as kota_boundary

T = TypeVar("T")

GAMES: Final[dict[str, AnyGame]] = {kota_bunga.ID: kota_bunga, bella_bluemchen.ID: bella_bluemchen}
# Each class of rules, state, view, action or event, with its game.
CLASSES: Final[dict[type, AnyGame]] = {
    cls: GAMES[game.ID]
    for game in (kota_bunga, bella_bluemchen)
    for cls in get_args(game.Rules | game.State | game.View | game.Action | game.Event)
}


def game_of(value: object, what: str = "the value") -> AnyGame:
    """The game that rules, a state, a view, an action or an event belong to."""
    for cls in type(value).__mro__:
        if cls in CLASSES:
            return CLASSES[cls]
    raise InvalidSetupError(
        f"{what} {show(value)} belongs to neither Kota Bunga nor Bella Blümchen"
    )


def by_game(*, kota: T, bella: T) -> Callable[[object], T]:
    """A layer's file for each game, as a function of the game. No other code tells them apart."""
    files: dict[object, T] = {kota_bunga: kota, bella_bluemchen: bella}
    return files.__getitem__


inside: Callable[[object], Inside] = by_game(kota=kota_boundary, bella=bella_boundary)


def plain_value(value: Any) -> Any:
    """A value of either game, without what a user's subclass adds."""
    return value if type(value) in CLASSES else as_base(value, CLASSES)


def known_game(game: object) -> AnyGame:
    """``game``, if it is one of the two modules."""
    for known in GAMES.values():
        if game is known:
            return known
    raise InvalidSetupError(
        f"expected the module kota_bunga or bella_bluemchen as the game, not {show(game)}"
    )


def find_game(name: str) -> AnyGame:
    """A game by its id, its printed name or its first word, however it is spaced."""
    name = as_text(name, "the game's name")
    key = (
        fold(name)
        .rstrip(".")
        .replace("ü", "u")
        .replace("ue", "u")
        .replace(" ", "-")
        .replace("_", "-")
    )
    for game in GAMES.values():
        plain = game.ID.replace("ue", "u")
        if key in (plain, plain.replace("-", ""), plain.partition("-")[0]):
            return game
    hint = did_you_mean(name, GAMES) or f"; choose {' or '.join(GAMES)}"
    raise InvalidSetupError(f"there is no game {show(name)}{hint}")


def clauses(*, house_rules: bool = False) -> tuple[Clause, ...]:
    """Every clause: Kota Bunga's and then Bella Blümchen's, each in rulebook order.

    With ``house_rules``, each game's are followed by the house rules that we offer for it.
    """
    flag(house_rules, "house_rules")
    return tuple(found for game in GAMES.values() for found in clauses_of(game, house_rules))


def clauses_of(game: AnyGame, house_rules: bool = True) -> tuple[Clause, ...]:
    return inside(game).CLAUSES + (inside(game).HOUSE_RULES if house_rules else ())


def clause(id: str) -> Clause:
    """The clause or house rule with this id. Raises :class:`InvalidSetupError` if there is none."""
    known = {found.id: found for found in clauses(house_rules=True)}
    if (id := as_text(id, "a clause's id")) not in known:
        raise InvalidSetupError(f"there is no clause {show(id)}{did_you_mean(id, known)}")
    return known[id]


def rulings() -> tuple[Ruling, ...]:
    """Every ruling: Kota Bunga's and then Bella Blümchen's."""
    return tuple(found for game in GAMES.values() for found in inside(game).RULINGS)
