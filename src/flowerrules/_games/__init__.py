"""Types and functions with which the layers handle either game.

A layer holds a value of either game as one of the unions here, and gets its module from
:func:`game_of`. The type checker can't see that a state and an action are of one game, so each
game's boundary checks that at run time. Only the names that ``flowerrules`` re-exports are public.

The modules beside this one answer one question each for either game: which clause allows an action
(``citing``), whether an event is well formed (``events``), what an ending is worth (``payoffs``),
and which actions a test should try (``probes``). ``allowed_by`` is the public form of ``citing``.
"""

import re
from collections.abc import Callable, Mapping
from typing import Final, Protocol, TypeAlias, cast, get_args

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.actors import Asker, Chance
from flowerrules.core.arguments import as_text, brief_repr, require_bool
from flowerrules.core.citations import Clause, Rulebook, Ruling
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.game import Game
from flowerrules.core.text import did_you_mean, fold

Rules: TypeAlias = kota.Rules | bella.Rules
State: TypeAlias = kota.State | bella.State
View: TypeAlias = kota.View | bella.View
Action: TypeAlias = kota.Action | bella.Action
Event: TypeAlias = kota.Event | bella.Event


class EitherGame(Game[Rules, State, View, Action, Event], Protocol):
    """A game's module, with the members that only our own layers use."""

    RULEBOOK: Rulebook

    def step(
        self, state: State, action: Action, seat: Asker
    ) -> tuple[State, tuple[Event, ...], int | Chance | None]:
        """What ``apply``, ``events`` and then ``to_act`` give, with the action judged only once."""


GAMES: Final = {game.ID: cast(EitherGame, game) for game in (kota, bella)}
# For each class of rules, state, view, action and event: the game that it belongs to.
_GAME_BY_CLASS: Final[dict[type, EitherGame]] = {
    cls: GAMES[game.ID]
    for game in (kota, bella)
    for cls in get_args(game.Rules | game.State | game.View | game.Action | game.Event)
}


def game_of(value: object, what: str = "the value") -> EitherGame:
    """The game that rules, a state, a view, an action or an event belong to."""
    if type(value) not in _GAME_BY_CLASS:
        raise InvalidSetupError(
            f"{what} {brief_repr(value)} belongs to neither Kota Bunga nor Bella Blümchen"
        )
    return _GAME_BY_CLASS[type(value)]


def classes_of(game: EitherGame, union: object) -> list[type]:
    """The classes that ``game`` has in one of the unions above."""
    return [cls for cls in get_args(union) if _GAME_BY_CLASS[cls] is game]


def rules_of(game: EitherGame, options: Mapping[str, object]) -> Rules:
    """A game's ``Rules`` from a mapping of its options. The constructor validates the values."""
    build: Callable[..., Rules] = game.Rules
    return build(**options)


def as_rules(value: object) -> Rules:
    if not isinstance(value, Rules):
        raise InvalidSetupError(f"expected a game's Rules, not {brief_repr(value)}")
    return value


def as_view(value: object) -> View:
    if not isinstance(value, View):
        # The message names only the type: the value may be a state, whose repr shows every hand.
        type_name = brief_repr(type(value).__name__)
        raise InvalidSetupError(f"expected a View, such as match.view(seat), not {type_name}")
    return value


def known_game(game: object) -> EitherGame:
    """``game``, if it is one of the two modules."""
    for known in GAMES.values():
        if game is known:
            return known
    raise InvalidSetupError(
        f"expected the module kota_bunga or bella_bluemchen as the game, not {brief_repr(game)}"
    )


def find_game(name: str) -> EitherGame:
    """A game by its id, its printed name or its first word, however it is spaced."""
    name = as_text(name, "the game's name")
    for game in GAMES.values():
        first_word = game.ID.partition("-")[0]
        if _normalize_name(name) in (_normalize_name(game.ID), first_word):
            return game
    hint = did_you_mean(name, GAMES) or f"; choose {' or '.join(GAMES)}"
    raise InvalidSetupError(f"there is no game {brief_repr(name)}{hint}")


def _normalize_name(name: str) -> str:
    """A game's name without its case, umlaut, separators and closing full stops."""
    without_umlaut = re.sub("ü|ue", "u", fold(name))
    return re.sub(r"[-_ ]|\.+$", "", without_umlaut)


def clauses(*, house_rules: bool = False) -> tuple[Clause, ...]:
    """Every clause: Kota Bunga's and then Bella Blümchen's, each in rulebook order.

    With ``house_rules``, each game's are followed by the house rules that we offer for it.
    """
    require_bool(house_rules, "house_rules")
    all_clauses: list[Clause] = []
    for game in GAMES.values():
        all_clauses += game.RULEBOOK.clauses
        if house_rules:
            all_clauses += game.RULEBOOK.house_rules
    return tuple(all_clauses)


def clause(id: str) -> Clause:
    """The clause or house rule with this id. Raises :class:`InvalidSetupError` if there is none."""
    id = as_text(id, "a clause's id")
    known = {entry.id: entry for entry in clauses(house_rules=True)}
    if id not in known:
        raise InvalidSetupError(f"there is no clause {brief_repr(id)}{did_you_mean(id, known)}")
    return known[id]


def rulings() -> tuple[Ruling, ...]:
    """Every ruling: Kota Bunga's and then Bella Blümchen's."""
    return tuple(ruling for game in GAMES.values() for ruling in game.RULEBOOK.rulings)
