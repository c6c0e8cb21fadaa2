"""Scenes of the `pickups` mode. The playfield is 448 x 368, and the paddle is 64 wide with its top at y = 344."""

import engine
from engine import Level, Position, TimedEffect, Velocity
from games.bricks.pickups import drop
from tests.games.bricks.rally import paddle

SPARE = "dddddddddddddd"  # a row far from the action, which keeps the wall from being cleared


def arena(board=".", pickups="", *, spare=True, ball=False, **options):
    """Short rows are filled out with gaps. The first ball is taken away, unless it is asked for."""
    rows = [row.ljust(14, ".") for row in board.split()]
    rows += [*["." * 14] * (9 - len(rows)), SPARE] * spare
    level = Level(rows=tuple(rows), extras={"pickups": "\n".join(pickups.split())})
    sim = engine.start("bricks", "pickups", level=level, **{"seed": 0} | options)
    if not ball:
        sim.world.despawn(*sim.find("ball"))
    return sim


def wall(sim, cols, rows=1):
    """The top left of the board, with a space between rows."""
    return " ".join(row[:cols] for row in sim.text().splitlines()[:rows])


def catch(sim, keys):
    """Drops each pickup on the paddle, which takes a tick for each."""
    for key in keys:
        drop(sim.world, key, Position(paddle(sim).x, paddle(sim).y))
        sim.step()


def active(sim):
    return {each.name: each.ticks for _, (each,) in sim.world.query(TimedEffect)}


def bounce_off_paddle(sim):
    ball = sim.world.spawn("ball", Position(paddle(sim).x, 339), Velocity(0, 4))
    sim.step()
    return ball


def seen(sim):
    """The names of the sprites that show."""
    return {figure.art.name for figure in sim.frame().figures if figure.look.tint[3] and not figure.look.lettering}


def words(sim):
    return [figure.look.lettering.text for figure in sim.frame().figures if figure.look.lettering]
