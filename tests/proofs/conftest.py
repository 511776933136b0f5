"""Choose the scope of the proofs, and end a run with what each has covered."""

from collections import defaultdict

import pytest

from proofs.prover.second_solver import confirming


def pytest_addoption(parser):
    parser.addoption("--second", action="store_true", help="Put each goal to cvc5 as well.")


@pytest.fixture
def check(request):
    """The check that a test is parametrised with, noted for the summary."""
    found, instance = request.param, request.node.callspec.params.get("instance")
    covered = found.scope if instance is None else found.scope_of(instance)
    # A report's properties reach the summary from other processes too.
    request.node.user_properties.append(("check", (found.id, found.method, covered)))
    if not request.config.getoption("--second"):
        yield found
        return
    with confirming() as finished:
        yield found
    request.node.user_properties.append(("second", (found.id, covered, finished)))


def pytest_terminal_summary(terminalreporter):
    rows = defaultdict(list)
    for outcome in ("passed", "failed", "error"):
        for report in terminalreporter.stats.get(outcome, ()):
            for name, about in getattr(report, "user_properties", ()):
                if name == "check":
                    id, method, covered = about
                    rows[id, method if outcome == "passed" else "FAILED"].append(covered)
    if rows:
        terminalreporter.section("theorems")
    for (id, verdict), covered in sorted(rows.items()):
        terminalreporter.line(f"{id}: {verdict}\n    {'; '.join(sorted(covered))}")
    _second_opinions(terminalreporter)


def _second_opinions(reporter):
    teardowns = [report for report in reporter.stats.get("", ()) if report.when == "teardown"]
    runs = [about for each in teardowns for name, about in each.user_properties if name == "second"]
    if goals := [is_done for _, _, finished in runs for is_done in finished]:
        reporter.section(f"cvc5 confirms {sum(goals)} of {len(goals)} goals")
    for id, covered, finished in sorted(runs):
        if left := [str(number) for number, is_done in enumerate(finished, 1) if not is_done]:
            reporter.line(f"{id}, {covered}: not goal {', '.join(left)} of {len(finished)}")
