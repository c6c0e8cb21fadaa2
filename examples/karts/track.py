"""The middle of the road, from the map's polygon "road". Laps, places, bots and the verge all measure from it."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from math import sqrt

import engine as pf

HALF_WIDTH = 33  # of the road, with its kerb


@dataclass(frozen=True)
class Leg:
    """One straight piece of the road's middle."""

    x: float
    y: float
    dx: float  # the unit direction
    dy: float
    length: float
    start: float  # the distance from the starting line

    def nearest(self, at: pf.Position) -> tuple[float, float]:
        """How far a place is from this leg, and how far along the leg the nearest point lies."""
        along = pf.clamp((at.x - self.x) * self.dx + (at.y - self.y) * self.dy, 0, self.length)
        x, y = at.x - self.x - self.dx * along, at.y - self.y - self.dy * along
        return sqrt(x * x + y * y), along


@dataclass(frozen=True)
class Track:
    """Distances count from the starting line, and go on growing from lap to lap."""

    legs: tuple[Leg, ...]
    length: float
    grip: float  # the share of a skid that the tyres take away in a tick

    def leg_at(self, distance: float) -> int:
        """Legs are numbered on from lap to lap too."""
        lap, rest = divmod(distance, self.length)
        return int(lap) * len(self.legs) + bisect_right(self.legs, rest, key=lambda leg: leg.start) - 1

    def locate(self, at: pf.Position, last: float) -> tuple[float, float]:
        """A place's gap from the road's middle, and its distance. Only legs near `last` count, as a road may cross."""
        found, current = [], self.leg_at(last)
        for number in (current - 1, current, current + 1):
            lap, index = divmod(number, len(self.legs))
            gap, along = self.legs[index].nearest(at)
            found.append((gap, lap * self.length + self.legs[index].start + along))
        return min(found)

    def place(self, distance: float, right: float = 0) -> pf.Position:
        leg = self._leg(distance)
        along = distance % self.length - leg.start
        return pf.Position(leg.x + leg.dx * along - leg.dy * right, leg.y + leg.dy * along + leg.dx * right)

    def heading(self, distance: float) -> int:
        leg = self._leg(distance)
        return round(pf.bearing(leg.dx, leg.dy))

    def _leg(self, distance: float) -> Leg:
        return self.legs[self.leg_at(distance) % len(self.legs)]


@dataclass(frozen=True)
class TrackLaid:
    pass


plugin = pf.Plugin("track")


@plugin.on(pf.MapPlaced)
def lay_the_track(world: pf.World, _: pf.MapPlaced) -> None:
    road, legs, start = pf.marker(world, "road"), [], 0.0
    for (x, y), (next_x, next_y) in pairwise([*road.points, *road.points[:1]]):
        dx, dy = next_x - x, next_y - y
        if length := sqrt(dx * dx + dy * dy):
            legs.append(Leg(x, y, dx / length, dy / length, length, start))
            start += length
    if len(legs) < 3:
        raise pf.PlayfieldError('Draw the object "road" as a polygon along the middle of the road.')
    world.set(Track(tuple(legs), start, float(road.properties.get("grip", 0.14))))
    world.send(TrackLaid())
