import os
import signal
import subprocess
import sys

from click.testing import CliRunner

from flowerrules.cli import commands

COMMAND = [sys.executable, "-m", "flowerrules"]


def run(*arguments, input=None):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(commands, list(map(str, arguments)), input, catch_exceptions=False)


def spawn(*arguments, input=b"", **environment):
    """Run a command in a process of its own."""
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, env=os.environ | environment)


def unwrapped(output):
    return " ".join(output.split())


def default_signals():
    """For a child that is sent signals: the test run itself may be ignoring some."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)
