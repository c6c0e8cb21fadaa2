"""The pixel font. Letters are stamps like any sprite, so text is as cheap and as crisp as the rest."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from engine.media.art import Bitmap, frames_from_text

CAP_HEIGHT = 7
LINE = 11

_SPACE = Bitmap(3, 1, bytes(12))


@cache
def _letters() -> dict[str, Bitmap]:
    """Each block of font.txt is a line of characters, and then their pictures side by side."""
    letters = {" ": _SPACE}
    for block in (files("engine.media") / "font.txt").read_text("utf-8").split("\n\n"):
        characters, pixels = block.split("\n", 1)
        letters.update(zip(characters.split(), frames_from_text(pixels, (255, 255, 255), {}), strict=True))
    return letters


@lru_cache(maxsize=1024)
def spell(text: str) -> tuple[Bitmap, ...]:
    """Accents are dropped, and what the font still lacks shows as a question mark."""
    letters = _letters()
    plain = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return tuple(letters.get(each, letters["?"]) for each in plain)


def measure(text: str) -> int:
    return max(sum(letter.width + 1 for letter in spell(text)) - 1, 0)


@lru_cache(maxsize=64)
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for gap, word in re.findall(rf"(\s*)(\S{{1,{max(width // 6, 1)}}})", text):  # a path may be wider than a line
        if lines and measure(f"{lines[-1]}{gap}{word}") <= width:
            lines[-1] += f"{gap}{word}"
        else:
            lines.append(word)
    return tuple(lines)
