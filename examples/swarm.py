"""Ten thousand moving, colliding sprites, in plain code. Play it: playfield play examples/swarm.py"""

from dataclasses import dataclass
from itertools import islice

from engine import (
    Collided,
    Collider,
    Game,
    Grid,
    LifeStarted,
    Mode,
    Phase,
    Plugin,
    Position,
    Sprite,
    Velocity,
    World,
    setting,
)


@dataclass(frozen=True)
class Settings:
    gnats: int = setting(10_000, "How many fly at once.", between=(100, 200_000), step=1000)
    turnover: int = setting(100, "How many are replaced on each tick.", between=(0, 10_000), step=10)


@dataclass(slots=True)
class Gnat:
    pass


plugin = Plugin("swarm")
plugin.sprite("gnat", glyph=".", colour="deepskyblue", pixels=".##.\n#++#\n#++#\n.##.")
plugin.sprite("cross_gnat", glyph="*", colour="orangered", pixels="#..#\n.++.\n.++.\n#..#")
plugin.prefab("gnat", Gnat(), Sprite("gnat"), Collider(4, 4))


def hatch(world: World, count: int) -> None:
    grid, dice = world[Grid], world.random
    for _ in range(count):
        position = Position(dice.between(0, grid.width), dice.between(0, grid.height))
        world.spawn("gnat", position, Velocity(dice.between(-100, 100) / 100, dice.between(-100, 100) / 100))


@plugin.on(LifeStarted)
def fill_the_air(world: World, _: LifeStarted) -> None:
    hatch(world, world[Settings].gnats)


@plugin.system(Phase.THINK)
def replace_the_oldest(world: World) -> None:
    turnover = world[Settings].turnover
    for gnat, _ in islice(world.query(Gnat), turnover):
        world.despawn(gnat)
    hatch(world, turnover)


@plugin.system(Phase.THINK)
def turn_at_the_edges(world: World) -> None:
    width, height = world[Grid].width, world[Grid].height
    for _, (position, velocity) in world.query(Position, Velocity):
        if not 0 <= position.x + velocity.x <= width:
            velocity.x = -velocity.x
        if not 0 <= position.y + velocity.y <= height:
            velocity.y = -velocity.y


@plugin.on(Collided, Gnat, Gnat)
def annoy(world: World, touch: Collided) -> None:
    """When two gnats collide, the younger (always `touch.second`) gets the angry sprite."""
    world.get(touch.second, Sprite).name = "cross_gnat"


SWARM = Mode("swarm", summary="Ten thousand gnats.", plugins=[plugin], settings=Settings, grid=Grid(100, 75, 8, 8))
game = Game("swarm", summary="A crowd, to measure the engine with.", modes=[SWARM])
