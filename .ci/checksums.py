"""Prints a checksum for each mode, and for random scenes. CI compares them between Pythons and hash seeds."""

import tomllib
from importlib import import_module
from pathlib import Path

import engine
from tests import medley

for target in tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["entry-points"][
    "playfield.games"
].values():
    module, name = target.split(":")
    game = getattr(import_module(module), name)
    for mode in game.modes:
        sim = engine.start(game, mode.name, seed=7, difficulty="hard")
        sim.autoplay(2000)
        print(game.name, mode.name, sim.tick, sim.checksum())

for seed, checksum in enumerate(medley.checksums(seeds=25, ticks=200)):
    print("random scene", seed, checksum)
