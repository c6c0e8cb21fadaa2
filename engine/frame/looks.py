"""Makes a Look from a Sprite, a Text or a shape."""

from collections.abc import Mapping
from math import atan2, degrees, hypot

from engine.ecs import validate
from engine.frame.figures import Look
from engine.graphics.drawings import Box, Disc, Drawing, Line, Polygon, Text, lettering_of
from engine.graphics.sprites import Sprite
from engine.media.art import Art
from engine.media.colours import Tint, rgba
from engine.media.shapes import SQUARE, WIDEST_DISC, WIDEST_POLYGON, disc, polygon
from engine.media.typeface import Font
from engine.space.arithmetic import clamp

TINY = 1e-9  # a size up to this counts as 0, since subtracting 0.1 ten times from 1 leaves 1e-16


def look_of_sprite(sprite: Sprite, art: Art) -> Look:
    """The sprite's angle is left out, since Figures stores angles apart."""
    scale, alpha = (sprite.scale, sprite.alpha) if sprite.scale > TINY else (0, 0)
    tint = _tint(sprite.tint, alpha)
    return Look(art, sprite.frame, bool(sprite.mirrored), sprite.turns, sprite.layer, 0, (scale, scale), tint)


def look_of_drawing(drawing: Drawing, zoom: int, fonts: Mapping[str, Font]) -> Look | None:
    """Returns None for a drawing with no size. The look of a Line or a Polygon is centred on its `middle`."""
    validate(drawing)  # a system may have assigned anything to the drawing
    look = Look(SQUARE, layer=drawing.layer, tint=_tint(drawing.colour, drawing.alpha))
    match drawing:
        case Text(size=size):
            look = look._replace(lettering=lettering_of(drawing, zoom, fonts), scale=(size, size))
        case Box(width=width, height=height, angle=angle):
            look = look._replace(scale=(width / zoom, height / zoom), angle=angle % 360)
        case Polygon(size=(width, height), angle=angle):
            cols, rows = (int(clamp(round(side / zoom), 1, WIDEST_POLYGON)) for side in (width, height))
            art = polygon(drawing.unit_points, cols, rows) if width and height else SQUARE
            look = look._replace(art=art, scale=(width / zoom / cols, height / zoom / rows), angle=angle % 360)
        case Line(dx=dx, dy=dy, thickness=thickness):
            look = look._replace(scale=(hypot(dx, dy) / zoom, thickness), angle=degrees(atan2(dy, dx)) % 180)
        case Disc(radius=radius):
            pixels = int(clamp(round(2 * radius / zoom), 1, WIDEST_DISC))
            scale = 1 if pixels < WIDEST_DISC and radius > TINY else 2 * radius / zoom / pixels
            look = look._replace(art=disc(pixels), scale=(scale, scale))
    return look if min(look.scale) > TINY else None


def _tint(colour: str, alpha: float) -> Tint:
    red, green, blue, own_alpha = rgba(colour)
    return red, green, blue, round(own_alpha * clamp(alpha, 0, 1))
