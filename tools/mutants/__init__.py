"""Mutation testing of the rule modules. ``nox -s mutants`` runs it."""
