"""A site's fonts. Each file is replaced by its metrics, and by pictures of as many characters as are worth fetching."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

from engine.export.contents import Contents
from engine.media.font_files import prepared_file, read_font
from engine.media.lettering import composed
from engine.media.typeface import Font, Glyph

SPARE_BYTES = 250_000  # at each size, for the characters that no file of the game holds
GLYPH_BYTES = 12  # besides its ink
LATIN_1 = frozenset(map(chr, range(256)))

_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|&#(\d{1,5});")  # in Python, TOML or JSON, and in XML


def with_prepared_fonts(
    files: Mapping[str, bytes], contents: Contents, warn: Callable[[str], None]
) -> dict[str, bytes]:
    prepared, wanted = dict(files), LATIN_1 | _characters_in(files.values() if contents.fonts else ())
    for place, path in contents.files.items():
        if path in contents.fonts:
            fonts = {size: read_font(path, size) for size in sorted(contents.fonts[path])}
            sizes = {size: (font, _glyphs(font, wanted)) for size, font in fonts.items()}
            prepared[place] = prepared_file(sizes)
            if lacking := max(len(font.advances) - len(glyphs) for font, glyphs in sizes.values()):
                warn(
                    f"The site leaves out {lacking:,} characters of {path.name} that none of the game's files holds. "
                    "If the game computes one of those, it shows as a box: write it in any of the game's files."
                )
    return prepared


def _characters_in(files: Iterable[bytes]) -> set[str]:
    """Those of the text files, in both cases."""
    found: set[str] = set()
    for content in files:
        with suppress(UnicodeDecodeError):
            text = content.decode()
            found.update(text, composed(text))
            found.update(chr(int(code, 16) if code else int(number)) for code, number in _ESCAPE.findall(text))
    return found.union(*(each.upper() + each.lower() for each in found))


def _glyphs(font: Font, wanted: frozenset[str]) -> dict[str, Glyph]:
    glyphs, room = {each: font.glyph(each) for each in sorted(wanted & font.advances.keys())}, SPARE_BYTES
    for character in sorted(font.advances.keys() - wanted):
        glyph = font.glyph(character)
        if (room := room - len(glyph.ink) - GLYPH_BYTES) < 0:
            break
        glyphs[character] = glyph
    return glyphs
