"""Swims away from danger and towards loot, and leaves the aim to the gun."""

import engine as pf

from .power_ups import Crate
from .sea import SEA, way
from .sub import Harmful
from .upgrades import Pearl

FAVOURITES = ("Minnow", "Barrel", "Barbs", "Drone", "Loader", "Sonar", "Warhead", "Plating", "Magnet", "Propeller")
WARY, PANIC, GREEDY = 42, 15, 110  # distances


def bot(world: pf.World) -> pf.Input:
    if menu := world.first(pf.Menu):
        options = world.get(menu, pf.Menu).options
        return pf.Input(pf.keys_to_choose(world, next(each for each in FAVOURITES if each in options)))
    if world[pf.Clock].overlay or not world.count(pf.Player):
        return pf.Input()
    sub = world.single(pf.Player, pf.Position)
    threats, loot = around(world, sub, WARY, Harmful), around(world, sub, GREEDY, Crate)
    x, y, distance = way(sub, pf.Position(SEA.width / 2, SEA.height / 2))
    pulls = [(x, y, distance / 500)]
    pulls += [(x, y, -3 * (WARY - distance) / (distance + 8)) for x, y, distance in threats if distance < WARY]
    if loot := loot or around(world, sub, GREEDY, Pearl):
        x, y, _ = min(loot, key=lambda each: each[2])
        pulls.append((x, y, 1))
    across, down = 0.0, 0.0
    for x, y, strength in pulls:
        across, down = across + x * strength, down + y * strength
    is_cornered = any(distance < PANIC for _, _, distance in threats)
    return pf.Input(("dash",) if is_cornered else (), sticks={"move": pf.direction(pf.bearing(across, down))})


def around(world: pf.World, sub: pf.Position, radius: float, trait: type) -> list[tuple[float, float, float]]:
    """The way to each thing nearby that has the trait."""
    near = pf.overlapping(world, sub, pf.Collider.circle(radius), trait)
    return [way(sub, world.get(each, pf.Position)) for each in near]
