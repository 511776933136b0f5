"""Strategies for rules, states and actions."""

from random import Random
from typing import Any

from hypothesis import strategies as st

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.core.draws import pick, shuffled
from flowerrules.core.inputs import instance
from flowerrules.games import game_of
from flowerrules.probes import probes

seeds = st.integers(0, 2**32)

_FLOWERS = (
    "rose",
    "Tränendes Herz",
    "李",
    "A&B",
    "<script>",
    "Zoë",
    "bella",
    "pass",
    "no 7",
    "GLOCKENBLUME",
    "гвоздика",
    "forget-me-not",
)


def kota_rules() -> st.SearchStrategy[kota.Rules]:
    """Rules of Kota Bunga: every player count and option."""
    return st.builds(kota.Rules, st.integers(2, 5), st.booleans())


@st.composite
def _boards(draw: st.DrawFn) -> dict[str, Any]:
    copies = draw(st.lists(st.integers(0, 3), min_size=2, max_size=len(_FLOWERS)))
    copies[0] += max(0, 2 - sum(copies))
    faces: st.SearchStrategy[object] = st.integers(1, 14) | st.just(bella.BELLA)
    die = draw(st.lists(faces, max_size=5))
    # One face that is sure to reach every square.
    die.insert(draw(st.integers(0, len(die))), draw(st.sampled_from([bella.BELLA, 1, 13])))
    names = draw(st.permutations(_FLOWERS))
    return {"meadow": list(zip(names, copies, strict=False)), "die": die}


@st.composite
def _bella_rules(draw: st.DrawFn) -> bella.Rules:
    return bella.Rules(
        draw(st.integers(2, 5) | st.integers(2, 24)),
        either_direction=draw(st.booleans()),
        may_stay=draw(st.booleans()),
        reveal_after_miss=draw(st.booleans()),
        **(draw(_boards()) if draw(st.booleans()) else {}),
    )


def bella_rules() -> st.SearchStrategy[bella.Rules]:
    """Rules of Bella Blümchen: every option, on the default board and on rings of 2 to 12."""
    return _bella_rules()


def _clustered_deal(rules: kota.Rules, rng: Random) -> kota.State:
    """A deal with long sets in it, which a shuffle seldom gives."""
    rank = dict(zip(range(1, 11), shuffled(range(10), rng), strict=True))
    cards = sorted(shuffled(kota.deck(rules), rng), key=lambda c: min(rank[c.low], rank[c.high]))
    size = len(cards) // rules.players
    return kota.from_hands(rules, [cards[at : at + size] for at in range(0, len(cards), size)])


@st.composite
def _starts(draw: st.DrawFn, rules: Any) -> Any:
    chosen = draw(rules) if isinstance(rules, st.SearchStrategy) else rules
    rng = Random(draw(seeds))
    if isinstance(chosen, kota.Rules) and draw(st.booleans()):
        return _clustered_deal(chosen, rng)
    return game_of(chosen).new_game(chosen, rng)


def starts(rules: Any) -> st.SearchStrategy[Any]:
    """States after set-up, for either game's ``Rules`` or a strategy of them.

    About half the deals of Kota Bunga are clustered, so that long sets occur.
    """
    if not isinstance(rules, st.SearchStrategy):
        instance(rules, game_of(rules, "the rules").Rules, "a game's Rules")
    return _starts(rules)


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
