"""High scores, the results of levels and the game last played, in SQLite."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

import msgspec

from engine.errors import PlayfieldError

APPLICATION = int.from_bytes(b"Play")
PLACES = 10
PATIENCE = 5  # seconds to wait while another copy of the program writes
_IDS_PER_MILLISECOND = 10**6

# For each format, the statements that upgrade the format before it. A new file runs every statement.
_MIGRATIONS = (
    (
        """CREATE TABLE scores (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL,
        score INTEGER NOT NULL, level INTEGER NOT NULL, initials TEXT NOT NULL, day TEXT NOT NULL)""",
        "CREATE TABLE solved (game TEXT NOT NULL, level TEXT NOT NULL, PRIMARY KEY (game, level))",
        f"PRAGMA application_id = {APPLICATION}",
    ),
    (
        "ALTER TABLE scores ADD COLUMN daily TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE results (
        game TEXT NOT NULL, mode TEXT NOT NULL, difficulty TEXT NOT NULL, level TEXT NOT NULL, label TEXT NOT NULL,
        text TEXT NOT NULL, merit REAL NOT NULL, PRIMARY KEY (game, mode, difficulty, level, label))""",
        "CREATE TABLE played (game TEXT PRIMARY KEY, mode TEXT NOT NULL)",
    ),
)
VERSION = len(_MIGRATIONS)
_ADD_ENTRY = """INSERT INTO scores
    VALUES (max(?, (SELECT coalesce(max(id), 0) + 1 FROM scores)) + ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_KEEP_THE_BETTER = """INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (game, mode, difficulty, level, label)
    DO UPDATE SET text = excluded.text, merit = excluded.merit WHERE excluded.merit >= merit"""


class Table(NamedTuple):
    game: str
    mode: str
    difficulty: str
    daily: str = ""  # the date of a daily game, such as 2027-01-31


class Result(NamedTuple):
    """One figure of a cleared level, such as the turns taken. For each label, the result of highest merit is kept."""

    label: str
    text: str
    merit: float


class Entry(NamedTuple):
    id: int
    score: int
    level: int
    initials: str
    day: str


class Scores:
    """Each change is one transaction, so neither another copy of the program nor a kill can lose or tear a change.

    Every method that touches the file raises a PlayfieldError that names the cause.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tables: dict[Table, list[Entry]] = {}  # the best first
        self.solved: set[tuple[str, str]] = set()  # the names of a game and of a level
        self.results: dict[tuple[Table, str], dict[str, Result]] = {}  # by table and level's name, and then by label
        self.played: dict[str, str] = {}  # each game's latest mode, with the latest game last

    def load(self) -> None:
        if not os.path.lexists(self.path):
            return
        with self._opened("read") as file, closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            file.execute("BEGIN")
            if version := _format_of(file):
                file.backup(copy)  # an older file is upgraded on disk only when there is something to save
                _migrate(copy, version)
                self._read(copy)

    def _read(self, database: sqlite3.Connection) -> None:
        def rows(query: str, kind: Any) -> Any:
            return msgspec.convert(database.execute(f"SELECT {query}").fetchall(), list[kind])

        columns = "game, mode, difficulty, daily, id, score, level, initials, day"
        scores = rows(
            f"{columns} FROM scores ORDER BY score DESC, id", tuple[str, str, str, str, int, int, int, str, str]
        )
        results = rows("* FROM results ORDER BY rowid", tuple[str, str, str, str, str, str, float])
        self.solved |= set(rows("game, level FROM solved", tuple[str, str]))
        self.played = dict(rows("game, mode FROM played ORDER BY rowid", tuple[str, str]))
        self.tables, self.results = {}, {}
        for row in scores:
            self.tables.setdefault(Table(*row[:4]), []).append(Entry(*row[4:]))
        for row in results:
            self.results.setdefault((Table(*row[:3]), row[3]), {})[row[4]] = Result(*row[4:])

    @property
    def latest(self) -> Entry | None:
        """The entry that was added last, in any table."""
        return max((entry for entries in self.tables.values() for entry in entries), default=None)

    def best(self, table: Table) -> list[Entry]:
        return self.tables.get(table, [])[:PLACES]

    def place_for(self, table: Table, score: int) -> int | None:
        """The place, counted from 1, that a new score would take. None if the score is not among the best."""
        place = 1 + sum(entry.score >= score for entry in self.best(table))
        return place if score > 0 and place <= PLACES else None

    def add(self, table: Table, score: int, level: int, initials: str) -> int:
        """Returns the new entry's id. Ids rise with time, and end at random so that two browser tabs' ids differ."""
        least_id = time.time_ns() // 10**6 * _IDS_PER_MILLISECOND
        values = (*table[:3], min(score, 2**63 - 1), level, initials, date.today().isoformat(), table.daily)
        return self._write(_ADD_ENTRY, (least_id, SystemRandom().randrange(_IDS_PER_MILLISECOND), *values))

    def improve(self, entry: int, score: int, level: int) -> None:
        self._write("UPDATE scores SET score = ?, level = ? WHERE id = ?", (min(score, 2**63 - 1), level, entry))

    def sign(self, entry: int, initials: str) -> None:
        self._write("UPDATE scores SET initials = ? WHERE id = ?", (initials, entry))

    def solve(self, game: str, level: str) -> None:
        if (game, level) not in self.solved:
            self.solved.add((game, level))  # the menu shows the level as solved, even if the file cannot be written
            self._write("INSERT OR IGNORE INTO solved VALUES (?, ?)", (game, level))

    def keep_results(self, table: Table, level: str, results: Iterable[Result]) -> None:
        self._write(_KEEP_THE_BETTER, *((*table[:3], level, *result) for result in results))

    def note_played(self, game: str, mode: str) -> None:
        if list(self.played.items())[-1:] != [(game, mode)]:
            self._write("INSERT OR REPLACE INTO played VALUES (?, ?)", (game, mode))

    def restore(
        self,
        entries: Iterable[tuple[Table, Entry]],
        solved: Iterable[tuple[str, str]],
        results: Iterable[tuple[Table, str, Result]],
        played: Mapping[str, str],
    ) -> None:
        """Writes records that were stored outside this file. Entries keep their ids and dates."""
        rows = ((entry.id, *table[:3], *entry[1:], table.daily) for table, entry in entries)
        self._write("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *rows)
        self._write("INSERT OR IGNORE INTO solved VALUES (?, ?)", *solved)
        self._write(_KEEP_THE_BETTER, *((*table[:3], level, *result) for table, level, result in results))
        self._write("INSERT OR REPLACE INTO played VALUES (?, ?)", *played.items())

    def _write(self, statement: str, *values: tuple[object, ...]) -> int:
        """Runs the statement for each set of values. Returns the id of the last row inserted."""
        if not values:
            return 0
        with self._opened("save to", create=True) as database:
            database.execute("BEGIN IMMEDIATE")
            _migrate(database, _format_of(database))
            made = [database.execute(statement, each).lastrowid or 0 for each in values]
            self._read(database)  # before the commit, so that an invalid row undoes the write
            database.execute("COMMIT")
        return made[-1]

    @contextmanager
    def _opened(self, doing: str, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)) as database:
                yield database
        except (sqlite3.Error, OSError, msgspec.ValidationError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise PlayfieldError(f"Cannot {doing} {self.path}: {cause}. The file is left as it is.") from None


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for reached, statements in enumerate(_MIGRATIONS[version:], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {reached}"):
            database.execute(statement)


def _format_of(database: sqlite3.Connection) -> int:
    """The format's number, or 0 for an empty database. Raises if the file is damaged, newer or not Playfield's."""

    def ask(question: str) -> Any:
        return database.execute(question).fetchone()[0]

    application, version = ask("PRAGMA application_id"), int(ask("PRAGMA user_version"))
    if (application, version, ask("SELECT count(*) FROM sqlite_master")) == (0, 0, 0):
        return 0
    if version > VERSION:
        raise sqlite3.DatabaseError(f"it is in format {version}, from a newer Playfield")
    if application != APPLICATION or version < 1:
        raise sqlite3.DatabaseError("it is not a Playfield database")
    if ask("PRAGMA quick_check") != "ok":
        raise sqlite3.DatabaseError("it is damaged")
    return version
