"""High scores and solved levels, in SQLite."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.errors import PlayfieldError

VERSION = 1
APPLICATION = int.from_bytes(b"Play")
PLACES = 10
PATIENCE = 5  # seconds to wait for another game's write

_SCHEMA = (
    """CREATE TABLE scores (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL,
        score INTEGER NOT NULL, level INTEGER NOT NULL, initials TEXT NOT NULL, day TEXT NOT NULL)""",
    "CREATE TABLE solved (game TEXT NOT NULL, level TEXT NOT NULL, PRIMARY KEY (game, level))",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class Table(NamedTuple):
    game: str
    mode: str
    difficulty: str


class Entry(NamedTuple):
    id: int
    score: int
    level: int
    initials: str
    day: str


class Scores:
    """Each change is one transaction, so neither a second game nor a kill can lose or tear one.

    Every method that touches the file raises a PlayfieldError that names the cause.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tables: dict[Table, list[Entry]] = {}  # the best first
        self.solved: set[tuple[str, str]] = set()  # game, and level's name

    def load(self) -> None:
        if not os.path.lexists(self.path):
            return
        with self._transaction(writing=False) as database:
            if database is not None:
                self._read(database)

    def _read(self, database: sqlite3.Connection) -> None:
        query = "SELECT game, mode, difficulty, id, score, level, initials, day FROM scores ORDER BY score DESC, id"
        rows = msgspec.convert(database.execute(query).fetchall(), list[tuple[str, str, str, int, int, int, str, str]])
        self.solved |= msgspec.convert(
            database.execute("SELECT game, level FROM solved").fetchall(), set[tuple[str, str]]
        )
        self.tables = {}
        for row in rows:
            self.tables.setdefault(Table(*row[:3]), []).append(Entry(*row[3:]))

    def best(self, table: Table) -> list[Entry]:
        return self.tables.get(table, [])[:PLACES]

    def place_for(self, table: Table, score: int) -> int | None:
        """Where a new score would stand, from 1, if it is among the best."""
        place = 1 + sum(entry.score >= score for entry in self.best(table))
        return place if score > 0 and place <= PLACES else None

    def add(self, table: Table, score: int, level: int, initials: str) -> int:
        """Returns the new entry's id."""
        values = (*table, min(score, 2**63 - 1), level, initials, date.today().isoformat())
        return self._write("INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)

    def improve(self, entry: int, score: int, level: int) -> None:
        self._write("UPDATE scores SET score = ?, level = ? WHERE id = ?", (min(score, 2**63 - 1), level, entry))

    def sign(self, entry: int, initials: str) -> None:
        self._write("UPDATE scores SET initials = ? WHERE id = ?", (initials, entry))

    def solve(self, game: str, level: str) -> None:
        if (game, level) not in self.solved:
            self.solved.add((game, level))  # so that the menu shows it, even if the file cannot be written
            self._write("INSERT OR IGNORE INTO solved VALUES (?, ?)", (game, level))

    def _write(self, statement: str, values: tuple[object, ...]) -> int:
        with self._transaction(writing=True) as database:
            assert database is not None
            row = database.execute(statement, values).lastrowid or 0
            self._read(database)  # before the commit, so that rows which make no sense undo the write
        return row

    @contextmanager
    def _transaction(self, *, writing: bool) -> Iterator[sqlite3.Connection | None]:
        """Gives None for reading a database that nothing has been written to yet."""
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                is_new = _check(database)
                for statement in _SCHEMA if is_new and writing else ():
                    database.execute(statement)
                yield None if is_new and not writing else database
                database.execute("COMMIT")
        except (sqlite3.Error, OSError, msgspec.ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            doing = "save to" if writing else "read"
            raise PlayfieldError(f"Cannot {doing} {self.path}: {cause}. The file is left as it is.") from None


def _check(database: sqlite3.Connection) -> bool:
    """Returns whether the database is empty. Raises if it is damaged, newer or another program's."""

    def ask(question: str) -> object:
        return database.execute(question).fetchone()[0]

    application, version = ask("PRAGMA application_id"), ask("PRAGMA user_version")
    if (application, version, ask("SELECT count(*) FROM sqlite_master")) == (0, 0, 0):
        return True
    if isinstance(version, int) and version > VERSION:
        raise sqlite3.DatabaseError(f"it is in format {version}, from a newer Playfield")
    if (application, version) != (APPLICATION, VERSION):
        raise sqlite3.DatabaseError("it is not a Playfield database")
    if ask("PRAGMA quick_check") != "ok":
        raise sqlite3.DatabaseError("it is damaged")
    return False
