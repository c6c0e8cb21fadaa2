"""Scenes with the ball where a test wants it. Bricks are 32 x 16, the ball is 6 and the paddle's top is at y = 376."""

from math import atan2, degrees, hypot

from engine import Entity, Position, Simulation, Velocity
from engine.testing import picture, scene

MODES = ["arcade", "classic"]
OPEN = ".........."


def empty(board: str = OPEN, mode: str = "arcade", **options) -> Simulation:
    """A scene without its first ball."""
    sim = scene("bricks", board, mode=mode, **options)
    sim.world.despawn(*sim.find("ball"))
    return sim


def throw(sim: Simulation, x: float, y: float, dx: float, dy: float) -> Entity:
    return sim.world.spawn("ball", Position(x, y), Velocity(dx, dy))


def hit(sim: Simulation, col: int, row: int = 0) -> None:
    """Strikes a cell from below, with a ball that is then taken away."""
    ball = throw(sim, col * 32 + 16, row * 16 + 20, 0, -2)
    sim.step()
    sim.world.despawn(ball)


def drop(sim: Simulation, ball: Entity) -> None:
    sim.world.add(ball, Position(5, sim.size[1]), Velocity(0, 5))
    sim.step()


def place(sim: Simulation, entity: Entity) -> tuple[float, float]:
    at = sim.world.get(entity, Position)
    return at.x, at.y


def course(sim: Simulation, entity: Entity) -> tuple[float, float]:
    velocity = sim.world.get(entity, Velocity)
    return velocity.x, velocity.y


def speed(sim: Simulation, ball: Entity) -> float:
    return hypot(*course(sim, ball))


def slant(sim: Simulation, ball: Entity) -> float:
    """Degrees from the vertical, and negative to the left."""
    dx, dy = course(sim, ball)
    return degrees(atan2(dx, abs(dy)))


def paddle(sim: Simulation) -> Position:
    return sim.world.get(*sim.find("paddle"), Position)


def shows(sim: Simulation, board: str) -> bool:
    """Whether the top rows are these."""
    return sim.text().startswith(picture(board) + "\n")
