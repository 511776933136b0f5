"""Mutate a copy of the project, record the outcome, and fail on a survivor without a reason."""

import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from tests.mutation.planted import HARMLESS, planted
from tests.mutation.reasons import reason_for
from tests.mutation.scope import MODULES, TESTS, digest
from tests.traceability.scan import ROOT

RESULTS = Path(__file__).with_name("results.json")
WORK = ROOT / "build/mutation"
# The same control for mutmut: it makes `0 - 0` of this, which must survive.
CONTROL = ("    first = cards[0]\n", "    first = cards[0 + 0]\n")
CONFIG = f"""
[tool.mutmut]
source_paths = ["src"]
only_mutate = {json.dumps([f"src/flowerrules/{module}" for module in MODULES])}
pytest_add_cli_args_test_selection = {json.dumps(TESTS)}
pytest_add_cli_args = ["-Wignore"]
process_isolation = "forkserver"  # the default mode gives false kills and false survivors
"""


def replace(module, old, new):
    path = WORK / "src/flowerrules" / module
    text = path.read_text(encoding="utf-8")
    if old not in text:
        sys.exit(f"{module} no longer has: {old}")
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
    return lambda: path.write_text(text, encoding="utf-8")


def survives(mutant):
    restore = replace(*mutant)
    environment = os.environ | {"PYTHONPATH": "src", "PYTHONDONTWRITEBYTECODE": "1"}
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", *TESTS], env=environment, capture_output=True
    )
    restore()
    return run.returncode == 0


def run_mutmut():
    """The status of each mutant by name, and what each survivor changes."""
    restore = replace("kota_bunga/sets.py", *CONTROL)
    subprocess.run(["mutmut", "run"], check=True, stdout=subprocess.DEVNULL)
    listed = subprocess.check_output(["mutmut", "results", "--all", "true"], text=True)
    statuses = dict(line.strip().split(": ") for line in listed.splitlines() if "__mutmut_" in line)
    from mutmut.mutation.diff_apply import get_diff_for_mutant  # it reads the folder's settings

    survivors = []
    for name in (name for name, status in statuses.items() if status not in ("killed", "timeout")):
        diff = get_diff_for_mutant(name).splitlines()[2:]
        old, new = (
            " ".join(line[1:].strip() for line in diff if line[:1] == sign) for sign in "-+"
        )
        function = name.removeprefix("flowerrules.").split("__mutmut_")[0]
        function = function.replace(".x_", ".").replace(".xǁ", ".").replace("ǁ", ".")
        survivors.append({"function": function, "old": old, "new": new})
    restore()
    return statuses, survivors


def main():
    shutil.rmtree(WORK, ignore_errors=True)
    for folder in ("src", "tests"):
        shutil.copytree(ROOT / folder, WORK / folder, ignore=shutil.ignore_patterns("__pycache__"))
    settings = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    (WORK / "pyproject.toml").write_text(settings + CONFIG, encoding="utf-8")
    os.chdir(WORK)

    if not survives(HARMLESS):
        sys.exit("the harmless mutant was killed, so the tests fail for another reason")
    own = list(planted())
    survivors = [
        {"function": m[0], "old": m[1].strip(), "new": m[2].strip()} for m in own if survives(m)
    ]
    statuses, more = run_mutmut()
    if "first = cards[0 - 0]" not in (survivor["new"] for survivor in more):
        sys.exit("mutmut killed its harmless mutant, so its verdicts can't be trusted")

    for survivor in (survivors := survivors + more):
        survivor["reason"] = reason_for(**survivor)
    results = {
        "mutmut": version("mutmut"),
        "digest": digest(),
        "made": len(statuses),
        "timeouts": list(statuses.values()).count("timeout"),
        "planted": len(own),
        "survivors": survivors,
    }
    RESULTS.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
    unexplained = [survivor for survivor in survivors if not survivor["reason"]]
    for survivor in unexplained:
        print("{function}\n  - {old}\n  + {new}".format(**survivor))
    total = len(statuses) + len(own)
    print(f"{total} mutants, {len(survivors)} survivors, {len(unexplained)} without a reason")
    sys.exit(bool(unexplained))


main()
