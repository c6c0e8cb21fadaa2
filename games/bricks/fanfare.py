"""The fireworks and sound for a cleared wall. No rule depends on them."""

from engine import Grid, LevelCleared, Plugin, Position, Progress, World, play_sound, shake, show_sparks
from games.bricks.art import RAINBOW

plugin = Plugin("fanfare")


@plugin.on(LevelCleared)
def set_off_fireworks(world: World, _: LevelCleared) -> None:
    for number, colour in enumerate(RAINBOW, 1):
        at = Position(world[Grid].width * number / (len(RAINBOW) + 1), world[Grid].height * (0.15 + number % 2 / 10))
        show_sparks(world, f"{colour}_brick", at, count=20, seconds=0.9)
    shake(world, 2)
    if world[Progress].status == "playing":  # a win has its own tune
        play_sound(world, "cleared")
