"""Weapons that need no aim: drones that circle the sub, and a sonar pulse."""

from dataclasses import dataclass

import engine as pf

from .creatures import Creature, strike
from .sea import SECOND
from .sub import Refitted, Rig
from .waves import Dive

ORBIT, ORBIT_SPEED, SAW_EVERY = 27, 3.5, 5  # in pixels, degrees a tick, and ticks
RING = 16  # the radius of the sonar's sprite


@dataclass
class Drone:
    resting: int = 0  # the ticks until it can cut again


plugin = pf.Plugin("gadgets")
plugin.prefab("drone", Drone(), pf.Sprite("drone", pf.Layer.TOP), pf.Animated(3), pf.Collider(9, 9))
plugin.prefab("ring", pf.Sprite("ring", pf.Layer.TOP, scale=0.3), pf.Lifetime(18))


@plugin.on(Refitted)
def fit_drones(world: pf.World, _: Refitted) -> None:
    while world.count(Drone) < world[Rig].rank("Drone"):
        world.spawn("drone", world.single(pf.Player, pf.Position))


@plugin.system(pf.Phase.MOVE, needs=Drone)
def orbit(world: pf.World) -> None:
    sub, gap = world.single(pf.Player, pf.Position), 360 / world.count(Drone)
    for number, (_, (drone, at)) in enumerate(world.query(Drone, pf.Position)):
        x, y = pf.direction(ORBIT_SPEED * world[Dive].ticks + gap * number)
        at.x, at.y = sub.x + x * ORBIT, sub.y + y * ORBIT
        drone.resting -= 1


@plugin.on(pf.Collided, Drone, Creature)
def saw(world: pf.World, touch: pf.Collided) -> None:
    drone = world.get(touch.first, Drone)
    if drone.resting <= 0:
        drone.resting = SAW_EVERY
        strike(world, touch.second, hits=3, push=1.5)


@plugin.system(pf.Phase.THINK)
def ping(world: pf.World) -> None:
    rank = world[Rig].rank("Sonar")
    if rank and world[Dive].ticks % (3 * SECOND) == 0:
        sub, radius = world.single(pf.Player, pf.Position), 34 + 10 * rank
        for creature in pf.overlapping(world, sub, pf.Collider.circle(radius), Creature):
            strike(world, creature, hits=1 + rank, push=2.5)
        ring = world.spawn("ring", sub)
        pf.tween(world, ring, pf.Sprite, scale=radius / RING, ticks=12, ease="out")
        pf.tween(world, ring, pf.Sprite, alpha=0, ticks=18, ease="in")
        pf.play_sound(world, "ping")
