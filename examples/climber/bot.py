"""Imagines a few runs and jumps, and takes the one that ends highest, and nearest to the ledge above that."""

from math import inf
from typing import NamedTuple

import engine as pf

CELL, RUN, GRAVITY, JUMP, TRIP = 12, 1.5, 0.16, -3.75, 150  # as in the rules
STRIDE = 2  # it imagines so many ticks at a time


class Thing(NamedTuple):
    """A ledge or a danger, which stays put or goes to and fro."""

    x: float
    y: float
    reach: float  # half its width
    dx: float = 0
    dy: float = 0
    turns_in: float = inf  # ticks

    def after(self, ticks: float) -> tuple[float, float]:
        gone = min(ticks, 2 * self.turns_in - ticks)
        return self.x + self.dx * gone, self.y + self.dy * gone

    @property
    def height(self) -> int:
        """For a lift, that of the middle of its trip."""
        return -round((self.y + self.dy * (self.turns_in - TRIP / 2) if self.dy else self.y) / CELL + 0.5)


class Outlook:
    """The cliff as it is now. A ledge's `y` is where the middle of a climber on it would be."""

    def __init__(self, world: pf.World) -> None:
        self.at, self.fall = world.single(pf.Player, pf.Position), world.single(pf.Player, pf.Velocity).y
        turns_in = TRIP - 1 - world[pf.Clock].ticks_in_stage % TRIP
        self.rock: set[pf.Cell] = set()
        self.dangers: list[Thing] = []
        ledges, tops = [], set()
        for _, (solid, cell, area) in world.query(pf.Solid, pf.GridCell, pf.Area):
            tops.update(area.cells(cell))
            self.rock.update(() if solid.platform else area.cells(cell))
        tops = {(col, row) for col, row in tops if row and (col, row - 1) not in self.rock}
        for col, row in sorted(top for top in tops if (top[0] - 1, top[1]) not in tops):
            width = next(width for width in range(1, len(tops) + 1) if (col + width, row) not in tops)
            ledges.append(Thing((col + width / 2) * CELL, (row - 0.5) * CELL, width * CELL / 2))
        for entity, (sprite, at, size) in world.query(pf.Sprite, pf.Position, pf.Collider):
            speed = world.maybe(entity, pf.Velocity) or pf.Velocity()
            thing = Thing(at.x, at.y, size.width / 2, speed.x, speed.y, inf if sprite.name == "crab" else turns_in)
            if sprite.name == "lift":
                ledges.append(thing._replace(y=at.y - CELL))
            elif sprite.name in ("crab", "gull", "urchin") and abs(at.y - self.at.y) < 70:
                self.dangers.append(thing)
            elif sprite.name == "flag":
                self.flag = thing
        self.ledges = sorted(ledges, key=lambda ledge: ledge.height)
        self.near = [ledge for ledge in ledges if -100 < ledge.y - self.at.y < 70]

    def worth(self, way: int, ticks: int, fall: float) -> float:
        """Of running that way for so many ticks, and falling that fast at first."""
        x, y, footing = self.at.x, self.at.y, None
        daring = -1 if fall == JUMP else 2.5  # it sets off only with room to spare
        for tick in range(STRIDE, 90, STRIDE):
            ahead = x + way * RUN * STRIDE * (tick <= ticks)
            x = x if self.is_rock(ahead + 3 * way, y - 5) or self.is_rock(ahead + 3 * way, y + 5) else ahead
            before, y, fall = y, y + fall * STRIDE + GRAVITY * 3, fall + GRAVITY * STRIDE
            if fall < 0 and (self.is_rock(x - 2.9, y - 6) or self.is_rock(x + 2.9, y - 6)):
                y, fall = before, 0
            for danger in self.dangers:
                there = danger.after(tick)
                if abs(there[0] - x) < danger.reach + 5 and abs(there[1] - y) < 11:
                    return tick - 10**6
            for ledge in self.near if fall > 0 else ():
                there = ledge.after(tick)
                is_over = abs(there[0] - x) < ledge.reach + daring and there[1] <= y + abs(ledge.dy) * STRIDE
                if is_over and before <= ledge.after(tick - STRIDE)[1] + 0.01:
                    footing, x, y, fall = footing or (ledge, tick), x + ledge.dx * STRIDE, there[1], 0
            if footing and fall == 0 and tick >= footing[1] + 8:
                ledge = footing[0]
                goal = next((each for each in self.ledges if each.height > ledge.height), self.flag)
                on_the_brink = abs(x - ledge.after(tick)[0]) > ledge.reach - 1
                return 1000 * ledge.height - abs(goal.x - x) - 100 * on_the_brink
        return -(10**5)

    def is_rock(self, x: float, y: float) -> bool:
        return (x // CELL, y // CELL) in self.rock


def bot(world: pf.World) -> pf.Input:
    outlook, is_grounded = Outlook(world), world.single(pf.Player, pf.Body).grounded
    runs = [(0, 0), *((way, ticks) for ticks in (4, 14, 24, 34, 46) for way in (-1, 1))]
    plans = [(outlook.worth(way, ticks, outlook.fall), False, way) for way, ticks in runs[: 3 if is_grounded else None]]
    if is_grounded:
        effort = 0 if min(plans)[0] < -(10**5) else 200  # it hops along a ledge only to get past a danger
        plans += [(outlook.worth(way, ticks, JUMP) - effort, True, way) for way, ticks in runs]
    _, jumps, way = max(plans, key=lambda plan: plan[0])
    return pf.Input(("jump",) if jumps else (), ("left",) if way < 0 else ("right",) if way else ())
