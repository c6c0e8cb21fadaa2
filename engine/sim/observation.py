"""What is in each square of the playfield, as bytes: an agent's view of a game."""

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from math import ceil, floor
from operator import attrgetter
from typing import Any

from engine.ecs import Components, Entity, Index, Prefab, World
from engine.graphics.sprites import Layer, Sprite
from engine.input.players import Player
from engine.levels.maps import first_symbol
from engine.plugin import Symbol
from engine.space.arithmetic import clamp
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid
from engine.space.position import OnScreen, Position, Static

MOST = 255  # shared by all further kinds, once the numbers run out


class GridObserver:
    """Numbers each prefab, from 1. An empty square is 0."""

    def __init__(
        self, prefabs: Mapping[str, Components], symbols: Mapping[str, Symbol], square: tuple[int, int], players: int
    ) -> None:
        self.square = float(square[0]), float(square[1])
        self.names = ["", *prefabs]
        # A Static thing may have a state that a map can show, like an open door. That gets a number too, if it is a
        # component that cannot be assigned to: an index hears only of components that are replaced.
        self.states: list[tuple[str, tuple[object, ...], int]] = []
        for character, symbol in symbols.items():
            first = first_symbol(symbols, symbol.prefab)
            if symbol is not first and symbol.components and all(map(_is_fixed, symbol.components)):
                self.states.append((symbol.prefab, symbol.components, min(len(self.names), MOST)))
                self.names.append(f"{symbol.prefab} {character}")
        steered = [name for name, parts in prefabs.items() if Player in parts]
        self.names += [f"{name} player {player}" for name in steered for player in range(2, players + 1)]
        self.numbers = {name: min(number, MOST) for number, name in enumerate(self.names)}

    def observe(self, world: World) -> tuple[bytearray, int]:
        """The whole playfield row by row, with what moves over what does not, and the length of a row."""
        grid, (scenery, actors) = world[Grid], world.cached(self._indexes)
        if scenery.grid is not grid:
            if scenery.grid != grid:
                scenery.redraw(grid)
            scenery.grid = grid
        squares, cols, rows, (wide, high) = scenery.squares.copy(), scenery.cols, scenery.rows, self.square
        too_wide, too_high = 2 * wide, 2 * high  # for one square
        for number, at, collider, area, _ in actors.back_to_front():
            if area is None and (collider is None or (collider.width < too_wide and collider.height < too_high)):
                col, row = floor(at.x / wide), floor(at.y / high)
                if 0 <= col < cols and 0 <= row < rows:
                    squares[row * cols + col] = number
            else:
                across, down = scenery.patch(at, collider, area)
                for row in down:
                    squares[row * cols + across.start : row * cols + across.stop] = bytes([number]) * len(across)
        return squares, cols

    def _indexes(self, world: World) -> tuple["_Scenery", "_Actors"]:
        return world.index(_Scenery, self), world.index(_Actors, self)


def _is_fixed(component: Any) -> bool:
    kind: Any = type(component)
    return hasattr(kind, "__dataclass_params__") and (kind.__dataclass_params__.frozen or not fields(kind))


class _Scenery(Index):
    """The Static things, kept drawn."""

    kinds = (Prefab, Position, Static)
    without = (OnScreen,)

    def __init__(self, observer: GridObserver) -> None:
        self.optional = (Collider, Area, *{type(part) for _, parts, _ in observer.states for part in parts})
        self._observer = observer
        self._things: dict[Entity, tuple[int, Position, Collider | None, Area | None]] = {}
        self.redraw(Grid(0, 0, 1, 1))

    def redraw(self, grid: Grid) -> None:
        wide, high = self._observer.square
        self.grid, self.cols, self.rows = grid, int(grid.width // wide), int(grid.height // high)
        self.squares = bytearray(self.cols * self.rows)
        self._places: dict[Entity, list[int]] = {}
        self._piles: dict[int, list[Entity]] = {}
        for entity in self._things:
            self._draw(entity)

    def patch(self, at: Position, collider: Collider | None, area: Area | None) -> tuple[range, range]:
        """The columns and rows whose centres a thing covers, and at least those that it is centred in."""
        (wide, high), x, y, grid = self._observer.square, at.x, at.y, self.grid
        if area:
            width: float = area.cols * grid.cell_width
            height: float = area.rows * grid.cell_height
            x, y = x + (width - grid.cell_width) / 2, y + (height - grid.cell_height) / 2
        else:
            width, height = (collider.width, collider.height) if collider else (0, 0)
        return _span(x / wide, width / wide, self.cols), _span(y / high, height / high, self.rows)

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        prefab, at, _, collider, area, *state = components
        number = self._observer.numbers[prefab.name]
        for name, parts, its_number in self._observer.states:
            if name == prefab.name and all(map(state.__contains__, parts)):
                number = its_number
        self._things[entity] = number, at, collider, area
        if self.squares:
            self._draw(entity)

    def _draw(self, entity: Entity) -> None:
        number, at, collider, area = self._things[entity]
        cols, rows = self.patch(at, collider, area)
        self._places[entity] = [row * self.cols + col for row in rows for col in cols]
        for place in self._places[entity]:
            pile = self._piles.setdefault(place, [])
            pile.append(entity)
            self.squares[place] = number if len(pile) == 1 else self._things[max(pile)][0]

    def leave(self, entity: Entity) -> None:
        for place in self._places.pop(entity, ()):
            pile = self._piles[place]
            pile.remove(entity)
            self.squares[place] = self._things[max(pile)][0] if pile else 0
        self._things.pop(entity, None)


@lru_cache(maxsize=4096)
def _span(middle: float, size: float, extent: int) -> range:
    start, stop = (floor(middle), floor(middle) + 1) if size < 2 else (middle - size / 2 - 0.5, middle + size / 2 - 0.5)
    return range(ceil(clamp(start, 0, extent)), ceil(clamp(stop, 0, extent)))


_Actor = tuple[int, Position, Collider | None, Area | None, Sprite]
_layer_of = attrgetter("layer")
_UNSEEN = Sprite("", Layer.GROUND)


class _Actors(Index):
    """The things that are not Static."""

    kinds = (Prefab, Position)
    without = (Static, OnScreen)
    optional = (Collider, Area, Sprite, Player)

    def __init__(self, observer: GridObserver) -> None:
        self._numbers = observer.numbers
        self._actors: dict[Entity, _Actor] = {}
        self._steered: dict[Entity, tuple[Player, int, tuple[Any, ...]]] = {}  # with the number that each had
        self._order: list[_Actor] = []  # from back to front, as of these layers of its sprites
        self._sprites: list[Sprite] = []
        self._layers: list[Layer] | None = None

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        prefab, at, collider, area, sprite, player = components
        number = player and self._numbers.get(f"{prefab.name} player {player.number}")
        self._steered.pop(entity, None)
        if player and f"{prefab.name} player 2" in self._numbers:
            self._steered[entity] = player, player.number, components
        self._actors[entity] = number or self._numbers[prefab.name], at, collider, area, sprite or _UNSEEN
        self._layers = None

    def leave(self, entity: Entity) -> None:
        del self._actors[entity]
        self._steered.pop(entity, None)
        self._layers = None

    def back_to_front(self) -> list[_Actor]:
        for entity, (player, number, components) in list(self._steered.items()) if self._steered else ():
            if player.number != number:  # a system or a restore has assigned another
                self.enter(entity, components)
        if self._layers != [*map(_layer_of, self._sprites)]:
            self._order = sorted(map(self._actors.__getitem__, sorted(self._actors)), key=lambda actor: actor[4].layer)
            self._sprites = [actor[4] for actor in self._order]
            self._layers = [*map(_layer_of, self._sprites)]
        return self._order
