"""The specification of Bella Blümchen, and its proofs.

There are two kinds of proof. The theorems show that the specification has the properties that a
player expects. The proofs of the shipped functions show that the library does what the
specification says, so the theorems hold of the library too. Read the modules in this order.

The specification and its theorems:

- ``spec``: the rules, as a state with guards, an effect, refusals and events for each action.
- ``induction``: the invariant, and an arbitrary start, state and transition to prove it of.
- ``theorems``: what Z3 proves of the specification.
- ``ending``: on which boards the game must end. That is computed, without a solver.

What the proofs of the shipped functions share:

- ``values``: how a state of the specification is written as a state of the library.
- ``reports``: the same for its refusals and events.
- ``scope``: the boards on which each proof is run.

The proofs of the shipped functions:

- ``acting``: ``check``, ``apply``, ``events`` and ``follow``.
- ``choices``: ``legal_actions``, ``chance_outcomes`` and ``sample_chance``.
- ``shipped``: status, views and ``new_game``.
- ``positions``: ``set_up``, ``position``, ``validate`` and ``sample_state``.

The arguments and names follow the conventions that ``proofs.kota`` describes. A *board* is the
specification's ``Rules``. Where a function has both ``board`` and ``rules``, the second is the
library's form of the first.
"""
