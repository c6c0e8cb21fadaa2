"""The snake waits for the first key, so that a player can look the board over."""

from engine import Clock, Controls, LifeStarted, Phase, Plugin, Progress, Stage, World, play_sound
from games.snake.head import Waiting
from games.snake.notice import Announced, Notice

plugin = Plugin("waiting")
plugin.amend("head", Waiting())
standstill = Plugin("standstill")  # for a mode that is timed. It comes first, so that the first key also steers


@plugin.on(LifeStarted)
def ask_for_a_key(world: World, _: LifeStarted) -> None:
    world.send(Announced("Steer to start"))


@plugin.system(Phase.INPUT, needs=Waiting)
def listen(world: World) -> None:
    controls = world[Controls]
    if any(controls.of(player).pressed for player in range(1, controls.players + 1)):
        set_off(world)


def set_off(world: World) -> None:
    for head, _ in world.query(Waiting):
        world.remove(head, Waiting)
    for notice, _ in world.query(Notice):
        world.despawn(notice)
    play_sound(world, "go")


@standstill.on(LifeStarted)
def stop_the_clock(world: World, _: LifeStarted) -> None:
    world[Clock].enter(Stage.READY)


@standstill.system(Phase.INPUT, during=Stage.READY)
def start_the_clock(world: World) -> None:
    world[Progress].pause = 1  # so that the engine does not end the wait
    if world[Controls].pressed or not world.count(Waiting):
        world[Progress].pause = 0
        world[Clock].enter(Stage.PLAYING)
