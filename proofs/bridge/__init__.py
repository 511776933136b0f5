"""What ties the prover to the library.

Stating and running a proof:

- ``shipped`` declares a proof about library functions, and has the steps that both games share.
- ``following`` has the shared steps for the function ``follow``.
- ``scope`` interprets one call, and proves what it gives.
- ``replay`` runs a counterexample in CPython, and writes it as a test.

Models of the code that the interpreter does not run:

- ``summaries`` models functions.
- ``lookup_tables`` models look-up tables.
- ``refusals`` models violations.

Checking that those models still fit the library:

- ``assumptions`` makes the checks, before each proof.
- ``outlines`` extracts the source text that is trusted.
- ``differences`` compares that text with the reviewed copy, ``reviewed.json``.
"""
