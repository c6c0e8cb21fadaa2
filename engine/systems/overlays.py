"""A game's own pages, such as a title, a dialogue or a shop. All beneath one shows, and stands still."""

from collections.abc import Collection
from dataclasses import dataclass

from engine.ecs import ANY_OVERLAY, Clock, Entity, InOverlay, Phase, World
from engine.errors import PlayfieldError, unknown
from engine.plugin import Plugin
from engine.systems.outcome import GameEnded, Lasts

plugin = Plugin("engine overlays")

MOST_OVERLAYS = 16


@dataclass(frozen=True, slots=True)
class OverlayOpened:
    name: str


@dataclass(frozen=True, slots=True)
class OverlayClosed:
    name: str


def open_overlay(world: World, name: str) -> None:
    """From the next tick only the systems with `during=name` run, until `close_overlay`."""
    if not isinstance(name, str) or name.strip() in ("", ANY_OVERLAY):
        raise PlayfieldError(f'An overlay needs a name in quotes, such as "shop", and not {name!r}.')
    if len(world[Clock].overlays) >= MOST_OVERLAYS:
        raise PlayfieldError(f"{MOST_OVERLAYS} overlays are open already. Is {name!r} opened on every tick?")
    if world.is_handling(GameEnded):
        raise PlayfieldError("No tick follows GameEnded, so a page cannot work. Open it in place of ending the game.")
    with world.as_one_step():
        world.push_overlay(name)
        world.send(OverlayOpened(name))


def close_overlay(world: World) -> None:
    """Closes the top overlay, and despawns what lives in it."""
    if (name := world[Clock].overlay) is None:
        raise PlayfieldError("close_overlay was called with no overlay open.")
    with world.as_one_step():
        world.pop_overlay()
        world.send(OverlayClosed(name))


@plugin.on_change(InOverlay)
def let_out_what_lasts(world: World, entity: Entity, given: Collection[type]) -> None:
    """What a page spawns with `Lasts` is meant for the game, such as an item that is dropped from a bag."""
    if Lasts in given:
        world.remove(entity, InOverlay)


@plugin.system(Phase.INPUT, during=ANY_OVERLAY)
def refuse_dead_ends(world: World) -> None:
    """An overlay with no system and no entity could never close. Its name is probably misspelt."""
    clock = world[Clock]
    if clock.ticks_in_overlays[-1] == 1 and not any(world.awake(world.query(InOverlay))):
        names = {each for system in world.systems for each in system.during if isinstance(each, str)} - {ANY_OVERLAY}
        if clock.overlay not in names:
            problem = unknown("overlay", clock.overlay, sorted(names))
            raise PlayfieldError(f"{problem} An overlay needs a system with `during=` its name, or a Menu in it.")
