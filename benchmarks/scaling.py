"""The engine beside itself, with ten times as much to do."""

import gc
import tracemalloc
from dataclasses import replace

import engine
from benchmarks.row import Row, timed
from engine import Collider, Grid, GridCell, Input, Player
from engine.loader.discovery import find_game


def centipede(mushrooms):
    """Wave 3, in which fleas look for bare rows. The gun fires, and cannot be hit."""
    sim = engine.start("centipede", seed=0, level=3)
    free = sorted({(col, row) for col in range(30) for row in range(3, 29)} - set(sim.cells("mushroom")))
    for cell in sim.world.random.sample(free, mushrooms - len(sim.find("mushroom"))):
        sim.world.spawn("mushroom", GridCell(*cell))
    sim.world.remove(sim.world.first(Player), Collider)
    start = sim.snapshot()

    def run():
        sim.restore(start)
        return timed(lambda: sim.play((Input(held=("fire",)),)), 600, 1e6)()

    return run


def swarm(count):
    game = find_game("examples/swarm.py")
    mode = replace(game.mode(), grid=Grid(count // 100, 75, 8, 8))
    sim = engine.start(replace(game, modes=[mode]), seed=0, settings={"gnats": count, "turnover": count // 100})
    sim.step(ticks=2)
    return sim


def weight(count):
    def run():
        gc.collect()
        tracemalloc.start()
        sim = swarm(count)
        size = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return sim and size / 1e6

    return run


def rows():
    yield Row(
        "A Centipede tick with 430 mushrooms", "µs", centipede(430), "with 43", centipede(43), at_most=1.45, rounds=15
    )
    many, few = timed(swarm(20_000).step, 10, 1e3), timed(swarm(2_000).step, 100, 1e3)
    yield Row("A tick of 20,000 moving things", "ms", many, "2,000", few, at_most=12.5)
    yield Row("The memory of 20,000", "MB", weight(20_000), "2,000", weight(2_000), at_most=11, rounds=3)
