"""A world as map characters, which is what `sim.text()` gives."""

from collections.abc import Mapping

from engine.ecs import Entity, Prefab, World
from engine.graphics.sprites import Layer, Sprite
from engine.levels.maps import EMPTY, PLATFORM, SOLID, Legend
from engine.media.art import Art
from engine.physics.cells import cells_of
from engine.physics.solids import Solid
from engine.space.grid import Grid, GridCell


def draw_map(world: World, symbols: Legend, art: Mapping[str, Art]) -> str:
    """The board in map characters, with higher layers over lower ones."""
    grid = world[Grid]
    rows = [[EMPTY] * grid.cols for _ in range(grid.rows)]

    def mark(entity: Entity) -> tuple[int, str, Entity]:
        sprite = world.maybe(entity, Sprite)
        character = _symbol_of(world, entity, symbols) or _glyph_of(world, entity, art)
        if not character and (solid := world.maybe(entity, Solid)) and _is_the_maps_own(world, entity):
            return Layer.GROUND, "=" if solid.platform else "#", entity
        return sprite.layer if sprite else Layer.CREATURE, character, entity

    # Ties within a layer go by character, so that spawn order does not change the text.
    for _, character, entity in sorted(map(mark, world.entities())):
        for col, row in cells_of(world, entity) if character else ():
            if grid.contains(GridCell(col, row)):
                rows[row][col] = character
    return "\n".join("".join(row) for row in rows)


def _is_the_maps_own(world: World, entity: Entity) -> bool:
    return world.maybe(entity, Prefab) in (Prefab(SOLID), Prefab(PLATFORM))


def _symbol_of(world: World, entity: Entity, symbols: Legend) -> str:
    """The map character that best matches the entity's components. Falls back to its prefab's first character."""
    prefab = world.maybe(entity, Prefab)

    def fit(character: str) -> int:
        components = symbols[character].components
        return len(components) if all(world.maybe(entity, type(each)) == each for each in components) else -1

    candidates = [character for character, symbol in symbols.items() if prefab and symbol.prefab == prefab.name]
    return max(candidates, key=fit, default="")


def _glyph_of(world: World, entity: Entity, art: Mapping[str, Art]) -> str:
    """The sprite's glyph, for a prefab with no map character. An entity with no prefab is decoration, and has none."""
    sprite = world.maybe(entity, Sprite)
    return art[sprite.name].glyph if sprite and sprite.name in art and world.has(entity, Prefab) else ""
