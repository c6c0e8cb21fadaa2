"""How the karts look and sound, and where each view is aimed. Nothing here changes the course of a race."""

from typing import NamedTuple

import engine as pf

from .items import Spun
from .kart import CHARGED, PLAYERS, SPIN, Boosted, Kart, Knocked
from .track import TrackLaid

CELL, OWN_VIEW, SHARED_VIEW = 16, (24, 14), (56, 34)
LOOK_AHEAD = 64  # pixels in front of its kart that a camera aims at
NAMES = {1: "Red", 2: "Blue", 3: "Gold", 4: "Pink"}
COLOURS = {1: "#ff5a4e", 2: "#4db8ff", 3: "#ffd23f", 4: "#f08cff"}
PLACES = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}


class Screen(NamedTuple):
    """A player's own view, or with `viewer` 0 the shared one. That is larger, so its text is too."""

    viewer: int
    width: int
    height: int
    scale: int

    def show(self, world: pf.World, x: float, y: float, *parts: object) -> pf.Entity:
        """Spawns something in this view only. (x, y) counts from the middle of the view."""
        at = pf.Position(self.width / 2 + x * self.scale, self.height / 2 + y * self.scale)
        return world.spawn(at, pf.OnScreen(self.viewer), *parts)


SHARED = Screen(0, SHARED_VIEW[0] * CELL, SHARED_VIEW[1] * CELL, 2)
OWN = [Screen(player, OWN_VIEW[0] * CELL, OWN_VIEW[1] * CELL, 1) for player in PLAYERS]
SCREENS = [SHARED, *OWN]

plugin = pf.Plugin("art").assets(".")


@plugin.on(TrackLaid)
def paint_karts(world: pf.World, _: TrackLaid) -> None:
    for entity, (kart, player, at) in world.query(Kart, pf.Player, pf.Position):
        world.add(entity, pf.Sprite(NAMES[player.number].lower(), angle=kart.heading))
        camera = world[pf.Camera].of(player.number)
        camera.x, camera.y = at.x, at.y


@plugin.system(pf.Phase.ANIMATE)
def pose_karts(world: pf.World) -> None:
    for _, (kart, player, sprite, at) in world.query(Kart, pf.Player, pf.Sprite, pf.Position):
        (x, y), camera = pf.direction(kart.heading), world[pf.Camera].of(player.number)
        sprite.angle, sprite.frame = kart.heading + 720 * kart.spin / SPIN, 1 if kart.boost else 0
        camera.x += (at.x + x * LOOK_AHEAD - camera.x) * 0.08
        camera.y += (at.y + y * LOOK_AHEAD - camera.y) * 0.08
        if abs(kart.turning) >= CHARGED and world[pf.Clock].tick % 3 == 0:
            pf.show_sparks(world, "turbo", pf.Position(at.x - 7 * x, at.y - 7 * y), count=3, seconds=0.25)


@plugin.on(Boosted)
def roar(world: pf.World, _: Boosted) -> None:
    pf.play_sound(world, "boost")


@plugin.on(Knocked)
def clatter(world: pf.World, _: Knocked) -> None:
    pf.play_sound(world, "knock")


@plugin.on(Spun)
def screech(world: pf.World, spun: Spun) -> None:
    pf.show_sparks(world, world.get(spun.kart, pf.Sprite).name, world.get(spun.kart, pf.Position), count=16)
    pf.play_sound(world, "spin")
