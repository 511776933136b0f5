"""The parts that both games are built from. Import the public ones from :mod:`flowerrules`.

``game`` is the interface that each game's package offers, and ``actors`` says who can act in one.
``citations`` holds the clauses, and the violations that ``errors`` carry. ``options`` describes
the fields of a game's ``Rules``. ``arguments`` and ``text`` check what callers hand in, within the
``limits``. ``seeds`` turns a seed into generators, from which ``draws`` picks and shuffles.
``log``, ``tuples`` and ``pickles`` support frozen values. Nothing here imports either game.
"""
