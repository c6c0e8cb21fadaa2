"""Crates that sink past the sub. Most start a timed effect, which other files ask for by its name."""

from dataclasses import dataclass

import engine as pf

from .sea import HEIGHT, SECOND, WIDTH
from .sub import Protects, repair
from .upgrades import Pearl, attract

TIMED = {"frenzy": 9 * SECOND, "chill": 6 * SECOND, "shield": 7 * SECOND}
LABELS = {"frenzy": "Frenzy!", "chill": "Chill!", "shield": "Shield!", "patch": "Patched!", "trawl": "Trawl!"}


@dataclass
class Crate:
    name: str


plugin = pf.Plugin("power-ups")
plugin.prefab("crate", pf.Collider(16, 16), pf.Velocity(0, 0.3), pf.Animated(15), pf.Lifetime(20 * SECOND))
# A timed effect is spawned from the prefab of its name.
plugin.prefab("frenzy", pf.Multiplier(2))
plugin.prefab("shield", Protects(), pf.Sprite("shell", pf.Layer.TOP), pf.Animated(6))


@plugin.system(pf.Phase.THINK, every=16 * SECOND)
def drop_crate(world: pf.World) -> None:
    name, camera = world.random.choice(list(LABELS)), world[pf.Camera]
    at = pf.Position(camera.x + world.random.uniform(-0.35, 0.35) * WIDTH, camera.y - HEIGHT / 2 - 8)
    world.spawn("crate", Crate(name), pf.Sprite(f"{name}_crate", pf.Layer.TOP), at)


@plugin.on(pf.Collided, pf.Player, Crate)
def open_crate(world: pf.World, touch: pf.Collided) -> None:
    name = world.get(touch.second, Crate).name
    if name in TIMED:
        pf.start_effect(world, name, TIMED[name], pf.ChildOf(touch.first))
    elif name == "patch":
        repair(world, 2)
    else:
        for pearl, _ in world.query(Pearl):
            attract(world, pearl)
    pf.show_text(world, LABELS[name], world.get(touch.second, pf.Position))
    pf.play_sound(world, "crate")
    world.despawn(touch.second)
