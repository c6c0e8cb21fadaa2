"""The gun fires by itself. The second stick or the mouse aims it, and otherwise it picks the nearest creature."""

from dataclasses import dataclass, field

import engine as pf

from .creatures import Creature, strike
from .sea import SECOND, way
from .sub import Rig

RANGE, SHOT_SPEED, SPREAD = 140, 4, 9  # in pixels, pixels a tick, and degrees between barrels
RELOAD = (26, 21, 17, 14, 12, 10)  # ticks, for each rank of the loader
MOUSE_PATIENCE = 2 * SECOND  # how long a mouse that lies still goes on aiming


@dataclass
class Gun:
    """A resource."""

    reloading: int = 0  # the ticks until it can fire
    mouse_aims: int = 0  # the ticks for which the mouse will still aim


@dataclass
class Shot:
    pierces: int  # how many creatures it goes through
    struck: list[pf.Entity] = field(default_factory=list)


plugin = pf.Plugin("gun")
plugin.resource(Gun())
plugin.prefab("shot", pf.Collider(5, 5), pf.Lifetime(RANGE // SHOT_SPEED))


def aim_by_hand(world: pf.World, sub: pf.Position) -> float | None:
    controls = world[pf.Controls]
    if any(stick := controls.stick("aim")):
        return pf.bearing(*stick)
    if controls.pointer and world[Gun].mouse_aims:
        return pf.bearing(controls.pointer[0] - sub.x, controls.pointer[1] - sub.y)
    return None


def aim_at_nearest(world: pf.World, sub: pf.Position) -> float | None:
    in_range = pf.overlapping(world, sub, pf.Collider.circle(RANGE), Creature)
    places = [world.get(creature, pf.Position) for creature in in_range]
    nearest = min(places, key=lambda at: way(sub, at)[2], default=None)
    return pf.bearing(nearest.x - sub.x, nearest.y - sub.y) if nearest else None


@plugin.system(pf.Phase.INPUT)
def watch_mouse(world: pf.World) -> None:
    controls, gun = world[pf.Controls], world[Gun]
    is_in_use = controls.pointer_moved or "hold_aim" in controls.held
    gun.mouse_aims = MOUSE_PATIENCE if is_in_use else max(gun.mouse_aims - 1, 0)


@plugin.system(pf.Phase.THINK)
def fire(world: pf.World) -> None:
    gun, rig, sub = world[Gun], world[Rig], world.single(pf.Player, pf.Position)
    gun.reloading -= 2 if pf.active_effect(world, "frenzy") else 1
    if gun.reloading > 0:
        return
    gun.reloading = RELOAD[rig.rank("Loader")]
    aim = aim_by_hand(world, sub)
    if aim is None:
        aim = aim_at_nearest(world, sub)
    if aim is None:
        return
    extra_barrels = rig.rank("Barrel")
    for barrel in range(extra_barrels + 1):
        angle = aim + SPREAD * (barrel - extra_barrels / 2)
        x, y = pf.direction(angle)
        sprite = pf.Sprite("shot", frame=rig.rank("Warhead"), angle=angle)
        world.spawn("shot", Shot(rig.rank("Barbs")), sprite, sub, pf.Velocity(x * SHOT_SPEED, y * SHOT_SPEED))
    pf.play_sound(world, "shot")


@plugin.on(pf.Collided, Shot, Creature)
def hit(world: pf.World, touch: pf.Collided) -> None:
    shot = world.get(touch.first, Shot)
    if touch.second not in shot.struck:
        shot.struck.append(touch.second)
        strike(world, touch.second, hits=2 + world[Rig].rank("Warhead"), push=1)
        if len(shot.struck) > shot.pierces:
            world.despawn(touch.first)
