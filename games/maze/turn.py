"""When the monsters' turn comes. This is all that differs between the modes."""

from dataclasses import dataclass

from engine import Clock, LifeStarted, Phase, Plugin, World

plugin = Plugin("turn")
on_the_clock = Plugin("on the clock")


@dataclass(frozen=True, slots=True)
class Pace:
    """In ticks: how long a turn takes, and how a held key repeats."""

    turn: int = 1
    repeat_delay: int = 1
    repeat_every: int = 1


@dataclass(slots=True)
class Turn:
    """`number` counts the level's turns, including the current one. `due` is true on the ticks when monsters move."""

    number: int = 0
    due: bool = False


plugin.resource(Pace(), Turn())
on_the_clock.resource(Pace(turn=20, repeat_delay=14, repeat_every=8))


@plugin.on(LifeStarted)
def count_afresh(world: World, _: LifeStarted) -> None:
    world.set(Turn())


@plugin.system(Phase.INPUT)
def count_turn(world: World) -> None:
    number, ticks_over = divmod(world[Clock].ticks_in_stage, world[Pace].turn)
    world.set(Turn(number, due=ticks_over == 0))


@plugin.readout("Turn")
def turns_taken(world: World) -> int:
    return world[Turn].number
