"""Saving and restoring: as a search does, and as play over a network would."""

import gymnasium

import engine
from benchmarks.rollback import FRAMES, frames
from benchmarks.row import Row, timed


def searcher(game):
    sim = engine.start(game, seed=0)
    sim.autoplay(300)
    given = sim.bot()

    def step():
        saved = sim.snapshot()
        sim.play(given)
        sim.restore(saved)

    return timed(step, 1000, 1e6)


def atari_searcher(game):
    env = gymnasium.make(f"ALE/{game}-v5")
    env.reset(seed=0)
    for _ in range(75):
        env.step(1)
    ale = env.unwrapped.ale

    def step():
        saved = ale.cloneState()
        ale.act(1)
        ale.restoreState(saved)

    return timed(step, 1000, 1e6)


def rows():
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    for game, atari, most in (("Centipede", "Centipede", 3.7), ("Bricks", "Breakout", 0.92)):
        work = f"A snapshot, a tick and a restore of {game}"
        yield Row(work, "µs", searcher(game), f"ALE {atari}", atari_searcher(atari), at_most=most)
    work = "Centipede for two: going back 8 ticks, playing them again, and a checksum"
    yield Row(work, "ms", timed(frames(), 1, 1e3 / FRAMES), "a frame", lambda: 1000 / 60, at_most=0.17)
