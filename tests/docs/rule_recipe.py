"""Following the guide to adding a rule, step by step, in a copy of the repository."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import flowerrules
from tests.helpers import copy_source
from tools import ROOT

PAGE = (ROOT / "docs/guides/adding-a-rule.rst").read_text(encoding="utf-8")
# Each step's text, by its number.
STEPS = dict(enumerate(re.split(r"(?m)^\d\. .*\n-+\n", PAGE)[1:], 1))
_BODY = r"\n\n((?:   .*\n|\n)+)"


def commands(step):
    """The step's commands, each as the arguments that follow ``python``."""
    return [shlex.split(line) for line in re.findall(r"(?m)^   \$ python (.*)", STEPS[step])]


def patched(text, hunk):
    """The text after one change. A change that has only new lines is appended."""
    lines = [line or " " for line in hunk.splitlines()]
    old = "".join(f"{line[1:]}\n" for line in lines if line[0] != "+")
    new = "".join(f"{line[1:]}\n" for line in lines if line[0] != "-")
    if not old:
        return text + new
    assert text.count(f"\n{old}") == 1, f"the guide's lines must occur exactly once:\n{old}"
    return text.replace(f"\n{old}", f"\n{new}")


class Clone:
    """A copy of the installed package and of the code around it."""

    def __init__(self, folder):
        self.folder = folder
        copy_source(Path(flowerrules.__file__).parent, folder / "src/flowerrules")
        for name in ("proofs", "tests", "tools", "docs/_ext"):
            copy_source(ROOT / name, folder / name)
        shutil.copy(ROOT / "pyproject.toml", folder)

    def edit(self, *steps):
        """Apply the diffs of these steps."""
        for step in steps:
            for name, diff in re.findall(rf":caption: (\S+){_BODY}", STEPS[step]):
                path = self.folder / name
                text = path.read_text(encoding="utf-8")
                # Only the block's own indentation goes: a line of context starts with a space.
                for hunk in re.sub(r"(?m)^   ", "", diff).strip("\n").split("\n@@\n"):
                    text = patched(text, hunk)
                path.write_text(text, encoding="utf-8")

    def python(self, *arguments, typed="", status=0):
        """What Python prints, when it is run in the copy and exits with this status."""
        done = subprocess.run(
            [sys.executable, *arguments],
            cwd=self.folder,
            env=os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": str(self.folder / "src")},
            input=typed,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def pytest(self, *arguments):
        """The names of the tests that ran, all of which must pass."""
        output = self.python("-m", "pytest", "-q", "-rp", *arguments)
        return re.findall(r"(?m)^PASSED (.*)", output)
