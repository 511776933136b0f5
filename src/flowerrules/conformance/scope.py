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
_MOST_IDS_SHOWN = 5
# The options that a run can leave out, each with its default as a JSON value.
_OPTION_DEFAULTS = {
    option.name: unstructure(option.default)
    for game in GAMES.values()
    for option in options_of(game.Rules)
    if option.name != "players"
}


@frozen
class Scope:
    """The cases of a run, and how many random games it plays and what they may ask."""

    cases: Sequence[Case]
    random_games: int
    seed: int
    house_rules: bool
    game_ids: tuple[str, ...]
    asks: frozenset[str]
    without_options: frozenset[str]  # these keep their defaults in every request
    limits: tuple[str, ...]  # how the user narrowed the run, such as "only random games"

    def covers_rules(self, rules: Json) -> bool:
        """Whether the engine may be asked about these rules."""
        return _has_defaults(rules, self.without_options)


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
    """The scope that these arguments name. By default it has all the cases, and random games.

    With ``fuzz`` there are no cases. There are no random games with ``clause_ids``, ``case_ids`` or
    ``own_cases``, or if ``without`` names a ruling.
    """
    fuzz = require_int(fuzz, "fuzz")
    house_rules = require_bool(house_rules, "house_rules")
    cases = shipped_cases(house_rules) if own_cases is None else own_cases
    games = list(GAMES.values()) if game is None else [find_game(game)]
    game_ids = tuple(chosen.ID for chosen in games)

    clause_ids = as_tuple(clause_ids, "clause ids", _MOST_IDS)
    known_clauses = [clause.id for clause in clauses(house_rules=True)]
    named_clauses = _expand_ids(clause_ids, "clause", known_clauses)
    named_cases = _expand_ids(case_ids, "case", [case.id for case in cases])
    named_asks = _expand_ids(asks, "ask", list(ASKS))
    asks_in_scope = named_asks or frozenset(ASKS)
    ruling_ids = [ruling.id for ruling in rulings()]
    left_out = _expand_ids(without, "ruling or option", [*ruling_ids, *_OPTION_DEFAULTS])
    without_options = left_out.intersection(_OPTION_DEFAULTS)
    without_rulings = left_out - without_options

    if not house_rules and own_cases is None:
        _refuse_house_clauses(clause_ids)
    # Random games follow all our rulings, and can't be steered to a clause.
    only_cases = bool(named_clauses or named_cases or without_rulings) or own_cases is not None
    if fuzz and only_cases:
        raise InvalidSetupError(
            "random games follow all our rulings and use no cases, so fuzzing excludes naming "
            "clauses, cases and rulings"
        )

    def is_in_scope(case: Case) -> bool:
        if named_clauses and named_clauses.isdisjoint(case.clauses):
            return False
        if named_cases and case.id not in named_cases:
            return False
        return (
            case.request["game"] in game_ids
            and case.request["ask"] in asks_in_scope
            and left_out.isdisjoint(case.rulings)
            and _has_defaults(case.request["rules"], without_options)
        )

    # The summary says in these words how the run was narrowed.
    limits = []
    if game:
        limits.append(f"only {games[0].NAME}")
    if fuzz:
        limits.append("only random games")
    if own_cases is not None:
        limits.append("only your own cases")
    for kind, ids in (("clause", named_clauses), ("case", named_cases), ("ask", named_asks)):
        if ids:
            limits.append(f"only the {_describe_ids(kind, ids)}")
    if left_out:
        limits.append(f"without {', '.join(sorted(left_out))}")

    return Scope(
        cases=[] if fuzz else list(filter(is_in_scope, cases)),
        random_games=0 if only_cases else (fuzz or RANDOM_GAMES),
        seed=read_seed(seed),
        house_rules=house_rules,
        game_ids=game_ids,
        asks=asks_in_scope,
        without_options=without_options,
        limits=tuple(limits),
    )


def _refuse_house_clauses(clause_ids: Iterable[str]) -> None:
    # is_house() looks for ".house.", which the prefix "kota.house" has only with a dot added.
    if any(is_house(f"{id}.") for id in clause_ids):
        raise InvalidSetupError(
            "a house rule's cases run only with --house-rules (house_rules=True)"
        )


def _has_defaults(rules: Json, options: frozenset[str]) -> bool:
    return all(rules[name] == _OPTION_DEFAULTS[name] for name in options if name in rules)


def _expand_ids(wanted: Iterable[str], kind: str, known: list[str]) -> frozenset[str]:
    """The known ids that are wanted. ``kota.beat`` also stands for ``kota.beat.higher-number``."""
    ids = set()
    for item in as_tuple(wanted, f"{kind} ids", _MOST_IDS):
        prefix = as_text(item, f"a {kind}")
        matches = [id for id in known if id == prefix or id.startswith(f"{prefix}.")]
        if not matches:
            hint = did_you_mean(prefix, known)
            raise InvalidSetupError(f"there is no {kind} {brief_repr(prefix)}{hint}")
        ids.update(matches)
    return frozenset(ids)


def _describe_ids(kind: str, ids: frozenset[str]) -> str:
    noun = kind if len(ids) == 1 else f"{kind}s"
    text = f"{noun} {', '.join(sorted(ids)[:_MOST_IDS_SHOWN])}"
    if len(ids) > _MOST_IDS_SHOWN:
        text += f" and {len(ids) - _MOST_IDS_SHOWN} more"
    return text
