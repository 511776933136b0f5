"""The formal specifications of both games, and the proofs that the library follows them.

``prover`` is the machinery, and knows neither game. ``bridge`` ties it to the library. ``kota`` and
``bella`` use both to state and prove their theorems, which ``catalogue`` lists. ``planting`` puts
faults into the library, to see the proofs notice them. ``claims`` decides a user's own claims.
README.md gives an order of reading.
"""
