"""Tables in SQLite: a saved match for each, and a secret token for each seat."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from flowerrules import Match, load_match, to_json

AnyMatch: TypeAlias = Match[Any, Any, Any, Any, Any]


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, match TEXT)")
            db.execute(
                "CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, id TEXT, seat INT)"
            )

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path)) as db, db:
            yield db

    def create(self, table: str, match: AnyMatch) -> None:
        """Add a table, unless it is there already."""
        with self._transaction() as db:
            if db.execute(
                "INSERT OR IGNORE INTO tables VALUES (?, ?)", (table, to_json(match))
            ).rowcount:
                seats = [(new_token(), table, seat) for seat in range(len(match.names))]
                db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)

    def tokens(self, table: str) -> list[str]:
        """The table's tokens, by seat."""
        with self._transaction() as db:
            rows = db.execute("SELECT token FROM seats WHERE id = ? ORDER BY seat", (table,))
            return [token for (token,) in rows]

    def find(self, token: str) -> tuple[AnyMatch, int] | None:
        """The match and the seat that a token opens."""
        with self._transaction() as db:
            query = "SELECT match, seat FROM seats JOIN tables USING (id) WHERE token = ?"
            row = db.execute(query, (token,)).fetchone()
        return (load_match(row[0]), row[1]) if row else None

    def advance(self, token: str, before: AnyMatch, after: AnyMatch) -> None:
        """Save a move, unless another request has moved on from ``before`` meanwhile."""
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            query = "SELECT id, match FROM seats JOIN tables USING (id) WHERE token = ?"
            table, saved = db.execute(query, (token,)).fetchone()
            if load_match(saved) == before:
                db.execute("UPDATE tables SET match = ? WHERE id = ?", (to_json(after), table))
