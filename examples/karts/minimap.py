"""A small map in each player's own view, with a dot for each kart."""

from dataclasses import dataclass

import engine as pf

from .art import COLOURS, OWN
from .kart import Kart
from .track import Track, TrackLaid

SHRINK, MARGIN = 16, 3


@dataclass
class Dot:
    kart: pf.Entity
    left: float  # of the map


plugin = pf.Plugin("minimap")


@plugin.on(TrackLaid)
def draw_maps(world: pf.World, _: TrackLaid) -> None:
    infield = [(leg.x / SHRINK, leg.y / SHRINK) for leg in world[Track].legs]
    shape = pf.Polygon(infield, "#141826", layer=pf.Layer.TOP, alpha=0.7)
    for screen in OWN:
        left, fixed = screen.width - world[pf.Grid].width / SHRINK - MARGIN, pf.OnScreen(screen.viewer)
        world.spawn(shape, pf.Position(left, MARGIN), fixed, pf.Static())
        for kart, (_kart, player) in world.query(Kart, pf.Player):
            disc = pf.Disc(3 if player.number == screen.viewer else 2, COLOURS[player.number], layer=pf.Layer.TOP)
            world.spawn(Dot(kart, left), disc, pf.Position(), fixed)
    move_dots(world)


@plugin.system(pf.Phase.ANIMATE, every=6)
def move_dots(world: pf.World) -> None:
    for _, (dot, at) in world.query(Dot, pf.Position):
        kart = world.get(dot.kart, pf.Position)
        at.x, at.y = dot.left + kart.x / SHRINK, MARGIN + kart.y / SHRINK
