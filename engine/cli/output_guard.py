"""Keeps a command from writing its output over a file that it has read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.errors import PlayfieldError
from engine.file_log import Access, Use, listen


@contextmanager
def not_reading(output: Path | None) -> Iterator[None]:
    """Raises at the block's end if the game has read the `output` file, by that name or through a link."""
    if not (output and output.is_file()):
        yield
        return
    read: set[Path] = set()

    def note(access: Access) -> None:
        if access.use is Use.READ:
            read.add(access.path.absolute())

    target = output.absolute()
    with listen(note):
        yield
    if any(path.is_file() and path.samefile(target) for path in read):
        raise PlayfieldError(f"The game reads {output}, so nothing may be saved over it. Choose another name.")
