"""The sounds and effects at the start and end of a level. No rule depends on them."""

from engine import (
    Clock,
    Flow,
    Grid,
    GridCell,
    LevelCleared,
    Phase,
    Plugin,
    Progress,
    World,
    play_sound,
    shake,
    show_effect,
    show_sparks,
)
from games.snake.head import Head

plugin = Plugin("fanfare")


@plugin.system(Phase.INPUT)
def sound_the_start(world: World) -> None:
    if world[Clock].ticks_in_stage == 1 and world[Progress].level > 1 and world[Flow].ready:  # the wait is over
        play_sound(world, "go")


@plugin.on(LevelCleared)
def celebrate(world: World, _: LevelCleared) -> None:
    for _entity, (_head, cell) in world.query(Head, GridCell):
        show_effect(world, "sparkle", world[Grid].centre(cell), seconds=0.6)
        show_sparks(world, "sparkle", world[Grid].centre(cell), count=30, seconds=0.9)
    shake(world, 1)
    if world[Progress].status == "playing":  # a win has its own tune
        play_sound(world, "level")
