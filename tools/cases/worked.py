"""Worked cases are model-labelled: each expects what the clauses say, and none asks the library."""

from flowerrules.conformance.cases import Case

REFUSED = object()


def case(id, description, request, expect, ruling=None):
    """``id`` is the case's clause, a dot, and a name."""
    clause = ".".join(id.split(".")[:3])
    if expect is REFUSED:
        expect = {"refused": True, "clause": clause}
    rulings = (f"{id.split('.')[0]}.ruling.{ruling}",) if ruling else ()
    return Case(id, description, "model-labelled", (clause,), rulings, request, expect)


def asking(ask, table, **more):
    return {"ask": ask, **table, **more}


def becomes(table):
    return {"position": table["position"]}
