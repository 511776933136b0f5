"""Check any engine, in any language, against the rules."""

from collections.abc import Iterable

from flowerrules.conformance.cases import select, shipped_cases
from flowerrules.conformance.engine import EngineSpec, started
from flowerrules.conformance.fuzz import fuzz as run_fuzz
from flowerrules.conformance.report import Report, outcome
from flowerrules.conformance.runner import run_cases
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import flag, items, whole
from flowerrules.core.seeds import read_seed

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
) -> Report:
    """Raise :class:`AssertionError`, with the report as its message, unless ``engine`` conforms.

    ``engine`` is a command as a list of words, or a function from a request to its answer. The
    other arguments are those of ``flowerrules conform``: ``clauses`` and ``cases`` keep only
    those ids, ``without`` leaves out rulings, and ``fuzz`` plays that many random games in place
    of the cases. Only with ``house_rules`` is the engine asked about our house rules.
    """
    fuzz, seed = whole(fuzz or 0, "fuzz"), read_seed(seed)
    flag(house_rules, "house_rules")
    given = {"clauses": clauses, "cases": cases, "without": without}
    filters = [items(ids, name, 10_000) for name, ids in given.items()]
    if fuzz and any(filters):
        raise InvalidSetupError("fuzzing uses no cases, so it can't filter them")
    chosen = [] if fuzz else select(shipped_cases(house_rules), game, *filters)
    with started(engine, timeout) as ask:
        if fuzz:
            report = run_fuzz(ask, range(fuzz), game, seed, house_rules)
        else:
            report = run_cases(ask, chosen)
    if outcome(report).interrupted:
        raise KeyboardInterrupt
    if not report.ok:
        raise AssertionError(f"\n{report}")
    return report
