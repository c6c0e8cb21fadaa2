"""Late in a game of examples/horde: a well-armed sub amid 500 creatures. The browser runs this file as text."""

import engine as pf

CREATURES, CHESTS = 500, 12
MIX = ["nipper"] * 10 + ["biter"] * 8 + ["jelly"] * 2
RING = 170  # pixels from the sub, which is about the edge of the view


def arm(sim):
    """Buys about as many upgrades as a player has at the end, and lets the horde close in."""
    sim.choose("Minnow")
    world = sim.world
    pf.start_effect(world, "shield", 100_000, pf.ChildOf(world.first(pf.Player)))
    for _ in range(CHESTS):
        world.spawn("chest", world.single(pf.Player, pf.Position))
    for _ in range(300):
        top_up(sim)
        sim.autoplay(1)


def top_up(sim):
    """Replaces the creatures that were sunk, and makes any choice, so that the next tick is one of play."""
    while sim.overlay:
        sim.autoplay(1)
    world, sub = sim.world, sim.world.single(pf.Player, pf.Position)
    for number in range(world.count(pf.Crowded), CREATURES):
        x, y = pf.direction(137.5 * (number + sim.tick))
        world.spawn(MIX[(number + sim.tick) % len(MIX)], pf.Position(sub.x + x * RING, sub.y + y * RING * 0.6))
