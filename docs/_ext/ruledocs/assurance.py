"""What is proved, checked and tested, read off the checks themselves."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from flowerrules import testing
from flowerrules.games import GAMES, inside
from ruledocs.markup import block, bullets, folded, heading, links, table, text
from tests.mutation import scope
from tests.proofs import catalogue
from tests.traceability.scan import ROOT, in_tests

_MACHINES = dict(zip(GAMES, (testing.KotaMachine, testing.BellaMachine), strict=True))
_METHODS = ("proved", "computed exactly", "checked exhaustively", "tested at random")


def _anchor(game_id: str, name: str) -> str:
    return f"{game_id.partition('-')[0]}.invariant.{name}"


def invariants(game_id: str) -> Iterator[str]:
    prefix = game_id.partition("-")[0]
    for each in _MACHINES[game_id].game_invariants:
        yield heading(each.name, "~", _anchor(game_id, each.name))
        yield each.statement
        yield block(
            "container:: source", links(c.id for c in each.clauses if c.id.startswith(prefix))
        )


def summary() -> Iterator[str]:
    counts = Counter((check.game, check.method) for check in catalogue.CHECKS)
    rows = [(game.NAME, *(counts[id, method] for method in _METHODS)) for id, game in GAMES.items()]
    yield table(("Checks", *map(str.capitalize, _METHODS)), rows)
    yield heading("What is trusted", "-")
    yield bullets(map(text, catalogue.TRUSTED))
    yield heading("What is not proved", "-")
    yield bullets(map(text, catalogue.UNPROVED))


def _short(checks: list[Any]) -> str:
    return (
        ", ".join(f":ref:`{check.id.rpartition('.')[2]} <{check.id}>`" for check in checks) or "no"
    )


def coverage(game_id: str) -> Iterator[str]:
    checks = [check for check in catalogue.CHECKS if check.game == game_id]
    machine = _MACHINES[game_id].game_invariants
    rows = [
        (
            f":ref:`{each.name} <{_anchor(game_id, each.name)}>`",
            _short([c for c in checks if each.name in c.invariants and c.method == "proved"]),
        )
        for each in machine
    ]
    yield "The state machine tests every invariant on the library at random. Some are also proved."
    yield table(("Invariant", "Proved of the specification by"), rows)
    tests, rows = Counter(cited.id for cited in in_tests()), []
    for clause in inside(GAMES[game_id]).CLAUSES:
        about = [check for check in checks if clause.id in check.clauses]
        proved, _, exhaustive, random = ([c for c in about if c.method == m] for m in _METHODS)
        at_random = bool(random) or any(clause in each.clauses for each in machine)
        cells = _short(proved), _short(exhaustive), "yes" if at_random else "no", tests[clause.id]
        rows.append((f":rule:`{clause.id}`", *cells))
    yield table(
        ("Clause", "In theorems", "Checked exhaustively", "Tested at random", "Example tests"), rows
    )


def checks(game_id: str) -> Iterator[str]:
    for check in (check for check in catalogue.CHECKS if check.game == game_id):
        yield heading(f"{check.id.rpartition('.')[2]} ({check.method})", "~", check.id)
        yield text(check.statement)
        if check.formula:
            yield block("code-block:: text", check.formula)
        facts = [f"**Scope:** {text(check.scope)}."]
        facts += [f"**Argued in prose:** {text(check.prose)}"] * bool(check.prose)
        facts.append(f"**Fails when:** {text('; '.join(check.faults))}.")
        yield bullets(facts)
        yield block("container:: source", links(check.clauses))


def legend() -> Iterator[str]:
    yield table(("Symbol", "Meaning"), [(f"``{s}``", text(m)) for s, m in catalogue.LEGEND])


def _mutation_results() -> Any:
    return json.loads((ROOT / "tests/mutation/results.json").read_text(encoding="utf-8"))


def mutation_figure() -> Iterator[str]:
    results = _mutation_results()
    total, left = results["made"] + results["planted"], len(results["survivors"])
    unexplained = sum(not survivor["reason"] for survivor in results["survivors"])
    yield (
        f"**The tests kill {total - left:,} of {total:,} mutants.** Of the {left} survivors, "
        f"{left - unexplained} are listed with a reason why they change no rule, and "
        f"{unexplained} without one. mutmut {results['mutmut']} made {results['made']:,} of the "
        f"mutants ({results['timeouts']} of its kills are time-outs), and {results['planted']} "
        "are of kinds that it does not make."
    )
    if results["digest"] != scope.digest():
        yield block("warning::", "The rule modules have changed since this was measured.")
    yield f"Mutated: {', '.join(f'``{module}``' for module in scope.MODULES)}."
    yield f"Tests run on each mutant: {', '.join(f'``{path}``' for path in scope.TESTS)}."


def survivors() -> Iterator[str]:
    groups = defaultdict(list)
    for each in _mutation_results()["survivors"]:
        groups[each["reason"] or "No reason is known."].append(each)
    for reason, group in sorted(groups.items(), key=lambda item: -len(item[1])):
        diffs = "\n".join("@@ {function}\n- {old}\n+ {new}".format(**each) for each in group)
        yield text(reason)
        yield folded(
            f"{len(group)} survivor{'s' * (len(group) > 1)}", block("code-block:: diff", diffs)
        )


def unmutated() -> Iterator[str]:
    rows = [
        (f"``{m}``", ", ".join(f"``{n}``" for n in names)) for m, names in scope.unmutated().items()
    ]
    yield table(("Module", "Left alone by mutmut"), rows)


WRITERS = (invariants, summary, coverage, checks, legend, mutation_figure, survivors, unmutated)
