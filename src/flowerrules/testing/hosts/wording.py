"""Seats, attempts and clauses in the words of a failure's report."""

from collections.abc import Iterable
from string import ascii_uppercase

from flowerrules._games import Rules, clause, game_of
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.testing.near_misses import Attempt


def describe_seat(seat: int | Chance | None) -> str:
    """Who submits an action, in words. A seat also gets the letter that it has in a transcript."""
    if seat is None:
        return "the spectator (None)"
    return "CHANCE" if seat is CHANCE else f"seat {seat} ({ascii_uppercase[seat]})"


def describe_attempt(rules: Rules, attempt: Attempt) -> str:
    action = game_of(rules).format_action(rules, attempt.action)
    return f"{describe_seat(attempt.seat)} submitted '{action}'"


def cite(clause_ids: Iterable[str]) -> str:
    return " ".join(f"{clause(id).text} [{id}]" for id in dict.fromkeys(clause_ids))
