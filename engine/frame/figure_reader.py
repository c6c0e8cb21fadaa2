"""Reads the figures off a world: its sprites, text and shapes."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count, product
from math import lcm
from typing import Any

from engine.cache import cached
from engine.ecs import InOverlay, Query, World, validate
from engine.ecs.state import are_identical, fields_reader
from engine.frame.figures import Figure, Figures, Look, pack_figure
from engine.frame.looks import look_of_drawing, look_of_sprite
from engine.frame.tiles import Repeat
from engine.game.assets import Assets
from engine.graphics.drawings import DRAWINGS, Line, Polygon
from engine.graphics.sprites import Palette, Sprite
from engine.media.art import Art, recoloured
from engine.space.grid import Area, Grid
from engine.space.position import OnScreen, Parallax, Point, Position, Wraps
from engine.ui.menus import Menu, drawings_of

LAYERS_IN_AN_OVERLAY = 1_000_000


class FigureReader:
    def __init__(self, world: World, assets: Assets, zoom: int) -> None:
        self._world, self._assets, self._zoom = world, assets, zoom
        self._palette = world[Palette]
        self._art: dict[str, Art] = {}  # by name, recoloured by `_palette`
        self._drawn: dict[tuple[int, type], tuple[Sequence[object], Look | None]] = {}  # in the latest frame

    @cached_property
    def _with(self) -> dict[type, Query]:
        """The queries are made on first use, so that a game that is never drawn does not maintain them."""
        kinds = (Sprite, *DRAWINGS, Area, OnScreen, Wraps, Menu, Parallax, InOverlay)
        return {kind: self._world.index(Query, (kind, Position), ()) for kind in kinds}

    def art(self, name: str) -> Art:
        """The named sprite under the world's Palette."""
        self._follow_palette()
        if name not in self._art:
            validate(Sprite(name))
            art, swaps = self._assets.sprite(name), self._palette.swaps
            self._art[name] = recoloured(art, swaps) if swaps else art
        return self._art[name]

    def _follow_palette(self) -> None:
        if self._palette is not self._world[Palette]:
            self._palette, self._art = self._world[Palette], {}

    def things(self, corner: Point, viewer: int | None = None) -> Figures:
        """The figures in spawn order. An entity may have several, such as a Box and a Text."""
        things = self._sprites().merged(list(self._drawings()))
        if hidden := {it for it, (fixed, _) in self._with[OnScreen].rows.values() if not fixed.shows_to(viewer)}:
            things = things.picked(place for place, entity in enumerate(things.entities) if entity not in hidden)
        if self._with[Area].rows or self._with[OnScreen].rows:
            things = self._placed(things)
        if self._with[Parallax].rows:
            things = self._scrolled(things, corner)
        if self._with[InOverlay].rows:
            things = self._raised(things)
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
        self._follow_palette()
        return Figures.unpack(packed, [_look(self._art.get(each[0]) or self.art(each[0]), each) for each in known])

    def _drawings(self) -> Iterator[Figure]:
        earlier, self._drawn = self._drawn, {}
        for kind in DRAWINGS:
            for entity, (drawing, at) in self._with[kind].rows.values():
                fields, (old_fields, look) = fields_reader(kind)(drawing), earlier.get((entity, kind), ((), None))
                if kind is Polygon or not are_identical(fields, old_fields):  # a list of points can change in place
                    look = look_of_drawing(drawing, self._zoom, self._assets.fonts)
                self._drawn[entity, kind] = fields, look
                if look:
                    dx, dy = drawing.middle if kind in (Line, Polygon) else (0, 0)
                    yield Figure(entity, at.x + dx, at.y + dy, look)

        for entity, (menu, at) in self._with[Menu].rows.values():
            for dx, dy, drawing, part in drawings_of(self._world, menu):
                if look := look_of_drawing(drawing, self._zoom, self._assets.fonts):
                    yield Figure(entity, at.x + dx, at.y + dy, look._replace(menu_part=part))

    def _scrolled(self, things: Figures, corner: Point) -> Figures:
        """Moves each thing with a Parallax along with the view, by the share that it does not scroll."""
        xs, ys = array("d", things.xs), array("d", things.ys)
        for entity, (share, _) in self._with[Parallax].rows.values():
            for place in _places_of(entity, things):
                xs[place] += corner[0] * (1 - share.x)
                ys[place] += corner[1] * (1 - share.y)
        return replace(things, xs=xs, ys=ys)

    def _raised(self, things: Figures) -> Figures:
        """Puts what lives in an overlay above all that is beneath the overlay."""
        numbers, looks = array("q", things.numbers), list(things.looks)
        for entity, (within, _) in self._with[InOverlay].rows.values():
            for place in _places_of(entity, things):
                look, numbers[place] = looks[numbers[place]], len(looks)
                looks.append(look._replace(layer=look.layer + within.depth * LAYERS_IN_AN_OVERLAY))
        return replace(things, numbers=numbers, looks=looks)

    def _placed(self, things: Figures) -> Figures:
        """Repeats a thing with an Area in each of its cells, and marks one that is OnScreen."""
        grid, numbers, looks = self._world[Grid], array("q", things.numbers), list(things.looks)
        for kind in (Area, OnScreen):
            for entity, (area, _) in self._with[kind].rows.values():
                for place in _places_of(entity, things):
                    look, step = looks[numbers[place]], (grid.cell_width, grid.cell_height)
                    if kind is Area:
                        looks.append(look._replace(tiling=Repeat(area.cols, area.rows, step)))
                    else:
                        looks.append(look._replace(on_screen=True))
                    numbers[place] = len(looks) - 1
        return replace(things, numbers=numbers, looks=looks)

    def _other_parts(self, things: Figures) -> Iterator[Figure]:
        """Copies of each wrapping figure that lies across an edge, for the opposite edge."""
        width, height = self._world[Grid].width, self._world[Grid].height
        for entity in self._with[Wraps].rows:
            for _, x, y, look in map(things.__getitem__, _places_of(entity, things)):
                across, down = (side * self._zoom / 2 for side in look.extent)
                xs = [x] + [x + width] * (x < across) + [x - width] * (x > width - across)
                ys = [y] + [y + height] * (y < down) + [y - height] * (y > height - down)
                yield from (Figure(entity, *place, look) for place in list(product(xs, ys))[1:])


@cached(lambda _, art, fields: art.nbytes)
def _look(art: Art, fields: tuple[Any, ...]) -> Look:
    """The look of a Sprite, from its fields without its angle."""
    name, layer, frame, mirrored, turns, scale, tint, alpha = fields
    cycle = lcm(len(art.frames), len(art.tiles) or 1)
    if type(frame) is int and frame >= cycle:  # an animation counts on for ever, and the same pictures come round
        return _look(art, (name, layer, frame % cycle, *fields[3:]))
    sprite = Sprite(name, layer, frame, mirrored, turns, scale=scale, tint=tint, alpha=alpha)
    validate(sprite)  # a system may have assigned anything to the Sprite
    return look_of_sprite(sprite, art)


def _places_of(entity: int, things: Figures) -> range:
    return range(bisect_left(things.entities, entity), bisect_left(things.entities, entity + 1))
