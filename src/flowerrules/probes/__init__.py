"""What to try on an engine: actions, rules and smaller positions. None of it asks the rules."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, Protocol

from flowerrules.games import by_game, game_of
from flowerrules.probes import bella, kota


class Part(Protocol):
    def probes(self, state: Any, rng: Random) -> Sequence[Any]: ...

    def deck(self, rules: Any) -> Sequence[object]:
        """The cards, if the game has any."""

    def clause_of(self, ask: str, state: Any) -> str:
        """The clause to name for a question that is not about one action."""

    def allowing(self, state: Any, action: Any) -> list[str]:
        """The clause that allows a legal action, and then those of what it brings about."""

    def varied(self, rules: Any, rng: Random, house_rules: bool) -> Any:
        """These rules, now and then with other components."""

    def smaller_actions(self, action: Any) -> Iterator[Any]: ...

    def smaller_states(self, state: Any) -> Iterator[dict[str, Any]]:
        """Changes that each take something away, for :meth:`changed`. The result may be unsound."""

    def changed(self, state: Any, changes: dict[str, Any]) -> Any: ...


part_of: Callable[[object], Part] = by_game(kota=kota, bella=bella)


def probes(state: object, rng: Random) -> Sequence[Any]:
    """Every action that could be legal, and each kind of action that can't."""
    return part_of(game_of(state)).probes(state, rng)
