"""The clauses and rulings of ``rulebook.toml``."""

from flowerrules.core.citations import read_rulebook

RULEBOOK = read_rulebook(__package__)
CLAUSE = RULEBOOK.by_id
