"""Put every mutant of the symbolic interpreter to its comparisons with CPython.

Name files, such as ``values.py``, to redo only those. ``--survivors`` redoes only the survivors of
a file that has not changed. ``--quick`` leaves out the random programs, which are the slowest.

``interpreter_mutants.json`` keeps the counts, and for each survivor the reason why it can give no
false proof. The reasons are a language model's reading. A new survivor gets ``null``, and fails.
"""

import argparse
import ast
import gc
import json
import os
import resource
import signal
import sys
import time
from collections import namedtuple
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType

import pytest

from tools import ROOT
from tools.mutants.operators import mutants

RECORD = Path(__file__).with_suffix(".json")
FILES = {path.name: path for path in sorted((ROOT / "proofs/prover/interpreter").glob("[!_]*.py"))}
MEMORY = 2 * 2**30

Test = namedtuple("Test", "run seconds lines")


def collected():
    """Each test as a plain call, and whether it is of random programs. None may use a fixture."""
    items = []

    class Collector:
        def pytest_collection_finish(self, session):
            items.extend(session.items)

    paths = map(str, sorted(ROOT.glob("tests/proofs/test_interpreter*.py")))
    if pytest.main(["--collect-only", "-qqq", *paths], [Collector()]):
        sys.exit("The tests cannot be collected.")
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        yield partial(item.obj, **given), "random_programs" in item.name


def measured(run):
    """A test with its time and the lines that it reaches. It must pass."""
    lines, names = set(), set(map(str, FILES.values()))

    def trace(frame, event, _):
        if frame.f_code.co_filename not in names:
            return None
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    start = time.process_time()
    sys.settrace(trace)
    run()
    sys.settrace(None)
    return Test(run, time.process_time() - start, lines)


def functions_of(path):
    """The functions and methods of a file. Inner functions come with the code of outer ones."""
    found = (each for each in gc.get_objects() if type(each) is FunctionType)
    return [f for f in found if f.__code__.co_filename == str(path) and "<" not in f.__qualname__]


def install(source, path, functions):
    """Change the functions in place, because tables and other modules refer to them."""
    codes = [compile(source, str(path), "exec")]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    by_name = {code.co_qualname: code for code in codes}
    for function in functions:
        function.__code__ = by_name[function.__qualname__]


def survives(plant, tests):
    """Whether a child passes all the tests, within limits on its time and memory."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    with suppress(BaseException):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        plant()
        for test in tests:
            signal.setitimer(signal.ITIMER_PROF, 2 + 5 * test.seconds)  # which ends the process
            test.run()
        os._exit(0)
    os._exit(1)


def changes(source):
    """Each mutant's name, line and source. An inner function's mutants are made twice."""
    for text, mutant in {each.source: each for each in mutants(source)}.items():
        pairs = enumerate(zip(source.splitlines(), text.splitlines(), strict=False), 1)
        line, old, new = next((at, old, new) for at, (old, new) in pairs if old != new)
        yield f"{mutant.function}: {old.strip()} -> {new.strip()}", line, text


def tried(path, source, tests, before, *, only_survivors):
    """A file's entry in the record."""
    digest, reasons = sha256(source.encode()).hexdigest()[:12], before.get("survivors", {})
    only_survivors = only_survivors and digest == before.get("digest")
    made, functions, left = list(changes(source)), functions_of(path), []
    for name, line, text in made:
        if name in reasons or not only_survivors:
            covering = [test for test in tests if (str(path), line) in test.lines]
            if survives(partial(install, text, path, functions), covering):
                left.append(name)
    survivors = {name: reasons.get(name) for name in left}
    killed = len(made) - len(left)
    return {"digest": digest, "made": len(made), "killed": killed, "survivors": survivors}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=list(FILES))
    parser.add_argument("--survivors", action="store_true")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.files) - set(FILES):
        parser.error(f"the files are {', '.join(FILES)}, not {', '.join(sorted(unknown))}")
    runs = [run for run, is_random in collected() if not (is_random and options.quick)]
    # Mutants are laid out by ast.unparse, so the lines are traced in that layout too.
    sources = {name: ast.unparse(ast.parse(path.read_bytes())) for name, path in FILES.items()}
    for name, path in FILES.items():
        install(sources[name], path, functions_of(path))
    tests = sorted(map(measured, runs), key=lambda test: test.seconds)
    if not survives(lambda: None, tests):
        sys.exit("The tests fail in a child even with no mutant.")
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    for name in options.files:
        before = record.get(name, {})
        found = tried(FILES[name], sources[name], tests, before, only_survivors=options.survivors)
        record[name] = found
        RECORD.write_text(f"{json.dumps(record, indent=1)}\n", encoding="utf-8")
        print(f"{name}: {found['killed']} of {found['made']}", flush=True)
    left = [(name, *each) for name, found in record.items() for each in found["survivors"].items()]
    unexplained = [f"{name}, {mutant}" for name, mutant, why in left if not why]
    sys.exit("\n".join(["These survive with no reason:", *unexplained]) if unexplained else 0)


if __name__ == "__main__":
    main()
