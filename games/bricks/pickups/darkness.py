"""The pickup that hides the wall and its backdrop."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import Entity, Plugin, Sprite, World
from games.bricks.brick import Brick
from games.bricks.pickups.backdrop import Backdrop
from games.bricks.pickups.badges import BAD
from games.bricks.pickups.effects import Began, Ended
from games.bricks.pickups.pickup import declare

plugin = Plugin("darkness")


@dataclass(slots=True)
class Dark:
    pass


_DARK_ICON = "..###.. .##.... .##.... .##...# ..####."
declare(plugin, "d", "dark", BAD, Dark(), seconds=20, icon=_DARK_ICON, about="The wall is unseen.")


def switch_the_light(world: World, _: object) -> None:
    for trait in (Brick, Backdrop):
        for _entity, (_kind, sprite) in world.query(trait, Sprite):
            sprite.alpha = 0 if world.count(Dark) else 1


plugin.on(Began, Dark)(switch_the_light)
plugin.on(Ended, Dark)(switch_the_light)


@plugin.on_change(Brick)
def hide_new_brick(world: World, brick: Entity, _given: Collection[type]) -> None:
    if world.count(Dark) and (sprite := world.maybe(brick, Sprite)):
        sprite.alpha = 0
