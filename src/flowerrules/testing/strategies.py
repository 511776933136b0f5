"""Strategies for rules, states and actions."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from hypothesis import strategies as st

from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.core.draws import pick
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import flag, instance
from flowerrules.core.options import players_option, switches_of
from flowerrules.games import by_game, game_of
from flowerrules.probes import probes
from flowerrules.testing import bella_strategies, kota_strategies

seeds = st.integers(0, 2**32)


class _Part(Protocol):
    def components(self, draw: st.DrawFn, players: int, house_rules: bool) -> dict[str, Any]:
        """The options that are no switches, if any are to be other than their defaults."""

    def start(self, draw: st.DrawFn, rules: Any, rng: Random) -> Any: ...

    def progress(self, state: Any) -> float: ...


_part: Callable[[object], _Part] = by_game(kota=kota_strategies, bella=bella_strategies)


@st.composite
def _rules(draw: st.DrawFn, game: AnyGame, house_rules: bool) -> Any:
    seats = players_option(game.Rules)
    least, most = seats.least, seats.most if house_rules else seats.published or seats.most
    players = draw(st.integers(least, least + 3) | st.integers(least, most))  # mostly a few
    switches = {each.name: draw(st.booleans()) for each in switches_of(game.Rules, house_rules)}
    return game.Rules(players, **switches, **_part(game).components(draw, players, house_rules))


def kota_rules(*, house_rules: bool = False) -> st.SearchStrategy[kota_bunga.Rules]:
    """Rules of Kota Bunga: every published player count and option, and on request our own."""
    return _rules(kota_bunga, flag(house_rules, "house_rules"))


def bella_rules() -> st.SearchStrategy[bella_bluemchen.Rules]:
    """Rules of Bella Blümchen: every option, on the default board and on rings of 2 to 12."""
    return _rules(bella_bluemchen, house_rules=False)


@st.composite
def _starts(draw: st.DrawFn, rules: Any) -> Any:
    chosen = draw(rules) if isinstance(rules, st.SearchStrategy) else rules
    return _part(game_of(chosen)).start(draw, chosen, Random(draw(seeds)))


def starts(rules: Any) -> st.SearchStrategy[Any]:
    """States after set-up, for either game's ``Rules`` or a strategy of them.

    About half the deals of Kota Bunga are clustered, so that long sets occur.
    """
    if not isinstance(rules, st.SearchStrategy):
        instance(rules, game_of(rules, "the rules").Rules, "a game's Rules")
    return _starts(rules)


def progress(state: Any) -> float:
    """How far a game has come, from 0 at the set-up to 1 at the end."""
    return _part(game_of(state)).progress(state)


def _played_on(state: Any, seed: int, percent: int) -> Any:
    game, rng, line = game_of(state), Random(seed), [state]
    while len(line) < 500 and (legal := game.legal_actions(line[-1])):
        line.append(game.apply(line[-1], pick(legal, rng)))
    return line[(len(line) - 1) * percent // 100]


def states(rules: Any) -> st.SearchStrategy[Any]:
    """States from anywhere in a game, finished ones too. ``rules`` is as for :func:`starts`."""
    return st.builds(_played_on, starts(rules), seeds, st.integers(0, 100))


def actions(state: Any) -> st.SearchStrategy[Any]:
    """Well-formed actions to try in ``state``: the legal ones, and many that are not."""
    anything = seeds.flatmap(lambda seed: st.sampled_from(probes(state, Random(seed))))
    legal = game_of(state, "the state").legal_actions(state)
    return st.sampled_from(legal) | anything if legal else anything
