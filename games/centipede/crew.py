"""The guns of a rush. Each fires by itself and can be shielded, and the game goes on while any stands."""

from dataclasses import dataclass

from engine import (
    Collided,
    Controls,
    Deadly,
    Disc,
    Entity,
    Layer,
    Phase,
    Player,
    Plugin,
    Position,
    TimedEffect,
    Velocity,
    World,
    active_effect,
    lose_life,
    show_burst,
)
from games.centipede.missile import launch
from games.centipede.power_up import is_blinked_out

plugin = Plugin("crew")

MISSILE_SPEED = 10

plugin.amend("missile", Velocity(0, -MISSILE_SPEED))


@dataclass(slots=True)
class FiredBy:
    """That player's gun cannot fire again while a missile has this."""

    player: int


@dataclass(slots=True)
class Shielded:
    """No bug's touch harms this gun. It has the power "shield", or a player's "grace" after coming back."""


@dataclass(frozen=True, slots=True)
class Fired:
    """A gun has fired this missile."""

    missile: Entity


@plugin.replace("gun.fire_while_held")
def fire_each_gun(world: World) -> None:
    waiting = {fired.player for _, (fired,) in world.query(FiredBy)}
    for _, (player, at, velocity) in world.query(Player, Position, Velocity):
        if player.number not in waiting and "fire" in world[Controls].of(player.number).held:
            missile = launch(world, Position(at.x + velocity.x, at.y + velocity.y))
            world.add(missile, FiredBy(player.number))
            world.send(Fired(missile))


@plugin.replace("damage.kill_player")
def fell_gun(world: World, touch: Collided) -> None:
    if world.has(touch.first, Shielded):
        return
    if world.count(Player) == 1:
        lose_life(world, world.get(touch.second, Deadly).cause)
    else:
        show_burst(world, "explosion", world.get(touch.first, Position), sound="death")
        world.despawn(touch.first)


@plugin.system(Phase.THINK)
def wear_shields(world: World) -> None:
    for gun, (player,) in world.query(Player):
        if left := max(_ticks_left(world, "shield"), _ticks_left(world, "grace", player.number)):
            if not world.has(gun, Disc):
                world.add(gun, Shielded(), Disc(7, "#4d8dff", layer=Layer.SCENERY))
            world.get(gun, Disc).alpha = 0.2 if is_blinked_out(left) else 0.55
        elif world.has(gun, Shielded):
            world.remove(gun, Shielded)
            world.remove(gun, Disc)


def _ticks_left(world: World, name: str, player: int = 1) -> int:
    return world.get(effect, TimedEffect).ticks if (effect := active_effect(world, name, player)) else 0
