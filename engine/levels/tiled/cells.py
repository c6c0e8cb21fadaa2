"""A tile layer's data, in any of Tiled's encodings, as one gid for each cell."""

import sys
import zlib
from array import array
from base64 import b64decode
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from engine.errors import PlayfieldError
from engine.levels.tiled.schema import ChunkPart, LayerPart

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class Run(NamedTuple):
    """One row of a chunk, without the empty cells at its two ends."""

    col: int
    row: int
    gids: "array[int]"


def chunks_of(layer: LayerPart, infinite: bool) -> list[ChunkPart]:
    """A finite map's layer is one chunk."""
    whole = ChunkPart(width=layer.width, height=layer.height, data=layer.data)
    return [] if layer.type != "tilelayer" else layer.chunks if layer.chunks or infinite else [whole]


def runs_of(layer: LayerPart, infinite: bool) -> Iterator[Run]:
    for chunk in chunks_of(layer, infinite):
        gids = _decoded(chunk, layer.compression)
        for row in range(chunk.height if chunk.width else 0):
            line = gids[row * chunk.width : (row + 1) * chunk.width]
            if any(line):
                start = next(col for col, gid in enumerate(line) if gid)
                stop = next(col for col in range(len(line), 0, -1) if line[col - 1])
                yield Run(int(layer.x) + chunk.x + start, int(layer.y) + chunk.y + row, line[start:stop])


def gathered(runs: Iterable[Run], cols: range, rows: range) -> "array[int]":
    """The gids of those columns and rows in reading order, with 0 where there is no tile."""
    gids = array("I", bytes(4 * len(cols) * len(rows)))
    for run in runs:
        start, stop = max(run.col, cols.start), min(run.col + len(run.gids), cols.stop)
        if run.row in rows and start < stop:
            at = (run.row - rows.start) * len(cols) - cols.start
            gids[at + start : at + stop] = run.gids[start - run.col : stop - run.col]
    return gids


def _decoded(chunk: ChunkPart, compression: str) -> "array[int]":
    count = chunk.width * chunk.height
    if isinstance(chunk.data, str):
        content = _unpacked(chunk.data, compression, 4 * count + 4)
        gids = array("I", content[: len(content) // 4 * 4])
        if sys.byteorder == "big":
            gids.byteswap()
    else:
        gids = array("I", chunk.data)
    if len(gids) != count:
        amount = "more" if len(gids) > count else f"only {len(gids):,}"
        raise PlayfieldError(f"Its data is damaged: it should hold {count:,} tiles, and holds {amount}.")
    return gids


def _unpacked(text: str, compression: str, most: int) -> bytes:
    """Decodes Base64 and decompresses it. Stops at `most` bytes, however many a damaged file would give."""
    unpacker, its_error = _unpacker(compression) if compression else (None, ValueError)
    try:
        content = b64decode("".join(text.split()), validate=True)
        content = unpacker.decompress(content, most) if unpacker else content
    except (ValueError, its_error) as error:
        raise PlayfieldError(f"Its data is damaged: {error}.") from None
    if unpacker and not unpacker.eof and len(content) < most:
        raise PlayfieldError("Its data is damaged: it is cut short.")
    return content


def _unpacker(compression: str) -> tuple[Any, type[Exception]]:
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP), zlib.error
    if compression != "zstd":
        raise PlayfieldError(f"It has the unknown compression {compression!r}.")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdDecompressor(), zstd.ZstdError
