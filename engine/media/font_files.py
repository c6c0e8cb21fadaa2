"""Reads a font file. A site holds a prepared file in its place, since a browser has no Pillow or fontTools."""

import logging
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec

from engine.cache import cached
from engine.errors import PlayfieldError, blame
from engine.files import read_file
from engine.media.typeface import TALLEST_LINE, Font, Glyph

FONT_READ = "playfield.read_font"  # an audit event with the path and the size, which the export listens for
MOST_MEGABYTES = 64

_PREPARED = b"Playfield font\n"  # how a prepared file starts
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
_BLANK = " \t\u00a0"

# By the file's hash and the size, so that reloading a game does not make a second copy of a large font.
_fonts = WeakValueDictionary[tuple[bytes, int], Font]()


class _Prepared(NamedTuple):
    line: int
    runs: list[tuple[int, int, int]]  # a first code point, a last, and the advance that all of those have
    glyphs: dict[str, Glyph]


def read_font(path: Path, size: int) -> Font:
    with blame(path):
        content = read_file(path, MOST_MEGABYTES)
        sys.audit(FONT_READ, path, size)
        if (font := _fonts.get(key := (sha256(content).digest(), size))) is None:
            font = _fonts[key] = (_from_prepared if content.startswith(_PREPARED) else _from_tables)(content, size)
        return font


def prepared_file(fonts: Mapping[int, tuple[Font, Mapping[str, Glyph]]]) -> bytes:
    """For each size, it holds the advance of every character, and the given glyphs."""
    sizes = {size: _Prepared(font.line, list(_runs(font)), dict(glyphs)) for size, (font, glyphs) in fonts.items()}
    return _PREPARED + msgspec.msgpack.encode(sizes)


def _runs(font: Font) -> Iterator[tuple[int, int, int]]:
    advances, first = {ord(character): advance for character, advance in font.advances.items()}, 0
    for code, advance in sorted(advances.items()):
        if advances.get(code - 1) != advance:
            first = code
        if advances.get(code + 1) != advance:
            yield first, code, advance


def _from_prepared(content: bytes, size: int) -> Font:
    sizes = msgspec.msgpack.decode(content.removeprefix(_PREPARED), type=dict[int, _Prepared])
    if size not in sizes:
        raise PlayfieldError(f"The export did not see this font at size {size}. Declare it as the game loads.")
    line, runs, glyphs = sizes[size]
    return Font(line, {chr(code): step for first, last, step in runs for code in range(first, last + 1)}, glyphs.get)


def _from_tables(content: bytes, size: int) -> Font:
    """Lengths come from the font's tables, since rasterisers differ in how they round."""
    from fontTools.ttLib import TTFont
    from PIL import ImageFont

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it warns of harmless oddities in many fonts
    try:
        tables = TTFont(BytesIO(content), fontNumber=0, lazy=True)
        em, heights, widths = tables["head"].unitsPerEm, tables["hhea"], tables["hmtx"]

        def pixels(units: int) -> int:
            return int((2 * units * size + em) // (2 * em))

        advances = {chr(code): pixels(widths[name][0]) for code, name in (tables.getBestCmap() or {}).items()}
        gap = max(heights.lineGap, 0)
        baseline, line = pixels(heights.ascent + gap // 2), pixels(heights.ascent + abs(heights.descent) + gap)
        face = ImageFont.truetype(BytesIO(content), size, layout_engine=ImageFont.Layout.BASIC)
    except Exception:  # fontTools has no common class for what a damaged table raises
        raise PlayfieldError("It is damaged, or is not a TrueType or OpenType font (.ttf or .otf).") from None
    if not advances:
        raise PlayfieldError("The font has no table of Unicode characters.")
    if not 0 < line <= TALLEST_LINE or max(advances.values()) > TALLEST_LINE:
        raise PlayfieldError(f"At this size, its lines or its letters are not from 1 to {TALLEST_LINE} pixels.")
    space = advances.get(" ", max(size // 3, 1))
    advances |= dict.fromkeys(_BLANK, space) | dict.fromkeys(_INVISIBLE, 0)
    return Font(line, advances, partial(_rasterised, face, baseline))


@cached(lambda glyph, *_: len(glyph.ink) if glyph else 0)
def _rasterised(face: Any, baseline: int, character: str) -> Glyph | None:
    if character in _BLANK + _INVISIBLE:
        return Glyph()
    try:
        mask, (left, top) = face.getmask2(character, "L", anchor="ls")
    except (OSError, ValueError):  # this one outline is damaged
        return None
    if max(*mask.size, abs(left), abs(baseline + top)) > TALLEST_LINE:
        return None
    return Glyph(left, baseline + top, max(mask.size[0], 1), bytes(mask))
