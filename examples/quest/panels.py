"""The look that all of the game's pages share."""

import engine as pf

INK, CREAM, MUTED = "#1b1530", "#fff3d6", "#b9b2dc"


def add_panel(world: pf.World, at: pf.Position, width: float, height: float) -> None:
    world.spawn(pf.Box(width, height, "#d39a25"), at)
    world.spawn(pf.Box(width - 2, height - 2, INK), at)
