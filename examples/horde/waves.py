"""When the creatures come, and the end."""

from dataclasses import dataclass

import engine as pf

from .creatures import Creature
from .sea import HEIGHT, SECOND, WIDTH

DIVE = 240 * SECOND
MOST_CREATURES = 500
OUT_OF_SIGHT = 16  # pixels beyond the edge of the view

# From each second on: how many creatures come in a second, and the mix that they are drawn from.
TIDES = {
    0: (2, ["nipper"]),
    20: (3.5, ["nipper"] * 7 + ["jelly"]),
    50: (5.5, ["nipper"] * 12 + ["jelly", "jelly", "marlin"]),
    85: (8, ["nipper"] * 20 + ["jelly", "jelly", "marlin", "marlin", "puffer"]),
    130: (13, ["nipper"] * 24 + ["biter"] * 8 + ["jelly", "jelly", "marlin", "marlin", "puffer"]),
    170: (19, ["nipper"] * 20 + ["biter"] * 20 + ["jelly"] * 6 + ["marlin", "marlin", "puffer"]),
    205: (27, ["nipper"] * 20 + ["biter"] * 40 + ["jelly"] * 8 + ["marlin", "marlin", "puffer"]),
}
# At each second: a warning, and the creatures that close in from all round.
AMBUSHES = {
    40: ("A shoal closes in!", "nipper", 50),
    75: ("A bloom of jellies!", "jelly", 26),
    110: ("Something big is coming...", "angler", 1),
    150: ("A shoal closes in!", "nipper", 150),
    190: ("The angler's sisters!", "angler", 2),
    220: ("The ship is near. Hold on!", "biter", 130),
}


@dataclass(frozen=True)
class Settings:
    crowds: float = pf.setting(1.0, "How many creatures come.", between=(0.5, 3), step=0.1, easy=0.7, hard=1.5)


@dataclass
class Dive:
    """A resource."""

    ticks: int = 0  # of play, without the time that choices take
    owed: float = 0  # creatures that are due


@dataclass
class Announced:
    """An event: words for the player."""

    text: str


plugin = pf.Plugin("waves")
plugin.resource(Dive())


def send_in(world: pf.World, prefab: str, angle: float) -> None:
    """Spawns a creature just out of sight, in that direction from the middle of the view."""
    if world.count(Creature) < MOST_CREATURES or prefab == "angler":
        camera, (x, y) = world[pf.Camera], pf.direction(angle)
        share = max(abs(x) / (WIDTH / 2 + OUT_OF_SIGHT), abs(y) / (HEIGHT / 2 + OUT_OF_SIGHT))
        world.spawn(prefab, pf.Position(camera.x + x / share, camera.y + y / share))


@plugin.system(pf.Phase.THINK)
def flow_in(world: pf.World) -> None:
    dive = world[Dive]
    dive.ticks += 1
    rate, mix = TIDES[max(second for second in TIDES if second * SECOND <= dive.ticks)]
    dive.owed += rate * world[Settings].crowds / SECOND
    while dive.owed >= 1:
        dive.owed -= 1
        send_in(world, world.random.choice(mix), world.random.uniform(0, 360))


@plugin.system(pf.Phase.THINK)
def ambush(world: pf.World) -> None:
    second, rest = divmod(world[Dive].ticks, SECOND)
    if second in AMBUSHES and not rest:
        (warning, prefab, count), first = AMBUSHES[second], world.random.uniform(0, 360)
        for each in range(count):
            send_in(world, prefab, first + 360 * each / count)
        world.send(Announced(warning))
        pf.play_sound(world, "alarm")


@plugin.system(pf.Phase.JUDGE)
def rescue(world: pf.World) -> None:
    if world[Dive].ticks >= DIVE:
        pf.award(world, 1000 * world.single(pf.Player, pf.Health).hits)
        pf.end_game(world, "The ship hauls you up!", winner=1)
