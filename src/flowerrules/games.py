"""The two games, and their clauses and rulings, by id."""

from typing import Final, TypeVar, get_args

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.bella_bluemchen import rulebook as bella_rulebook
from flowerrules.bella_bluemchen import rulings as bella_rulings
from flowerrules.core.citations import Clause, Ruling
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import as_base, as_text, show
from flowerrules.core.text import did_you_mean, fold
from flowerrules.kota_bunga import rulebook as kota_rulebook
from flowerrules.kota_bunga import rulings as kota_rulings

GAMES: Final[dict[str, AnyGame]] = {kota_bunga.ID: kota_bunga, bella_bluemchen.ID: bella_bluemchen}
CLAUSES: Final = {kota_bunga.ID: kota_rulebook.CLAUSES, bella_bluemchen.ID: bella_rulebook.CLAUSES}
RULINGS: Final = {kota_bunga.ID: kota_rulings.RULINGS, bella_bluemchen.ID: bella_rulings.RULINGS}

T = TypeVar("T")
_CLASSES: list[tuple[AnyGame, tuple[type, ...]]] = [
    (game, get_args(game.Rules | game.State | game.View | game.Action | game.Event))
    for game in (kota_bunga, bella_bluemchen)
]
_ALL_CLASSES = [cls for _, classes in _CLASSES for cls in classes]


def game_of(value: object, what: str = "the value") -> AnyGame:
    """The game that rules, a state, a view, an action or an event belong to."""
    for game, classes in _CLASSES:
        if isinstance(value, classes):
            return game
    raise InvalidSetupError(
        f"{what} {show(value)} belongs to neither Kota Bunga nor Bella Blümchen"
    )


def plain_value(value: T) -> T:
    """A value of either game, without what a user's subclass adds."""
    plain: T = as_base(value, _ALL_CLASSES)
    return plain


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


def clauses() -> tuple[Clause, ...]:
    """Every clause: Kota Bunga's and then Bella Blümchen's, each in rulebook order."""
    return tuple(found for of_game in CLAUSES.values() for found in of_game)


def clause(id: str) -> Clause:
    """The clause with this id. Raises :class:`InvalidSetupError` if there is none."""
    for found in clauses():
        if found.id == id:
            return found
    hint = did_you_mean(as_text(id, "a clause's id"), (known.id for known in clauses()))
    raise InvalidSetupError(f"there is no clause {show(id)}{hint}")


def rulings() -> tuple[Ruling, ...]:
    """Every ruling: Kota Bunga's and then Bella Blümchen's."""
    return tuple(found for of_game in RULINGS.values() for found in of_game)
