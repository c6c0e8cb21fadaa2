"""From map characters to entities, and back."""

from collections.abc import Iterator, Mapping, Sequence

from engine.ecs import Components, Entity, Prefab, World
from engine.errors import PlayfieldError, match
from engine.game.levels import Level, map_error
from engine.media.art import Art
from engine.plugin import Symbol, check_symbol
from engine.space.grid import Area, Cell, Grid, GridCell
from engine.space.shapes import Collider
from engine.systems.cells import cells_of
from engine.systems.outcome import Flow, Lasts
from engine.systems.players import Player
from engine.systems.sprites import Layer, Sprite

EMPTY = "."

Legend = Mapping[str, Symbol]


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


def place(world: World, rows: Sequence[str], legend: Legend, needs: Sequence[str], *, lasting: bool) -> None:
    """Spawns, in reading order, either what outlasts a life or what does not.

    A Player, or a prefab that the mode `needs` one of, may still be there from the level before. That one stays.
    """
    prefabs = {character: _components(world, symbol) for character, symbol in legend.items()}
    chosen = {character for character, parts in prefabs.items() if (Lasts in parts) == lasting}
    spreading = {character for character in chosen if _can_spread(prefabs[character], world[Grid])}
    survivors = {
        prefab.name: entity
        for entity, (prefab,) in world.query(Prefab)
        if prefab.name in needs or world.has(entity, Player)
    }
    covered: set[Cell] = set()
    for cell, character in _marks(rows):
        if character not in chosen or cell.pair in covered:
            continue
        parts = [legend[character].prefab, *legend[character].components, cell]
        if survivor := survivors.get(legend[character].prefab):
            if not world[Flow].seamless:
                world.add(survivor, cell)
            continue
        if character in spreading:
            parts.append(area := _block(rows, cell, covered))
            covered.update(area.cells(cell))
        world.spawn(*parts)


def _components(world: World, symbol: Symbol) -> Components:
    return world.prefabs[symbol.prefab] | {type(each): each for each in symbol.components}


def _can_spread(parts: Components, grid: Grid) -> bool:
    """An Area stretches its collider, so one that should leave gaps between cells needs an entity for each."""
    size = parts.get(Collider)
    return Area in parts and (
        size is None or (size.width >= grid.cell_width and size.height >= grid.cell_height and not size.round)
    )


def _block(rows: Sequence[str], corner: GridCell, covered: set[Cell]) -> Area:
    """The run of like characters from a corner rightward, and as many rows of it as stand below."""
    col, top = corner.pair
    line, width, height = rows[top], 1, 1
    while line[col + width : col + width + 1] == line[col] and (col + width, top) not in covered:
        width += 1
    while top + height < len(rows) and rows[top + height].startswith(line[col] * width, col):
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
        return sprite.layer if sprite else Layer.CREATURE, character, entity

    # Within a layer the character decides, so that the order of spawning never shows.
    for _, character, entity in sorted(map(mark, world.entities())):
        for col, row in cells_of(world, entity) if character else ():
            if grid.contains(GridCell(col, row)):
                rows[row][col] = character
    return "\n".join("".join(row) for row in rows)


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
