"""The spider bounces through the player's rows and eats mushrooms. The closer it is shot, the more it pays."""

from dataclasses import dataclass

from engine import (
    Animated,
    Bounty,
    Collided,
    Collider,
    Deadly,
    Destroyed,
    Fleeting,
    Grid,
    GridCell,
    Layer,
    LifeStarted,
    Phase,
    Player,
    Plugin,
    Position,
    Sprite,
    Target,
    Velocity,
    World,
    clamp,
    occupants,
    play_sound,
    sign,
)
from games.centipede.field import SIDEWAYS, doorstep, pace, y_at
from games.centipede.heat import heat
from games.centipede.missile import Shootable, Shot
from games.centipede.mushroom import Mushroom, free_cells
from games.centipede.settings import Settings, TurnSettings
from games.centipede.turns import Step

plugin = Plugin("spider")
realtime = Plugin("real-time spider")
turns = Plugin("turn-based spider")
opening = Plugin("first spiders")

WAIT, WAIT_AFTER_KILL = 96, 224
WHIM_EVERY = 48
CALL_EVERY = 40
HIGHEST, LOWEST_CEILING = 12, 7


@dataclass(slots=True)
class Spider:
    way: int = 1  # the sideways direction in which the spider crosses: 1 for right, -1 for left
    age: int = 0


@dataclass(slots=True)
class Lair:
    """Counts down the ticks until the next spider enters. The count runs only while no spider is out."""

    wait: int = WAIT


realtime.resource(Lair())
plugin.prefab("spider", Spider(), Sprite("spider", Layer.TOP), GridCell(), Shootable(), Deadly("A spider got you."))
realtime.amend("spider", Velocity(1, 1), Collider(12, 7), Fleeting(), Animated(5), Bounty(300, shown=True))
turns.amend("spider", Step(1, 1), Animated(1), Bounty(20), Target())
plugin.symbol("*", "spider")
plugin.describe("spider", "Bounces about, and eats mushrooms.")
realtime.describe("spider", "Bounces through the lower rows, and eats mushrooms. It pays most up close.")


@realtime.on(LifeStarted)
def wait_for_spider(world: World, _: LifeStarted) -> None:
    world[Lair].wait = WAIT


@realtime.on(Destroyed, Spider)
def wait_longer(world: World, _: Destroyed) -> None:
    world[Lair].wait = WAIT_AFTER_KILL


@realtime.system(Phase.THINK)
def release_spider(world: World) -> None:
    if world.count(Spider) or not world[Settings].creatures:
        return
    lair, grid, settings = world[Lair], world[Grid], world[Settings]
    lair.wait -= 1
    if lair.wait <= 0:
        lair.wait = WAIT
        heading = world.random.choice(SIDEWAYS)
        speed = pace(world) * (2 if heat(world) >= settings.fast_spider_from else 1)
        door = Position(doorstep(grid, heading), y_at(grid, HIGHEST))
        world.spawn("spider", door, Velocity(heading.dx * speed, speed))


@realtime.system(Phase.THINK, needs=Spider)
def bounce(world: World) -> None:
    grid = world[Grid]
    for _, (spider, at, velocity) in world.query(Spider, Position, Velocity):
        speed = max(abs(velocity.x), abs(velocity.y))
        spider.way = sign(velocity.x) or spider.way
        if spider.age and spider.age % WHIM_EVERY == 0:
            # Stop or resume moving sideways only on the screen. Off it, the spider could hover out of missiles' reach.
            if world.random.chance(0.5) and 0 < at.x < grid.width:
                velocity.x = 0 if velocity.x else spider.way * speed
            reverses = world.random.chance(world[Settings].spider_reversal / 100)
            velocity.y = (-velocity.y if reverses else velocity.y) or speed
        if spider.age % CALL_EVERY == 0:
            play_sound(world, "spider")
        spider.age += 1
        if at.y + velocity.y < y_at(grid, _ceiling(heat(world))):
            velocity.y = speed
        elif at.y + velocity.y > y_at(grid, 1):
            velocity.y = -speed


def _ceiling(score: int) -> int:
    """The highest row, counted from the bottom, that a spider may reach.

    This limit drops by a row at 80,000 points, and by another with each 20,000 after, down to LOWEST_CEILING.
    """
    return int(clamp(HIGHEST - (score - 60_000) // 20_000, LOWEST_CEILING, HIGHEST))


@realtime.on(Collided, Spider, Mushroom)
def eat(world: World, touch: Collided) -> None:
    world.despawn(touch.second)


@realtime.on(Shot, Spider)
def price(world: World, shot: Shot) -> None:
    """Goes by the gun that is most nearly under the spider."""
    at, guns = world.get(shot.target, Position), [gun for _, (_, gun) in world.query(Player, Position)]
    if gun := min(guns, key=lambda gun: abs(gun.x - at.x), default=None):
        height = (gun.y - at.y) / pace(world)
        world.get(shot.target, Bounty).points = 900 if height < 22 else 600 if height < 64 else 300


@opening.on(LifeStarted)
def place_spiders(world: World, _: LifeStarted) -> None:
    grid, settings, dice = world[Grid], world[TurnSettings], world.random
    for cell in dice.sample(free_cells(world, range(1, grid.rows // 2)), settings.spiders * settings.creatures):
        world.spawn("spider", cell, Step(dice.choice(SIDEWAYS).dx, 1))


@turns.system(Phase.THINK)
def rebound(world: World) -> None:
    for _, (_, cell, step) in world.query(Spider, GridCell, Step):
        step.rebound(world[Grid], cell)


@turns.system(Phase.THINK, every=6)
def scuttle(world: World) -> None:
    if world.count(Spider):
        play_sound(world, "spider")


@turns.system(Phase.COLLIDE)
def eat_and_turn_back(world: World) -> None:
    mushrooms = occupants(world, Mushroom)
    for _, (_, cell, step) in world.query(Spider, GridCell, Step):
        if cell.pair in mushrooms:
            step.dx = -step.dx
            world.despawn(mushrooms[cell.pair][0])
