"""The proof machinery. It knows neither game, and imports nothing from the library.

Formulas are built with ``terms``. ``solver`` puts them to Z3, and ``second_solver`` to cvc5.
``interpreter`` turns a call of a Python function into terms, and ``agreement`` states that its
result is the expected one. What has been proved is reused through ``lemmas`` (about formulas) and
``contracts`` (about calls). ``checks`` describes a theorem to the tests and the manual. ``reports``
has the forms in which a specification describes refusals and events.
"""
