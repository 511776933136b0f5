"""Running commands as a user does, and reading them from the guide."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
GAME = HERE / "game.py"


def run(*command, cwd=None, env=None, status=0):
    """The finished process. ``env`` adds to the environment."""
    process = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=900,
    )
    assert process.returncode == status, process.stdout + process.stderr
    return process


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


def fresh_venv(folder, *requirements):
    """The Python of a new environment that holds only these, and what they bring."""
    uv("venv", "--no-project", "--python", sys.executable, folder)
    python = folder / "bin/python"
    uv("pip", "install", "--python", python, *requirements)
    return python


def snippet(word):
    """The one code block with this word in the guide's section on shipping."""
    guide = (ROOT / "docs/guides/client.rst").read_text(encoding="utf-8")
    section = guide.split(".. _shipping:")[1].split("\n.. _")[0]
    blocks = re.findall(r"code-block:: \w+\n((?:\n|   .*)+)", section)
    (block,) = (block for block in blocks if word in block)
    return dedent(block).strip()


def follow_recipe(word, python, wheel, folder):
    """Run the guide's commands in ``folder``, in the environment of ``python``."""
    commands = snippet(word).replace("path/to/flowerrules", '"$WHEEL"')
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    run("sh", "-ec", commands, cwd=folder, env={"PATH": path, "WHEEL": str(wheel)})
