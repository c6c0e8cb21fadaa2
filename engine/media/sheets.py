"""Frames that are cut from one picture."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from engine.errors import PlayfieldError
from engine.media.art import Bitmap, read_picture
from engine.media.colours import Colour


def frames_from_strip(path: Path, count: int) -> tuple[Bitmap, ...]:
    """Cuts a picture into `count` frames that stand side by side."""
    strip = read_picture(path)
    if type(count) is not int or count < 1 or strip.width % count:
        raise PlayfieldError(
            f"{path} is {strip.width} x {strip.height}, so it does not hold {count!r} equal frames side by side. "
            "For a sheet with several rows, give the `size` of a frame."
        )
    width = strip.width // count
    return tuple(strip.crop(number * width, 0, width, strip.height) for number in range(count))


def frames_from_sheet(
    path: Path, size: Sequence[int], cells: Iterable[int] | None, margin: int, spacing: int
) -> tuple[Bitmap, ...]:
    """Cuts a sheet into frames. Cells count from 0, across and then down. `cells=None` takes every cell."""
    if not (isinstance(size, Sequence) and len(size) == 2 and all(type(side) is int and side > 0 for side in size)):
        raise PlayfieldError(f"`size` is a frame's width and height in pixels, such as (16, 16), and not {size!r}.")
    if not all(type(gap) is int and gap >= 0 for gap in (margin, spacing)):
        raise PlayfieldError(f"`margin` and `spacing` are whole numbers from 0 up, not {margin!r} and {spacing!r}.")
    sheet, (width, height) = read_picture(path), size
    xs, ys = (
        range(margin, sheet.width - width + 1, width + spacing),
        range(margin, sheet.height - height + 1, height + spacing),
    )
    count = len(xs) * len(ys)
    holds = f"{path} is {sheet.width} x {sheet.height}, so it holds {count} cells of {width} x {height}"
    chosen = list(range(count) if cells is None else cells if isinstance(cells, Iterable) else [cells])
    if not (count and chosen):
        raise PlayfieldError(f"{holds}, and a sprite needs at least one.")
    for cell in chosen:
        if type(cell) is not int or not 0 <= cell < count:
            raise PlayfieldError(f"{holds}. They count from 0, so there is no cell {cell!r}.")
    return tuple(sheet.crop(xs[cell % len(xs)], ys[cell // len(xs)], width, height) for cell in chosen)


def main_colour(bitmap: Bitmap) -> Colour:
    """The bitmap's commonest colour. Bright colours count for more, or a dark outline would often win."""
    step = 4 * (1 + len(bitmap.rgba) // 40_000)  # a sample is enough for a large picture
    counts = Counter(bitmap.rgba[at : at + 3] for at in range(0, len(bitmap.rgba), step) if bitmap.rgba[at + 3] > 127)
    red, green, blue = max(counts, key=lambda colour: counts[colour] * (max(colour) + 1), default=b"\xff\xff\xff")
    return red, green, blue
