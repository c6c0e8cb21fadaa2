"""Reads the level sets of LBreakout2 and LBreakoutHD."""

import codecs

from engine import Level, PlayfieldError

COLS, ROWS = 14, 18
TO_BREAK = "defghijkabcvxyz*!"
BRICKS = f".{TO_BREAK}E#@"
PICKUPS = ".012345+-lbgsmpw*<>}{fd~cW&!j?"


class _Lines:
    """A set's lines, read in order. An error names the wall and the line that was read last."""

    def __init__(self, content: bytes) -> None:
        self._lines = [_decoded(line).rstrip() for line in content.removeprefix(codecs.BOM_UTF8).rstrip().splitlines()]
        self._read = 0
        self.wall = 0

    def upcoming(self) -> str:
        """Skips blank lines, and peeks at the next line, in lower case. Returns "" at the end of the file."""
        while self._read < len(self._lines) and not self._lines[self._read]:
            self._read += 1
        return self._lines[self._read].strip().lower() if self._read < len(self._lines) else ""

    def take(self, what: str) -> str:
        self._read += 1
        if self._read > len(self._lines):
            raise self.error(f"The file ends where {what} should be.")
        return self._lines[self._read - 1].strip()

    def heading(self, word: str) -> None:
        self.upcoming()
        if (line := self.take(repr(word))).lower() != word.lower():
            raise self.error(f"This line should be {word!r}, and it is {line[:30]!r}.")

    def grid(self, noun: str, known: str) -> tuple[str, ...]:
        rows = []
        for number in range(1, ROWS + 1):
            self.upcoming()
            row = self.take(f"row {number} of the {noun}")[:COLS]
            if len(row) < COLS:
                raise self.error(f"Row {number} of the {ROWS} rows of {noun} needs {COLS} characters, and is {row!r}.")
            if strangers := [character for character in row if character not in known]:
                raise self.error(f"Unknown character {strangers[0]!r} among the {noun}. They can be: {' '.join(known)}")
            rows.append(row)
        return tuple(rows)

    def error(self, cause: str) -> PlayfieldError:
        return PlayfieldError(f"Wall {self.wall}, line {self._read}: {cause}")


def _decoded(line: bytes) -> str:
    """Old sets are Latin-1 and today's editors write UTF-8, so a set that was pasted together can hold both."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("latin-1")


def read_set(content: bytes) -> list[Level] | None:
    """The walls that have something to break, or None if the file is not a set."""
    lines = _Lines(content)
    if lines.upcoming().startswith("version:"):
        lines.take("the version")
    elif lines.upcoming() != "level:" and not _has_a_sets_headings(content):
        return None
    walls = []
    while lines.upcoming():
        lines.wall += 1
        walls.append(_read_wall(lines))
    if playable := [wall for wall in walls if set("".join(wall.rows)) & set(TO_BREAK)]:
        return playable
    raise PlayfieldError("This set has no wall with a brick to break.")


def _has_a_sets_headings(content: bytes) -> bool:
    """Recognises a set even if its first line is damaged."""
    return {b"Bricks:", b"Bonus:"} <= {line.strip() for line in content.splitlines()}


def _read_wall(lines: _Lines) -> Level:
    lines.heading("Level:")
    author, name = lines.take("the author"), lines.take("the name")
    lines.heading("Bricks:")
    bricks = lines.grid("bricks", BRICKS)
    lines.heading("Bonus:")
    pickups = "\n".join(lines.grid("pickups", PICKUPS))
    return Level(name=name, author=author, rows=bricks, mode="pickups", extras={"pickups": pickups})
