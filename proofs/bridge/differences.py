"""How the trusted text of the rules differs from what was reviewed."""

import ast
from collections.abc import Iterator, Mapping
from difflib import unified_diff

from proofs.bridge.outlines import Outline


def differences(reviewed: Mapping[str, Outline], present: Mapping[str, Outline]) -> Iterator[str]:
    """For each statement that has changed, its name and file, and a diff."""
    for file in sorted(reviewed.keys() | present.keys()):
        before = reviewed.get(file, {})
        after = present.get(file, {})
        is_identical = list(before.items()) == list(after.items())  # in order too
        if is_identical or _normalised(before) == _normalised(after):
            continue
        changed = [name for name in before | after if before.get(name) != after.get(name)]
        for name in changed:
            yield _diff(f"{name} in {file}", before.get(name, []), after.get(name, []))
        if not changed:
            yield _diff(f"the order of {file}", list(before), list(after))


def _diff(title: str, before: list[str], after: list[str]) -> str:
    lines = unified_diff(before, after, "reviewed", "now", lineterm="")
    return "\n".join([f"{title}:", *lines])


def _normalised(outline: Outline) -> str:
    """The outline's syntax with its private names numbered, so that a rename needs no review."""
    tree = ast.parse("\n".join(line for lines in outline.values() for line in lines))
    private = [name for name in outline if name.startswith("_") and not name.startswith("__")]
    numbered = {name: f"private {number}" for number, name in enumerate(private)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = numbered.get(node.id, node.id)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.name = numbered.get(node.name, node.name)
    return ast.dump(tree)
