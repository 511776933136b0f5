"""Put every mutant of the symbolic interpreter to its comparisons with CPython.

Name files, such as ``values.py``, to redo only those. ``--survivors`` redoes only the survivors of
a file that has not changed. ``--quick`` leaves out the random programs, which are the slowest.

``interpreter_mutants.json`` keeps the counts, and for each survivor the reason why it can give no
false proof. The reasons are a language model's reading. A new survivor gets ``null``, and fails.
Each entry has the digest of the text that was mutated, and says nothing of any other text.
"""

import argparse
import ast
import gc
import json
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path
from types import FrameType, FunctionType
from typing import NamedTuple

import pytest

from proofs.prover.interpreter.source import code_within
from tools import ROOT
from tools.mutants.operators import mutants

RECORD = Path(__file__).with_suffix(".json")
FILES = {path.name: path for path in sorted((ROOT / "proofs/prover/interpreter").glob("[!_]*.py"))}
MEMORY = 2 * 2**30

Run = Callable[[], object]


class Test(NamedTuple):
    run: Run
    seconds: float
    lines: set[tuple[str, int]]  # those of the interpreter that it reaches


def unparsed(path: Path) -> str:
    """A file as ``ast.unparse`` lays it out, which is how its mutants are laid out.

    Its docstrings are left out, so that writing one does not outdate the record.
    """
    tree = ast.parse(path.read_bytes())
    for node in ast.walk(tree):
        may_have_one = isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
        if may_have_one and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Expr(ast.Constant(...))]
    return ast.unparse(tree)


def digest_of(source: str) -> str:
    return sha256(source.encode()).hexdigest()[:12]


def outdated_files() -> list[str]:
    """The files that have changed since their mutants were tried."""
    record = json.loads(RECORD.read_bytes())
    return [
        name
        for name, path in FILES.items()
        if record.get(name, {}).get("digest") != digest_of(unparsed(path))
    ]


def collected() -> Iterator[tuple[Run, bool]]:
    """Each test as a plain call, and whether it is of random programs. None may use a fixture."""
    items = []

    class Collector:
        def pytest_collection_finish(self, session: pytest.Session) -> None:
            items.extend(session.items)

    paths = map(str, sorted(ROOT.glob("tests/proofs/test_interpreter*.py")))
    if pytest.main(["--collect-only", "-qqq", *paths], [Collector()]):
        sys.exit("The tests cannot be collected.")
    for item in items:
        given = item.callspec.params if hasattr(item, "callspec") else {}
        yield partial(item.obj, **given), "random_programs" in item.name


def measured(run: Run) -> Test:
    """A test with its time and the lines that it reaches. It must pass."""
    lines = set()
    names = set(map(str, FILES.values()))

    def trace(frame: FrameType, event: str, _: object) -> Callable | None:
        if frame.f_code.co_filename not in names:
            return None
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    start = time.process_time()
    sys.settrace(trace)
    run()
    sys.settrace(None)
    return Test(run, time.process_time() - start, lines)


def functions_of(path: Path) -> list[FunctionType]:
    """The functions and methods of a file. Inner functions come with the code of outer ones."""
    functions = (value for value in gc.get_objects() if type(value) is FunctionType)
    return [
        function
        for function in functions
        if function.__code__.co_filename == str(path) and "<" not in function.__qualname__
    ]


def install(source: str, path: Path, functions: Sequence[FunctionType]) -> None:
    """Change the functions in place, because tables and other modules refer to them."""
    codes = code_within(compile(source, str(path), "exec"))
    by_name = {code.co_qualname: code for code in codes}
    for function in functions:
        function.__code__ = by_name[function.__qualname__]


def survives(plant: Run, tests: Sequence[Test]) -> bool:
    """Whether a child passes all the tests, within limits on its time and memory."""
    import resource  # only on Unix, and the docs import this module anywhere

    child = os.fork()
    if child:
        return os.waitpid(child, 0)[1] == 0
    with suppress(BaseException):
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        plant()
        for test in tests:
            signal.setitimer(signal.ITIMER_PROF, 2 + 5 * test.seconds)  # which ends the process
            test.run()
        os._exit(0)
    os._exit(1)


def changes(source: str) -> Iterator[tuple[str, int, str]]:
    """Each mutant's name, line and source. An inner function's mutants are made twice."""
    for text, mutant in {each.source: each for each in mutants(source)}.items():
        pairs = enumerate(zip(source.splitlines(), text.splitlines(), strict=False), 1)
        line, old, new = next((at, old, new) for at, (old, new) in pairs if old != new)
        yield f"{mutant.function}: {old.strip()} -> {new.strip()}", line, text


def tried(
    path: Path, source: str, tests: Sequence[Test], before: dict, *, only_survivors: bool
) -> dict:
    """Try a file's mutants, and give its new entry in the record. ``before`` is its old one."""
    digest = digest_of(source)
    reasons = before.get("survivors", {})
    only_survivors = only_survivors and digest == before.get("digest")
    made = list(changes(source))
    functions = functions_of(path)
    surviving = []
    for name, line, text in made:
        if name in reasons or not only_survivors:
            covering = [test for test in tests if (str(path), line) in test.lines]
            if survives(partial(install, text, path, functions), covering):
                surviving.append(name)
    survivors = {name: reasons.get(name) for name in surviving}
    killed = len(made) - len(surviving)
    return {"digest": digest, "made": len(made), "killed": killed, "survivors": survivors}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=list(FILES))
    parser.add_argument("--survivors", action="store_true")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.files) - set(FILES):
        parser.error(f"the files are {', '.join(FILES)}, not {', '.join(sorted(unknown))}")
    runs = [run for run, is_random in collected() if not (is_random and options.quick)]
    # Mutants are laid out by ast.unparse, so the lines are traced in that layout too.
    sources = {name: unparsed(path) for name, path in FILES.items()}
    for name, path in FILES.items():
        install(sources[name], path, functions_of(path))
    tests = sorted(map(measured, runs), key=lambda test: test.seconds)
    if not survives(lambda: None, tests):
        sys.exit("The tests fail in a child even with no mutant.")
    record = json.loads(RECORD.read_text(encoding="utf-8"))
    for name in options.files:
        before = record.get(name, {})
        entry = tried(FILES[name], sources[name], tests, before, only_survivors=options.survivors)
        record[name] = entry
        RECORD.write_text(f"{json.dumps(record, indent=1)}\n", encoding="utf-8")
        print(f"{name}: {entry['killed']} of {entry['made']}", flush=True)
    unexplained = []
    for name, entry in record.items():
        unexplained += [
            f"{name}, {mutant}" for mutant, why in entry["survivors"].items() if not why
        ]
    if unexplained:
        sys.exit("\n".join(["These survive with no reason:", *unexplained]))


if __name__ == "__main__":
    main()
