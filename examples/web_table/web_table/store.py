"""Tables in SQLite: a saved match and its settings for each, and a secret token for each seat."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from flowerrules import AnyMatch, load_match, to_json

# A table without a row of settings has the defaults, so an older database needs no change.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, match TEXT);
CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, id TEXT, seat INT);
CREATE TABLE IF NOT EXISTS settings (id TEXT PRIMARY KEY, settings TEXT);
"""


class Settings(NamedTuple):
    language: str = "en"
    bots: tuple[int, ...] = ()  # their seats
    form: str = ""  # a digest of what the start form said


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Store:
    def __init__(self, path: Path, patience: float = 5) -> None:
        """``patience`` is how many seconds to wait for a database that is locked."""
        if str(path) == ":memory:":
            raise ValueError("the database must be a file, since each request opens it anew")
        self.path, self.patience = Path(path).absolute(), patience
        self.path.touch(0o600)  # it holds every hand and every secret link
        with self._transaction() as db:
            db.executescript(_SCHEMA)
        self.path.chmod(self.path.stat().st_mode & 0o700)  # an older one may be open to all

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=self.patience)) as db, db:
            yield db

    def create(self, table: str, match: AnyMatch, settings: Settings | None = None) -> None:
        """Add a table, unless it is there already."""
        with self._transaction() as db:
            query = "INSERT OR IGNORE INTO tables VALUES (?, ?)"
            if db.execute(query, (table, to_json(match))).rowcount:
                seats = [(new_token(), table, seat) for seat in range(len(match.names))]
                db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
                chosen = json.dumps((settings or Settings())._asdict())
                db.execute("INSERT INTO settings VALUES (?, ?)", (table, chosen))

    def tokens(self, table: str) -> list[str]:
        """The table's tokens, by seat."""
        with self._transaction() as db:
            rows = db.execute("SELECT token FROM seats WHERE id = ? ORDER BY seat", (table,))
            return [token for (token,) in rows]

    def table_of(self, token: str) -> str:
        with self._transaction() as db:
            return str(db.execute("SELECT id FROM seats WHERE token = ?", (token,)).fetchone()[0])

    def settings(self, table: str) -> Settings:
        with self._transaction() as db:
            row = db.execute("SELECT settings FROM settings WHERE id = ?", (table,)).fetchone()
        return Settings(**json.loads(row[0])) if row else Settings()

    def find(self, token: str) -> tuple[AnyMatch, int] | None:
        """The match and the seat that a token opens."""
        with self._transaction() as db:
            query = "SELECT match, seat FROM seats JOIN tables USING (id) WHERE token = ?"
            row = db.execute(query, (token,)).fetchone()
        return (load_match(row[0]), row[1]) if row else None

    def advance(self, token: str, before: AnyMatch, after: AnyMatch) -> bool:
        """Save a move, unless another request has moved on from ``before`` meanwhile."""
        with self._transaction() as db:
            db.execute("BEGIN IMMEDIATE")
            query = "SELECT id, match FROM seats JOIN tables USING (id) WHERE token = ?"
            table, saved = db.execute(query, (token,)).fetchone()
            if is_current := load_match(saved) == before:
                db.execute("UPDATE tables SET match = ? WHERE id = ?", (to_json(after), table))
            return is_current
