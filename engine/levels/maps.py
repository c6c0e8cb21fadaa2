"""From map characters to entities."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.ecs import Components, Prefab, World
from engine.errors import PlayfieldError, blame, match
from engine.input.players import Player
from engine.levels.level import Level, map_error
from engine.plugin import Symbol, check_symbol
from engine.space.colliders import Collider
from engine.space.grid import Area, Cell, Grid, GridCell
from engine.space.position import Position
from engine.systems.outcome import Flow, Lasts

EMPTY = "."

SOLID, PLATFORM = "solid tile", "platform tile"  # the engine's own prefabs, for what a Tiled map makes Solid

Legend = Mapping[str, Symbol]


class Piece(NamedTuple):
    """Something that a map spawns."""

    prefab: str  # empty for a marker or scenery
    components: tuple[object, ...]
    place: tuple[GridCell | Position, ...]  # a GridCell, a Position, or both
    source: str = ""  # the piece's place on the map, for messages


def legend_for(level: Level, symbols: Legend, world: World) -> Legend:
    """The game's characters and the level's own."""
    legend = dict(symbols)
    for character, name in level.legend.items():
        check_symbol(character)
        prefab = match("prefab", name, world.prefabs)
        legend[character] = first_symbol(symbols, prefab) or Symbol(prefab)
    return legend


def first_symbol(symbols: Legend, prefab: str) -> Symbol | None:
    """The game's first character for a prefab. It says how the prefab starts, such as which way it heads."""
    return next((each for each in symbols.values() if each.prefab == prefab), None)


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
    """Checks that a Tiled map holds one of each prefab in `needs`, inside its edges."""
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
    """Spawns the pieces that have `Lasts` if `lasting` is true, and otherwise the rest.

    A Player or a needed prefab that survives from the level before is reused, and not spawned again.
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
    """Whether neighbours can merge into one Area. Merging would fill any gaps between their colliders."""
    size = parts.get(Collider)
    return Area in parts and (
        size is None
        or (size.width >= grid.cell_width and size.height >= grid.cell_height and size.is_plain and not size.round)
    )


def blocks(
    rows: Sequence[str], spreading: Collection[str], flat: Collection[str] = ()
) -> Iterator[tuple[GridCell, str, Area | None]]:
    """Yields each character in reading order. `spreading` ones merge into Areas, of one row if they are `flat`."""
    covered: set[Cell] = set()
    for cell, character in _marks(rows):
        if character not in spreading:
            yield cell, character, None
        elif cell.pair not in covered:
            area = _block(rows, cell, covered, cell.row + 1 if character in flat else len(rows))
            covered.update(area.cells(cell))
            yield cell, character, area


def _block(rows: Sequence[str], corner: GridCell, covered: set[Cell], bottom: int) -> Area:
    """The Area of the equal characters to the right of a corner, and of the matching rows below them."""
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
