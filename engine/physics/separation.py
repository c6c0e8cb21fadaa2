"""Pushes apart the things of a crowd, so that they jostle and do not pile up on one spot."""

from collections import defaultdict
from dataclasses import dataclass
from math import sqrt
from typing import Annotated

from engine.ecs import Entity, Group, Need, Phase, Validated, World, is_number
from engine.plugin import Plugin
from engine.space.angles import direction
from engine.space.position import Held, Position

plugin = Plugin("engine separation")

BAND = 6  # the height of a band, in median radii. Lower bands hold fewer strangers, but each thing is in more of them
MOST_BANDS = 1000  # that one thing can cover
GOLDEN_ANGLE = 137.5  # its multiples point evenly all round

# The left edge comes first, so that a list of these sorts from left to right, whatever the order of spawning.
_Circle = tuple[float, float, float, Entity, Position]  # left, top, radius, entity and Position


@dataclass(slots=True)
class Crowded(Validated):
    """Two of these whose circles overlap push each other apart. The smaller gives way more."""

    radius: Annotated[float, Need("a number above 0", lambda radius: is_number(radius) and radius > 0)]


class _Crowd(Group[Crowded, Position]):
    kinds = (Crowded, Position)
    without = (Held,)


@plugin.system(Phase.MOVE, needs=_Crowd)
def separate(world: World) -> None:
    """Cuts the playfield into level bands, and sweeps each from left to right."""
    members = world.index(_Crowd).members.items()
    circles = sorted([(at.x - it.radius, at.y - it.radius, it.radius, entity, at) for entity, (it, at) in members])
    if len(circles) < 2:
        return
    radii = sorted([circle[2] for circle in circles])
    height = max(BAND * radii[len(radii) // 2], 2 * radii[-1] / MOST_BANDS)
    bands: dict[int, list[_Circle]] = defaultdict(list)
    for circle in circles:
        _, top, radius, _, _ = circle
        band, last = int(top // height), (top + 2 * radius) // height
        while band <= last:
            bands[band].append(circle)
            band += 1
    for band in sorted(bands):
        _sweep(bands[band], band * height)


def _sweep(circles: list[_Circle], band_top: float) -> None:
    """Two circles that both start above this band have met in the band before."""
    count = len(circles)
    for following, (left, top, radius, entity, at) in enumerate(circles, 1):
        right, bottom = left + 2 * radius, top + 2 * radius
        for place in range(following, count):
            other_left, other_top, other_radius, _, other = circles[place]
            if other_left >= right:
                break
            if other_top >= bottom or (top < band_top and other_top < band_top):
                continue
            dx, dy, reach = other.x - at.x, other.y - at.y, radius + other_radius
            if (squared := dx * dx + dy * dy) < reach * reach:
                if distance := sqrt(squared):
                    push = (reach - distance) / (reach * distance)
                else:
                    (dx, dy), push = direction(GOLDEN_ANGLE * (entity + place)), 1
                dx, dy = dx * push, dy * push
                at.x, at.y = at.x - dx * other_radius, at.y - dy * other_radius
                other.x, other.y = other.x + dx * radius, other.y + dy * radius
