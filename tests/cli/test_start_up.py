import subprocess
import sys

import pytest

from tests.cli.helpers import run

LIST_MODULES = """
import sys
from flowerrules.cli import commands
commands(sys.argv[1:], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("arguments", ["--version", "rules", "play --help", "review --help"])
def test_a_command_loads_neither_the_playtests_nor_the_conformance_kit(arguments):
    command = [sys.executable, "-c", LIST_MODULES, *arguments.split()]
    modules = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert "flowerrules.cli" in modules
    assert "flowerrules.playtest" not in modules
    assert "flowerrules.conformance" not in modules


def test_a_module_that_is_no_command_is_not_run_as_one():
    done = run("keyboard")
    assert done.exit_code == 2
    assert "No such command 'keyboard'" in done.stderr
