import os
import pty
import select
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


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


class Terminal:
    """The command on a real terminal."""

    def __init__(self, *arguments, **environment):
        self.end, theirs = pty.openpty()
        self.unread = b""
        self.child = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            env=os.environ
            | {"TERM": "xterm", "COLUMNS": "80", "INPUTRC": os.devnull}
            | environment,
            preexec_fn=default_signals,
            **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        )
        os.close(theirs)

    def until(self, wanted):
        """What is shown from the last wait up to ``wanted``."""
        while wanted.encode() not in self.unread:
            has_more = select.select([self.end], [], [], 60)[0]
            assert has_more, f"no {wanted!r} after {self.unread.decode()!r}"
            self.unread += os.read(self.end, 4096)  # which fails if the command has ended
        shown, found, self.unread = self.unread.partition(wanted.encode())
        return unwrapped((shown + found).decode())

    def type(self, keys):
        os.write(self.end, keys.encode())

    def answer(self, prompt, line):
        shown = self.until(prompt)
        self.type(f"{line}\n")
        return shown

    def interrupt(self):
        """Press Ctrl-C until the command ends, and give its exit status."""
        while True:
            # Python's readline misses a signal that comes between its prompt and its wait.
            self.child.send_signal(signal.SIGINT)
            try:
                return self.child.wait(10)
            except subprocess.TimeoutExpired:
                continue

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.kill()
        self.child.wait()
        os.close(self.end)
