"""Explosions, sparks, floating text and shake, as they are at one instant."""

from collections.abc import Sequence
from math import cos, floor, sin, tau

from engine.cache import cached
from engine.frame.frame import Frame
from engine.media import font
from engine.media.colours import WHITE, Colour, Tint, shades_of
from engine.render.picture import DOT, Crowd, Pen, Stamp
from engine.render.projection import Flat, Rect
from engine.space.arithmetic import clamp
from engine.systems.cues import Effect

SPARK_REACH, SPARK_FALL = 16, 10  # in the pixels of a sprite
GOLDEN = 0.618034  # the golden ratio's multiples spread evenly, so sparks need no random numbers
FLIGHT_BYTES = 120  # for a cache to count
FAINT: Tint = (255, 255, 255, 110)


def paint_effects(
    stamps: list[Stamp | Crowd], projection: Flat, frame: Frame, effects: Sequence[Effect], *, calm: bool
) -> None:
    for effect in sorted(effects, key=lambda each: bool(each.text)):  # text over all else
        run = effect.progress
        x, y, scale = projection.to_screen(effect.x, effect.y)
        pen = Pen(stamps, x, y, scale * frame.zoom)
        if effect.art and effect.sparks:
            _paint_sparks(pen, effect, effect.art.colour, run)
        elif effect.art:
            bitmap = effect.art.frames[int(run * len(effect.art.frames))]
            pen.stamp(bitmap, -bitmap.width / 2, -bitmap.height / 2, FAINT if calm else WHITE)
        elif effect.text:
            size = max(round(pen.scale), 1)  # a whole scale, even in perspective, keeps the text readable
            field = projection.field
            half = (font.measure(effect.text) / 2 + 1) * size
            x, y = (
                clamp(x, field.x + half, field.x + field.width - half),
                max(y - (10 + 8 * run) * size, field.y + size),
            )
            pen = Pen(stamps, x, y, size)
            for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                pen.write(effect.text, across, down, (0, 0, 0, 255), align=0.5)
            pen.write(effect.text, 0, 0, WHITE, align=0.5)


def _paint_sparks(pen: Pen, effect: Effect, colour: Colour, run: float) -> None:
    """Sparks are of four kinds: small or large, in either of two shades. The large ones soon shrink."""
    shades, alpha, sizes = shades_of(colour)[:2], round(255 * min(3 * (1 - run), 1)), (1, 2 if run < 0.45 else 1)
    sides = [max(round(size * pen.scale), 1) for size in sizes]
    kinds = [Stamp(DOT, Rect(0, 0, side, side), (*shade, alpha)) for shade in shades for side in sides]
    flown, fallen = (1 - (1 - run) ** 2) * pen.scale, SPARK_FALL * run * run * pen.scale
    numbers, lefts, tops = [], [], []
    for kind, across, down in _flights(effect.x + 3 * effect.y, effect.sparks):
        half = sizes[kind % 2] * pen.scale / 2
        numbers.append(kind)
        lefts.append(floor(pen.x + across * flown - half + 0.5))
        tops.append(floor(pen.y + down * flown + fallen - half + 0.5))
    pen.stamps.append(Crowd(kinds, numbers, lefts, tops, [0.0] * len(numbers)))


@cached(lambda flights, *_: FLIGHT_BYTES * len(flights))
def _flights(seed: float, sparks: int) -> list[tuple[int, float, float]]:
    """Each spark's kind, and how far it flies across and down."""
    flights = []
    for number in range(sparks):
        spread = (number * GOLDEN + seed / 17) % 1
        reach = SPARK_REACH * (0.35 + (number * 0.137 + spread) % 1) * (1 + sparks / 40)
        shade, is_large = number % 3 % 2, number % 2
        flights.append((2 * shade + is_large, cos(spread * tau) * reach, sin(spread * tau) * reach))
    return flights


def jolt(effects: Sequence[Effect]) -> tuple[float, float, float]:
    """The board's shake across and down, and the brightness of its flash from 0 to 1."""
    strength, age = max(
        ((each.shake * (1 - each.progress), each.progress * each.seconds) for each in effects), default=(0, 0)
    )
    flash = max((1 - each.progress * each.seconds / 0.15 for each in effects if each.shake >= 3), default=0)
    return strength * sin(age * 83 + 1), strength * cos(age * 61), max(flash, 0)
