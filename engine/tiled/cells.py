"""A tile layer's data, in any of Tiled's encodings, as one gid for each cell."""

import sys
import zlib
from array import array
from base64 import b64decode
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.errors import PlayfieldError
from engine.tiled.schema import ChunkPart, LayerPart

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class Run(NamedTuple):
    """Cells side by side, from the first that holds a tile to the last."""

    col: int
    row: int
    gids: "array[int]"


def chunks_of(layer: LayerPart) -> list[ChunkPart]:
    """A finite map's layer is one chunk."""
    whole = ChunkPart(width=layer.width, height=layer.height, data=layer.data)
    is_blank = not (layer.data.strip() if isinstance(layer.data, str) else layer.data)
    return layer.chunks or ([] if is_blank else [whole])


def runs_of(layer: LayerPart) -> Iterator[Run]:
    for chunk in chunks_of(layer):
        gids = _decoded(chunk, layer.compression)
        for row in range(chunk.height if chunk.width else 0):
            line = gids[row * chunk.width : (row + 1) * chunk.width]
            if any(line):
                start = next(col for col, gid in enumerate(line) if gid)
                stop = next(col for col in range(len(line), 0, -1) if line[col - 1])
                yield Run(int(layer.x) + chunk.x + start, int(layer.y) + chunk.y + row, line[start:stop])


def gathered(runs: Iterable[Run], cols: range, rows: range) -> "array[int]":
    """Those columns and rows in reading order, with 0 where there is no tile."""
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
    """It stops at `most` bytes, however many a damaged file would give."""
    try:
        packed = b64decode("".join(text.split()), validate=True)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most)
        if compression == "zstd":
            return _unpacked_zstd(packed, most)
    except (ValueError, zlib.error) as error:
        raise PlayfieldError(f"Its data is damaged: {error}.") from None
    if compression:
        raise PlayfieldError(f"It has the unknown compression {compression!r}.")
    return packed


def _unpacked_zstd(packed: bytes, most: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    try:
        return zstd.ZstdDecompressor().decompress(packed, most)
    except zstd.ZstdError as error:
        raise ValueError(error) from None
