"""How often each bot wins, with the seating balanced."""

from collections.abc import Iterator
from random import Random
from typing import Any

from benchmarks.measure import Figure, seconds
from flowerrules import Match, bella_bluemchen, kota_bunga
from flowerrules._games import game_of
from flowerrules.bots import greedy_bot, random_bot, search_bot
from flowerrules.playtest import run

CONTESTS: list[tuple[Any, Any, Any, int]] = [
    (kota_bunga.Rules(2), greedy_bot, random_bot, 10_000),
    (kota_bunga.Rules(2), search_bot, greedy_bot, 2_000),
    (kota_bunga.Rules(4), search_bot, greedy_bot, 2_000),
    (bella_bluemchen.Rules(2, either_direction=True), greedy_bot, random_bot, 10_000),
]


def thinking_time(rules: Any) -> float:
    """Milliseconds for a move that has a choice, on average."""
    rng, times = Random(1), []
    for seed in range(5):
        match = Match.start(rules, seed=seed)
        while match.to_act is not None:
            view = match.view(match.to_act)
            if len(view.legal_actions) > 1:
                times.append(seconds(lambda view=view: search_bot(view, rng)))
            match = match.play(greedy_bot(view, rng))
    return 1000 * sum(times) / len(times)


def figures() -> Iterator[Figure]:
    for rules, bot, others, games in CONTESTS:
        share = run(rules, [bot] + [others] * (rules.players - 1), games=games).by_bot[bot.__name__]
        name = f"{game_of(rules).NAME}, {rules.players} players: {bot.__name__} v {others.__name__}"
        yield Figure(
            name, share.value, note=f"{share.low:.3f} to {share.high:.3f}, {games:,} games"
        )
    for rules, *_ in CONTESTS[1:]:
        yield Figure(
            f"{game_of(rules).NAME}, {rules.players} players: ms a search", thinking_time(rules)
        )
