"""What the head looks like. No rule depends on it."""

from engine import EVERY_STAGE, Clock, GridCell, Heading, Phase, Player, Plugin, Progress, Sprite, World, found_at
from games.snake.apple import Apple
from games.snake.art import skin
from games.snake.garden import next_cell
from games.snake.head import Head

plugin = Plugin("face")

FLICK_EVERY = 100  # ticks
FLICK = (1, 1, 1, 2, 2, 2, 2, 1, 1, 2, 2, 2, 2, 1, 1, 1)  # the tongue's frames, a tick each


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE)
def make_a_face(world: World) -> None:
    for _, (head, player, cell, heading, sprite) in world.query(Head, Player, GridCell, Heading, Sprite):
        name, sprite.frame = _expression(world, head, cell, heading)
        sprite.name = skin(name, player.number)


def _expression(world: World, head: Head, cell: GridCell, heading: Heading) -> tuple[str, int]:
    if head.crashed or world[Progress].status == "lost":
        return "dazed_head", 0
    if head.turns:  # glance toward the queued turn, so that a key press shows at once even on a slow snake
        return "glancing_head", int(head.turns[0] is heading.turned_right)
    if found_at(world, next_cell(world, cell, heading), Apple):
        return "gaping_head", 0
    moment = (world[Clock].tick - FLICK_EVERY // 2) % FLICK_EVERY
    return "head", FLICK[moment] if moment < len(FLICK) else 0
