"""What a run checks: everything, or the part that the user named."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from flowerrules._games import GAMES, clauses, find_game, rulings
from flowerrules.conformance.cases import Case, shipped_cases
from flowerrules.conformance.protocol import ASKS
from flowerrules.core.arguments import as_text, as_tuple, brief_repr, require_bool, require_int
from flowerrules.core.citations import is_house
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.options import options_of
from flowerrules.core.seeds import read_seed
from flowerrules.core.text import did_you_mean
from flowerrules.records.converter import Json, unstructure

RANDOM_GAMES = 12
_MOST_IDS = 10_000
# The options that an engine may lack, with their defaults as a request has them.
_DEFAULTS = {
    option.name: unstructure(option.default)
    for game in GAMES.values()
    for option in options_of(game.Rules)[1:]
}


@frozen
class Scope:
    cases: Sequence[Case]
    random_games: int
    seed: int
    house_rules: bool
    game_ids: tuple[str, ...]
    asks: frozenset[str]
    without_options: frozenset[str]
    limits: tuple[str, ...]  # in words; there are none if all of the published games is checked

    def has_rules(self, rules: Json) -> bool:
        return _lacks_options(rules, self.without_options)


def scope_of(
    *,
    game: str | None = None,
    clause_ids: Iterable[str] = (),
    case_ids: Iterable[str] = (),
    asks: Iterable[str] = (),
    without: Iterable[str] = (),
    fuzz: int = 0,
    seed: int = 0,
    house_rules: bool = False,
    own_cases: Sequence[Case] | None = None,
) -> Scope:
    """The cases and then random games, unless the arguments name only one of the two."""
    fuzz, house_rules = require_int(fuzz, "fuzz"), require_bool(house_rules, "house_rules")
    cases = shipped_cases(house_rules) if own_cases is None else own_cases
    games = list(GAMES.values()) if game is None else [find_game(game)]
    game_ids = tuple(each.ID for each in games)
    known_clauses = [known.id for known in clauses(house_rules=True)]
    clause_ids = as_tuple(clause_ids, "clause ids", _MOST_IDS)
    named_clauses = _matching(clause_ids, "clause", known_clauses)
    named_cases = _matching(case_ids, "case", [case.id for case in cases])
    named_asks = _matching(asks, "ask", list(ASKS))
    left_out = _matching(without, "ruling or option", [*(r.id for r in rulings()), *_DEFAULTS])
    options = left_out.intersection(_DEFAULTS)
    if own_cases is None and not house_rules and any(is_house(f"{id}.") for id in clause_ids):
        raise InvalidSetupError(
            "a house rule's cases run only with --house-rules (house_rules=True)"
        )
    # Random games follow all our rulings, and can't be steered to a clause.
    only_cases = bool(named_clauses or named_cases or left_out - options) or own_cases is not None
    if fuzz and only_cases:
        raise InvalidSetupError(
            "random games follow all our rulings and use no cases, so fuzzing excludes naming "
            "clauses, cases and rulings"
        )
    chosen = [
        case
        for case in (() if fuzz else cases)
        if case.request["game"] in game_ids
        and case.request["ask"] in (named_asks or ASKS)
        and (not named_clauses or named_clauses.intersection(case.clauses))
        and (not named_cases or case.id in named_cases)
        and not left_out.intersection(case.rulings)
        and _lacks_options(case.request["rules"], options)
    ]
    limits = [
        f"only {games[0].NAME}" if game else "",
        "only random games" if fuzz else "",
        "only your own cases" if own_cases is not None else "",
        _listed("only the clause", named_clauses),
        _listed("only the case", named_cases),
        _listed("only the ask", named_asks),
        f"without {', '.join(sorted(left_out))}" if left_out else "",
    ]
    return Scope(
        cases=chosen,
        random_games=0 if only_cases else fuzz or RANDOM_GAMES,
        seed=read_seed(seed),
        house_rules=house_rules,
        game_ids=game_ids,
        asks=named_asks or frozenset(ASKS),
        without_options=options,
        limits=tuple(filter(None, limits)),
    )


def _lacks_options(rules: Json, options: frozenset[str]) -> bool:
    return all(rules.get(name, _DEFAULTS[name]) == _DEFAULTS[name] for name in options)


def _matching(wanted: Iterable[str], kind: str, known: list[str]) -> frozenset[str]:
    """An id also stands for those below it."""
    found = set()
    for prefix in (as_text(id, f"a {kind}") for id in as_tuple(wanted, f"{kind} ids", _MOST_IDS)):
        matches = [id for id in known if f"{id}.".startswith(f"{prefix}.")]
        if not matches:
            hint = did_you_mean(prefix, known)
            raise InvalidSetupError(f"there is no {kind} {brief_repr(prefix)}{hint}")
        found.update(matches)
    return frozenset(found)


def _listed(words: str, ids: frozenset[str]) -> str:
    if not ids:
        return ""
    more = f" and {len(ids) - 5} more" if len(ids) > 5 else ""
    return f"{words}{'s' * (len(ids) > 1)} {', '.join(sorted(ids)[:5])}{more}"
