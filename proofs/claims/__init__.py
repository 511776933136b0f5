"""Prove or refute claims that a user writes in plain Python: ``python -m proofs.claims``.

``loading`` reads the claims of a file, and ``deciding`` gives each its verdict in two steps:

1. It runs the claim on random games, which start from ``kota_positions`` or ``bella_positions``.
   This can only refute the claim.
2. It interprets the claim on a ``Situation``: a position made of Z3's unknowns, from
   ``kota_unknowns`` or ``bella_unknowns``. ``solving`` asks Z3 for values that make the claim fail.

``examples`` confirms, shrinks and prints a counterexample. ``games`` describes each game as a
``Subject``, which says how to make its positions and at which sizes to try a claim.

Claims use more of Python than the rules do. ``rewriting`` turns the extra syntax into calls,
``operations`` models those calls, and ``machine`` adds them to the interpreter.

A proof here builds on those of ``catalogue``: that ``validate`` accepts just the sound states, that
``check``, ``apply`` and ``legal_actions`` follow the specification, that play stays sound, and
that a running game has a legal action.
"""
