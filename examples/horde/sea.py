"""The playfield, and the scenery that scrolls by at several depths."""

from math import sqrt

import engine as pf

SEA = pf.Grid(110, 66, 8, 8)
VIEW = (40, 24)  # in cells
WIDTH, HEIGHT = VIEW[0] * SEA.cell_width, VIEW[1] * SEA.cell_height
SECOND = 60  # ticks
FAR, MIDWAY, NEAR = -2, -1, 0  # layers behind the engine's own

plugin = pf.Plugin("sea").assets(".")
plugin.sprites("scenery.toml")


def way(start: pf.Position, goal: pf.Position) -> tuple[float, float, float]:
    """The unit (x, y) from one place to another, and the distance."""
    x, y = goal.x - start.x, goal.y - start.y
    distance = sqrt(x * x + y * y)
    return (x / distance, y / distance, distance) if distance else (1, 0, 0)


def extent(share: float) -> tuple[float, float]:
    """How much of a layer ever comes into view, if it scrolls by that share of the camera's movement."""
    return WIDTH + (SEA.width - WIDTH) * share, HEIGHT + (SEA.height - HEIGHT) * share


def plant(world: pf.World, sprite: pf.Sprite, share: float, *, gap: int, rise: int) -> None:
    """Stands a row of a sprite along the bottom of a layer."""
    width, height = extent(share)
    for x in range(0, int(width) + gap, gap):
        sprite.mirrored, sprite.frame = world.random.chance(0.5), world.random.between(0, 3)
        at = pf.Position(x + world.random.between(-gap // 4, gap // 4), height - rise + world.random.between(0, rise))
        world.spawn(sprite, at, pf.Parallax(share, share), pf.Lasts.GAME)


def scatter(world: pf.World, sprite: pf.Sprite, share: float, *, count: int) -> None:
    width, height = extent(share)
    for _ in range(count):
        at = pf.Position(world.random.uniform(0, width), world.random.uniform(0, height))
        world.spawn(sprite, at, pf.Parallax(share, share), pf.Lasts.GAME)


@plugin.on(pf.GameStarted)
def paint_scenery(world: pf.World, _: pf.GameStarted) -> None:
    whale = pf.Sprite("whale", FAR, scale=2, tint="#0e2c46")
    world.spawn(whale, pf.Position(70, 84), pf.Velocity(0.025, 0), pf.Parallax(0.15, 0.15), pf.Lasts.GAME)
    plant(world, pf.Sprite("spire", FAR, scale=2, tint="#0e2c46"), 0.2, gap=64, rise=56)
    plant(world, pf.Sprite("spire", MIDWAY, scale=2, tint="#123a54"), 0.45, gap=120, rise=60)
    plant(world, pf.Sprite("kelp", NEAR, scale=2, tint="#17565c"), 0.75, gap=52, rise=36)
    plant(world, pf.Sprite("coral", pf.Layer.GROUND), 1, gap=30, rise=7)
    scatter(world, pf.Sprite("speck", MIDWAY, tint="#24557a"), 0.45, count=40)
    scatter(world, pf.Sprite("bubble", NEAR, tint="#24557a"), 1, count=60)
