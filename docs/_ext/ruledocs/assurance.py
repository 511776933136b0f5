"""What is proved and tested, read off the checks themselves."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from flowerrules import testing
from flowerrules._games import GAMES
from proofs import catalogue
from ruledocs.evidence import behind
from ruledocs.markup import block, bullets, folded, heading, links, table, text
from tools import ROOT
from tools.citations import in_tests
from tools.mutants import record
from tools.mutants.survivors import REASONS

_MACHINES = dict(zip(GAMES, (testing.KotaMachine, testing.BellaMachine), strict=True))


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


def _short(checks: list[Any]) -> str:
    return (
        ", ".join(f":ref:`{check.id.rpartition('.')[2]} <{check.id}>`" for check in checks) or "no"
    )


def coverage(game_id: str) -> Iterator[str]:
    shipped, theorems = (
        [check for check in checks if check.game == game_id]
        for checks in (catalogue.SHIPPED, catalogue.THEOREMS)
    )
    tests = Counter(cited.id for cited in in_tests())
    rows = [
        (
            f":rule:`{clause.id}`",
            *(_short([c for c in some if clause.id in c.clauses]) for some in (shipped, theorems)),
            tests[clause.id],
        )
        for clause in GAMES[game_id].RULEBOOK.by_id.values()
    ]
    yield table(("Clause", "Proved of the code", "Its consequences", "Example tests"), rows)
    invariants = [
        (
            f":ref:`{each.name} <{_anchor(game_id, each.name)}>`",
            _short([check for check in theorems if each.name in check.invariants]),
        )
        for each in _MACHINES[game_id].game_invariants
    ]
    yield folded(
        "The state machine's invariants, and the theorems that say the same",
        table(("Tested at random", "A theorem"), invariants),
    )


def checks(game_id: str) -> Iterator[str]:
    for check in (check for check in catalogue.CHECKS if check.game == game_id):
        yield heading(f"{check.id.rpartition('.')[2]} ({check.method})", "~", check.id)
        if check in catalogue.SHIPPED:
            names = ", ".join(f"``{function.__name__}``" for function in check.functions)
            yield f"{names}: {text(check.statement)}"
        else:
            yield text(check.statement)
            yield block("code-block:: text", check.formula)
        facts = [f"**Scope:** {text(check.scope)}."]
        facts += [f"**Argued in prose:** {text(check.prose)}"] * bool(check.prose)
        if check.faults:
            facts.append(
                f"**Wrong rules that it catches in a test:** {text('; '.join(check.faults))}."
            )
        yield bullets(facts)
        yield block("container:: source", links(check.clauses))
        yield behind(check.clauses, besides=check.id)


def legend() -> Iterator[str]:
    yield table(("Symbol", "Meaning"), [(f"``{s}``", text(m)) for s, m in catalogue.LEGEND])


def mutation_figure() -> Iterator[str]:
    results = record.read()
    made = sum(found["made"] for found in results.values())
    left = [outcome for found in results.values() for _, _, outcome in found["survivors"]]
    yield (
        f"**The proofs refute {made - len(left):,} of {made:,} mutants** of {len(results)} "
        f"functions. Another {len(left) - left.count('passes')} fail them without a "
        f"counterexample. The other {left.count('passes')} pass, and each is listed below "
        "with the reason why it changes no rule."
    )
    if any(found["digest"] != record.digest(name) for name, found in results.items()):
        yield block("warning::", "Some of those functions have changed since this was measured.")


def survivors() -> Iterator[str]:
    listed = [
        f"@@ {name}\n- {old}\n+ {new}\n{REASONS[name, new]}"
        for name, found in record.read().items()
        for old, new, outcome in found["survivors"]
        if outcome == "passes"
    ]
    yield folded("The mutants that pass", block("code-block:: diff", *listed))


def interpreter_figure() -> Iterator[str]:
    files = json.loads((ROOT / "tools/interpreter_mutants.json").read_bytes()).values()
    killed, made = (sum(each[key] for each in files) for key in ("killed", "made"))
    yield (
        f"``nox -s interpreter_mutants`` does the same to the interpreter. **Its comparisons with "
        f"CPython catch {killed:,} of {made:,} mutants.** ``tools/interpreter_mutants.json`` says "
        "of each other one why it can give no false proof."
    )


WRITERS = (interpreter_figure, invariants, coverage, checks, legend, mutation_figure, survivors)
