"""What play over a network would do on each frame. A browser runs this file too, so it imports none of the others."""

import engine
from games.centipede import game

LATENESS, FRAMES = 8, 300


def frames():
    """Gives a function that plays them. The game moves on by a tick in each, and a later one's snapshot is taken."""
    sim = engine.start(game, "team", seed=0)
    sim.autoplay(300)
    start, inputs = sim.snapshot(), []
    for _ in range(FRAMES + LATENESS):
        inputs.append(sim.bot())
        sim.play(inputs[-1])
    assert sim.status == "playing"

    def play():
        saved = start
        for tick in range(FRAMES):
            sim.restore(saved)
            sim.play(inputs[tick])
            saved = sim.snapshot()
            for given in inputs[tick + 1 : tick + LATENESS]:
                sim.play(given)
            sim.checksum()
        return FRAMES

    return play
