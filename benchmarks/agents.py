"""Gymnasium steps with random actions and resets, beside ale-py."""

from itertools import cycle

import gymnasium
import numpy as np

from benchmarks.row import Row, timed


def stepper(name, steps=20_000, **options):
    env = gymnasium.make(name, **options)
    env.reset(seed=0)
    # Drawn beforehand, so that neither side is timed on action_space.sample().
    actions = cycle(np.random.default_rng(0).integers(env.action_space.n, size=100_003).tolist())

    def step():
        _, _, terminated, truncated, _ = env.step(next(actions))
        if terminated or truncated:
            env.reset()

    return timed(step, steps, 1e6)


def rows():
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    for game, atari, reach in (("Centipede", "Centipede", 1), ("Bricks", "Breakout", 3)):
        ours, peer = stepper(f"engine.gym:Playfield/{game}-v0"), stepper(f"ALE/{atari}-v5", obs_type="ram", frameskip=1)
        yield Row(f"A Gymnasium step of {game}", "µs", ours, f"ALE {atari}", peer, at_least=reach)
    for game, atari, reach in (("Centipede", "Centipede", 0.6), ("Bricks", "Breakout", 1.9)):
        ours = stepper(f"engine.gym:Playfield/{game}-v0", 4000, obs_type="rgb", frameskip=4)
        peer = stepper(f"ALE/{atari}-v5", 4000)
        yield Row(f"A step of {game} in pixels, four ticks long", "µs", ours, f"ALE {atari}", peer, at_least=reach)
