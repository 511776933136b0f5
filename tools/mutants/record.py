"""The outcome of the last run, which the assurance page shows."""

import ast
import json
from hashlib import sha256
from pathlib import Path

from proofs.planting import function_named, source_of

RESULTS = Path(__file__).with_name("results.json")


def read():
    """By function: its digest, how many mutants it has, and those that were not refuted."""
    return json.loads(RESULTS.read_text(encoding="utf-8"))


def write(results):
    text = json.dumps(results, indent=1, sort_keys=True, ensure_ascii=False)
    RESULTS.write_text(f"{text}\n", encoding="utf-8")


def digest(name):
    """Changes when the function's code does, so that the docs can tell a stale figure."""
    source = source_of(function_named(name))
    lines, function = source.splitlines(), ast.parse(source).body[0]
    code = lines[function.body[bool(ast.get_docstring(function))].lineno - 1 :]
    return sha256("\n".join(code).encode()).hexdigest()[:12]
