"""Small boards for the tests of the modes."""

from engine.testing import scene

BONUS_MODES = ["gardens", "walls", "portals", "poison", "duel"]


def quick(mode, board, seed=0, **settings):
    """The snake moves on every tick, once a key has started it."""
    return scene("snake", board, mode=mode, seed=seed, settings={"ticks_per_move": 1, **settings})


def lawn(top, rows):
    """A board that starts with this row, and is empty below."""
    return "\n".join([top, *["." * len(top)] * (rows - 1)])


def readout(sim, label):
    return next(each.value for each in sim.frame().status if each.label == label)


def notices(sim):
    return [each.look.lettering.text for each in sim.frame().figures if each.look.lettering]


def look(sim, entity):
    return next(each.art for each in sim.frame().figures if each.entity == entity)
