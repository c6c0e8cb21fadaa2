"""The pieces' shapes, and how it looks and sounds."""

from dataclasses import dataclass

import engine as pf

# The cells of each, as (col, row) from the one that it turns about.
SHAPES = {
    "bar": [(0, 0), (-1, 0), (1, 0), (2, 0)],
    "square": [(0, 0), (1, 0), (0, -1), (1, -1)],
    "tee": [(0, 0), (-1, 0), (1, 0), (0, -1)],
    "hook": [(0, 0), (-1, 0), (1, 0), (1, -1)],
    "crook": [(0, 0), (-1, 0), (1, 0), (-1, -1)],
    "zig": [(0, 0), (1, 0), (0, -1), (-1, -1)],
    "zag": [(0, 0), (-1, 0), (0, -1), (1, -1)],
}
CHEERS = ["", "", "DOUBLE", "TRIPLE", "FOUR!"]
DARK, LABEL, FIGURE = "#0c0a18", "#9a92d0", "#ffd25e"


@dataclass
class Tally:
    """The panel's figures."""


@dataclass
class Shadow:
    """Shows where a block would land."""


plugin = pf.Plugin("art").assets(".")


@plugin.on(pf.GameStarted)
def draw_panel(world: pf.World, _: pf.GameStarted) -> None:
    for width, height, x, y in [(100, 200, 60, 100), (60, 40, 160, 50), (60, 10, 160, 115), (60, 10, 160, 155)]:
        world.spawn(pf.Box(width, height, DARK, layer=pf.Layer.GROUND), pf.Position(x, y))
    for label, y in [("NEXT", 22), ("ROWS", 102), ("STREAK", 142)]:
        world.spawn(pf.Text(label, LABEL), pf.Position(160, y))
    for y in (115, 155):
        world.spawn(Tally(), pf.Text(0, FIGURE), pf.Position(160, y))
    for _block in range(4):
        world.spawn(Shadow(), pf.Sprite("shadow", pf.Layer.SCENERY), pf.GridCell(5, 1))


@plugin.system(pf.Phase.ANIMATE)
def cast_shadow(world: pf.World) -> None:
    piece, pile, fall = list(pf.occupants(world, pf.Player)), pf.occupants(world, pf.Solid), 0
    while all(row + fall + 1 < world[pf.Grid].rows and (col, row + fall + 1) not in pile for col, row in piece):
        fall += 1
    for (_, (_, cell)), (col, row) in zip(world.query(Shadow, pf.GridCell), piece, strict=True):
        cell.col, cell.row = col, row + fall


def show_landing(world: pf.World, full: list[int], streak: int, rows: int) -> None:
    for (_, (_, text)), figure in zip(world.query(Tally, pf.Text), (rows, streak), strict=True):
        text.text = figure
    pf.play_sound(world, "four" if len(full) == 4 else "clear" if full else "land")
    pf.shake(world, 0.5 + 0.7 * len(full), seconds=0.15)
    if cheer := CHEERS[len(full)]:
        pf.show_text(world, cheer, world[pf.Grid].centre(pf.GridCell(5, full[0] - 1)))


@plugin.on(pf.Destroyed)
def crumble(world: pf.World, block: pf.Destroyed) -> None:
    at = world.get(block.entity, pf.Position)
    pf.show_effect(world, "flash", at, seconds=0.2)
    pf.show_sparks(world, world.get(block.entity, pf.Sprite).name, at, count=3)


@plugin.on(pf.LevelCleared)
def speed_up(world: pf.World, cleared: pf.LevelCleared) -> None:
    pf.show_text(world, f"LEVEL {cleared.level + 1}", pf.Position(60, 60), seconds=1.5)
    pf.play_sound(world, "level")
