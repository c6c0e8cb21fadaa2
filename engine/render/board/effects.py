"""Explosions, sparks, floating text and shake, as they are at one instant."""

from collections.abc import Sequence
from math import cos, sin, tau

from engine.frame.frame import Frame
from engine.media import font
from engine.media.colours import WHITE, Colour, Tint, shades_of
from engine.render.picture import Crowd, Pen, Stamp
from engine.render.projection import Flat
from engine.space.arithmetic import clamp
from engine.systems.cues import Effect

SPARK_REACH, SPARK_FALL = 16, 10  # in the pixels of a sprite
GOLDEN = 0.618034  # the golden ratio's multiples spread evenly, so sparks need no random numbers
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
    shades, flown = shades_of(colour), 1 - (1 - run) ** 2
    for number in range(effect.sparks):
        spread = (number * GOLDEN + (effect.x + 3 * effect.y) / 17) % 1
        reach = SPARK_REACH * flown * (0.35 + (number * 0.137 + spread) % 1) * (1 + effect.sparks / 40)
        size = 2 if run < 0.45 and number % 2 else 1
        x, y = cos(spread * tau) * reach, sin(spread * tau) * reach + SPARK_FALL * run * run
        pen.fill(x - size / 2, y - size / 2, size, size, (*shades[number % 3 % 2], round(255 * min(3 * (1 - run), 1))))


def jolt(effects: Sequence[Effect]) -> tuple[float, float, float]:
    """The board's shake across and down, and the brightness of its flash from 0 to 1."""
    strength, age = max(
        ((each.shake * (1 - each.progress), each.progress * each.seconds) for each in effects), default=(0, 0)
    )
    flash = max((1 - each.progress * each.seconds / 0.15 for each in effects if each.shake >= 3), default=0)
    return strength * sin(age * 83 + 1), strength * cos(age * 61), max(flash, 0)
