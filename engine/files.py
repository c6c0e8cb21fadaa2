"""Finding, reading and writing a user's files."""

import inspect
import os
import re
import secrets
import sys
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.resources.abc import Traversable
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any, BinaryIO

from engine.errors import PlayfieldError
from engine.file_log import ASSET_READ

FilePath = str | os.PathLike[str]

NOT_UTF8 = "The file is not UTF-8 text. Save it as UTF-8."


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Opens a file to write. The old content stays until the new content is all on the disk."""
    with staged(path) as unfinished, _synced(unfinished) as file:
        yield file


def replace_together(contents: Mapping[Path, bytes]) -> None:
    """Replaces no file until all the new content is on the disk, and then replaces them in the given order."""
    with ExitStack() as stack:
        for path, content in reversed(list(contents.items())):
            with _synced(stack.enter_context(staged(path))) as file:
                file.write(content)


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """Gives a temporary file, which replaces `path` if the block succeeds. Links and permissions are kept."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PlayfieldError(f"Cannot save to {path}: it is {'read-only' if target.is_file() else 'not a file'}.")
        unfinished = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
        with making_folder(target.parent):
            try:
                unfinished.touch(exist_ok=False)
                if target.exists():
                    unfinished.chmod(target.stat().st_mode)
                yield unfinished
                unfinished.replace(target)
            finally:
                unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise PlayfieldError(f"Cannot save to {path}: {error.strerror}.") from None


@contextmanager
def making_folder(folder: Path) -> Iterator[None]:
    """Makes the folder and those above it. If the block fails, the new folders are removed again."""
    new = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for each in new:
            with suppress(OSError):  # it was never made, or another program has put a file there
                each.rmdir()
        raise


@contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def beside_the_caller(path: FilePath | Traversable) -> Path:
    """A relative path in a creator's code counts from the file that it is written in."""
    return callers_file().parent / str(path)


def callers_file() -> Path:
    """The creator's file whose code has called the engine."""
    frame = inspect.currentframe()
    while frame and str(frame.f_globals.get("__name__")).partition(".")[0] in ("engine", "dataclasses"):
        frame = frame.f_back
    caller = frame.f_globals.get("__file__") if frame else None
    return Path(caller or "file")


def read_file(path: Path, most: int) -> bytes:
    """Reads a file that a game declares, which an export therefore takes. `most` is the limit in megabytes."""
    try:
        with path.open("rb") as file:
            content = file.read(most * 10**6 + 1)
    except OSError as error:
        raise PlayfieldError(f"Cannot read the file: {error.strerror}.") from None
    if len(content) > most * 10**6:
        raise PlayfieldError(f"The file is over {most} MB, the limit for its kind.")
    sys.audit(ASSET_READ, path)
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
