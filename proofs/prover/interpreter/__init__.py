"""A symbolic interpreter: it runs a function's own source on Z3 terms, along all paths at once.

``machine`` makes a call. It gets the function's syntax from ``source``, and runs it with
``statements`` and ``expressions``, which use ``comparing`` and the built-ins of ``library``. At a
branch, ``paths`` follows both sides, and ``values`` merges what they give.

It knows nothing of either game. Whatever is not listed here is a fault, and fails the proof. Any
other kind of statement or expression does so even where it is never run.

Values
    Whole numbers, truth values, ``None``, enum members, tuples, lists, ranges, sets and frozen
    attrs instances. Text can be made and passed on, but only constant text is looked at. A
    ``Counter`` can be made from a sequence, and asked for one item's count.
Statements
    Assignment, ``if``, ``for``, ``while``, ``continue``, ``return``, ``raise`` and ``pass``. A loop
    must end within a stated bound. A list can be changed by ``append`` and by assigning to an item,
    but only in the function that made it, and only while nothing else can refer to it.
Expressions
    ``+ - * // %`` on numbers, ``+`` on sequences, ``(item,) * n``, ``|`` on sets, comparisons,
    ``in``, ``and``, ``or``, ``not``, conditionals, ``:=``, indices, slices, displays of tuples,
    lists and sets, list comprehensions, generator expressions and f-strings. ``is`` needs ``None``,
    an enum member or a class on one side. Only ``sum`` takes a truth value for a number.
Calls
    Plain functions without closures, attrs constructors, exceptions, and the built-ins below. An
    iterator must be used up where it is made, and can't raise an error or make a random draw. A
    caller may supply summaries of other functions and of tables, which are then trusted, and
    stand-ins, at which nothing else may look.
Built-ins
    ``all``, ``any``, ``bool``, ``Counter``, ``dict.fromkeys``, ``enumerate``, ``frozenset``,
    ``isinstance``, ``len``, ``list``, ``map``, ``max``, ``min``, ``range``, ``set``, ``str``,
    ``sum``, ``tuple``, ``type`` and ``zip``, and the methods ``count`` and ``union``. The only
    keywords are ``start`` for ``enumerate`` and ``strict`` for ``zip``.
"""

from proofs.prover.interpreter.machine import Machine

__all__ = ["Machine"]
