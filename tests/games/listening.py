"""What a front end would play and show."""


def heard(sim, *actions, ticks=1):
    """The sounds of so many steps, in order."""
    sounds = []
    for _ in range(ticks):
        if sim.status == "playing":
            sim.step(*actions)
            sounds += sim.frame().sounds
    return sounds


def sparks(sim):
    return [effect.art.name for effect in sim.frame().effects if effect.sparks]


def texts(sim):
    return [effect.text for effect in sim.frame().effects if effect.text]


def jolt(sim):
    return max((effect.shake for effect in sim.frame().effects), default=0)
