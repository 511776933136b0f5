"""Every slip in the JavaScript engine must fail a case. ``nox -s js`` runs this."""

import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from flowerrules.conformance.cases import shipped_cases
from flowerrules.conformance.judging import run_case
from tools import ROOT

ENGINE = ROOT / "examples/js_engine"
SLIPS = {
    r" % [\w.]+": [""],
    r" [+-] (?:1|size)\b": [""],
    r" \+ ": [" - "],
    r" - ": [" + "],
    r" === ": [" !== "],
    r" !== ": [" === "],
    r" > ": [" >= "],
    r" < ": [" <= "],
    r" <= ": [" < "],
    r" && ": [" || "],
    r" \|\| ": [" && "],
    r"!(?=[a-z])": [""],
    r"\.max\b": [".min"],
    r"\.min\b": [".max"],
    r"at\(-1\)": ["at(0)"],
    r"findLast": ["find"],
    r"every": ["some"],
    r"\b0\b": ["1"],
    r"\b1\b": ["0", "2"],
}
# The slips that change no rule, one by one.
HARMLESS = {
    "for (let low = 1; low <= highest; low++) {": "No card has the highest number as its lower."
}


def slips(name):
    lines = (ENGINE / name).read_text(encoding="utf-8").split("\n")
    for place, line in enumerate(lines):
        for pattern, replacements in SLIPS.items() if not line.startswith("//") else ():
            for found in re.finditer(pattern, line):
                for new in replacements:
                    changed = line[: found.start()] + new + line[found.end() :]
                    yield (
                        name,
                        changed.strip(),
                        "\n".join([*lines[:place], changed, *lines[place + 1 :]]),
                    )


def survives(name, line, source):
    cases = [case for case in shipped_cases() if case.id.startswith(Path(name).stem)]
    requests = "".join(json.dumps({"id": 1, **case.request}) + "\n" for case in cases)
    with TemporaryDirectory() as folder:
        shutil.copytree(ENGINE, folder, dirs_exist_ok=True)
        Path(folder, name).write_text(source, encoding="utf-8")
        command = ["node", "--max-old-space-size=200", Path(folder, "main.js")]
        done = subprocess.run(command, input=requests, capture_output=True, text=True)
    answers = iter(map(json.loads, done.stdout.splitlines()))
    return not done.returncode and all(
        run_case(lambda _: next(answers), case).verdict == "passed" for case in cases
    )


if __name__ == "__main__":
    made = [slip for name in ("kota.js", "bella.js") for slip in slips(name)]
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda slip: survives(*slip), made))
    survivors = {line for (_, line, _), alive in zip(made, verdicts, strict=True) if alive}
    print(f"{len(made)} slips, {len(survivors)} survivors")
    for line in survivors ^ HARMLESS.keys():
        print(f"{'survives' if line in survivors else 'is wrongly called harmless'}: {line}")
    sys.exit(survivors != HARMLESS.keys())
