"""A run: the cases, and if they all pass, the random games."""

from collections.abc import Callable
from time import perf_counter

from flowerrules.conformance.engine import EngineSpec, started
from flowerrules.conformance.fuzz import play_game
from flowerrules.conformance.judging import put
from flowerrules.conformance.report import Report
from flowerrules.conformance.result import RandomGames, Result
from flowerrules.conformance.scope import Scope


def check(
    engine: EngineSpec,
    scope: Scope,
    timeout: float,
    advance: Callable[[int], object] = lambda steps: None,
) -> Report:
    """Ask all that is in scope, or as much as the engine survives."""
    results: list[Result] = []
    games, interrupted = RandomGames(scope.seed), False
    with started(engine, timeout) as ask:
        try:
            for case in scope.cases:
                results.append(put(ask, case))
                advance(1)
                if results[-1].breakdown:
                    break
            is_right = all(result.verdict == "passed" for result in results)
            while is_right and not games.failure and games.played < scope.random_games:
                began = perf_counter()
                play_game(ask, scope, games)
                games.seconds += perf_counter() - began
                advance(1)
        except KeyboardInterrupt:
            interrupted = True
    not_run = scope.cases[len(results) :]
    return Report(results, not_run, interrupted, games=games, limits=scope.limits)
