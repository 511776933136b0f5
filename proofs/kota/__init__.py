"""The specification of Kota Bunga, and its proofs.

There are two kinds of proof. The theorems show that the specification has the properties that a
player expects. The proofs of the shipped functions show that the library does what the
specification says, so the theorems hold of the library too. Read the modules in this order.

The specification and its theorems:

- ``spec``: the rules, as a state with guards, an effect, refusals and events for each action.
- ``induction``: the invariant, and an arbitrary start, state and step to prove it of.
- ``theorems``: what is proved of the specification.
- ``history``: the part of the invariant that is about all the sets of a trick, and its proof.

What the proofs of the shipped functions share:

- ``values``: how a state of the specification is written as a state of the library.
- ``reports``: the same for its refusals and events.
- ``scope``: the numbers of players and cards for which each proof is run.
- ``counting``: lemmas on counting cards, which Z3 does not find alone.
- ``contracts``: helpers of the library that are proved once and then relied on.

The proofs of the shipped functions:

- ``shipped``: setting up, status, views, ``worth`` and ``beats``. Start here: these are simplest.
- ``acting``: ``check``, ``apply`` and ``events``. ``following`` adds plays from a hidden hand.
- ``choices``: ``legal_actions``.
- ``positions``: ``position`` and ``validate``.
- ``sampling``: ``sample_state``.

Conventions:

- Most functions take the specification as their argument ``spec``, so that a test can pass a copy
  with a planted fault.
- A name that starts with ``any_`` is a value made of Z3 unknowns, or a function that gives one.
  What is proved of that value holds for all values.
- A name such as ``spec_state`` or ``spec_action`` is a value of the specification. ``real`` in a
  name marks its counterpart in the library.
- Whatever is named ``likely`` guides the search for a counterexample, once a proof has failed. No
  proof assumes it.
- A *stretch* is a run of one or more neighbouring slots of a hand.
"""
