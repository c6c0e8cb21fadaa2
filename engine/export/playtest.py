"""Plays a game briefly in every way that a player can start it, so that the game opens the files it needs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.ecs.random_stream import RandomStream
from engine.errors import PlayfieldError, sentence
from engine.game.game import Game
from engine.game.settings import DIFFICULTIES
from engine.game.setup import Setup
from engine.loader.choices import choose
from engine.loader.faults import describe_fault
from engine.media.sound import Sound
from engine.sim.determinism import stray_input
from engine.sim.room_tour import bound_for_each_room
from engine.sim.simulation import Simulation

TICKS_PER_MODE = 3600
TICKS_PER_START = 120  # for each level, each room and each difficulty
MOST_GAMES = 5  # for a mode whose games end before its ticks are spent
CROWD = 500  # a tick counts once more for every so many entities, so that a crowded game takes no longer
TICKS_PER_FRAME = 30  # a frame runs the game's readouts


def playtest(game: Game, mods: Sequence[Path], choices: dict[str, Any], warn: Callable[[str], None]) -> set[Sound]:
    """Returns the game's sounds and tunes. A mode that the mods or the choices do not suit is skipped."""
    chosen, sounds = choose(game, mods=mods, **choices), set(filter(None, [game.tune]))
    for mode in game.modes:
        faults: list[str] = []
        try:
            wishes: dict[str, Any] = choices | {"mode": mode.name}
            for sim, ticks in _games(choose(game, mods=chosen.mods, **wishes)):
                sounds.update(sim.assets.sounds.values(), sim.assets.tunes.values())
                try:
                    _play(sim, ticks)
                except (Exception, SystemExit) as error:
                    faults.append(f"on tick {sim.tick} of the mode {mode.name!r}: {sentence(describe_fault(error))}")
        except PlayfieldError:
            if mode.name == chosen.mode.name or not (mods or choices):
                raise
        except Exception as error:
            raise PlayfieldError(describe_fault(error)) from None
        for fault in faults[:1]:
            warn(f"{game.title} raised an error {fault} The export has not seen which files it opens after that.")
    return sounds


def _games(setup: Setup) -> Iterator[tuple[Simulation, int]]:
    """Each game to play, and for how many ticks. The seeds are fixed, so each export takes the same files."""
    setup = replace(setup, seed=(seed := setup.seed or 0))
    for level in range(1, setup.last_level + 1):
        yield Simulation(replace(setup, first_level=level)), TICKS_PER_START
    yield from ((sim, TICKS_PER_START) for sim in bound_for_each_room(setup))
    for difficulty in DIFFICULTIES if setup.mode.has_difficulties else ():
        yield Simulation(replace(setup, difficulty=difficulty)), TICKS_PER_START
    ticks = TICKS_PER_MODE
    for number in range(MOST_GAMES):
        yield (sim := Simulation(replace(setup, seed=seed + number))), ticks
        ticks -= sim.tick
        if sim.status == "playing":
            return


def _play(sim: Simulation, ticks: int) -> None:
    """The bot plays. In a mode with no bot, each player presses keys at random."""
    mode, dice = sim.setup.mode, RandomStream(sim.seed, "playtest")
    cost = 1
    while ticks > 0 and sim.status == "playing":
        if sim.tick % TICKS_PER_FRAME == 0:
            sim.frame()
            cost = 1 + len(sim.world.entities()) // CROWD
        if mode.bot:
            sim.play(sim.bot())
        else:
            strays = [stray_input(sim, dice) for _ in mode.seats]
            sim.play(tuple(replace(each, held=each.pressed) for each in strays))
        ticks -= cost
