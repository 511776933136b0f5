"""What is proved and tested, read off the checks themselves."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from flowerrules import testing
from flowerrules._games import GAMES
from proofs import catalogue
from ruledocs.evidence import evidence_links
from ruledocs.markup import block, bullets, clause_prefix, folded, heading, links, table, text
from tools import ROOT
from tools.citations import in_tests
from tools.interpreter_mutants import outdated_files
from tools.mutants import record
from tools.mutants.survivors import REASONS

_MACHINES = dict(zip(GAMES, (testing.KotaMachine, testing.BellaMachine), strict=True))


def _anchor(game_id: str, name: str) -> str:
    return f"{clause_prefix(game_id)}.invariant.{name}"


def invariants(game_id: str) -> Iterator[str]:
    prefix = clause_prefix(game_id)
    for invariant in _MACHINES[game_id].game_invariants:
        yield heading(invariant.name, "~", _anchor(game_id, invariant.name))
        yield invariant.statement
        ids = [clause.id for clause in invariant.clauses if clause.id.startswith(prefix)]
        yield block("container:: source", links(ids))


def _short_name(check: Any) -> str:
    return str(check.id.rpartition(".")[2])


def _links_or_no(checks: Iterable[Any]) -> str:
    return ", ".join(f":ref:`{_short_name(check)} <{check.id}>`" for check in checks) or "no"


def coverage(game_id: str) -> Iterator[str]:
    code_proofs = [check for check in catalogue.SHIPPED if catalogue.game_of(check) == game_id]
    theorems = [check for check in catalogue.THEOREMS if catalogue.game_of(check) == game_id]
    test_counts = Counter(citation.id for citation in in_tests())
    clause_rows = []
    for id in GAMES[game_id].RULEBOOK.by_id:
        of_the_code = _links_or_no(check for check in code_proofs if id in check.clauses)
        consequences = _links_or_no(check for check in theorems if id in check.clauses)
        clause_rows.append((f":rule:`{id}`", of_the_code, consequences, test_counts[id]))
    yield table(("Clause", "Proved of the code", "Its consequences", "Example tests"), clause_rows)

    invariant_rows = []
    for invariant in _MACHINES[game_id].game_invariants:
        link = f":ref:`{invariant.name} <{_anchor(game_id, invariant.name)}>`"
        proved_by = _links_or_no(check for check in theorems if invariant.name in check.invariants)
        invariant_rows.append((link, proved_by))
    yield folded(
        "The state machine's invariants, and the theorems that say the same",
        table(("Tested at random", "A theorem"), invariant_rows),
    )


def checks(game_id: str) -> Iterator[str]:
    for check in catalogue.CHECKS:
        if catalogue.game_of(check) != game_id:
            continue
        yield heading(f"{_short_name(check)} ({check.method})", "~", check.id)
        is_code_proof = check in catalogue.SHIPPED  # the other checks are about the specification
        if is_code_proof:
            names = ", ".join(f"``{function.__name__}``" for function in check.functions)
            yield f"{names}: {text(check.statement)}"
        else:
            yield text(check.statement)
            yield block("code-block:: text", check.formula)
        facts = [f"**Scope:** {text(check.covers)}."]
        if check.prose:
            facts.append(f"**Argued in prose:** {text(check.prose)}")
        if check.faults:
            facts.append(
                f"**Wrong rules that it catches in a test:** {text('; '.join(check.faults))}."
            )
        yield bullets(facts)
        yield block("container:: source", links(check.clauses))
        yield evidence_links(check.clauses, except_anchor=check.id)


def legend() -> Iterator[str]:
    rows = [(f"``{symbol}``", text(meaning)) for symbol, meaning in catalogue.LEGEND]
    yield table(("Symbol", "Meaning"), rows)


def mutation_score() -> Iterator[str]:
    """A paragraph that says how many mutants of the library the proofs catch."""
    results = record.read()
    made = sum(result["made"] for result in results.values())
    # A survivor is a mutant without a counterexample: the proofs pass it, or give no verdict.
    survivor_outcomes = []
    for result in results.values():
        survivor_outcomes += [outcome for _old_line, _new_line, outcome in result["survivors"]]
    refuted = made - len(survivor_outcomes)
    passing = survivor_outcomes.count("passes")
    without_verdict = len(survivor_outcomes) - passing
    yield (
        f"**The proofs refute {refuted:,} of {made:,} mutants** of {len(results)} "
        f"functions. Another {without_verdict} fail them without a "
        f"counterexample. The other {passing} pass, and each is listed below "
        "with the reason why it changes no rule."
    )
    if any(result["digest"] != record.digest(name) for name, result in results.items()):
        yield block("warning::", "Some of those functions have changed since this was measured.")


def survivors() -> Iterator[str]:
    diffs = [
        f"@@ {name}\n- {old}\n+ {new}\n{REASONS[name, new]}"
        for name, result in record.read().items()
        for old, new, outcome in result["survivors"]
        if outcome == "passes"
    ]
    yield folded("The mutants that pass", block("code-block:: diff", *diffs))


def interpreter_mutation_score() -> Iterator[str]:
    """A paragraph that says how many mutants of the interpreter its tests catch."""
    file_counts = json.loads((ROOT / "tools/interpreter_mutants.json").read_bytes()).values()
    killed = sum(counts["killed"] for counts in file_counts)
    made = sum(counts["made"] for counts in file_counts)
    yield (
        f"``nox -s interpreter_mutants`` does the same to the interpreter. **Its comparisons with "
        f"CPython catch {killed:,} of {made:,} mutants.** ``tools/interpreter_mutants.json`` says "
        "of each other one why it can give no false proof."
    )
    if outdated_files():
        yield ""
        yield (
            "That count is of an earlier text of the interpreter. "
            "The mutants of today's text have not all been tried."
        )


WRITERS = (
    interpreter_mutation_score,
    invariants,
    coverage,
    checks,
    legend,
    mutation_score,
    survivors,
)
