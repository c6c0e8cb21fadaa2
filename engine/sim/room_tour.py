"""Visits rooms that a bot may never find, so that a check or an export sees each one."""

from collections.abc import Iterator

from engine.game.setup import Setup
from engine.sim.simulation import Simulation
from engine.systems.rooms import enter_room


def bound_for(setup: Setup, room: str) -> Simulation:
    """A new game that enters the room on its first tick."""
    enter_room((sim := Simulation(setup)).world, room)
    return sim


def bound_for_each_room(setup: Setup) -> Iterator[Simulation]:
    """One for each room but the first, where every game starts."""
    return (bound_for(setup, room.name) for room in setup.rooms[1:])
