import os

import pytest
from hypothesis import HealthCheck, settings

from flowerrules import Match, bella_bluemchen
from tests.helpers import endless_start
from tests.traceability.table import ClauseTable

# The commands speak the locale's language, and the tests expect English.
for _name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
    os.environ.pop(_name, None)
os.environ["LANG"] = "C.UTF-8"

_calm = settings(deadline=None, suppress_health_check=list(HealthCheck), stateful_step_count=80)
settings.register_profile("quick", _calm, max_examples=30, derandomize=True, database=None)
settings.register_profile("soak", _calm, max_examples=1500, derandomize=False, print_blob=True)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--clause-table", action="store_true", help="end with a table of clauses")


def pytest_configure(config):
    if config.getoption("--clause-table"):
        config.pluginmanager.register(ClauseTable())


@pytest.fixture(scope="session")
def longest_match():
    """A match that has reached the limit on steps."""
    match = Match.from_state(endless_start(), seed=1)
    for _ in range(25_000):
        match = match.play(bella_bluemchen.Move(1))
    return match
