"""Keys, and the locks that they open. Any key fits any lock, once."""

from dataclasses import dataclass

from engine import GridCell, Layer, LifeStarted, Plugin, Position, Sprite, Static, World, play_sound, show_sparks
from games.maze.player import SteppedOn, Trigger, WalkedInto
from games.maze.terrain import Wall

plugin = Plugin("lock")


@dataclass(slots=True)
class DoorKey:
    pass


@dataclass(slots=True)
class Lock:
    pass


@dataclass(slots=True)
class Keyring:
    held: int = 0
    spent: int = 0


plugin.resource(Keyring())
plugin.prefab("key", DoorKey(), Trigger(), Sprite("key", Layer.SCENERY), GridCell(), Static())
plugin.prefab("lock", Lock(), Wall(), Sprite("lock", Layer.SCENERY), GridCell(), Static())
plugin.symbol("k", "key")
plugin.symbol("L", "lock")
plugin.describe("key", "Opens any one lock.", group="Tiles")
plugin.describe("lock", "A wall, until you walk into it with a key.", group="Tiles")


@plugin.on(LifeStarted)
def empty_keyring(world: World, _: LifeStarted) -> None:
    world.set(Keyring())


@plugin.on(SteppedOn, DoorKey)
def take_key(world: World, step: SteppedOn) -> None:
    world[Keyring].held += 1
    show_sparks(world, "key", world.get(step.tile, Position))
    play_sound(world, "key")
    world.despawn(step.tile)


@plugin.on(WalkedInto, Lock)
def unlock(world: World, walk: WalkedInto) -> None:
    if (ring := world[Keyring]).held:
        ring.held, ring.spent = ring.held - 1, ring.spent + 1
        show_sparks(world, "lock", world.get(walk.wall, Position), count=14)
        play_sound(world, "unlock")
        world.despawn(walk.wall)


@plugin.readout("Keys")
def keys_held(world: World) -> int | str:
    """A level with no keys or locks shows no count."""
    ring = world[Keyring]
    return ring.held if ring.held or ring.spent or world.count(DoorKey) or world.count(Lock) else ""
