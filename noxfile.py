"""Every check of the project. Plain ``nox`` runs the default ones; ``nox -l`` lists all."""

import os
import shutil
import sys
from pathlib import Path

import nox

nox.needs_version = ">=2026.12.24"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = False
if not sys.argv[1:]:
    # Many steps use one core, so plain nox runs two sessions at a time. That holds back a session's
    # output until it ends, which is not wanted of a session that is asked for by name.
    nox.options.parallel = 2

# The tests start hundreds of processes. Without cached bytecode, each compiles all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

PROJECT = nox.project.load_toml("pyproject.toml")
RULE_MODULES = "*/flowerrules/kota_bunga/*,*/flowerrules/bella_bluemchen/*"
RULE_TESTS = ("tests/kota_bunga", "tests/bella_bluemchen")
RULE_TESTS += ("tests/match/test_clients.py", "tests/match/test_network.py")
INTERPRETER_TESTS = sorted(Path("tests/proofs").glob("test_interpreter*.py"))
PARALLEL = ("-n", "auto", "--maxprocesses=4", "--dist=worksteal")

# pyenv hides the Pythons that it has installed but not selected.
_PYENV = Path(os.environ.get("PYENV_ROOT", "~/.pyenv")).expanduser()
os.environ["PATH"] += "".join(
    f"{os.pathsep}{path}" for path in _PYENV.glob("versions/3.1[1-9]*/bin")
)


def install(session: nox.Session, *groups: str, extras: str = "cli") -> Path:
    """Install the wheel, as a user gets it, and groups of tools. Gives the wheel's path."""
    folder = Path(session.create_tmp(), "wheel")
    shutil.rmtree(folder, ignore_errors=True)  # a reused venv has an older one
    session.install(*PROJECT["build-system"]["requires"])
    session.run("hatchling", "build", "--target=wheel", f"--directory={folder}", silent=True)
    (wheel,) = folder.glob("*.whl")
    tools_needed = nox.project.dependency_groups(PROJECT, *groups)
    session.install(f"{wheel}[{extras}]" if extras else str(wheel), *tools_needed)
    session.install("--force-reinstall", "--no-deps", str(wheel))
    return wheel.absolute()


@nox.session(allow_parallel=True)
def lint(session: nox.Session) -> None:
    """Check style and the direction of imports."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")


@nox.session(allow_parallel=True)
def types(session: nox.Session) -> None:
    """Check the source, and a user's program against the wheel, with mypy strict."""
    install(session, "types", extras="cli,testing")
    session.run("mypy")
    elsewhere = session.create_tmp()
    program = Path(shutil.copy("tests/stability/typed_program.py", elsewhere)).name
    with session.chdir(elsewhere):
        session.run("mypy", "--strict", "--config-file=", program)
        session.run("python", program)


@nox.session(allow_parallel=True)
def docs(session: nox.Session) -> None:
    """Build the docs in each language into docs/_build/html, and run all examples."""
    install(session, "docs", "proofs", extras="cli,testing")
    session.run("python", "-m", "tools.site_catalogues", "--check")
    build = ("sphinx-build", "-qW", "--keep-going", "-d", "docs/_build/doctrees")
    session.run(*build, "-E", "-b", "html", "docs", "docs/_build/html")
    session.run(*build, "-b", "doctest", "docs", "docs/_build/doctest")
    session.run("sphinx-build", "-qEW", "tests/stability/linking", "docs/_build/linking")
    session.run("python", "-m", "doctest", "README.md")


@nox.session(allow_parallel=True)
def tests(session: nox.Session) -> None:
    """Run the tests on the wheel. Every branch of the rule modules must be covered."""
    _run_tests(session)


@nox.session(default=False, python=nox.project.python_versions(PROJECT))
def pythons(session: nox.Session) -> None:
    """Run the tests on each other supported Python that is installed."""
    if session.python == "{}.{}".format(*sys.version_info):
        session.skip("the session 'tests' has this one")
    _run_tests(session)


def _run_tests(session: nox.Session) -> None:
    install(session, "tests")
    if session.posargs:
        session.run("pytest", *session.posargs)
        return
    # The rules' own tests must cover them, and the rest run much faster without measuring.
    session.run("coverage", "run", "-m", "pytest", "-q", *RULE_TESTS)
    session.run("coverage", "report", f"--include={RULE_MODULES}", "--fail-under=100")
    done = (f"--ignore={folder}" for folder in RULE_TESTS)
    session.run("pytest", "-q", *PARALLEL, *done, "-m", "not machine and not slow")


@nox.session(allow_parallel=True)
def conformance(session: nox.Session) -> None:
    """Run the cases, clause tests, state machines and traceability check, and list the clauses.

    ``-- COMMAND...`` checks that engine in place of the library.
    """
    if session.posargs:
        install(session)
        # Options of the check itself go before a second "--".
        separator = [] if "--" in session.posargs else ["--"]
        session.run("flowerrules", "conform", *separator, *session.posargs)
        return
    install(session, "tests")
    session.run("flowerrules", "conform")
    session.run("pytest", "-q", "--clause-table", *RULE_TESTS, "tests/traceability")
    session.run("pytest", "-q", *PARALLEL, "-m", "machine and not slow")


@nox.session(allow_parallel=True)
def proofs(session: nox.Session) -> None:
    """Prove the shipped functions and the theorems.

    ``-- --all`` proves the whole scope, and ``-- --second`` puts each goal to cvc5 as well.
    """
    install(session, "tests", "proofs")
    scope = () if "--all" in session.posargs else ("-m", "not whole_scope")
    others = (each for each in session.posargs if each != "--all")
    if not session.posargs:  # the interpreter is trusted, so its comparisons must reach all of it
        measured = ("--rcfile=proofs/coverage.ini",)
        session.run("coverage", "run", *measured, "-m", "pytest", "-q", *INTERPRETER_TESTS)
        session.run("coverage", "report", *measured)
        others = (f"--ignore={path}" for path in INTERPRETER_TESTS)
    session.run("pytest", "-q", *PARALLEL, "tests/proofs", *scope, *others)


@nox.session(default=False)
def prove(session: nox.Session) -> None:
    """Prove or refute the claims of a file: ``-- GAME FILE [--players N]``."""
    install(session, "proofs")
    with_proofs = {"PYTHONPATH": str(Path.cwd())}
    with session.chdir(session.invoked_from):  # where the file's path starts
        session.run("python", "-m", "proofs.claims", *session.posargs, env=with_proofs)


@nox.session(default=False)
def site(session: nox.Session) -> None:
    """Build the docs, and try their boards and search in Chromium. It needs npm."""
    install(session, "docs", "proofs", "tests", "web")
    session.run("sphinx-build", "-qEW", "-d", "docs/_build/doctrees", "docs", "docs/_build/html")
    alone = ("--explicit-package-bases", "--follow-imports=silent")
    session.run("mypy", *alone, "docs/_ext/ruledocs/browser.py", "docs/_ext/ruledocs/sheet.py")
    session.run("pytest", "-q", *PARALLEL, "tests/site", *session.posargs)


@nox.session(default=False)
def web(session: nox.Session) -> None:
    """Install the example host as its README says, and play it in Chromium."""
    session.install("pip", *nox.project.dependency_groups(PROJECT, "web"))
    session.run("python", "-m", "pip", "install", "-q", "./examples/web_table")
    session.run("mypy", "examples/web_table/web_table")
    session.run("pytest", "-q", "examples/web_table/tests", *session.posargs)


@nox.session(default=False)
def browsers(session: nox.Session) -> None:
    """Play the table and the site in Firefox and WebKit.

    It needs Firefox, geckodriver, WebKitGTK's WebKitWebDriver, and a display such as xvfb-run's.
    """
    install(session, "docs", "proofs", "tests", "browsers")
    session.install("./examples/web_table")
    session.run("sphinx-build", "-qEW", "-d", "docs/_build/doctrees", "docs", "docs/_build/html")
    session.run("pytest", "-q", "tests/browsers", *session.posargs)


@nox.session(default=False)
def js(session: nox.Session) -> None:
    """Check the JavaScript engine with the conformance kit. It needs Node."""
    install(session)
    for options in ([], ["--fuzz", "20"]):
        session.run("flowerrules", "conform", *options, "--", "node", "examples/js_engine/main.js")
    session.run("python", "-m", "tools.js_mutants")


@nox.session(default=False)
def shipping(session: nox.Session) -> None:
    """Try the plain wheel: alone, in Pyodide, frozen and in a zipapp. It needs npm and git."""
    wheel = install(session, "shipping", extras="")
    command = ("pytest", "-q", "--confcutdir=tests/shipping", "tests/shipping")
    session.run(*command, *session.posargs, env={"FLOWERRULES_WHEEL": str(wheel)})


@nox.session(default=False)
def clients(session: nox.Session) -> None:
    """Generate TypeScript and Pydantic types from the schema, and check a client. It needs npm."""
    install(session, "tests", "clients")
    session.run("pytest", "-q", "tests/typescript", *session.posargs)


@nox.session(default=False, python=nox.project.python_versions(PROJECT)[0])
def lowest(session: nox.Session) -> None:
    """Run the tests with the lowest version of each dependency that the package allows."""
    install(session, "tests")
    extras = PROJECT["project"]["optional-dependencies"]
    needed = PROJECT["project"]["dependencies"] + extras["cli"] + extras["playtest"]
    needed += extras["testing"]
    session.install(*(each.replace(">=", "==") for each in needed if ">=" in each))
    session.run("pytest", "-q", *PARALLEL, "-m", "not slow")


@nox.session(default=False)
def frameworks(session: nox.Session) -> None:
    """Run PettingZoo's and OpenSpiel's own checks, a Dask cluster and the charts."""
    install(session, "tests", "types", "frameworks", extras="cli,pettingzoo,openspiel,plot")
    session.run("mypy", "examples/learning/learn.py")
    session.run("pytest", "-q", "tests/frameworks", *session.posargs)


@nox.session(default=False)
def mutants(session: nox.Session) -> None:
    """Put each mutant of the proved functions to the proofs, and record the outcome."""
    install(session, "tests", "proofs")
    session.run("python", "-m", "tools.mutants", *session.posargs)


@nox.session(default=False)
def interpreter_mutants(session: nox.Session) -> None:
    """Put each mutant of the interpreter to its comparisons with CPython, and record that."""
    install(session, "tests", "proofs")
    session.run("python", "-m", "tools.interpreter_mutants", *session.posargs)


@nox.session(default=False)
def soak(session: nox.Session) -> None:
    """Run the property tests long and unseeded."""
    install(session, "tests")
    selection = session.posargs or ["-m", "hypothesis or machine"]
    session.run("pytest", "-q", "-n", "auto", "--hypothesis-profile=soak", *selection)


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Measure speed, memory and strength. It fails if RLCard's uno is faster."""
    install(session, "bench")
    session.install("./examples/web_table")
    session.run("python", "-m", "benchmarks", *session.posargs)
