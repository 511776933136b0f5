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
    function = ast.parse(source_of(function_named(name))).body[0]
    statements = function.body[1:] if ast.get_docstring(function) else function.body
    code = "\n".join(map(ast.unparse, statements))  # without comments
    return sha256(code.encode()).hexdigest()[:12]
