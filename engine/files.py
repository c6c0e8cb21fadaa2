"""Writing a user's file so that it appears whole, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from engine.errors import PlayfieldError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What was there stays until the new content is all on the disk. A link to it stays a link."""
    try:
        target = path.resolve()
        unfinished = target.with_name(f".{target.name}.{os.getpid()}.part")
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise PlayfieldError(f"Cannot save to {path}: {error.strerror}.") from None
