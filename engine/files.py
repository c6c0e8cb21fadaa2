"""Finding, reading and writing a user's files."""

import inspect
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from engine.errors import PlayfieldError

FilePath = str | os.PathLike[str]

NOT_UTF8 = "The file is not UTF-8 text. Save it as UTF-8."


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


def beside_the_caller(path: FilePath | Traversable) -> Path:
    """A relative path in a creator's code counts from the file that it is written in."""
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] == "engine":
        frame = frame.f_back
    caller = frame.f_globals.get("__file__") if frame else None
    return Path(caller or "file").parent / str(path)


def read_file(path: Path, most: int) -> bytes:
    """`most` is its limit in megabytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most * 10**6 + 1)
    except OSError as error:
        raise PlayfieldError(f"Cannot read the file: {error.strerror}.") from None
    if len(content) > most * 10**6:
        raise PlayfieldError(f"The file is over {most} MB, the limit for its kind.")
    return content


def read_toml(path: Path, most: int) -> dict[str, Any]:
    try:
        text = TextIOWrapper(BytesIO(read_file(path, most)), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise PlayfieldError(NOT_UTF8) from None
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        # Spelled in ASCII, the line shows up a curly quote or a no-break space.
        number = re.search(r"at line (\d+)", str(error))
        line = ascii(text.split("\n")[int(number[1]) - 1][:80]) if number else ""
        raise PlayfieldError(f"The file is not valid TOML: {error}{line and ': '}{line}.") from None
