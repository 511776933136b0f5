"""Strategies for rules, states and actions.

The public strategies for states and actions give ``Any``, so that a user's test can annotate its
parameters with the types of its one game.
"""

from random import Random
from typing import Any

from hypothesis import strategies as st

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Rules, State, as_rules, game_of
from flowerrules._games.probes import probes
from flowerrules.core.arguments import require_bool
from flowerrules.core.draws import pick, shuffled
from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.options import switches_of
from flowerrules.kota_bunga import setup
from flowerrules.kota_bunga.cards import NUMBERS
from flowerrules.kota_bunga.model import PLAYERS, PUBLISHED_PLAYERS, hand_sizes

seeds = st.integers(0, 2**32)
_AWKWARD_NAMES = ("Tränendes Herz", "李", "A&B", "<script>", "Zoë", "GLOCKENBLUME", "гвоздика")
_FLOWER_NAMES = ("rose", "forget-me-not", "bella", "pass", "no 7", *_AWKWARD_NAMES)
# How many squares a meadow has. None is the default board, listed twice to be drawn more often.
_MEADOW_SIZES = (None, 2, 3, 4, 5, None, 7, len(_FLOWER_NAMES))
_MOST_STATES = 500  # in one random game, since on some boards Bella Blümchen need not end


def _draw_options(
    draw: st.DrawFn, rules_class: type, most_players: int, house_rules: bool
) -> dict[str, Any]:
    """Keyword arguments for ``rules_class``: the number of players, and each on/off option."""
    players = draw(st.integers(2, 5) | st.integers(2, most_players))  # favours small tables
    switches = {each.name: draw(st.booleans()) for each in switches_of(rules_class, house_rules)}
    return {"players": players, **switches}


@st.composite
def _kota_rules(draw: st.DrawFn, house_rules: bool) -> kota.Rules:
    most_players = PLAYERS.most if house_rules else PUBLISHED_PLAYERS
    options = _draw_options(draw, kota.Rules, most_players, house_rules)
    if not house_rules:
        return kota.Rules(**options)
    has_published_deal = options["players"] <= PUBLISHED_PLAYERS
    if has_published_deal and draw(st.booleans()):
        return kota.Rules(**options)
    return kota.Rules(**options, hand_size=draw(st.sampled_from(hand_sizes(options["players"]))))


@st.composite
def _bella_rules(draw: st.DrawFn) -> bella.Rules:
    options = _draw_options(draw, bella.Rules, MAX_PLAYERS, house_rules=False)
    squares = draw(st.sampled_from(_MEADOW_SIZES))
    if squares is None:
        return bella.Rules(**options)
    copies = draw(st.lists(st.integers(0, 3), min_size=squares, max_size=squares))
    # Usually one square gets many extra copies, so that a large pile can form.
    copies[draw(st.integers(0, squares - 1))] += draw(st.sampled_from([0, 5, 7, 9]))
    copies[0] += max(0, 2 - sum(copies))  # a meadow needs two flowers
    # These faces are edge cases: Bella, exactly one lap, and more than two laps.
    special_faces: list[bella.Face] = [bella.BELLA, squares, 2 * squares + 1]
    die = draw(st.lists(st.integers(1, 14) | st.sampled_from(special_faces), max_size=5))
    # The die gets one face that can lead to every square. 13 can, since it is a prime that is
    # larger than any meadow here.
    reaching_faces: list[bella.Face] = [bella.BELLA, 1, 13]
    die.insert(draw(st.integers(0, len(die))), draw(st.sampled_from(reaching_faces)))
    names = draw(st.permutations(_FLOWER_NAMES))
    return bella.Rules(**options, meadow=list(zip(names, copies, strict=False)), die=die)


def kota_rules(*, house_rules: bool = False) -> st.SearchStrategy[kota.Rules]:
    """Rules of Kota Bunga: every published player count and option, and on request our own."""
    return _kota_rules(require_bool(house_rules, "house_rules"))


def bella_rules() -> st.SearchStrategy[bella.Rules]:
    """Rules of Bella Blümchen: every option, on the default board and on rings of 2 to 12."""
    return _bella_rules()


@st.composite
def _starts(draw: st.DrawFn, given: Rules | st.SearchStrategy[Rules]) -> State:
    rules = draw(given) if isinstance(given, st.SearchStrategy) else given
    rng = Random(draw(seeds))
    return set_up(rules, rng, is_clustered=isinstance(rules, kota.Rules) and draw(st.booleans()))


def set_up(rules: Rules, rng: Random, *, is_clustered: bool) -> State:
    """A random state just after set-up.

    In a clustered deal of Kota Bunga, cards that share a number lie together, so that long sets
    occur. Bella Blümchen ignores ``is_clustered``.
    """
    if not isinstance(rules, kota.Rules) or not is_clustered:
        return game_of(rules).new_game(rules, rng)
    numbers = shuffled(NUMBERS, rng)
    cards = shuffled(kota.deck(rules), rng)
    cards.sort(key=lambda card: min(numbers.index(card.low), numbers.index(card.high)))
    return setup.deal(rules, cards)


def starts(rules: Rules | st.SearchStrategy[Rules]) -> st.SearchStrategy[Any]:
    """States after set-up, for either game's ``Rules`` or a strategy of them.

    About half the deals of Kota Bunga are clustered, so that long sets occur.
    """
    return _starts(rules if isinstance(rules, st.SearchStrategy) else as_rules(rules))


def progress(state: State) -> float:
    """How far a game has come, from 0 at the set-up to 1 once a hand or the meadow is empty."""
    if isinstance(state, kota.State):
        return 1 - min(map(len, state.hands)) / setup.hand_size(state.rules)
    return sum(sum(tower) for tower in state.collected) / sum(n for _, n in state.rules.meadow)


def _played_on(state: State, seed: int, percent: int) -> State:
    """Play a random game, and return the state ``percent`` of the way through it."""
    game = game_of(state)
    rng = Random(seed)
    visited = [state]
    while len(visited) < _MOST_STATES and (legal := game.legal_actions(visited[-1])):
        visited.append(game.apply(visited[-1], pick(legal, rng)))
    return visited[(len(visited) - 1) * percent // 100]


def states(rules: Rules | st.SearchStrategy[Rules]) -> st.SearchStrategy[Any]:
    """States from anywhere in a game, finished ones too. ``rules`` is as for :func:`starts`."""
    return st.builds(_played_on, starts(rules), seeds, st.integers(0, 100))


def actions(state: State) -> st.SearchStrategy[Any]:
    """Well-formed actions to try in ``state``: the legal ones, and many that are not."""
    anything = seeds.flatmap(lambda seed: st.sampled_from(probes(state, Random(seed))))
    legal = game_of(state, "the state").legal_actions(state)
    if not legal:
        return anything
    return st.sampled_from(legal) | anything
