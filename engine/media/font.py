"""The pixel font. Letters are stamps like any sprite, so text is as cheap and as crisp as the rest."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from sys import getsizeof
from typing import NamedTuple

from engine.cache import cached
from engine.media.art import Bitmap

CAP_HEIGHT = 7
LINE = 11

Dots = frozenset[tuple[int, int]]  # (x, y) of each inked pixel. y counts down from the top of a capital

# Characters that share another character's picture.
_TWINS = (
    str.maketrans("АВЕКМНОРСТХІЈЅӘӨҮаеорсухіјѕћәһ", "ABEKMHOPCTXIJSƏΘYaeopcyxijsħəh")
    | str.maketrans("ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧκνο", "ABГEZHIKMNOПPTYФXкvo")
    | str.maketrans("Đẞĸ‐‒―−⁄′ʼ‛‟\t", "Ðßк-–—-/'’‘“ ")
)
_CARON_BESIDE = str.maketrans({"ď": "d’", "ť": "t’", "ľ": "l’", "Ľ": "L’"})  # as Czech and Slovak print them
_DOTLESS = {"i": "ı", "j": "ȷ"}
_ABOVE = {
    "\u0300": "#. .#",  # grave
    "\u0301": ".# #.",  # acute
    "\u0302": ".#. #.#",  # circumflex
    "\u0303": ".#.# #.#.",  # tilde
    "\u0304": "###",  # macron
    "\u0306": "#..# .##.",  # breve
    "\u0307": "#",  # dot
    "\u0308": "#.#",  # diaeresis
    "\u0309": "## .#",  # hook
    "\u030a": "### #.# ###",  # ring
    "\u030b": ".#..# #..#.",  # double acute
    "\u030c": "#.# .#.",  # caron
    "\u031b": "....# ...#.",  # horn
}
_BELOW = {"\u0323": ". #", "\u0326": ".# #.", "\u0327": ".# ##", "\u0328": "..#. ..##"}  # dot, comma, cedilla, ogonek


class Letter(NamedTuple):
    bitmap: Bitmap
    rise: int = 0  # how many of the bitmap's rows are above the top of a capital


@cache
def _drawn() -> dict[str, tuple[int, Dots]]:
    """Each letter's width and dots. A block of font.txt is a line of characters, and then their pictures."""
    letters: dict[str, tuple[int, Dots]] = {" ": (3, frozenset())}
    for block in (files("engine.media") / "font.txt").read_text("utf-8").split("\n\n"):
        for character, *rows in zip(*map(str.split, block.splitlines()), strict=True):
            letters[character] = len(rows[0]), _dots(rows)
    return letters


def _dots(rows: list[str]) -> Dots:
    return frozenset((x, y) for y, row in enumerate(rows) for x, ink in enumerate(row) if ink == "#")


@cached()
def _letter(character: str, accents: str) -> Letter:
    """Adds accents to the plain letter, so that the font needs no picture for each accented letter."""
    character = character.translate(_TWINS)
    if not _ABOVE.keys().isdisjoint(accents):
        character = _DOTLESS.get(character, character)
    width, dots = _drawn().get(character) or _drawn()["□"]
    for accent in accents:
        if rows := (_ABOVE.get(accent) or _BELOW.get(accent, "")).split():
            top, bottom = min((y for _, y in dots), default=2), max((y for _, y in dots), default=0)
            if accent in _ABOVE and top == 0:  # a tall letter gives up a row, so that the accent stays on its line
                spare = 1 if character.islower() else 2
                dots, top = frozenset((x, y + (y < spare)) for x, y in dots if y != spare), 1
            y = max(top - len(rows) - 1, -2) if accent in _ABOVE else max(bottom + 1, CAP_HEIGHT)
            x = max(width - len(rows[0]) + 1, 0) // 2
            dots, width = dots | {(x + dx, y + dy) for dx, dy in _dots(rows)}, max(width, len(rows[0]))
    top, bottom = min([0, *(y for _, y in dots)]), max([0, *(y for _, y in dots)])
    rgba = b"".join(bytes([255 * ((x, y) in dots)] * 4) for y in range(top, bottom + 1) for x in range(width))
    return Letter(Bitmap(width, bottom + 1 - top, rgba), -top)


@cached(lambda letters, text: getsizeof(letters) + getsizeof(text))
def spell(text: str) -> tuple[Letter, ...]:
    """The letters of a line. A character that the font lacks shows as a box."""
    letters: list[list[str]] = []
    for each in "".join(map(_parts, unicodedata.normalize("NFC", text).translate(_CARON_BESIDE))):
        if unicodedata.category(each) not in ("Mn", "Cf"):
            letters.append([each, ""])
        elif letters:
            letters[-1][1] += each
    return tuple(_letter(character, accents[:3]) for character, accents in letters)


def _parts(character: str) -> str:
    """Splits a character into a letter and its accents. Numbers like ² stay whole, or 10² would read 102."""
    return character if unicodedata.category(character) == "No" else unicodedata.normalize("NFKD", character)


def lines_of(text: str) -> list[str]:
    """Splits at the line ends of any system. Unlike `splitlines`, it keeps an empty last line."""
    return re.split(r"\r\n?|\n", text)


@cached(lambda _, text: getsizeof(text))
def measure(text: str) -> int:
    return max(sum(letter.bitmap.width + 1 for letter in spell(text)) - 1, 0)


@cached(lambda lines, text, _: sum(map(getsizeof, (text, *lines))))
def wrap(text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for gap, word in re.findall(rf"(\s*)(\S{{1,{max(width // 6, 1)}}})", text):  # a path may be wider than a line
        if lines and measure(f"{lines[-1]}{gap}{word}") <= width:
            lines[-1] += f"{gap}{word}"
        else:
            lines.append(word)
    return tuple(lines)
