"""Planting faults: replacing a library function's source for a while, to see a proof fail."""

import inspect
import linecache
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from itertools import count
from pkgutil import resolve_name
from textwrap import dedent
from types import FunctionType

from proofs.bridge.scope import Scope
from proofs.bridge.shipped import Proof
from proofs.catalogue import SHIPPED, spec_of

_file_numbers = count()  # each rewritten source gets a file name of its own


@contextmanager
def rewritten(function: FunctionType, source: str) -> Iterator[None]:
    """Give ``function`` this source, for the interpreter and for CPython alike."""
    filename = f"<rewritten {next(_file_numbers)}>"
    original = function.__code__
    # The interpreter reads source through linecache, whose entries are (size, mtime, lines, name).
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    module = compile(source, filename, "exec")
    function.__code__ = next(
        code for code in module.co_consts if getattr(code, "co_name", "") == function.__name__
    )
    try:
        yield
    finally:
        function.__code__ = original


def function_named(name: str) -> FunctionType:
    """The function with this name within the package. For a property, that is its getter."""
    member = resolve_name(f"flowerrules.{name}")
    return member.fget if isinstance(member, property) else member


def source_of(function: FunctionType) -> str:
    return dedent(inspect.getsource(function))


def changed(function: FunctionType, old: str, new: str) -> AbstractContextManager[None]:
    """A context in which ``new`` takes the place of ``old`` in the function's source."""
    source = source_of(function)
    if source.count(old) != 1:
        raise LookupError(f"{old!r} must occur exactly once in {function.__name__}")
    return rewritten(function, source.replace(old, new))


@cache
def interpreted_by(proof: Proof) -> set[FunctionType]:
    """The functions whose source a proof runs, on its smallest instance."""
    Scope.interpreted.clear()
    proof.run(spec_of(proof), proof.instances[0])
    return {each for each in Scope.interpreted if each.__module__.startswith("flowerrules.")}


def proof_named(id: str) -> Proof:
    return next(proof for proof in SHIPPED if proof.id == id)
