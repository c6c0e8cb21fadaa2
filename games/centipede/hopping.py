"""The turn-based gun, which steps and jumps along the bottom row."""

from dataclasses import dataclass

from engine import Controls, Deadly, Grid, GridCell, Heading, Phase, Player, Plugin, World, clamp, lose_life, occupants
from games.centipede.turns import Step

plugin = Plugin("hopping gun")

JUMP = 5


@dataclass(slots=True)
class Hopper:
    way: Heading = Heading.RIGHT  # the direction in which the gun last moved
    airborne: bool = False


plugin.amend("player", Hopper(), Step())


@plugin.system(Phase.INPUT)
def hop(world: World) -> None:
    moves = [action for action in world[Controls].pressed if action in ("left", "right", "jump", "advance")]
    move = moves[0] if moves else None
    for _, (hopper, cell, step) in world.query(Hopper, GridCell, Step):
        if move in ("left", "right"):
            hopper.way = Heading[move.upper()]
        hopper.airborne = move == "jump"
        cells = JUMP if hopper.airborne else 1 if move else 0
        step.dx = int(clamp(cell.col + hopper.way.dx * cells, 0, world[Grid].cols - 1)) - cell.col


@plugin.system(Phase.COLLIDE)
def meet_bugs(world: World) -> None:
    """Costs a life if a bug is in the gun's cell, or if the gun swapped cells with a bug without jumping."""
    bugs = occupants(world, Deadly)
    for _, (_, hopper, cell, step) in world.query(Player, Hopper, GridCell, Step):
        behind = () if hopper.airborne else bugs.get(step.came, ())
        swapped = [bug for bug in behind if world.has(bug, Step) and world.get(bug, Step).came == cell.pair]
        if causes := [world.get(bug, Deadly).cause for bug in bugs.get(cell.pair, []) + swapped]:
            lose_life(world, min(causes))
