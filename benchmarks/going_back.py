"""Saving and restoring: as a search does, and as play over a network would."""

import gymnasium

import engine
from benchmarks.row import Row, timed

LATENESS = 8  # ticks


def searcher(game):
    sim = engine.start(game, seed=0)
    sim.autoplay(300)
    given = sim.bot(sim.world)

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


def rollback():
    """One frame's work. The game moves on by a tick in each, and the snapshot for a later frame is taken on the way."""
    sim = engine.start("centipede", "team", seed=0)
    sim.autoplay(300)
    start, inputs = sim.snapshot(), []
    for _ in range(300 + LATENESS):
        inputs.append(sim.bot(sim.world))
        sim.play(inputs[-1])
    assert sim.status == "playing"

    def play_300_frames():
        saved = start
        for tick in range(300):
            sim.restore(saved)
            sim.play(inputs[tick])
            saved = sim.snapshot()
            for given in inputs[tick + 1 : tick + LATENESS]:
                sim.play(given)
            sim.checksum()

    return timed(play_300_frames, 1, 1e3 / 300)


def rows():
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    for game, atari in (("Centipede", "Centipede"), ("Bricks", "Breakout")):
        work = f"A snapshot, a tick and a restore of {game}"
        yield Row(work, "µs", searcher(game), f"ALE {atari}", atari_searcher(atari), at_most=5)
    work = "Centipede for two: going back 8 ticks, playing them again, and a checksum"
    yield Row(work, "ms", rollback(), "a frame", lambda: 1000 / 60, at_most=0.25)
