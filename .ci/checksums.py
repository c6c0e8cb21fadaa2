"""Prints a checksum for each mode. CI compares them between Pythons and hash seeds, with no package installed."""

import tomllib
from importlib import import_module
from pathlib import Path

import engine

for target in tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["entry-points"][
    "playfield.games"
].values():
    module, name = target.split(":")
    game = getattr(import_module(module), name)
    for mode in game.modes:
        sim = engine.start(game, mode.name, seed=7, difficulty="hard")
        sim.autoplay(2000)
        print(game.name, mode.name, sim.tick, sim.checksum())
