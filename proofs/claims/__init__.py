"""Prove or refute claims that a user writes in plain Python: ``python -m proofs.claims``.

``loading`` reads the claims of a file, and ``deciding`` gives each its verdict. It first tries the
claim on the random positions of ``kota_positions`` or ``bella_positions``, which can only refute
it. Then it interprets the claim on the unknown positions of ``kota_unknowns`` or
``bella_unknowns``, each a ``Situation``, and ``solving`` asks Z3 for values that make it fail.
``examples`` confirms, shrinks and prints a counterexample. ``games`` says which of these parts and
which scopes each game has.

Claims use more of Python than the rules do. ``rewriting`` turns the extra syntax into calls,
``operations`` models those calls, and ``machine`` adds them to the interpreter.

A proof here builds on those of ``catalogue``: that ``validate`` accepts just the sound states, that
``check``, ``apply`` and ``legal_actions`` follow the specification, and that play stays sound.
"""
