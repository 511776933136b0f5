"""A run: the cases, and if they all pass, the random games."""

from collections.abc import Callable
from time import perf_counter

from flowerrules.conformance.engine import EngineSpec, open_engine
from flowerrules.conformance.fuzz import play_game
from flowerrules.conformance.judging import run_case
from flowerrules.conformance.result import Outcome, RandomGames, Result
from flowerrules.conformance.scope import Scope


def check(
    engine: EngineSpec,
    scope: Scope,
    timeout: float,
    advance: Callable[[int], object] = lambda steps: None,
) -> Outcome:
    """Ask all that is in scope, until the engine breaks down or Ctrl-C is pressed.

    ``advance`` moves a progress bar on, by one for each case and each game.
    """
    results: list[Result] = []
    games = RandomGames(scope.seed)
    interrupted = False
    with open_engine(engine, timeout) as send:
        try:
            for case in scope.cases:
                result = run_case(send, case)
                results.append(result)
                advance(1)
                if result.breakdown:
                    break
            cases_pass = all(result.verdict == "passed" for result in results)
            while cases_pass and not games.failure and games.played < scope.random_games:
                began = perf_counter()
                play_game(send, scope, games)
                games.seconds += perf_counter() - began
                advance(1)
        except KeyboardInterrupt:
            interrupted = True
    not_run = scope.cases[len(results) :]
    return Outcome(results, not_run, interrupted, games, scope.limits)
