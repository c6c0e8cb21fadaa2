"""The classic mode's data: cells twice the arcade's size, smaller scores, and all creatures allowed from the start."""

from collections.abc import Collection
from math import inf

from engine import Bounty, Collider, Entity, Health, Plugin, Velocity, World
from games.centipede.flea import FleaSeason
from games.centipede.mushroom import Crop, Mushroom
from games.centipede.scorpion import ScorpionSeason
from games.centipede.settings import ClassicSettings
from games.centipede.waves import SEGMENTS, Wave

plugin = Plugin("classic")

plugin.amend("missile", Collider(2, 12), Velocity(0, -16))
plugin.amend("mushroom", Collider(16, 16))
plugin.amend("segment", Velocity(), Collider(16, 16), Bounty(5))
plugin.amend("spider", Collider(24, 14), Velocity(2, 2))
plugin.amend("flea", Collider(14, 16), Velocity(0, 4))
plugin.amend("scorpion", Collider(28, 16), Velocity(2, 0))
plugin.resource(
    Crop(fewest=60, most=70, clear_below=4),
    Wave(),  # never advances, so the creatures always see a wave with a full-length chain
    FleaSeason(longest_chain=SEGMENTS, every=300, bare=((0, 24),), one_more_every=inf),
    ScorpionSeason(longest_chain=SEGMENTS, chance=0.75),
)


@plugin.on_change(Mushroom)
def toughen(world: World, entity: Entity, given: Collection[type]) -> None:
    if world.has(entity, Mushroom) and Health not in given:
        world.get(entity, Health).hits = world[ClassicSettings].mushroom_hits
