"""Choose the scope of the proofs, and end a run with what each has covered."""

from collections import defaultdict

import pytest

from proofs.prover.second_solver import confirming


def pytest_addoption(parser):
    parser.addoption("--second", action="store_true", help="Put each goal to cvc5 as well.")


@pytest.fixture
def check(request):
    """The check that a test is parametrised with, noted for the summary."""
    theorem = request.param
    instance = request.node.callspec.params.get("instance")
    covered = theorem.covers if instance is None else theorem.describe_instance(instance)
    # A report's properties reach the summary from other processes too.
    request.node.user_properties.append(("check", (theorem.id, theorem.method, covered)))
    if not request.config.getoption("--second"):
        yield theorem
        return
    with confirming() as finished:
        yield theorem
    request.node.user_properties.append(("second", (theorem.id, covered, finished)))


def pytest_terminal_summary(terminalreporter):
    _report_theorems(terminalreporter)
    _report_second_opinions(terminalreporter)


def _properties(report, name):
    return [value for key, value in getattr(report, "user_properties", ()) if key == name]


def _report_theorems(reporter):
    scopes = defaultdict(list)
    for outcome in ("passed", "failed", "error"):
        for report in reporter.stats.get(outcome, ()):
            for id, method, covered in _properties(report, "check"):
                verdict = method if outcome == "passed" else "FAILED"
                scopes[id, verdict].append(covered)
    if scopes:
        reporter.section("theorems")
    for (id, verdict), covered in sorted(scopes.items()):
        reporter.line(f"{id}: {verdict}\n    {'; '.join(sorted(covered))}")


def _report_second_opinions(reporter):
    teardowns = [report for report in reporter.stats.get("", ()) if report.when == "teardown"]
    runs = [run for report in teardowns for run in _properties(report, "second")]
    goals = [is_done for _, _, finished in runs for is_done in finished]
    if goals:
        reporter.section(f"cvc5 confirms {sum(goals)} of {len(goals)} goals")
    for id, covered, finished in sorted(runs):
        unfinished = [str(number) for number, is_done in enumerate(finished, 1) if not is_done]
        if unfinished:
            reporter.line(f"{id}, {covered}: not goal {', '.join(unfinished)} of {len(finished)}")
