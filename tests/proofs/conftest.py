"""Choose the scope of the proofs, and end a run with what each has covered."""

from collections import defaultdict

import pytest


@pytest.fixture
def check(request):
    """The check that a test is parametrised with, noted for the summary."""
    found, instance = request.param, request.node.callspec.params.get("instance")
    covered = found.scope if instance is None else found.scope_of(instance)
    # A report's properties reach the summary from other processes too.
    request.node.user_properties.append(("check", (found.id, found.method, covered)))
    return found


def pytest_terminal_summary(terminalreporter):
    rows = defaultdict(list)
    for outcome in ("passed", "failed", "error"):
        for report in terminalreporter.stats.get(outcome, ()):
            for name, (id, method, covered) in getattr(report, "user_properties", ()):
                if name == "check":
                    rows[id, method if outcome == "passed" else "FAILED"].append(covered)
    if rows:
        terminalreporter.section("theorems")
    for (id, verdict), covered in sorted(rows.items()):
        terminalreporter.line(f"{id}: {verdict}\n    {'; '.join(sorted(covered))}")
