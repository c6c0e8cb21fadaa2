"""For tests that read like the rule that they check."""

from collections.abc import Mapping, Sequence

from engine import systems
from engine.ecs import World, is_number, whole_number
from engine.errors import PlayfieldError
from engine.files import FilePath
from engine.game.game import Game
from engine.levels.challenge import Challenge
from engine.levels.file_format import steps_of
from engine.levels.level import Level, map_rows
from engine.loader.choices import choose
from engine.net.rehearsal import rehearse
from engine.net.simulated import Network
from engine.plugin import Plugin
from engine.sim.determinism import check_rollback
from engine.sim.simulation import Simulation
from engine.sim.start import start

__all__ = ["check_determinism", "check_online", "empty_world", "picture", "scene"]


def scene(
    game: FilePath | Game,
    board: str,
    *,
    mode: str | None = None,
    seed: int = 0,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    legend: Mapping[str, str] | None = None,
    mods: Sequence[FilePath | Plugin] = (),
    saved: Sequence[object] = (),
    extras: Mapping[str, object] | None = None,
    solution: str = "",
    challenge: Challenge | None = None,
) -> Simulation:
    """A game of one level, which holds what the map shows and nothing else. It takes what a level file can say."""
    level = Level(
        rows=map_rows(board), legend=legend or {}, extras=extras or {}, solution=steps_of(solution), challenge=challenge
    )
    return start(game, mode, seed=seed, difficulty=difficulty, settings=settings, level=level, mods=mods, saved=saved)


def picture(board: str) -> str:
    """A map as `sim.text()` would give it."""
    return "\n".join(map_rows(board))


def empty_world(*plugins: Plugin, seed: int = 0) -> World:
    """A world with the engine's resources and these plugins, and no game. Call a system on it to run that alone."""
    return World([*systems.OPENING, *plugins, *systems.CLOSING, *systems.LAST], seed=seed)


def check_determinism(
    game: FilePath | Game,
    mode: str | None = None,
    *,
    ticks: int = 1000,
    seed: int = 0,
    difficulty: str = "normal",
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> None:
    """Plays, rolls back and plays again. Raises a PlayfieldError that names the first tick and component to differ."""
    setup = choose(game, mode=mode, seed=seed, difficulty=difficulty, settings=settings, level=level, mods=mods)
    for _ in check_rollback(setup, ticks):
        pass


def check_online(
    game: FilePath | Game,
    mode: str | None = None,
    *,
    ticks: int = 600,
    delay: float = 75,
    jitter: float = 15,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    level: int | FilePath | None = None,
    mods: Sequence[FilePath | Plugin] = (),
) -> None:
    """Plays a match in simulated time, and raises if the players' games differ.

    Each message takes `delay` milliseconds to or from the relay, and up to `jitter` more.
    """
    if not all(is_number(each) and 0 <= each <= 2000 for each in (delay, jitter)):
        raise PlayfieldError(
            f"The delay and the jitter are milliseconds from 0 to 2,000, not {delay!r} and {jitter!r}."
        )
    setup = choose(game, mode=mode, seed=seed, settings=settings, level=level, mods=mods)
    rehearse(setup, Network(delay / 1000, jitter / 1000, seed), whole_number(ticks, "The ticks", least=1))
