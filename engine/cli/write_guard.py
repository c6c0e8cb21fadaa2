"""Keeps a game from writing files while `playfield check` plays it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import PlayfieldError
from engine.file_log import Access, Use, listen
from engine.loader.backup import undoing_writes
from engine.loader.libraries import caller


@contextmanager
def refusing_writes() -> Iterator[None]:
    """Raises at the game's line that is about to write. A write to a database is found afterwards, and undone."""
    refusals: list[PlayfieldError] = []
    databases: set[Path] = set()

    def refuse(access: Access) -> None:
        if access.use is Use.DATABASE:
            databases.add(access.path)
        elif access.use is Use.WRITE and _changes_a_file(access) and caller() == "game":
            refusals.append(_refusal(access.path))
            raise refusals[-1]

    with listen(refuse), undoing_writes() as backup:
        yield
        refusals += [_refusal(path) for path in sorted(databases) if path.is_file() and backup.was_written(path)]
    if refusals:  # the game has caught the error, or has written to a database
        raise refusals[0]


def _changes_a_file(access: Access) -> bool:
    """Making a folder is left for the write that follows, whose path says more. A device is no file."""
    return access.event != "os.mkdir" and not access.path.is_char_device() and not access.path.is_fifo()


def _refusal(path: Path) -> PlayfieldError:
    return PlayfieldError(
        f"The game writes {path} as it plays, and would write it again in each rewind and replay. "
        "Keep what must outlast a game in a resource that you give to plugin.saved."
    )
