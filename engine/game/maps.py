"""From map characters to entities, and back."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.ecs import Components, Entity, Prefab, World
from engine.errors import PlayfieldError, blame, match
from engine.game.levels import Level, map_error
from engine.media.art import Art
from engine.plugin import Symbol, check_symbol
from engine.space.grid import Area, Cell, Grid, GridCell
from engine.space.position import Position
from engine.space.shapes import Collider
from engine.systems.cells import cells_of
from engine.systems.outcome import Flow, Lasts
from engine.systems.players import Player
from engine.systems.solids import Solid
from engine.systems.sprites import Layer, Sprite

EMPTY = "."

SOLID, PLATFORM = "solid tile", "platform tile"  # the engine's own prefabs, for what a Tiled map makes Solid

Legend = Mapping[str, Symbol]


class Piece(NamedTuple):
    """Something that a map spawns."""

    prefab: str  # or none
    components: tuple[object, ...]
    place: tuple[GridCell | Position, ...]  # a GridCell, a Position, or both
    source: str = ""  # where it is on the map, for messages


def legend_for(level: Level, symbols: Legend, world: World) -> Legend:
    """The game's characters and the level's own."""
    legend = dict(symbols)
    for character, name in level.legend.items():
        check_symbol(character)
        prefab = match("prefab", name, world.prefabs)
        # The game's first character for a prefab says how it starts, such as which way it heads.
        legend[character] = next((each for each in symbols.values() if each.prefab == prefab), Symbol(prefab))
    return legend


def check_map(rows: Sequence[str], legend: Legend, needs: Sequence[str]) -> None:
    seen: set[str] = set()
    for cell, character in _marks(rows):
        if character not in legend:
            known = " ".join([EMPTY, *legend])
            raise map_error(cell, f"Unknown character {character!r}. The map can hold: {known}")
        prefab = legend[character].prefab
        if prefab in needs and prefab in seen:
            raise map_error(cell, f"This is a second {prefab}, and a map holds one.")
        seen.add(prefab)
    for prefab in needs:
        if prefab not in seen:
            characters = " or ".join(repr(each) for each, symbol in legend.items() if symbol.prefab == prefab)
            raise PlayfieldError(f"The map has no {prefab}. Add one with {characters}.")


def check_pieces(pieces: Sequence[Piece], needs: Sequence[str], grid: Grid) -> None:
    """For a Tiled map, whose objects can lie anywhere."""
    for prefab in needs:
        found = [each for each in pieces if each.prefab == prefab]
        if not found:
            raise PlayfieldError(f"The map has no {prefab}. Add a tile or an object whose class is {prefab!r}.")
        if len(found) > 1:
            raise PlayfieldError(f"{found[1].source}: This is a second {prefab}, and a map holds one.")
        at = found[0].place[0]
        if not grid.contains(at if isinstance(at, GridCell) else grid.cell_at(at)):
            raise PlayfieldError(f"{found[0].source}: The {prefab} is outside the map.")


def pieces_of(world: World, rows: Sequence[str], legend: Legend, grid: Grid) -> list[Piece]:
    parts = {key: components_of(world, each.prefab, each.components) for key, each in legend.items()}
    return [
        Piece(legend[character].prefab, (*legend[character].components, *filter(None, [area])), (cell,))
        for cell, character, area in blocks(rows, {key for key in legend if can_spread(parts[key], grid)})
    ]


def place(world: World, pieces: Iterable[Piece], needs: Sequence[str], *, lasting: bool) -> None:
    """Spawns, in order, either what outlasts a life or what does not.

    A Player, or a prefab that the mode `needs` one of, may still be there from the level before. That one stays.
    """
    survivors = {
        _identity(prefab.name, world.maybe(entity, Player)): entity
        for entity, (prefab,) in world.query(Prefab)
        if prefab.name in needs or world.has(entity, Player)
    }
    for piece in pieces:
        parts = components_of(world, piece.prefab, piece.components)
        if (Lasts in parts) != lasting:
            continue
        if survivor := survivors.get(_identity(piece.prefab, parts.get(Player))):
            if not world[Flow].seamless:
                world.add(survivor, *piece.place)
            continue
        with blame(piece.source):
            world.spawn(*filter(None, [piece.prefab]), *piece.components, *piece.place)


def _identity(prefab: str, player: Player | None) -> tuple[str, int]:
    """Several players may share one prefab."""
    return prefab, player.number if player else 1


def components_of(world: World, prefab: str, given: Iterable[object]) -> Components:
    return world.prefabs.get(prefab, {}) | {type(each): each for each in given}


def can_spread(parts: Components, grid: Grid) -> bool:
    """An Area stretches its collider, so one that should leave gaps between cells needs an entity for each."""
    size = parts.get(Collider)
    return Area in parts and (
        size is None or (size.width >= grid.cell_width and size.height >= grid.cell_height and not size.round)
    )


def blocks(
    rows: Sequence[str], spreading: Collection[str], flat: Collection[str] = ()
) -> Iterator[tuple[GridCell, str, Area | None]]:
    """Each character in reading order, with one Area for a block of those that spread. A `flat` one's is one row."""
    covered: set[Cell] = set()
    for cell, character in _marks(rows):
        if character not in spreading:
            yield cell, character, None
        elif cell.pair not in covered:
            area = _block(rows, cell, covered, cell.row + 1 if character in flat else len(rows))
            covered.update(area.cells(cell))
            yield cell, character, area


def _block(rows: Sequence[str], corner: GridCell, covered: set[Cell], bottom: int) -> Area:
    """The run of like characters from a corner rightward, and as many rows of it as stand below."""
    col, top = corner.pair
    line, width, height = rows[top], 1, 1
    while line[col + width : col + width + 1] == line[col] and (col + width, top) not in covered:
        width += 1
    while top + height < bottom and rows[top + height].startswith(line[col] * width, col):
        height += 1
    return Area(width, height)


def _marks(rows: Sequence[str]) -> Iterator[tuple[GridCell, str]]:
    for row, characters in enumerate(rows):
        for col, character in enumerate(characters):
            if character != EMPTY:
                yield GridCell(col, row), character


def draw_map(world: World, symbols: Legend, art: Mapping[str, Art]) -> str:
    """The board in map characters, with higher layers over lower ones."""
    grid = world[Grid]
    rows = [[EMPTY] * grid.cols for _ in range(grid.rows)]

    def mark(entity: Entity) -> tuple[Layer, str, Entity]:
        sprite = world.maybe(entity, Sprite)
        character = _symbol_of(world, entity, symbols) or _glyph_of(world, entity, art)
        if not character and (solid := world.maybe(entity, Solid)) and _is_the_maps_own(world, entity):
            return Layer.GROUND, "=" if solid.platform else "#", entity
        return sprite.layer if sprite else Layer.CREATURE, character, entity

    # Within a layer the character decides, so that the order of spawning never shows.
    for _, character, entity in sorted(map(mark, world.entities())):
        for col, row in cells_of(world, entity) if character else ():
            if grid.contains(GridCell(col, row)):
                rows[row][col] = character
    return "\n".join("".join(row) for row in rows)


def _is_the_maps_own(world: World, entity: Entity) -> bool:
    return world.maybe(entity, Prefab) in (Prefab(SOLID), Prefab(PLATFORM))


def _symbol_of(world: World, entity: Entity, symbols: Legend) -> str:
    """Of its prefab's characters, the one that says most that is true of it, or else the first."""
    prefab = world.maybe(entity, Prefab)

    def fit(character: str) -> int:
        components = symbols[character].components
        return len(components) if all(world.maybe(entity, type(each)) == each for each in components) else -1

    candidates = [character for character, symbol in symbols.items() if prefab and symbol.prefab == prefab.name]
    return max(candidates, key=fit, default="")


def _glyph_of(world: World, entity: Entity, art: Mapping[str, Art]) -> str:
    """For a prefab with no map character. What was spawned from no prefab is decoration, and does not show."""
    sprite = world.maybe(entity, Sprite)
    return art[sprite.name].glyph if sprite and sprite.name in art and world.has(entity, Prefab) else ""
