"""Tables in SQLite. Each has its settings, its games, and a secret token for each seat."""

import json
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from flowerrules import AnyMatch, load_match, to_json

# Each `Table` has rows in `tables` and `seats`. Its rows in `settings`, `earlier` and `ready` are
# optional, so an older database opens as it is.
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (id TEXT PRIMARY KEY, match TEXT);
CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, id TEXT, seat INT);
CREATE TABLE IF NOT EXISTS settings (id TEXT PRIMARY KEY, settings TEXT);
CREATE TABLE IF NOT EXISTS earlier (id TEXT, number INT, match TEXT, winners TEXT);
CREATE TABLE IF NOT EXISTS ready (id TEXT, seat INT, PRIMARY KEY (id, seat));
"""


class Settings(NamedTuple):
    language: str = "en"
    bots: tuple[int, ...] = ()  # their seats
    form: str = ""  # a digest of what the start form said
    hints: bool = False
    first: int | None = None  # who begins each game of Bella Blümchen


class Table(NamedTuple):
    """A table's current game, and what it remembers of the evening's earlier ones."""

    id: str
    match: AnyMatch
    settings: Settings
    earlier_winners: list[list[int]]  # for each earlier game, the seats that won
    ready: set[int]  # who has asked for the next game

    @property
    def number(self) -> int:
        """The current game's number, from 1."""
        return len(self.earlier_winners) + 1

    @property
    def version(self) -> str:
        """A text that changes whenever the table's pages need to be reloaded."""
        return f"{self.number}.{self.match.moment}.{len(self.ready)}"


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Store:
    def __init__(self, path: Path, patience: float = 5) -> None:
        """``patience`` is how many seconds to wait for a database that is locked."""
        if str(path) == ":memory:":
            raise ValueError("the database must be a file, since each request opens it anew")
        self.path = Path(path).absolute()
        self.patience = patience
        self.path.touch(0o600)  # it holds every hand and every secret link
        with self._transaction() as db:
            db.executescript(_SCHEMA)
        self.path.chmod(self.path.stat().st_mode & 0o700)  # an existing file may be open to others

    @contextmanager
    def _transaction(self, kind: str = "DEFERRED") -> Iterator[sqlite3.Connection]:
        # closing() closes the connection. The second context, `db`, commits or rolls back.
        with closing(sqlite3.connect(self.path, timeout=self.patience)) as db, db:
            db.execute(f"BEGIN {kind}")
            yield db

    def _column(self, query: str, *values: object) -> list[str]:
        with self._transaction() as db:
            return [value for (value,) in db.execute(query, values)]

    def create(self, id: str, match: AnyMatch, settings: Settings | None = None) -> None:
        """Add a table, unless it is there already."""
        with self._transaction("IMMEDIATE") as db:
            query = "INSERT OR IGNORE INTO tables VALUES (?, ?)"
            is_new = db.execute(query, (id, to_json(match))).rowcount > 0
            if is_new:
                seats = [(new_token(), id, seat) for seat in range(len(match.names))]
                db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
                chosen = json.dumps((settings or Settings())._asdict())
                db.execute("INSERT INTO settings VALUES (?, ?)", (id, chosen))

    def ids(self) -> list[str]:
        return self._column("SELECT id FROM tables")

    def tokens(self, id: str) -> list[str]:
        """The table's tokens, by seat."""
        return self._column("SELECT token FROM seats WHERE id = ? ORDER BY seat", id)

    def table(self, id: str) -> Table:
        with self._transaction() as db:
            return _read_table(db, id)

    def find(self, token: str) -> tuple[Table, int] | None:
        """The table and the seat that a token opens."""
        with self._transaction() as db:
            row = db.execute("SELECT id, seat FROM seats WHERE token = ?", (token,)).fetchone()
            if row is None:
                return None
            id, seat = row
            return _read_table(db, id), seat

    def earlier(self, id: str, number: int) -> AnyMatch | None:
        """A finished game that was put away. The first has the number 1."""
        rows = self._column("SELECT match FROM earlier WHERE id = ? AND number = ?", id, number)
        return load_match(rows[0]) if rows else None

    def advance(self, table: Table, after: AnyMatch) -> bool:
        """Save a move, unless another request has moved the table on meanwhile."""
        with self._transaction("IMMEDIATE") as db:
            is_current = _read_table(db, table.id).version == table.version
            if is_current:
                db.execute("UPDATE tables SET match = ? WHERE id = ?", (to_json(after), table.id))
            return is_current

    def mark_ready(self, table: Table, seat: int, next_match: AnyMatch) -> None:
        """Once every person has asked, the finished game is put away and ``next_match`` begins."""
        id = table.id
        match = table.match
        with self._transaction("IMMEDIATE") as db:
            current = _read_table(db, id)
            if current.number != table.number:
                return  # the next game has already begun
            db.execute("INSERT OR IGNORE INTO ready VALUES (?, ?)", (id, seat))
            if len({seat, *current.ready, *current.settings.bots}) == len(match.names):
                finished = id, current.number, to_json(match), json.dumps(sorted(match.winners))
                db.execute("INSERT INTO earlier VALUES (?, ?, ?, ?)", finished)
                db.execute("UPDATE tables SET match = ? WHERE id = ?", (to_json(next_match), id))
                db.execute("DELETE FROM ready WHERE id = ?", (id,))


def _read_table(db: sqlite3.Connection, id: str) -> Table:
    def select(column: str, *, from_: str) -> list[str]:
        query = f"SELECT {column} FROM {from_} WHERE id = ? ORDER BY rowid"
        return [value for (value,) in db.execute(query, (id,))]

    stored_settings = select("settings", from_="settings")  # an older table has none
    (settings_json,) = stored_settings or ["{}"]
    return Table(
        id=id,
        match=load_match(select("match", from_="tables")[0]),
        settings=Settings(**json.loads(settings_json)),
        earlier_winners=[json.loads(winners) for winners in select("winners", from_="earlier")],
        ready=set(map(int, select("seat", from_="ready"))),
    )
