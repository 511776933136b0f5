"""A pytest plugin that ends a run with a table: clause, implemented by, tests passed."""

from collections import defaultdict

import pytest

import flowerrules
from tools.citations import in_source


class ClauseTable:
    def __init__(self):
        self.marked = defaultdict(set)
        self.passed = set()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items):
        for item in items:
            for mark in item.iter_markers("clause"):
                for id in mark.args:
                    self.marked[id].add(item.nodeid)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid)

    def pytest_sessionfinish(self, session):
        # A skipped test would otherwise leave its clause unchecked in a green run.
        if not all(
            self.marked[clause.id] & self.passed for clause in flowerrules.clauses(house_rules=True)
        ):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        citations, rows = in_source(), [("clause", "implemented by", "tests passed")]
        for clause in flowerrules.clauses(house_rules=True):
            names = [c.function.rpartition(".")[2] for c in citations if c.id == clause.id]
            tests = self.marked[clause.id]
            rows.append(
                (clause.id, ", ".join(names), f"{len(tests & self.passed)} of {len(tests)}")
            )
        width = max(len(names) for _, names, _ in rows)
        terminalreporter.section("clauses")
        for id, names, passed in rows:
            terminalreporter.line(f"{id:<27}{names:<{width}}  {passed}")
