"""What is in each cell, as bytes: an agent's view of a game."""

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from math import ceil, floor
from typing import Any

from engine.ecs import Entity, Index, Prefab, World
from engine.play.plugin import Symbol
from engine.systems.animation import Sprite
from engine.systems.space import Area, Collider, Grid, Position, Static

Thing = tuple[int, Entity, int, Position, Collider | None, Area | None]  # layer, entity, number and place
Patch = tuple[range, range]  # columns and rows


class Key:
    """The numbers that stand for things. 0 is an empty cell, and 255 whatever there is no number left for."""

    def __init__(self, prefabs: list[str], symbols: Mapping[str, Symbol], square: tuple[int, int]) -> None:
        self.square = square
        self.names = ["", *prefabs]
        # A Static thing may have a state that a map can show, like an open door. It counts where it is a component
        # that can only be replaced, because only then is the index told of a change.
        self.states: list[tuple[str, tuple[object, ...], int]] = []
        for character, symbol in symbols.items():
            first = next(each for each in symbols.values() if each.prefab == symbol.prefab)
            if symbol is not first and symbol.components and all(map(_is_fixed, symbol.components)):
                self.states.append((symbol.prefab, symbol.components, min(len(self.names), 255)))
                self.names.append(f"{symbol.prefab} {character}")
        self.numbers = {name: min(number, 255) for number, name in enumerate(self.names)}

    def __call__(self, world: World) -> tuple["_Scenery", "_Movers"]:
        return world.index(_Scenery, self), world.index(_Movers, self)

    def patch(self, at: Position, collider: Collider | None, area: Area | None, grid: Grid) -> Patch:
        """The squares whose centres it covers, and at least the one that it is centred in."""
        (wide, high), x, y = self.square, at.x, at.y
        if area:
            width: float = area.cols * grid.cell_width
            height: float = area.rows * grid.cell_height
            x, y = x + (width - grid.cell_width) / 2, y + (height - grid.cell_height) / 2
        else:
            width, height = (collider.width, collider.height) if collider else (0, 0)
        cols, rows = grid.cols * grid.cell_width // wide, grid.rows * grid.cell_height // high
        return _span(x / wide, width / wide, cols), _span(y / high, height / high, rows)


@lru_cache(maxsize=4096)
def _span(middle: float, size: float, extent: int) -> range:
    start = ceil(middle - size / 2 - 0.5) if size >= 2 else floor(middle)
    stop = ceil(middle + size / 2 - 0.5) if size >= 2 else start + 1
    return range(start if start > 0 else 0, stop if stop < extent else extent)


def _is_fixed(component: Any) -> bool:
    kind: Any = type(component)
    return hasattr(kind, "__dataclass_params__") and (kind.__dataclass_params__.frozen or not fields(kind))


class _Scenery(Index):
    """The Static things, kept drawn."""

    kinds = (Prefab, Position, Static)

    def __init__(self, key: Key) -> None:
        self.optional = (Collider, Area, *{type(part) for _, parts, _ in key.states for part in parts})
        self._key = key
        self._things: dict[Entity, tuple[int, Position, Collider | None, Area | None]] = {}
        self.redraw(Grid(0, 0, *key.square))

    def redraw(self, grid: Grid) -> None:
        self.grid, self.cols = grid, grid.width // self._key.square[0]
        (wide, high), rows = self._key.square, grid.height // self._key.square[1]
        self.sizes = tuple(map(float, (wide, high, self.cols * wide, rows * high)))  # of a square, and of all
        self.cells = bytearray(self.cols * rows)
        self._places: dict[Entity, list[int]] = {}
        self._piles: dict[int, list[Entity]] = {}
        for entity in self._things:
            self._draw(entity)

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        prefab, at, _, collider, area, *state = components
        number = self._key.numbers[prefab.name]
        for name, parts, its_number in self._key.states:
            if name == prefab.name and all(map(state.__contains__, parts)):
                number = its_number
        self._things[entity] = number, at, collider, area
        if self.cells:
            self._draw(entity)

    def _draw(self, entity: Entity) -> None:
        number, at, collider, area = self._things[entity]
        cols, rows = self._key.patch(at, collider, area, self.grid)
        self._places[entity] = [row * self.cols + col for row in rows for col in cols]
        for place in self._places[entity]:
            pile = self._piles.setdefault(place, [])
            pile.append(entity)
            self.cells[place] = number if len(pile) == 1 else self._things[max(pile)][0]

    def leave(self, entity: Entity) -> None:
        for place in self._places.pop(entity, ()):
            pile = self._piles[place]
            pile.remove(entity)
            self.cells[place] = self._things[max(pile)][0] if pile else 0
        self._things.pop(entity, None)


class _Movers(Index):
    kinds = (Prefab, Position)
    without = (Static,)
    optional = (Collider, Area, Sprite)

    def __init__(self, key: Key) -> None:
        self._key = key
        self._things: dict[Entity, Thing] = {}
        self.in_order: list[Thing] | None = None

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        prefab, at, collider, area, sprite = components
        self._things[entity] = sprite.layer if sprite else 0, entity, self._key.numbers[prefab.name], at, collider, area
        self.in_order = None

    def leave(self, entity: Entity) -> None:
        del self._things[entity]
        self.in_order = None

    def sort(self) -> list[Thing]:
        self.in_order = sorted(self._things.values())
        return self.in_order


def survey(world: World, key: Key) -> tuple[bytearray, int]:
    """The whole playfield row by row, with what moves over what does not, and the length of a row."""
    grid, (scenery, movers) = world[Grid], world.derived(key)
    if scenery.grid is not grid:
        scenery.redraw(grid)
    cells, cols, (wide, high, width, height) = scenery.cells.copy(), scenery.cols, scenery.sizes
    two_wide, two_high = 2.0 * wide, 2.0 * high
    for _, _, number, at, collider, area in movers.in_order or movers.sort():
        if area is None and (collider is None or (collider.width < two_wide and collider.height < two_high)):
            if 0.0 <= (x := at.x) < width and 0.0 <= (y := at.y) < height:
                cells[floor(y / high) * cols + floor(x / wide)] = number
        else:
            across, down = key.patch(at, collider, area, grid)
            for row in down if across else ():
                cells[row * cols + across.start : row * cols + across.stop] = bytes([number]) * len(across)
    return cells, cols
