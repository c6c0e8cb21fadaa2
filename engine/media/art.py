"""Pictures as plain data, made from a grid of characters or a PNG."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import chain
from pathlib import Path
from struct import Struct
from typing import TYPE_CHECKING, NamedTuple

from engine.cache import cached
from engine.errors import PlayfieldError, blame, unknown
from engine.files import read_file
from engine.media.colours import Colour, rgb, rgba, shades_of
from engine.media.plain_png import read_plain_png

if TYPE_CHECKING:
    from PIL import Image  # a browser has no Pillow, so a running game must not need it

LONGEST_SIDE = 4096
DECODED = Path("/pictures")  # the folder where a browser finds the pictures that the export decoded
PICTURE_READ = "playfield.read_picture"  # an audit event, which the export listens for

_CLEAR = bytes(4)
_SIZE = Struct("<II")


class Bitmap(NamedTuple):
    width: int
    height: int
    rgba: bytes

    @staticmethod
    def of(image: Image.Image) -> Bitmap:
        return Bitmap(image.width, image.height, image.convert("RGBA").tobytes())

    def image(self) -> Image.Image:
        from PIL import Image

        return Image.frombytes("RGBA", (self.width, self.height), self.rgba)

    def crop(self, x: int, y: int, width: int, height: int) -> Bitmap:
        if min(x, y) < 0 or min(width, height) < 1 or x + width > self.width or y + height > self.height:
            raise PlayfieldError(
                f"A part of {width} x {height} at ({x}, {y}) is not inside a picture of {self.width} x {self.height}."
            )
        starts = (4 * (row * self.width + x) for row in range(y, y + height))
        return Bitmap(width, height, b"".join(self.rgba[start : start + 4 * width] for start in starts))


@dataclass(frozen=True, slots=True, eq=False)
class Art:
    """A declared sprite: its frames for a window, and its glyph, tiles and colour for a terminal."""

    name: str
    glyph: str  # one ASCII character, or none
    tiles: tuple[str, ...]  # up to two columns of any text, for each frame
    colour: Colour
    frames: tuple[Bitmap, ...]

    def __post_init__(self) -> None:
        for frame in self.frames:
            if max(frame.width, frame.height) > LONGEST_SIDE:
                raise PlayfieldError(f"It is {frame.width} x {frame.height}, and a side can be {LONGEST_SIDE} at most.")

    @property
    def nbytes(self) -> int:
        return sum(len(frame.rgba) for frame in self.frames)


def frames_from_text(pixels: str, colour: str, inks: Mapping[str, str]) -> tuple[Bitmap, ...]:
    """Reads frames that stand side by side, with spaces between them.

    `.` is clear, `#` is the colour, `+` and `-` are its lighter and darker shades, `w` is white and `k` is black.
    """
    *_, alpha = rgba(colour)
    palette = {ink: bytes((*shade, alpha)) for ink, shade in zip("#+-", shades_of(rgb(colour)), strict=True)}
    palette |= {ink: bytes(rgba(name)) for ink, name in {"w": "white", "k": "black", **inks}.items()}
    palette.setdefault(".", _CLEAR)
    rows = [line.split() for line in pixels.splitlines() if line.strip()]
    if not rows:
        raise PlayfieldError("It has no pixels.")
    for number, row in enumerate(rows, 1):
        if list(map(len, row)) != list(map(len, rows[0])):
            raise PlayfieldError(f"Row {number} of its pixels is not as wide as row 1.")
        if strangers := sorted(set("".join(row)) - palette.keys()):
            raise unknown("ink", strangers[0], palette)
    return tuple(
        Bitmap(len(frame[0]), len(frame), b"".join(map(palette.__getitem__, "".join(frame))))
        for frame in zip(*rows, strict=True)
    )


def read_picture(path: Path) -> Bitmap:
    """Reads a picture file. A browser has no Pillow, so it reads the pixels that the export decoded."""
    if sys.platform == "emscripten":
        with blame(path):
            if not (decoded := DECODED / decoded_name(path)).exists():
                return _plain_picture(path)
            content = read_file(decoded, 1000)
        return Bitmap(*_SIZE.unpack_from(content), content[_SIZE.size :])
    bitmap = _decode(path)
    sys.audit(PICTURE_READ, path)
    return bitmap


def _plain_picture(path: Path) -> Bitmap:
    """A picture that came with a dropped map, which the export never saw."""
    if found := read_plain_png(read_file(path, 1000), LONGEST_SIDE**2):
        return Bitmap(*found)
    raise PlayfieldError("This page cannot read the picture.")


def keep_decoded(path: Path, bitmap: Bitmap) -> None:
    """Gives a browser's `read_picture` the pixels of a file that the page has decoded."""
    DECODED.mkdir(exist_ok=True)
    (DECODED / decoded_name(path)).write_bytes(_SIZE.pack(bitmap.width, bitmap.height) + bitmap.rgba)


def decoded_name(path: Path) -> str:
    """Names a decoded picture by its content, since a picture embedded in a map has no lasting name."""
    return sha256(read_file(path, 1000)).hexdigest()


def decoded_picture(path: Path) -> bytes:
    bitmap = _decode(path)
    return _SIZE.pack(bitmap.width, bitmap.height) + bitmap.rgba


def _decode(path: Path) -> Bitmap:
    from PIL import Image, ImageOps

    try:
        with Image.open(path) as image:
            ImageOps.exif_transpose(image, in_place=True)
            return Bitmap.of(_in_8_bits(image) if image.mode.startswith("I") else image)
    except Image.DecompressionBombError:
        raise PlayfieldError(f"{path} has too many pixels.") from None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, or is not a picture"
        raise PlayfieldError(f"Cannot read {path}: {cause}.") from None


def _in_8_bits(grey: Image.Image) -> Image.Image:
    """Scales 16-bit grey down to 8 bits. Pillow's own conversion would clip the levels."""
    from PIL import Image

    levels, clear = grey.convert("I"), grey.info.get("transparency")
    shades = levels.point([level >> 8 for level in range(1 << 16)], "L")
    alpha = levels.point([255 * (level != clear) for level in range(1 << 16)], "L")
    return Image.merge("RGBA", [shades, shades, shades, alpha])


@cached(lambda result, *_: 2 * result.nbytes)
def recoloured(art: Art, swaps: tuple[tuple[str, str], ...]) -> Art:
    """The art with each pair of colours swapped, along with their lighter and darker shades."""
    shades = {
        old_shade: new_shade
        for old, new in swaps
        for old_shade, new_shade in zip(shades_of(rgb(old)), shades_of(rgb(new)), strict=True)
    }
    palette = {bytes((*old, 255)): bytes((*new, 255)) for old, new in shades.items()}

    def repaint(frame: Bitmap) -> Bitmap:
        pixels = (frame.rgba[at : at + 4] for at in range(0, len(frame.rgba), 4))
        return frame._replace(rgba=b"".join(palette.get(pixel, pixel) for pixel in pixels))

    return replace(art, colour=shades.get(art.colour, art.colour), frames=tuple(map(repaint, art.frames)))


@cached(lambda result, *_: 2 * len(result.rgba))
def oriented(bitmap: Bitmap, mirrored: bool, turns: int) -> Bitmap:
    """The bitmap mirrored left to right if asked, and then turned clockwise by `turns` quarters."""
    pixels = [bitmap.rgba[at : at + 4] for at in range(0, len(bitmap.rgba), 4)]
    rows = [pixels[at : at + bitmap.width][:: -1 if mirrored else 1] for at in range(0, len(pixels), bitmap.width)]
    for _ in range(turns):
        rows = [list(column) for column in zip(*reversed(rows), strict=True)]
    return Bitmap(len(rows[0]), len(rows), b"".join(chain.from_iterable(rows)))
