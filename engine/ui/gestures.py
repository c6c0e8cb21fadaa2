"""Tells a front end or a test what a game's own pages will take just now."""

from engine.ecs import Clock, Entity, World
from engine.errors import PlayfieldError, match
from engine.input.ui_actions import ACCEPT, DOWN, UP
from engine.ui.hit_test import Pointable
from engine.ui.menus import Menu
from engine.ui.pointer import Draggable


def open_menus(world: World) -> list[tuple[Entity, Menu]]:
    """Those that no overlay covers, with the one that takes the keys last."""
    depth = len(world[Clock].overlays)
    return [(entity, menu) for entity, (menu,) in world.query(Menu) if world.overlay_depth(entity) == depth]


def takes_menu_keys(world: World) -> bool:
    return bool(world[Clock].overlays or world.count(Menu))


def takes_clicks(world: World) -> bool:
    return takes_menu_keys(world) or world.count(Pointable) > 0


def has_nothing_to_click(world: World) -> bool:
    """True under an overlay that has no Menu, and nothing that can be clicked or dragged."""
    depth = len(world[Clock].overlays)
    on_top = (entity for entity, _ in world.query(Pointable) if world.overlay_depth(entity) == depth)
    return depth > 0 and not open_menus(world) and next(on_top, None) is None


def is_holding(world: World, player: int) -> bool:
    """True while that player's pointer is down on something Draggable."""
    return any(drag.player == player for _, (drag,) in world.query(Draggable))


def keys_to_choose(world: World, option: str, player: int = 1) -> tuple[str, ...]:
    """The actions that pick an option of the open Menu, if they are pressed on one tick."""
    menus = [menu for _, menu in open_menus(world) if menu.player in (None, player)]
    if not menus:
        raise PlayfieldError(f"There is no open Menu to choose {option!r} from.")
    options, selected = menus[-1].options, menus[-1].selected
    steps = options.index(match("option", option, options)) - min(max(selected, 0), len(options) - 1)
    return *[DOWN] * steps, *[UP] * -steps, ACCEPT
