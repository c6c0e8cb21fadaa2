"""The Snake bot. It uses only what a person can see, and plays with the arrows and the hurry key."""

from collections.abc import Callable

from engine import Heading, Input, World
from games.snake.circuit import go_round
from games.snake.foraging import forage
from games.snake.head import HURRY, Head
from games.snake.settings import this_level

PATIENCE = 12  # the bot holds the hurry key if a move takes more ticks than this


def play_levels(world: World) -> Input:
    return _steer(world, forage)


def play_endless(world: World) -> Input:
    return _steer(world, lambda world: go_round(world) or forage(world))


def _steer(world: World, choose: Callable[[World], Heading | None]) -> Input:
    """Calls `choose` only on a tick when the snake will move, and presses an arrow only if the snake must turn."""
    pace = this_level(world).ticks_per_move
    held = ("hurry",) if pace > PATIENCE else ()
    for _, (head, heading) in world.query(Head, Heading):
        due = head.waited + (HURRY if held else 1) >= pace
        if due and not head.turns and (way := choose(world)) and way is not heading:
            return Input((way.action,), held)
    return Input(held=held)
