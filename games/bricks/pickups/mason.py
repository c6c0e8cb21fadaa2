"""The finale: the Mason, who paces above his wall, mends it, and throws bad pickups. It falls when he does."""

from dataclasses import dataclass

from engine import (
    Animated,
    Collider,
    Damaged,
    Destroyed,
    Grid,
    GridCell,
    Heading,
    Health,
    Lasts,
    Phase,
    Plugin,
    Position,
    Solid,
    Sprite,
    Target,
    Velocity,
    World,
    award,
    clearance,
    play_sound,
    shake,
    show_burst,
    show_sparks,
    show_text,
    sign,
)
from games.bricks.brick import Breakable, Brick
from games.bricks.pickups.field import OPEN_ROWS
from games.bricks.pickups.pickup import drop
from games.bricks.pickups.wall import Unyielding, lay_brick, smash

plugin = Plugin("mason")

HITS = 12
REWARD = 50_000
WIDTH, HEIGHT = 56, 40
CALM_SPEED, FURIOUS_SPEED = 0.6, 2.0
WORK_TICKS = 150
CURSES = "-cW>{"


@dataclass(slots=True)
class Mason:
    bricks: int = 40  # that he has left to lay, so that he is no endless source of points


plugin.prefab("mason", Mason(), Brick(), Breakable("orange_shards"), Unyielding(), Target(), Health(HITS), Lasts.LEVEL)
plugin.amend("mason", Sprite("mason"), Animated(14), GridCell(), Velocity(1, 0), Collider(WIDTH, HEIGHT), Solid())
plugin.symbol("M", "mason")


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
        if mason.bricks and below.row < world[Grid].rows - OPEN_ROWS and lay_brick(world, below, "orange"):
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


@plugin.on(Destroyed, Mason)
def bring_the_wall_down(world: World, destroyed: Destroyed) -> None:
    at = world.get(destroyed.entity, Position)
    award(world, REWARD)
    show_text(world, f"The Mason falls! {REWARD:,}", Position(at.x, at.y + HEIGHT + 16), seconds=2.5)
    show_burst(world, "blast", at, sparks="mason", sound="blast")
    for brick, _parts in world.query(Breakable, without=(Mason,)):
        smash(world, brick)
