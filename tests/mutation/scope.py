"""What is mutated, which tests must notice, and what mutmut leaves alone."""

import ast
from hashlib import sha256

from tests.traceability.scan import ROOT

PACKAGE = ROOT / "src/flowerrules"
_JOBS = ("model", "setup", "positions", "choices", "turn", "boundary", "event_log", "views")
MODULES = (
    *(f"kota_bunga/{job}.py" for job in ("cards", *_JOBS)),
    *(f"bella_bluemchen/{job}.py" for job in ("board", *_JOBS)),
    "core/draws.py",
)
# The quick example tests alone, so the state machines and the proofs are a reserve.
TESTS = ("tests/kota_bunga", "tests/bella_bluemchen", "tests/stability/test_seeds.py")


def digest():
    """Changes when a rule module does, so that the docs can tell a stale figure."""
    text = "".join((PACKAGE / module).read_text(encoding="utf-8") for module in MODULES)
    return sha256(text.encode()).hexdigest()[:16]


def unmutated():
    """By module: decorated functions, and values that are set at the top or as defaults."""
    found = {}
    for module in MODULES:
        tree = ast.parse((PACKAGE / module).read_text(encoding="utf-8"))
        names = [name for node in tree.body for name in _skipped(node)]
        found |= {module: names} if names else {}
    return found


def _skipped(node, prefix=""):
    if isinstance(node, ast.ClassDef) and "Protocol" not in map(ast.unparse, node.bases):
        yield from (name for child in node.body for name in _skipped(child, f"{node.name}."))
    elif isinstance(node, ast.FunctionDef) and (node.decorator_list or node.name == "__new__"):
        yield f"{prefix}{node.name}()"
    elif isinstance(node, ast.Assign):
        yield prefix + ast.unparse(node.targets[0])
    elif (
        isinstance(node, ast.AnnAssign)
        and node.value
        and "Alias" not in ast.unparse(node.annotation)
    ):
        yield prefix + ast.unparse(node.target)
