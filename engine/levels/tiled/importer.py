"""Makes the TiledLevel of a Tiled map, from its layers and a game's prefabs."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from engine.ecs import Components, World
from engine.ecs.state import clone
from engine.errors import PlayfieldError, blame
from engine.graphics.sprites import Layer
from engine.levels import maps
from engine.levels.maps import PLATFORM, SOLID, Piece
from engine.levels.markers import Marker
from engine.levels.tiled import limits
from engine.levels.tiled.layers import MapLayer, MapObject, Pair
from engine.levels.tiled.level import MapDrawing, MapPicture, TiledLevel
from engine.levels.tiled.maps import TiledMap, where
from engine.levels.tiled.overrides import depth_of, is_drawn, overrides_of, posed, takes_a_shape
from engine.levels.tiled.properties import Properties, is_set, overlaid
from engine.levels.tiled.shapes import ConvexShape, as_one, shapes_in_cell, shapes_of_object
from engine.levels.tiled.solids import area_of, first_cell, is_solid, solid_parts, solid_placed
from engine.physics.solids import Solid
from engine.plugin import Symbol
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Position, Static
from engine.systems.outcome import Lasts


def import_map(tiled: TiledMap, number: int, grid: Grid, world: World, symbols: maps.Legend) -> TiledLevel:
    """`number` is the level's number. The world is only asked for its prefabs."""
    return _Importer(tiled, number, grid, world, symbols).run()


class _Importer:
    def __init__(self, tiled: TiledMap, number: int, grid: Grid, world: World, symbols: maps.Legend) -> None:
        self._level, self._number, self._world, self._symbols = TiledLevel(tiled, grid), number, world, symbols
        self._prefabs = {name.lower(): name for name in world.prefabs if name not in (SOLID, PLATFORM)}
        self._cell = Collider(grid.cell_width, grid.cell_height)
        self._full_cells = {"#": Symbol(SOLID, (Area(), self._cell)), "=": Symbol(PLATFORM, (Area(), self._cell))}

    def run(self) -> TiledLevel:
        pieces: list[list[Piece]] = []
        for layer in self._level.tiled.layers:
            found = chain(self._tiles(layer), *(self._of(layer, thing) for thing in layer.objects))
            with blame(layer):
                pieces.append(list(islice(found, limits.MOST_PIECES + 1)))
            limits.check_count(sum(map(len, pieces)), limits.MOST_PIECES, "things to spawn")
        self._level.pieces += [*self._scenery(pieces), *(each for held in pieces for each in held)]
        return self._level

    # Scenery

    def _scenery(self, pieces: list[list[Piece]]) -> Iterator[Piece]:
        """A layer is drawn over the prefabs of the layers below it, but never over those of its own or a higher one."""
        depths = [
            {depth_of(self._parts(each)) for each in held if each.prefab in self._prefabs.values()} for held in pieces
        ]
        depth = Layer.GROUND
        for number, layer in enumerate(self._level.tiled.layers):
            below, above = set[int]().union(*depths[:number]), set[int]().union(*depths[number:])
            front = Layer.TOP if max(below, default=0) >= Layer.PLAYER else max(below, default=0) + 1
            with blame(layer):
                depth = Layer.TOP if is_set(layer.properties, "foreground") else Layer(max(depth, min([front, *above])))
            if layer.visible and self._has_scenery(layer):
                yield Piece(
                    "", (self._drawn(layer.name, MapDrawing(layer, depth)), Static(), Lasts.LEVEL), (Position(),)
                )

    def _has_scenery(self, layer: MapLayer) -> bool:
        kinds = {self._level.tiled.tiles[gid].kind for gid in set(layer.gids) if gid}
        kinds |= {each.kind for each in layer.objects if each.tile or each.part.text}
        return bool(layer.image or kinds - self._level.spawning)

    def _drawn(self, name: str, drawing: MapDrawing) -> MapPicture:
        self._level.drawings.append(drawing)
        return MapPicture(name, self._number, len(self._level.drawings) - 1)

    def _parts(self, piece: Piece | Symbol) -> Components:
        return maps.components_of(self._world, piece.prefab, piece.components)

    # Tiles

    def _tiles(self, layer: MapLayer) -> Iterator[Piece]:
        """Spells the layer as rows of characters, so that neighbouring tiles merge as they do on a text map."""
        grid, cols = self._level.grid, self._level.tiled.cols
        legend: dict[str, list[Symbol]] = {}
        characters = dict.fromkeys(layer.gids, maps.EMPTY)
        for gid, symbols in self._meanings(layer).items():
            shared = next((key for key, each in self._full_cells.items() if symbols == [each]), None)
            characters[gid] = shared or chr(0x100 + len(legend))
            legend[characters[gid]] = symbols
        text = "".join(map(characters.__getitem__, layer.gids)) if legend else ""
        rows = [text[at : at + cols] for at in range(0, len(text), cols)]
        parts = {key: self._parts(symbols[0]) for key, symbols in legend.items()}
        spreading = {key for key, each in parts.items() if maps.can_spread(each, grid) and MapPicture not in each}
        dx, dy = self._level.on_playfield(layer, 0, 0)
        for cell, character, area in maps.blocks(rows, spreading, flat={"="}):
            centre, source = grid.centre(cell), f"{layer}: {layer.tile_at(cell.col, cell.row)}"
            place = self._place(parts[character], centre.x + dx, centre.y + dy) if dx or dy else (cell,)
            for symbol in legend[character]:
                yield Piece(symbol.prefab, (*symbol.components, *filter(None, [area])), place, source)

    def _meanings(self, layer: MapLayer) -> dict[int, list[Symbol]]:
        """What each gid spawns. Scenery is left out."""
        meanings = {}
        for gid in filter(None, dict.fromkeys(layer.gids)):
            try:
                if symbols := self._meaning(layer, gid):
                    meanings[gid] = symbols
            except PlayfieldError as error:
                raise PlayfieldError(f"{where(layer, gid, self._level.tiled.cols)}: {error}") from None
        return meanings

    def _meaning(self, layer: MapLayer, gid: int) -> list[Symbol]:
        tile = self._level.tiled.tiles[gid]
        shapes = partial(shapes_in_cell, tile, gid, self._level.tiled.tile_size, self._level.scale)
        if prefab := self._prefab(tile.kind):
            own = self._world.prefabs[prefab]
            drawn = shapes() if takes_a_shape(own, tile.properties) else []
            parts = self._overrides(prefab, tile.properties, layer, gid, {Collider: as_one(drawn)} if drawn else {})
            if not is_drawn(whole := own | parts) and layer.visible:
                parts[MapPicture] = self._drawn(tile.name, MapDrawing(layer, depth_of(whole), gid))
            return [Symbol(prefab, tuple(parts.values()))]
        properties = overlaid(layer.properties, tile.properties)
        if not is_solid(properties, tile):
            return []
        return [
            Symbol(name, (Area(), collider) if collider == self._cell else (collider,))
            for name, collider in solid_parts(shapes() or [ConvexShape(self._cell, {})], properties)
        ]

    # Objects

    def _of(self, layer: MapLayer, thing: MapObject) -> Iterator[Piece]:
        mark, source = self._marker(layer, thing), f"{layer}: {thing}"
        properties = overlaid(layer.properties, thing.properties)
        with blame(thing):
            if prefab := self._prefab(thing.kind):
                yield from (each._replace(source=source) for each in self._spawned(prefab, layer, thing, mark))
            elif is_solid(properties, thing.tile) and (mark.width or mark.points):
                for number, (name, collider) in enumerate(solid_parts(self._shapes(thing), properties)):
                    parts, place = solid_placed(collider, mark.position, self._level.grid)
                    yield Piece(name, parts if number else (*parts, mark), (place,), source)
            elif thing.part.name or thing.kind or thing.properties or not thing.tile:
                yield Piece("", (mark, Static(), Lasts.LEVEL), (mark.position,), source)

    def _shapes(self, thing: MapObject) -> list[ConvexShape]:
        if shapes := shapes_of_object(thing, self._level.scale):
            return shapes
        raise PlayfieldError("This shape is too flat to collide. Give it more points, or move them apart.")

    def _marker(self, layer: MapLayer, thing: MapObject) -> Marker:
        (across, down), (width, height), part = self._level.scale, thing.size, thing.part
        points = tuple(self._level.on_playfield(layer, *each) for each in thing.points)
        properties = ({"text": part.text.text} if part.text else {}) | thing.properties
        name, place = part.name.strip() or f"object {part.id}", self._level.on_playfield(layer, *thing.centre)
        return Marker(name, thing.kind, *place, width * across, height * down, part.rotation, points, clone(properties))

    def _spawned(self, prefab: str, layer: MapLayer, thing: MapObject, mark: Marker) -> Iterator[Piece]:
        """One piece, or one for each convex part of a concave zone. Only the first has the Marker."""
        for number, fitted in enumerate(self._fittings(self._world.prefabs[prefab], thing, mark)):
            parts = self._overrides(prefab, thing.properties, layer, thing.part.gid, fitted, thing)
            parts |= {} if number else {Marker: mark}
            whole, grid = self._world.prefabs[prefab] | parts, self._level.grid
            if Solid in whole and Collider not in whole and Area not in whole and mark.width:
                parts[Collider] = as_one(self._shapes(thing))
            area = whole.get(Area)
            place = (first_cell(mark.position, area, grid),) if area else self._place(whole, mark.x, mark.y)
            if thing.tile and not is_drawn(whole) and layer.visible and thing.part.visible:
                at = grid.centre(place[0]) if isinstance(place[0], GridCell) else mark.position
                drawing = MapDrawing(layer, depth_of(whole), 0, thing, (at.x, at.y))
                parts[MapPicture] = self._drawn(thing.tile.name, drawing)
            yield Piece(prefab, tuple(parts.values()), place)

    def _fittings(self, own: Components, thing: MapObject, mark: Marker) -> list[Components]:
        """The Area or the Collider that the object's shape gives to each entity of a prefab."""
        if Area in own:
            return [{Area: area_of(*_upright(mark), self._level.grid)} if mark.width else {}]
        if not takes_a_shape(own, thing.properties):
            return [{}]
        if thing.tile:
            has_shapes = any(part.width or part.polygon or part.polyline for part, _ in thing.tile.shapes)
            return [{Collider: as_one(self._shapes(thing))} if has_shapes else {}]
        if is_drawn(own) or not (mark.width or thing.part.polygon):
            return [{}]
        return [{Collider: each.collider} for each in self._shapes(thing)]

    # Prefabs

    def _prefab(self, kind: str) -> str | None:
        if prefab := self._prefabs.get(kind.lower()):
            self._level.spawning.add(kind)
        return prefab

    def _place(self, parts: Components, x: float, y: float) -> tuple[GridCell | Position, ...]:
        """A GridCell for a cell's centre. Elsewhere a Position, and also the cell if the prefab needs one."""
        grid, position = self._level.grid, Position(x, y)
        cell = grid.cell_at(position)
        if grid.centre(cell) == position:
            return (cell,)
        return (position, cell) if GridCell in parts or (Solid in parts and Collider not in parts) else (position,)

    def _overrides(
        self,
        prefab: str,
        properties: Properties,
        layer: MapLayer,
        gid: int,
        fitted: Components,
        thing: MapObject | None = None,
    ) -> Components:
        own = self._world.prefabs[prefab]
        symbols = {character: each for character, each in self._symbols.items() if each.prefab == prefab}
        parts = overrides_of(own, symbols, properties, fitted)
        return parts | posed(own | parts, layer, gid, thing)


def _upright(mark: Marker) -> Pair:
    return (mark.height, mark.width) if mark.angle % 180 == 90 else (mark.width, mark.height)
