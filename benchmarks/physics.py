"""Bodies beside arcade's platformer engine, and the cost of ten times the crates, lifts, movers, cells and tiles."""

import arcade

import engine
from benchmarks.row import Row, timed
from engine import (
    Arrived,
    Body,
    Collider,
    Game,
    Grid,
    GridCell,
    Heading,
    Mode,
    Phase,
    Plugin,
    Position,
    Solid,
    Sprite,
    Static,
    Target,
    Velocity,
    Walker,
    overlapping,
    path,
)
from engine.sim.history import History

TILE, COLS, FLOORS, BODIES = 16, 100, 10, 200


def empty(*plugins, cols=COLS, rows=COLS):
    return engine.start(Game("bench", modes=[Mode("only", plugins=plugins, grid=Grid(cols, rows, TILE, TILE))]), seed=0)


def ticks(sim, times=20):
    """Each round plays the same ticks, after things have settled."""
    sim.step(ticks=5)
    start = sim.snapshot()

    def run():
        sim.restore(start)
        return timed(lambda: sim.play(sim.idle), times, 1e3)()

    return run


TILES = [(col, 4 * floor + 3) for floor in range(FLOORS) for col in range(COLS)]
RUNNERS = [(100 + 70 * (number // FLOORS), TILE * (4 * (number % FLOORS) + 3) - 7) for number in range(BODIES)]


def our_runners():
    world = (sim := empty()).world
    for cell in TILES:
        world.spawn(GridCell(*cell), Solid(), Static())
    for number, place in enumerate(RUNNERS):
        world.spawn(Position(*place), Collider(10, 14), Velocity(1.5 if number % 2 else -1.5, 0), Body(0.5))
    return ticks(sim)


def arcades_runners():
    walls, engines = arcade.SpriteList(use_spatial_hash=True, lazy=True), []
    for col, row in TILES:
        walls.append(arcade.SpriteSolidColor(TILE, TILE, (col + 0.5) * TILE, -(row + 0.5) * TILE))
    for number in range(BODIES):
        (runner := arcade.SpriteSolidColor(10, 14)).change_x = 1.5 if number % 2 else -1.5
        engines.append(arcade.PhysicsEnginePlatformer(runner, walls=walls, gravity_constant=0.5))

    def run():
        for each, (x, y) in zip(engines, RUNNERS, strict=True):
            each.player_sprite.position = x, -y
        return timed(lambda: [each.update() for each in engines], 20, 1e3)()

    return run


def crates(count):
    """In piles of four, all sliding along the floor."""
    world = (sim := empty()).world
    world.spawn(Position(0, 100), Collider(100_000, 8), Solid(), Static())
    for number in range(count):
        speed = Velocity(0 if number % 4 else 1, 0)
        world.spawn(Position(20 * (number // 4), 90 - 12 * (number % 4)), Collider(12, 12), speed, Body(0.5), Solid())
    return ticks(sim, 10)


def lifts(count):
    world = (sim := empty()).world
    for number in range(count):
        x, y = 60 * (number % 20), 60 * (number // 20)
        world.spawn(Position(x, y), Collider(32, 4), Velocity(0.5, -0.3), Solid())
        world.spawn(Position(x, y - 9), Collider(10, 14), Body(0.5))
    return ticks(sim, 10)


def askers(count):
    plugin = Plugin("askers")

    @plugin.system(Phase.THINK)
    def look_about(world):
        for _, (at, size) in world.query(Position, Collider):
            overlapping(world, at, size, Target)

    world = (sim := empty(plugin)).world
    for number in range(count):
        world.spawn(
            Position(14 * (number % 30), 14 * (number // 30)), Velocity(number % 3 - 1, 0), Collider(12, 12), Target()
        )
    return ticks(sim, 10)


def solid_walkers(count):
    plugin = Plugin("walkers")

    @plugin.on(Arrived)
    def wander(world, arrived):
        world.get(arrived.entity, Walker).turn = world.random.choice(list(Heading))

    world = (sim := empty(plugin)).world
    for number in range(count):
        world.spawn(GridCell(3 * (number % 30), 3 * (number // 30)), Walker(2), Solid())
    return ticks(sim, 16)


def next_cell(side):
    world = empty(cols=side, rows=side).world
    for col in range(2, side, 3):
        for row in range(2, side, 3):
            world.spawn(GridCell(col, row), Solid(), Static())
    return timed(lambda: path(world, (0, 0), (1, 0), Solid), 200, 1e6)


def rewind(tiles):
    (art := Plugin("art")).sprite("tile", pixels="#")
    world = (sim := empty(art, cols=256, rows=256)).world
    for number in range(tiles):
        world.spawn(GridCell(number % 256, 2 + number // 256), Sprite("tile"), Solid(), Static())
    for number in range(5):
        world.spawn(Position(20 + 20 * number, 0), Collider(10, 14), Velocity(1, 0), Body(0.5))
    history = History(sim)

    def run():
        while sim.tick < 600:
            history.play(sim.idle)
        return timed(lambda: history.go_to(sim.tick - 2), 100, 1e3)()

    return run


def rows():
    peer = "arcade's platformer engine"
    yield Row("A tick of 200 bodies on static tiles", "ms", our_runners(), peer, arcades_runners(), at_least=3)
    for work, scene, few in [
        ("crates", crates, 40),
        ("lifts with riders", lifts, 40),
        ("movers that each call `overlapping`", askers, 60),
        ("solid walkers", solid_walkers, 60),
    ]:
        yield Row(f"A tick of {10 * few} {work}", "ms", scene(10 * few), str(few), scene(few), at_most=15, rounds=3)
    yield Row(
        "A `path` to the next cell, among 40,000", "µs", next_cell(200), "among 4,000", next_cell(63), at_most=1.5
    )
    yield Row("A step of rewind among 20,000 tiles", "ms", rewind(20_000), "2,000", rewind(2_000), at_most=2, rounds=3)
