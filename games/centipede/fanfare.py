"""The marching beat, and the effects for shooting a creature or clearing a wave. No rule depends on them."""

from engine import Clock, Deadly, Destroyed, LevelCleared, Phase, Plugin, Progress, World, play_sound, shake
from games.centipede.segment import SegmentState

plugin = Plugin("fanfare")
realtime = Plugin("real-time beat")
turns = Plugin("turn-based beat")

BEAT = 16  # ticks


@realtime.system(Phase.ANIMATE, every=BEAT)
def beat_time(world: World) -> None:
    _tread(world, world[Clock].ticks_in_stage // BEAT)


@turns.system(Phase.ANIMATE)
def beat_turns(world: World) -> None:
    _tread(world, world[Clock].ticks_in_stage)


def _tread(world: World, number: int) -> None:
    if world.count(SegmentState):
        play_sound(world, "left_foot" if number % 2 else "right_foot")


@plugin.on(Destroyed, Deadly)
def cheer_trophy(world: World, destroyed: Destroyed) -> None:
    if not world.has(destroyed.entity, SegmentState):  # segments are shot too often to celebrate each one
        play_sound(world, "trophy")
        shake(world, 1.5)


@plugin.on(LevelCleared)
def cheer_wave(world: World, _: LevelCleared) -> None:
    if world[Progress].status == "playing":  # a win has its own tune
        play_sound(world, "cleared")
