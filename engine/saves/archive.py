"""The zip files that replays and saved games are. Reading one is bounded in time and in memory."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from io import BufferedReader, BytesIO, FileIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from engine.errors import PlayfieldError

MOST_IN_ONE_PART = 32_000_000  # bytes, unpacked
MOST_IN_THE_DIRECTORY = 4_000_000

# What zipfile, msgspec and our own readers raise for bytes that are not what they should be.
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError, OverflowError, msgspec.MsgspecError)


class _LimitedReads(BufferedReader):
    """Limits each read, since zipfile reads an archive's directory whole, however large that claims to be."""

    most = MOST_IN_THE_DIRECTORY

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > self.most:
            raise BadZipFile("it has too many parts")
        return super().read(size)


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self._zipped = zipped

    def __contains__(self, name: str) -> bool:
        return name in self._zipped.NameToInfo

    def optional(self, name: str) -> bytes:
        if name in self:
            return self[name]
        return b""

    def __getitem__(self, name: str) -> bytes:
        if name not in self:
            raise BadZipFile(f"it has no {name}")
        if self._zipped.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack all at once
            raise BadZipFile("it is packed in another way")
        with self._zipped.open(name) as part:
            return part.read(MOST_IN_ONE_PART + 1)


@contextmanager
def open_archive(source: Path | bytes, noun: str, most: int) -> Iterator[Archive]:
    """`most` limits its unpacked bytes. Any sign of damage, within the `with` too, becomes a PlayfieldError."""
    try:
        with (
            refusing_damage(noun),
            _LimitedReads(BytesIO(source) if isinstance(source, bytes) else FileIO(source)) as file,
            ZipFile(file) as zipped,
        ):
            file.most = MOST_IN_ONE_PART + 1
            sizes = [part.file_size for part in zipped.infolist()]
            if sum(sizes) > most or max(sizes, default=0) > MOST_IN_ONE_PART:
                raise PlayfieldError(f"It would unpack to more than the limit, which is {describe_limit(most)}.")
            yield Archive(zipped)
    except OSError as error:
        raise PlayfieldError(f"Cannot read the file: {error.strerror}.") from None


@contextmanager
def refusing_damage(noun: str, *other_signs: type[Exception]) -> Iterator[None]:
    signs: tuple[type[Exception], ...] = (*_DAMAGE, *other_signs)
    try:
        yield
    except signs as error:
        raise PlayfieldError(f"This is not a Playfield {noun}, or it is cut or damaged ({error}).") from None


def describe_limit(most: int) -> str:
    return f"{most // 10**6} MB in all and {MOST_IN_ONE_PART // 10**6} MB in one part"


def require_format(found: int, newest: int) -> None:
    if found > newest:
        raise PlayfieldError(f"It is in format {found}, and needs a newer Playfield than this one.")


def pack_archive(parts: Mapping[str, bytes], level: int = 6) -> bytes:
    """`level` is zlib's, from 1 for the quickest to 9 for the smallest."""
    with BytesIO() as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=level) as zipped:
            for name, content in parts.items():
                zipped.writestr(name, content)
        return file.getvalue()
