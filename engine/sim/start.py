"""The two ways to a headless game: a new one, and a saved one."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.errors import blame
from engine.files import FilePath
from engine.game.game import Game
from engine.levels.level import Level
from engine.loader.choices import choose, game_meant, mods_meant
from engine.plugin import Plugin
from engine.saves.archive import refusing_damage
from engine.saves.saved_game import NOUN, SavedGame
from engine.sim.simulation import Simulation


def start(
    game: FilePath | Game,
    mode: str | None = None,
    *,
    seed: int | None = None,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | Level | Sequence[Level] | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> Simulation:
    """Starts a game, headless. `level` is a shipped level's number, or a level file's path."""
    setup = choose(game, mode=mode, seed=seed, difficulty=difficulty, settings=settings, level=level, mods=mods)
    return Simulation(setup)


def load_game(
    path: FilePath, game: FilePath | Game | None = None, mods: Sequence[FilePath | Plugin] = ()
) -> Simulation:
    """Opens what `Simulation.save` wrote. A game that is not installed must be given, and so must any mods."""
    found, plugins = None if game is None else game_meant(game), mods_meant(mods)
    with blame(path):
        return resume(SavedGame(Path(path)), found, plugins)


def resume(saved: SavedGame, game: Game | None, mods: Sequence[Plugin]) -> Simulation:
    with refusing_damage(NOUN):
        setup = saved.setup(game, mods)
    sim = Simulation(setup)
    sim.load_state(saved.state)
    return sim
