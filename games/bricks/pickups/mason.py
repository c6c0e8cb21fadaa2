"""The finale: the Mason, who paces above his wall, mends it, and throws bad pickups. It falls when he does.

Each hit makes him duck for a while. After every fourth he sends the balls back, and builds a new wall.
"""

from dataclasses import dataclass
from itertools import cycle

from engine import (
    Animated,
    Box,
    Collider,
    Damaged,
    Destroyed,
    Entity,
    Grid,
    GridCell,
    Heading,
    Health,
    Lasts,
    Layer,
    Phase,
    Plugin,
    Position,
    Solid,
    Sprite,
    Target,
    Timer,
    Velocity,
    World,
    active_effect,
    award,
    clearance,
    play_sound,
    shake,
    show_burst,
    show_sparks,
    show_text,
    sign,
    start_effect,
)
from games.bricks.ball import Ball
from games.bricks.brick import Breakable, Brick
from games.bricks.field import announce
from games.bricks.pickups.field import OPEN_ROWS
from games.bricks.pickups.launching import launch_ball
from games.bricks.pickups.pickup import Stock, drop, show_gems
from games.bricks.pickups.wall import Bomb, Hue, Unyielding, lay_brick, smash
from games.bricks.serving import WAIT, hold

plugin = Plugin("mason")

HITS = 12
REWARD = 50_000
WIDTH, HEIGHT = 56, 40
CALM_SPEED, FURIOUS_SPEED = 0.6, 2.0
WORK_TICKS = 150
CURSES = "-cW>{"
DUCK_TICKS = 150
THROW_TICKS = 210  # between the curses that he throws unprovoked, once he has rebuilt
BAR_WIDTH = 96

# The walls that he builds at these hits left, as rows of bricks and of what those hold. They repeat across the field.
WALLS = {
    8: (("bb.bbbb.bb*bbb", "dd*ddddd.dddd.", ".dddd.dd*dd.dd"), ("..............", "b....+...p...w", ".p..s..m..b.+.")),
    4: (("cyc*cyccyc*cyc", "bb.bb*bb*bb.bb", "ddddd.dd.ddddd"), ("..............", "m...l....&...m", ".p.*..w+..b.p.")),
}
BRICKS: dict[str, tuple[str, object]] = {
    "d": ("brick", Hue("orange")),
    "b": ("tough_brick", Health(2)),
    "c": ("tough_brick", Health(3)),
    "y": ("healing_brick", Health(2)),
    "*": ("bomb_brick", Bomb()),
}


@dataclass(slots=True)
class Mason:
    bricks: int = 40  # that he has left to lay, so that he is no endless source of points


@dataclass(frozen=True, slots=True)
class Enraged:
    mason: Entity
    hits: int  # that he has left


@dataclass(slots=True)
class HealthBar:
    pass


plugin.prefab("mason", Mason(), Brick(), Breakable("orange_shards"), Unyielding(), Target(), Health(HITS), Lasts.LEVEL)
plugin.amend("mason", Sprite("mason"), Animated(14), GridCell(), Velocity(1, 0), Collider(WIDTH, HEIGHT), Solid())
plugin.symbol("M", "mason")
plugin.describe("mason", "Takes twelve hits, ducks after each, and builds a new wall after every fourth.")


@plugin.system(Phase.THINK, needs=Mason)
def pace(world: World) -> None:
    """He turns at the edges and at bricks, and goes faster as he is hurt."""
    for _, (_, at, size, velocity, health) in world.query(Mason, Position, Collider, Velocity, Health):
        speed = FURIOUS_SPEED + (CALM_SPEED - FURIOUS_SPEED) * health.hits / HITS
        ahead = (sign(velocity.x) or 1) * speed
        steps = (
            step
            for step in (ahead, -ahead)
            if sign(step) * (at.x + step - world[Grid].width / 2) <= (world[Grid].width - size.width) / 2
            and clearance(world, at, size, step, 0, Brick) == 1
        )
        velocity.x = next(steps, 0)


@plugin.system(Phase.THINK, every=WORK_TICKS, needs=Mason)
def lay_a_brick(world: World) -> None:
    for _, (mason, cell) in world.query(Mason, GridCell):
        below = cell.ahead(Heading.DOWN, 2)
        if (
            mason.bricks
            and below.row < world[Grid].rows - OPEN_ROWS
            and lay_brick(world, below, "brick", Hue("orange"))
        ):
            mason.bricks -= 1
            play_sound(world, "duplicate")


@plugin.on(Damaged, Mason)
def fight_back(world: World, damaged: Damaged) -> None:
    at, hits = world.get(damaged.entity, Position), world.get(damaged.entity, Health).hits
    drop(world, world.random.choice(CURSES), at)
    show_text(world, f"{hits} to go", Position(at.x, at.y + HEIGHT + 16))
    show_sparks(world, "mason", at, count=16)
    shake(world, 2)
    play_sound(world, "roar")
    start_effect(world, "ducking", DUCK_TICKS)
    if hits in WALLS:
        world.spawn(Timer(1, Enraged(damaged.entity, hits)), Lasts.LEVEL)  # not now, since a ball is in mid-bounce


@plugin.system(Phase.JUDGE, needs=Mason)
def duck(world: World) -> None:
    """A ball that is caught above the wall would otherwise land hit after hit."""
    for mason, (_, sprite) in world.query(Mason, Sprite):
        if active_effect(world, "ducking"):
            world.remove(mason, Breakable)
            sprite.tint = "#6f7cb0"
        elif not world.has(mason, Breakable):
            world.add(mason, Breakable("orange_shards"))
            sprite.tint = "white"


@plugin.on(Enraged, Mason)
def rebuild(world: World, enraged: Enraged) -> None:
    for ball, (_, at) in world.query(Ball, Position):
        show_sparks(world, "ball", at)
        world.despawn(ball)
    grid, top = world[Grid], world.get(enraged.mason, GridCell).row + 3
    for row, (bricks, pickups) in enumerate(zip(*WALLS[enraged.hits], strict=True), top):
        for col, brick, pickup in zip(range(grid.cols), cycle(bricks), cycle(pickups), strict=False):
            cell = GridCell(col, row)
            if brick != "." and row < grid.rows - OPEN_ROWS and lay_brick(world, cell, *BRICKS[brick]):
                world[Stock].cells |= {} if pickup == "." else {cell.pair: pickup}
    show_gems(world)
    hold(world, launch_ball(world), WAIT)
    announce(world, "He builds again!")
    shake(world, 3, seconds=0.6)


@plugin.system(Phase.THINK, every=THROW_TICKS, needs=Mason)
def throw_a_curse(world: World) -> None:
    for _, (_, at, health) in world.query(Mason, Position, Health):
        if health.hits <= max(WALLS):
            drop(world, world.random.choice(CURSES), at)


@plugin.system(Phase.ANIMATE, needs=Mason)
def show_his_health(world: World) -> None:
    bar = world.first(HealthBar) or world.spawn(HealthBar(), Lasts.LEVEL)
    width = BAR_WIDTH * world.single(Mason, Health).hits / HITS
    world.add(bar, Position(world[Grid].width / 2, 4), Box(width, 4, "#ff2a36", layer=Layer.GROUND))


@plugin.on(Destroyed, Mason)
def bring_the_wall_down(world: World, destroyed: Destroyed) -> None:
    at = world.get(destroyed.entity, Position)
    award(world, REWARD)
    for bar, _kind in world.query(HealthBar):
        world.despawn(bar)
    show_text(world, f"The Mason falls! {REWARD:,}", Position(at.x, at.y + HEIGHT + 16), seconds=2.5)
    show_burst(world, "blast", at, sparks="mason", sound="blast")
    for brick, _parts in world.query(Breakable, without=(Mason,)):
        smash(world, brick)
