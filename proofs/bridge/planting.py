"""Changing an installed function for a while, and asking the proofs about it."""

import inspect
import linecache
from contextlib import contextmanager
from functools import cache
from itertools import count
from pkgutil import resolve_name
from textwrap import dedent

from proofs.bridge.shipped import Scope
from proofs.catalogue import SHIPPED

_numbers = count()


@contextmanager
def rewritten(function, source):
    """Give ``function`` this source, for the interpreter and for CPython alike."""
    filename, original = f"<rewritten {next(_numbers)}>", function.__code__
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    module = compile(source, filename, "exec")
    function.__code__ = next(
        code for code in module.co_consts if getattr(code, "co_name", "") == function.__name__
    )
    try:
        yield
    finally:
        function.__code__ = original


def function_named(name):
    """By its name within the package. Of a property, it is the getter."""
    found = resolve_name(f"flowerrules.{name}")
    return found.fget if isinstance(found, property) else found


def source_of(function):
    return dedent(inspect.getsource(function))


def changed(function, old, new):
    source = source_of(function)
    if source.count(old) != 1:
        raise LookupError(f"{old!r} must occur exactly once in {function.__name__}")
    return rewritten(function, source.replace(old, new))


@cache
def interpreted_by(proof):
    """The functions whose source a proof runs, on its smallest instance."""
    Scope.interpreted.clear()
    proof.run(proof.spec, proof.instances[0])
    return {each for each in Scope.interpreted if each.__module__.startswith("flowerrules.")}


def proof_named(id):
    return next(proof for proof in SHIPPED if proof.id == id)
