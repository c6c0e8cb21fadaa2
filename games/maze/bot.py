"""The bot plays the solution that the level's file stores."""

from engine import Clock, Input, Solution, World
from games.maze.turn import Pace


def follow_solution(world: World) -> Input:
    """Plays each step on the tick when the monsters move, so that one solution works in both modes."""
    steps = world[Solution].steps
    turn, ticks_over = divmod(world[Clock].ticks_in_stage + 1, world[Pace].turn)
    if ticks_over:
        return Input()
    return Input((steps[turn - 1] if turn <= len(steps) else "wait",))
