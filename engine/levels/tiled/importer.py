"""Makes the TiledLevel of a Tiled map, from its layers and a game's prefabs."""

from collections.abc import Iterator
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
from engine.levels.tiled.overrides import depth_of, is_drawn, overrides_of, posed, solid_of
from engine.levels.tiled.properties import Properties, is_set, overlaid
from engine.physics.solids import Solid
from engine.plugin import Symbol
from engine.space.colliders import Collider
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Position, Static
from engine.systems.outcome import Lasts


def import_map(tiled: TiledMap, number: int, grid: Grid, world: World, symbols: maps.Legend) -> TiledLevel:
    """`number` is the level's. The world gives the prefabs."""
    return _Importer(tiled, number, grid, world, symbols).run()


class _Importer:
    def __init__(self, tiled: TiledMap, number: int, grid: Grid, world: World, symbols: maps.Legend) -> None:
        self._level, self._number, self._world, self._symbols = TiledLevel(tiled, grid), number, world, symbols
        self._prefabs = {name.lower(): name for name in world.prefabs if name not in (SOLID, PLATFORM)}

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

    def _parts(self, piece: Piece) -> Components:
        return maps.components_of(self._world, piece.prefab, piece.components)

    # Tiles

    def _tiles(self, layer: MapLayer) -> Iterator[Piece]:
        """The layer becomes rows of characters, one for each meaning, so that blocks are found as on any map."""
        grid, cols, meanings = self._level.grid, self._level.tiled.cols, self._meanings(layer)
        legend: dict[str, Symbol] = {}
        characters = dict.fromkeys(layer.gids, maps.EMPTY)
        for gid, symbol in meanings.items():
            characters[gid] = {SOLID: "#", PLATFORM: "="}.get(symbol.prefab) or chr(0x100 + len(legend))
            legend[characters[gid]] = symbol
        text = "".join(map(characters.__getitem__, layer.gids)) if legend else ""
        rows = [text[at : at + cols] for at in range(0, len(text), cols)]
        parts = {key: maps.components_of(self._world, each.prefab, each.components) for key, each in legend.items()}
        spreading = {key for key, each in parts.items() if maps.can_spread(each, grid) and MapPicture not in each}
        dx, dy = self._level.on_playfield(layer, 0, 0)
        for cell, character, area in maps.blocks(rows, spreading, flat={"="}):
            symbol, centre = legend[character], grid.centre(cell)
            place = self._place(parts[character], centre.x + dx, centre.y + dy) if dx or dy else (cell,)
            source = f"{layer}: Tile at {cell.col}, {cell.row}"
            yield Piece(symbol.prefab, (*symbol.components, *filter(None, [area])), place, source)

    def _meanings(self, layer: MapLayer) -> dict[int, Symbol]:
        """What each gid spawns, of those that spawn anything."""
        meanings, tiled = {}, self._level.tiled
        for gid in filter(None, dict.fromkeys(layer.gids)):
            tile = tiled.tiles[gid]
            try:
                if prefab := self._prefab(tile.kind):
                    parts = self._overrides(prefab, tile.properties, layer, gid)
                    if not is_drawn(whole := self._world.prefabs[prefab] | parts) and layer.visible:
                        parts[MapPicture] = self._drawn(tile.name, MapDrawing(layer, depth_of(whole), gid))
                    meanings[gid] = Symbol(prefab, tuple(parts.values()))
                elif solid := solid_of(overlaid(layer.properties, tile.properties)):
                    meanings[gid] = Symbol(PLATFORM if solid.platform else SOLID, (Area(), self._cell()))
            except PlayfieldError as error:
                raise PlayfieldError(f"{where(layer, gid, tiled.cols)}: {error}") from None
        return meanings

    def _cell(self) -> Collider:
        return Collider(self._level.grid.cell_width, self._level.grid.cell_height)

    # Objects

    def _of(self, layer: MapLayer, thing: MapObject) -> Iterator[Piece]:
        mark, source = self._marker(layer, thing), f"{layer}: {thing}"
        with blame(thing):
            if prefab := self._prefab(thing.kind):
                yield self._spawned(prefab, layer, thing, mark)._replace(source=source)
            elif (solid := solid_of(overlaid(layer.properties, thing.properties))) and (mark.width or mark.points):
                area, collider = self._area(mark), _collider(thing, mark)
                is_aligned = self._fills(mark, area) and not collider.round
                parts = (area, self._cell()) if is_aligned else (collider,)
                place = (self._corner(mark, area),) if is_aligned else (mark.position,)
                yield Piece(PLATFORM if solid.platform else SOLID, (*parts, mark), place, source)
            elif thing.part.name or thing.kind or thing.properties or not thing.tile:
                yield Piece("", (mark, Static(), Lasts.LEVEL), (mark.position,), source)

    def _marker(self, layer: MapLayer, thing: MapObject) -> Marker:
        (across, down), (width, height), part = self._level.scale, thing.size, thing.part
        points = tuple(self._level.on_playfield(layer, *each) for each in thing.points)
        properties = ({"text": part.text.text} if part.text else {}) | thing.properties
        name, place = part.name.strip() or f"object {part.id}", self._level.on_playfield(layer, *thing.centre)
        return Marker(name, thing.kind, *place, width * across, height * down, part.rotation, points, clone(properties))

    def _spawned(self, prefab: str, layer: MapLayer, thing: MapObject, mark: Marker) -> Piece:
        parts = self._overrides(prefab, thing.properties, layer, thing.part.gid, thing) | {Marker: mark}
        whole = self._world.prefabs[prefab] | parts
        if Solid in whole and Collider not in whole and Area not in whole and mark.width:
            parts[Collider] = _collider(thing, mark)
        area = whole.get(Area)
        place = (self._corner(mark, area),) if isinstance(area, Area) else self._place(whole, mark.x, mark.y)
        if thing.tile and not is_drawn(whole) and layer.visible and thing.part.visible:
            at = self._level.grid.centre(place[0]) if isinstance(place[0], GridCell) else mark.position
            parts[MapPicture] = self._drawn(thing.tile.name, MapDrawing(layer, depth_of(whole), 0, thing, (at.x, at.y)))
        return Piece(prefab, tuple(parts.values()), place)

    def _fitted(self, own: Components, layer: MapLayer, thing: MapObject) -> Components:
        """An Area takes the object's size, and so does the Collider of what cannot be seen."""
        mark = self._marker(layer, thing)
        if mark.width and Area in own:
            return {Area: self._area(mark)}
        is_a_zone = Collider in own and not (is_drawn(own) or thing.tile)
        return {Collider: _collider(thing, mark)} if mark.width and is_a_zone else {}

    def _area(self, mark: Marker) -> Area:
        (width, height), grid = _upright(mark), self._level.grid
        area = Area(max(round(width / grid.cell_width), 1), max(round(height / grid.cell_height), 1))
        if area.cols * area.rows > limits.MOST_CELLS:
            raise PlayfieldError(f"It covers over {limits.MOST_CELLS:,} cells, the limit.")
        return area

    def _corner(self, mark: Marker, area: Area) -> GridCell:
        grid = self._level.grid
        dx, dy = (area.cols - 1) * grid.cell_width / 2, (area.rows - 1) * grid.cell_height / 2
        return grid.cell_at(Position(mark.x - dx, mark.y - dy))

    def _fills(self, mark: Marker, area: Area) -> bool:
        """Whether it covers whole cells, and nothing more."""
        (width, height), grid = _upright(mark), self._level.grid
        is_whole = (width, height) == (area.cols * grid.cell_width, area.rows * grid.cell_height)
        return is_whole and not ((mark.x - width / 2) % grid.cell_width or (mark.y - height / 2) % grid.cell_height)

    # Prefabs

    def _prefab(self, kind: str) -> str | None:
        if prefab := self._prefabs.get(kind.lower()):
            self._level.spawning.add(kind)
        return prefab

    def _place(self, parts: Components, x: float, y: float) -> tuple[GridCell | Position, ...]:
        """What has a GridCell goes in the cell that it is nearest to, unless it can stand between cells."""
        grid, position = self._level.grid, Position(x, y)
        cell = grid.cell_at(position)
        if grid.centre(cell) == position:
            return (cell,)
        return (position, cell) if GridCell in parts or (Solid in parts and Collider not in parts) else (position,)

    def _overrides(
        self, prefab: str, properties: Properties, layer: MapLayer, gid: int, thing: MapObject | None = None
    ) -> Components:
        own, symbols = (
            self._world.prefabs[prefab],
            {k: each for k, each in self._symbols.items() if each.prefab == prefab},
        )
        parts = overrides_of(own, symbols, properties, self._fitted(own, layer, thing) if thing else {})
        return parts | posed(own | parts, layer, gid, thing)


def _upright(mark: Marker) -> Pair:
    return (mark.height, mark.width) if mark.angle % 180 == 90 else (mark.width, mark.height)


def _collider(thing: MapObject, mark: Marker) -> Collider:
    if thing.part.ellipse and mark.width == mark.height:
        return Collider.circle(mark.width / 2)
    if thing.part.ellipse or mark.points or mark.angle % 90:
        raise PlayfieldError("What collides must be an upright rectangle or a circle.")
    return Collider(*_upright(mark))
