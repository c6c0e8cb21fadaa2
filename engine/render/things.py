"""Reads the figures off a world: its sprites, text and shapes."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import count, product
from typing import Any

from engine.ecs import Query, World, validate
from engine.game.assets import Assets
from engine.graphics.drawings import DRAWINGS, Line
from engine.graphics.sprites import Palette, Sprite
from engine.media.art import Art, recoloured
from engine.render.figures import Figure, Figures, Look, pack_figure
from engine.render.looks import look_of_drawing, look_of_sprite
from engine.render.tiling import Tiling
from engine.space.grid import Area, Grid
from engine.space.position import OnScreen, Position, Wraps

MOST_LOOKS = 4096  # remembered from frame to frame


class ThingReader:
    def __init__(self, world: World, assets: Assets, zoom: int) -> None:
        self._world, self._assets, self._zoom = world, assets, zoom
        self._palette = world[Palette]
        self._looks: dict[tuple[Any, ...], Look] = {}  # under that palette

    @cached_property
    def _with(self) -> dict[type, Query]:
        """Made on first use, so that a game that is never drawn does not keep these indexes up."""
        kinds = (Sprite, *DRAWINGS, Area, OnScreen, Wraps)
        return {kind: self._world.index(Query, (kind, Position), ()) for kind in kinds}

    def art(self, name: str) -> Art:
        return recoloured(self._assets.sprite(name), self._world[Palette].swaps)

    def things(self) -> Figures:
        """In spawn order. An entity may have several, such as a Box and a Text."""
        things = self._sprites().merged(list(self._drawings()))
        if self._with[Area].rows or self._with[OnScreen].rows:
            things = self._placed(things)
        return things.merged(list(self._other_parts(things)))

    def _sprites(self) -> Figures:
        known: dict[tuple[Any, ...], int] = defaultdict(count().__next__)  # numbers each look as it is first met
        packed = [
            pack_figure(
                entity,
                at.x,
                at.y,
                known[it.name, it.layer, it.frame, it.mirrored, it.turns, it.scale, it.tint, it.alpha],
                it.angle,
            )
            for entity, (it, at) in self._with[Sprite].sorted_rows().values()
        ]
        return Figures.unpack(packed, self._looks_of(known))

    def _looks_of(self, sprites: Iterable[tuple[Any, ...]]) -> list[Look]:
        """Each sprite is given as its fields, without its angle."""
        if self._palette is not self._world[Palette] or len(self._looks) > MOST_LOOKS:
            self._palette, self._looks = self._world[Palette], {}
        return [self._looks.get(each) or self._look(each) for each in sprites]

    def _look(self, fields: tuple[Any, ...]) -> Look:
        """An animation's frame counts on for ever, so each is made from the look of frame 0."""
        name, layer, frame, mirrored, turns, scale, tint, alpha = fields
        if frame and type(frame) is int:
            look = self._looks_of([(name, layer, 0, *fields[3:])])[0]._replace(frame=frame)
        else:
            sprite = Sprite(name, layer, frame, mirrored, turns, scale=scale, tint=tint, alpha=alpha)
            validate(sprite)  # a system may have assigned anything to it
            look = look_of_sprite(sprite, self.art(name))
        return self._looks.setdefault(fields, look)

    def _drawings(self) -> Iterator[Figure]:
        for kind in DRAWINGS:
            for entity, (drawing, at) in self._with[kind].rows.values():
                if look := look_of_drawing(drawing, self._zoom):
                    dx, dy = (drawing.dx, drawing.dy) if kind is Line else (0, 0)
                    yield Figure(entity, at.x + dx / 2, at.y + dy / 2, look)

    def _placed(self, things: Figures) -> Figures:
        """Repeats a thing with an Area in each of its cells, and marks one that is OnScreen."""
        grid, numbers, looks = self._world[Grid], array("q", things.numbers), list(things.looks)
        for kind in (Area, OnScreen):
            for entity, (area, _) in self._with[kind].rows.values():
                for place in _places_of(entity, things):
                    look, step = looks[numbers[place]], (grid.cell_width, grid.cell_height)
                    if kind is Area:
                        looks.append(look._replace(tiling=Tiling(area.cols, area.rows, step)))
                    else:
                        looks.append(look._replace(on_screen=True))
                    numbers[place] = len(looks) - 1
        return replace(things, numbers=numbers, looks=looks)

    def _other_parts(self, things: Figures) -> Iterator[Figure]:
        """What wraps and lies across an edge shows at the opposite one too."""
        width, height = self._world[Grid].width, self._world[Grid].height
        for entity in self._with[Wraps].rows:
            for _, x, y, look in map(things.__getitem__, _places_of(entity, things)):
                across, down = (side * self._zoom / 2 for side in look.extent)
                xs = [x] + [x + width] * (x < across) + [x - width] * (x > width - across)
                ys = [y] + [y + height] * (y < down) + [y - height] * (y > height - down)
                yield from (Figure(entity, *place, look) for place in list(product(xs, ys))[1:])


def _places_of(entity: int, things: Figures) -> range:
    return range(bisect_left(things.entities, entity), bisect_left(things.entities, entity + 1))
