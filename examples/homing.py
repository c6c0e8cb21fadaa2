"""A power-up for Centipede: missiles steer for the nearest bug.

playfield play centipede --mod examples/homing.py
"""

from engine import Deadly, Phase, Position, Velocity, World, active_effect, clamp
from games.centipede import Missile, power

SWERVE = 4  # the most pixels sideways in a tick

plugin = power("homing", seconds=12, colour="turquoise", about="Missiles steer for the nearest bug.")


@plugin.system(Phase.THINK, needs=Missile)
def steer(world: World) -> None:
    if not active_effect(world, "homing"):
        return
    bugs = [at for _, (_, at) in world.query(Deadly, Position)]
    for _, (_, at, velocity) in world.query(Missile, Position, Velocity):
        above = [(2 * abs(bug.x - at.x) + at.y - bug.y, bug.x) for bug in bugs if bug.y < at.y]
        velocity.x = clamp(min(above)[1] - at.x, -SWERVE, SWERVE) if above else 0
