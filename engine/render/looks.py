"""From the components that say how a thing looks to its Look."""

from math import atan2, degrees, hypot

from engine.ecs import validate
from engine.graphics.drawings import ALIGNMENTS, Box, Disc, Drawing, Line, Text
from engine.graphics.sprites import Sprite
from engine.media.art import Art
from engine.media.colours import Tint, rgb
from engine.media.shapes import SQUARE, WIDEST_DISC, disc
from engine.render.figures import Lettering, Look
from engine.space.arithmetic import clamp


def look_of_sprite(sprite: Sprite, art: Art) -> Look:
    """Without its angle, which belongs to its figure."""
    tint = _tint(sprite.tint, sprite.alpha if sprite.scale else 0)
    return Look(art, sprite.frame, bool(sprite.mirrored), sprite.turns, sprite.layer, 0, (sprite.scale,) * 2, tint)


def look_of_drawing(drawing: Drawing, zoom: int) -> Look | None:
    """None for one that has no size. A Line's look belongs at its middle."""
    validate(drawing)  # a system may have assigned anything to it
    look = Look(SQUARE, layer=drawing.layer, tint=_tint(drawing.colour, drawing.alpha))
    match drawing:
        case Text(text=text, size=size, align=align):
            look = look._replace(lettering=Lettering(str(text), ALIGNMENTS[align]), scale=(size, size))
        case Box(width=width, height=height, angle=angle):
            look = look._replace(scale=(width / zoom, height / zoom), angle=angle % 360)
        case Line(dx=dx, dy=dy, thickness=thickness):
            look = look._replace(scale=(hypot(dx, dy) / zoom, thickness), angle=degrees(atan2(dy, dx)) % 180)
        case Disc(radius=radius):
            pixels = int(clamp(round(2 * radius / zoom), 1, WIDEST_DISC))
            scale = 1 if pixels < WIDEST_DISC and radius > 0 else 2 * radius / zoom / pixels
            look = look._replace(art=disc(pixels), scale=(scale, scale))
    return look if min(look.scale) > 0 else None


def _tint(colour: str, alpha: float) -> Tint:
    return *rgb(colour), round(255 * clamp(alpha, 0, 1))
