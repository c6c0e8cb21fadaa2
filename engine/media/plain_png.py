"""The simplest form of PNG, with 8-bit RGBA and no filter, which a browser can write and read without Pillow."""

import zlib
from struct import Struct, pack

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_FORM = bytes((8, 6, 0, 0, 0))  # 8 bits, RGBA, the one compression and filter method, and no interlacing
_OPENING = Struct(">8s4x4sII5s4xI4s")  # the signature, the header chunk, and the size and name of the data chunk


def write_plain_png(width: int, height: int, rgba: bytes) -> bytes:
    rows = b"".join(b"\0" + rgba[start : start + 4 * width] for start in range(0, len(rgba), 4 * width))
    chunks = b"IHDR" + pack(">II", width, height) + _FORM, b"IDAT" + zlib.compress(rows), b"IEND"
    return _SIGNATURE + b"".join(pack(">I", len(each) - 4) + each + pack(">I", zlib.crc32(each)) for each in chunks)


def read_plain_png(content: bytes, most_pixels: int) -> tuple[int, int, bytes] | None:
    """The width, the height and the pixels. None for a file in any other form."""
    signature, _, width, height, form, size, name = _OPENING.unpack_from(content.ljust(_OPENING.size))
    if (signature, form, name) != (_SIGNATURE, _FORM, b"IDAT") or not 0 < width * height <= most_pixels:
        return None
    step = 4 * width + 1
    try:
        rows = zlib.decompressobj().decompress(content[_OPENING.size : _OPENING.size + size], step * height)
    except zlib.error:
        return None
    if len(rows) != step * height or any(rows[::step]):
        return None
    return width, height, b"".join(rows[start + 1 : start + step] for start in range(0, len(rows), step))
