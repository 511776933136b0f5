"""The parts of ``proofs`` import each other in one direction only."""

import ast
from graphlib import TopologicalSorter

import pytest

from tools import ROOT

# What each part may import of ours, besides itself.
ALLOWED = {
    "proofs.prover": (),
    "proofs.bridge": ("proofs.prover", "flowerrules"),
    "proofs.kota": ("proofs.prover", "proofs.bridge", "flowerrules"),
    "proofs.bella": ("proofs.prover", "proofs.bridge", "flowerrules"),
}


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


FILES = {module_name(path): path for path in (ROOT / "proofs").rglob("*.py")}


def imported_by(source):
    """The modules that some source imports, at any depth."""
    modules = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                modules.add(submodule if submodule in FILES else node.module)
    return modules


def is_within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def forbidden_imports(part, source):
    ours = {name for name in imported_by(source) if is_within(name, "proofs", "flowerrules")}
    return {name for name in ours if not is_within(name, part, *ALLOWED[part])}


@pytest.mark.parametrize("part", ALLOWED)
def test_a_part_imports_only_what_lies_below_it(part):
    paths = [path for name, path in FILES.items() if is_within(name, part)]
    assert paths
    for path in paths:
        assert not forbidden_imports(part, path.read_bytes()), path


@pytest.mark.parametrize(
    "source",
    [
        "import flowerrules",
        "from proofs import bridge",
        "from proofs.kota import spec",
        "def f():\n    from proofs.bella.spec import LIMITS",
    ],
)
def test_a_wrong_import_in_the_prover_is_caught(source):
    assert forbidden_imports("proofs.prover", source)


def test_there_is_no_import_circle():
    imports = {name: imported_by(path.read_bytes()) for name, path in FILES.items()}
    order = list(TopologicalSorter(imports).static_order())  # which raises on a circle
    assert order.index("proofs.prover.terms") < order.index("proofs.catalogue")
