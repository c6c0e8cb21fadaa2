"""The goblin heads straight for the player, and never looks for a way round a wall."""

from dataclasses import dataclass

from engine import Deadly, GridCell, Heading, Phase, Player, Plugin, Sprite, World, sign
from games.maze.monster import Monster
from games.maze.settings import Settings
from games.maze.turn import Turn

plugin = Plugin("goblin")


@dataclass(slots=True)
class Goblin:
    pass


plugin.prefab(
    "goblin", Goblin(), Monster(), Deadly("A goblin grabbed you."), Sprite("goblin"), GridCell(), Heading.DOWN
)
plugin.symbol("g", "goblin")
plugin.describe("goblin", "Heads straight for you, so walls trap it. It shuts its eyes before it rests.")


@plugin.system(Phase.THINK)
def chase(world: World) -> None:
    resting = _rests_on(world, world[Turn].number)
    for _, (_, target) in world.query(Player, GridCell):
        for _, (_, monster, cell) in world.query(Goblin, Monster, GridCell):
            monster.ways = () if resting else _ways_toward(target.col - cell.col, target.row - cell.row)


def _ways_toward(across: int, down: int) -> tuple[Heading, ...]:
    sideways = (Heading((sign(across), 0)),) if across else ()
    upright = (Heading((0, sign(down))),) if down else ()
    return sideways + upright if abs(across) >= abs(down) else upright + sideways


@plugin.system(Phase.ANIMATE)
def doze(world: World) -> None:
    """Shuts the goblins' eyes on the turn before they rest, so that the player need not count turns."""
    name = "dozing_goblin" if _rests_on(world, world[Turn].number + 1) else "goblin"
    for _, (_, sprite) in world.query(Goblin, Sprite):
        sprite.name = name


def _rests_on(world: World, turn: int) -> bool:
    every = world[Settings].goblin_rest
    return every > 0 and turn % every == 0
