"""Games from small maps, for tests that read like the rule that they check."""

from collections.abc import Mapping, Sequence

from engine.play.game import Game
from engine.play.levels import Level, map_rows
from engine.play.plugin import Plugin
from engine.play.setup import FilePath
from engine.play.simulation import Simulation, start

__all__ = ["picture", "scene"]


def scene(
    game: str | Game,
    board: str,
    *,
    mode: str | None = None,
    seed: int = 0,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    legend: Mapping[str, str] | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> Simulation:
    """A game of one level, which holds what the map shows and nothing else."""
    level = Level(rows=map_rows(board), legend=legend or {})
    return start(game, mode, seed=seed, difficulty=difficulty, settings=settings, level=level, mods=mods)


def picture(board: str) -> str:
    """A map as `sim.text()` would give it."""
    return "\n".join(map_rows(board))
