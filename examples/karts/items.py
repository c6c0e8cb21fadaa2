"""What lies on the road: boost pads, puddles, and boxes that hold a turbo, a puck or oil."""

from dataclasses import dataclass
from enum import Enum

import engine as pf

from .kart import SPIN, Kart, boost

PUCK_SPEED, REFILL = 5.5, 150


class Item(Enum):
    """A kart has the one that it holds as a component. The value names its sprite."""

    TURBO = "turbo"
    PUCK = "puck"
    OIL = "oil"


ODDS = {  # by place, so that those behind get the most help
    1: (Item.OIL, Item.OIL, Item.PUCK),
    2: (Item.OIL, Item.PUCK, Item.PUCK, Item.TURBO),
    3: (Item.PUCK, Item.TURBO),
    4: (Item.PUCK, Item.TURBO, Item.TURBO),
}

Patch = Enum("Patch", "PAD PUDDLE BOX")  # what a touch does


@dataclass
class Hazard:
    """It spins a kart that touches it. Its owner is safe for the first moments."""

    owner: pf.Entity | None = None
    armed_at: int = 0


@dataclass(frozen=True)
class Refilled:
    at: pf.Position


@dataclass(frozen=True)
class Spun:
    kart: pf.Entity


plugin = pf.Plugin("items")
plugin.prefab("pad", Patch.PAD, pf.Collider(16, 16), pf.Static())  # with no sprite, the tile gives picture and shape
plugin.prefab("puddle", Patch.PUDDLE, pf.Collider(16, 16), pf.Static())
plugin.prefab("box", Patch.BOX, pf.Sprite("box"), pf.Animated(10), pf.Collider(11, 11), pf.Static())
plugin.prefab("oil", pf.Sprite("oil", pf.Layer.SCENERY), pf.Collider.circle(5), pf.Static(), pf.Lifetime(1500))
plugin.prefab("puck", pf.Sprite("puck"), pf.Collider.circle(4), pf.Bouncy(), pf.Lifetime(150))


@plugin.on(pf.Collided, Kart, Patch)
def cross_a_patch(world: pf.World, touch: pf.Collided) -> None:
    match world.get(touch.second, Patch):
        case Patch.PAD:
            boost(world, touch.first, 30)
        case Patch.PUDDLE:
            velocity = world.get(touch.first, pf.Velocity)
            velocity.x, velocity.y = velocity.x * 0.92, velocity.y * 0.92
        case Patch.BOX if not world.has(touch.first, Item):
            at = world.get(touch.second, pf.Position)
            world.add(touch.first, world.random.choice(ODDS[world.get(touch.first, Kart).place]))
            world.spawn(pf.Timer(REFILL, Refilled(at)))
            world.despawn(touch.second)
            pf.show_sparks(world, "box", at)
            pf.play_sound(world, "box")


@plugin.on(Refilled)
def refill(world: pf.World, refilled: Refilled) -> None:
    world.spawn("box", refilled.at)


@plugin.system(pf.Phase.INPUT, needs=Item)
def use_items(world: pf.World) -> None:
    for entity, (item, kart, player, at) in world.query(Item, Kart, pf.Player, pf.Position):
        if "item" in world[pf.Controls].of(player.number).pressed and kart.running:
            (x, y), hazard = pf.direction(kart.heading), Hazard(entity, world[pf.Clock].tick + 40)
            world.remove(entity, Item)
            if item is Item.TURBO:
                boost(world, entity, 70)
            else:
                speed = [pf.Velocity(PUCK_SPEED * x, PUCK_SPEED * y)] if item is Item.PUCK else []
                world.spawn(item.value, hazard, at, *speed)
                pf.play_sound(world, item.value)


@plugin.on(pf.Collided, Kart, Hazard)
def spin_out(world: pf.World, touch: pf.Collided) -> None:
    kart, hazard = world.get(touch.first, Kart), world.get(touch.second, Hazard)
    is_safe = hazard.owner == touch.first and world[pf.Clock].tick < hazard.armed_at
    if kart.running and not (kart.spin or is_safe):
        kart.spin, kart.boost = SPIN, 0
        world.despawn(touch.second)
        world.send(Spun(touch.first))
