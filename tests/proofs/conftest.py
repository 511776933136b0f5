"""End a run with each check's verdict and scope."""

import pytest


@pytest.fixture
def check(request):
    """The check that a test is parametrised with, noted for the summary."""
    found = request.param
    # A report's properties reach the summary from other processes too.
    request.node.user_properties.append(("check", (found.id, found.method, found.scope)))
    return found


def pytest_terminal_summary(terminalreporter):
    rows = sorted(
        (*value, outcome)
        for outcome in ("passed", "failed", "error")
        for report in terminalreporter.stats.get(outcome, ())
        for name, value in getattr(report, "user_properties", ())
        if name == "check"
    )
    if rows:
        terminalreporter.section("theorems and bridge checks")
    for id, method, scope, outcome in rows:
        terminalreporter.line(f"{id}: {method if outcome == 'passed' else 'FAILED'}\n    {scope}")
