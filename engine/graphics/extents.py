"""How large a text or a sprite shows, in playfield pixels. It is the same on every machine."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from engine.ecs import Entity, World, validate
from engine.errors import unknown
from engine.graphics.drawings import ALIGNMENTS, Box, Disc, Line, Polygon, Text, lettering_of
from engine.graphics.sprites import Sprite
from engine.media.art import Art
from engine.media.shapes import Corners, crossings
from engine.media.typeface import Font
from engine.plugin import Plugin
from engine.space.angles import bearing, direction


@dataclass(frozen=True, slots=True)
class Zoom:
    """The mode's `zoom`, as a resource."""

    times: int = 1


class Outline(NamedTuple):
    """A rectangle that something shows in, about a centre that counts from its Position."""

    width: float
    height: float
    layer: int
    x: float = 0
    y: float = 0
    angle: float = 0
    round: bool = False
    corners: Corners = ()  # of a polygon inside the rectangle, as shares of its sides

    def contains(self, x: float, y: float) -> bool:
        x, y = x - self.x, y - self.y
        if self.angle:
            cosine, sine = direction(self.angle)
            x, y = x * cosine + y * sine, y * cosine - x * sine
        if self.corners:
            edges = crossings(self.corners, y / self.height + 0.5)
            return sum(edge <= x / self.width + 0.5 for edge in edges) % 2 == 1
        if self.round:
            return 4 * (x * x + y * y) < self.width * self.width
        return -self.width <= 2 * x < self.width and -self.height <= 2 * y < self.height


def text_size(world: World, text: Text | str) -> tuple[float, float]:
    """The width and the height that a Text takes up."""
    validate(text := text if isinstance(text, Text) else Text(text))
    zoom = world[Zoom].times
    (width, height), scale = lettering_of(text, zoom, world.cached(_all_fonts)).size, max(text.size, 0) * zoom
    return width * scale, height * scale


def art_of(world: World, name: str) -> Art:
    art = world.cached(_all_art)
    if name not in art:
        raise unknown("sprite", name, art)
    return art[name]


def _all_art(world: World) -> dict[str, Art]:
    return {name: art for each in world.plugins if isinstance(each, Plugin) for name, art in each.art.items()}


def _all_fonts(world: World) -> dict[str, Font]:
    return {name: font for each in world.plugins if isinstance(each, Plugin) for name, font in each.fonts.items()}


def outlines_of(world: World, entity: Entity) -> Iterator[Outline]:
    """One for each thing that the entity shows."""
    zoom = world[Zoom].times
    for part in world.components(entity):
        match part:
            case Sprite(name, layer, frame, _, turns, angle, scale):
                frames = art_of(world, name).frames
                bitmap, scale = frames[frame % len(frames)], scale * zoom
                yield Outline(bitmap.width * scale, bitmap.height * scale, layer, angle=angle + 90 * turns)
            case Box(width, height):
                yield Outline(width, height, part.layer, angle=part.angle)
            case Polygon(size=(width, height)) if width and height:
                yield Outline(width, height, part.layer, *part.middle, part.angle, corners=part.unit_points)
            case Disc(radius):
                yield Outline(2 * max(radius, 0), 2 * radius, part.layer, round=True)
            case Line(dx, dy):
                length, thickness = sqrt(dx * dx + dy * dy), part.thickness * zoom
                yield Outline(length, thickness, part.layer, dx / 2, dy / 2, bearing(dx, dy))
            case Text():
                width, height = text_size(world, part)
                yield Outline(width, height, part.layer, x=width * (0.5 - ALIGNMENTS[part.align]))
