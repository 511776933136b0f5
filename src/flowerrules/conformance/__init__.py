"""Check any engine, in any language, against the rules.

The ``scope`` says which ``cases`` to run, and how many random games. The ``runner`` opens the
``engine``, which is a function or a ``process``, and sends it the requests of the ``protocol``.
``judging`` compares its ``answers`` with the expected ones. If all the cases pass, ``fuzz`` plays
random games, and makes any disagreement small with ``shrink``. The run's outcome (``result``) is
shown as a ``summary`` with an ``explanation`` of some failures, as ``junit`` XML, or as a
``report``.
"""

from collections.abc import Iterable

from flowerrules.conformance.engine import EngineSpec
from flowerrules.conformance.report import Report
from flowerrules.conformance.runner import check
from flowerrules.conformance.scope import scope_of
from flowerrules.conformance.summary import describe_outcome_briefly

__all__ = ["Report", "assert_conforms"]


def assert_conforms(
    engine: EngineSpec,
    *,
    game: str | None = None,
    clauses: Iterable[str] = (),
    cases: Iterable[str] = (),
    without: Iterable[str] = (),
    fuzz: int = 0,
    seed: int = 0,
    timeout: float = 10,
    house_rules: bool = False,
    asks: Iterable[str] = (),
) -> Report:
    """Raise :class:`AssertionError`, with a short report, unless ``engine`` conforms.

    ``engine`` is a command as a list of words, or a function from a request to its answer. It gets
    the cases, and then random games that ``seed`` fixes. It must support all that it is asked.

    The other arguments narrow the run, as those of ``flowerrules conform`` do: ``clauses``,
    ``cases`` and ``asks`` keep only the named ones, ``without`` leaves out rulings and options,
    and ``fuzz`` plays that many random games and runs no cases. The engine is asked about our house
    rules only if ``house_rules`` is true.
    """
    __tracebackhide__ = True  # pytest would print this function above every failure
    scope = scope_of(
        game=game,
        clause_ids=clauses,
        case_ids=cases,
        asks=asks,
        without=without,
        fuzz=fuzz or 0,
        seed=seed,
        house_rules=house_rules,
    )
    outcome = check(engine, scope, timeout)
    if outcome.interrupted:
        raise KeyboardInterrupt
    if not outcome.ok:
        engines_exception = outcome.breakdown.__cause__ if outcome.breakdown else None
        raise AssertionError(describe_outcome_briefly(outcome)) from engines_exception
    return Report(outcome)
