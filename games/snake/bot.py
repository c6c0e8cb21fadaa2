"""The Snake bot. It uses only what a person can see, and plays with the arrows and the hurry key."""

from collections.abc import Callable
from dataclasses import replace

from engine import Heading, Input, Player, World
from games.snake.circuit import go_round
from games.snake.foraging import forage
from games.snake.head import HURRY, Head, Waiting
from games.snake.outlook import observe
from games.snake.poison import as_felt
from games.snake.settings import DuelSettings, this_level

PATIENCE = 12  # the bot holds the hurry key if a move takes more ticks than this


def play_solo(world: World) -> Input:
    return _steer(world, 1, lambda: forage(observe(world)))


def play_endless(world: World) -> Input:
    return _steer(world, 1, lambda: go_round(world) or forage(observe(world)))


def play_duel(world: World, player: int) -> Input:
    def choose() -> Heading | None:
        now = replace(observe(world, player), foresight=world[DuelSettings].foresight)
        # Between two snakes, heads that meet only draw. With more they lose, so no apple is worth that risk.
        wary = forage(replace(now, blocked=now.blocked | now.risky)) if world.count(Head) > 2 else None
        return wary or forage(now)

    return _steer(world, player, choose, hurry=False)


def _steer(world: World, player: int, choose: Callable[[], Heading | None], *, hurry: bool = True) -> Input:
    """Calls `choose` only on a tick when the snake will move, and presses an arrow only if the snake must turn."""
    pace = this_level(world).ticks_per_move
    held = ("hurry",) if hurry and pace > PATIENCE else ()
    for entity, (head, heading, whose) in world.query(Head, Heading, Player):
        if whose.number != player:
            continue
        due = head.waited + (HURRY if held else 1) >= pace
        way = (choose() if due and not head.turns else None) or heading
        starts = world.has(entity, Waiting)
        if starts and player > 1:
            break  # it lets the first player start, who may be a person
        if starts or way is not heading:
            return Input((as_felt(world, entity, way.action),), held)
    return Input(held=held)
