"""A symbolic interpreter: it runs a function's own source on Z3 terms, along all paths at once.

``machine`` makes a call. It gets the function's syntax from ``source``, and runs it with
``statements`` and ``expressions``. Those use ``lookups`` for global names and attributes,
``comparing`` for comparisons, and ``builtin_models`` for Python's built-ins. At a branch, ``paths``
follows both sides, and ``values`` merges what they give.

The interpreter knows nothing of either game. It models the subset of Python that is listed below.
Anything else is a fault, which fails the proof. A kind of statement or expression that is not
listed is a fault even on a line that is never run.

Values
    Whole numbers, truth values, ``None``, enum members, tuples, lists, ranges, sets and frozen
    attrs instances. Text can be made and passed on, but only constant text is looked at. A
    ``Counter`` can be made from a sequence, and asked for one item's count.
Statements
    Assignment, augmented assignment to a name, ``if``, ``for``, ``while``, ``continue``,
    ``return``, ``raise`` and ``pass``. A loop must end within a stated bound. A list can be changed
    by ``append`` and by assigning to an item, but only in the function that made it, and only while
    nothing else can refer to it.
Expressions
    ``+ - * // %`` and negation on numbers, ``+`` on sequences, ``(item,) * n``, ``|`` on sets,
    comparisons, ``in``, ``and``, ``or``, ``not``, conditionals, ``:=``, indices, slices, the fields
    of an attrs instance, an enum member's ``value``, tuples, lists and sets that are written out,
    list comprehensions, generator expressions and f-strings. ``is`` needs ``None``, an enum member
    or a class on one side. Only ``sum`` takes a truth value for a number.
Calls
    Plain functions without closures, attrs constructors, exceptions, and the built-ins below. An
    iterator must be used up where it is made, and can't raise an error or make a random draw. A
    proof may supply summaries of other functions and of look-up tables, which are then trusted. It
    may also pass ``Opaque`` arguments, which only a summary may inspect.
Built-ins
    ``all``, ``any``, ``bool``, ``Counter``, ``dict.fromkeys``, ``enumerate``, ``frozenset``,
    ``isinstance``, ``len``, ``list``, ``map``, ``max``, ``min``, ``range``, ``set``, ``str``,
    ``sum``, ``tuple``, ``type`` and ``zip``, and the methods ``count`` and ``union``. The only
    keywords are ``start`` for ``enumerate`` and ``strict`` for ``zip``.
"""

from proofs.prover.interpreter.machine import Machine

__all__ = ["Machine"]
