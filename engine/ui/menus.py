"""A list of options that keys, a gamepad, the mouse or a finger can work, with no bindings."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from math import fsum
from typing import Annotated

from engine.ecs import ALWAYS, Entity, Need, Phase, Validated, World, validate
from engine.errors import PlayfieldError
from engine.graphics.drawings import ALIGNMENTS, Alignment, Box, Drawing, FontName, Text
from engine.graphics.extents import Outline, Zoom, text_size
from engine.graphics.sprites import AnyLayer, ColourName, Layer, Scale
from engine.input.controls import Controls
from engine.input.ui_actions import ACCEPT, CLICK, DOWN, UP
from engine.plugin import Plugin
from engine.space.position import Position
from engine.ui.hit_test import Depth, Pointable, is_open_to, pointer_for, top_depth

plugin = Plugin("engine menus")

MOST_OPTIONS = 50
MARGIN = 8  # in a sprite's pixels, beside the widest option
REPEAT = {"delay": 24, "every": 6}  # ticks, for a key that is held


def _are_options(options: object) -> bool:
    if not isinstance(options, list | tuple):
        return False
    return 0 < len(options) <= MOST_OPTIONS and all(isinstance(each, str) for each in options)


@dataclass(slots=True)
class Menu(Validated):
    """Its middle is level with its Position. Of several, the newest takes the keys."""

    options: Annotated[Sequence[str], Need(f"a list of 1 to {MOST_OPTIONS} texts", _are_options)]
    selected: int = 0
    _: KW_ONLY
    colour: ColourName = "white"
    highlight: ColourName = "gold"  # of the selected option
    size: Scale = 1
    font: FontName = None
    align: Alignment = "centre"
    gap: float = 4  # between options, in a sprite's pixels
    layer: AnyLayer = Layer.TOP
    player: int | None = None  # the only player who can work it, if not all can


@dataclass(frozen=True, slots=True)
class Chosen:
    entity: Entity
    option: str
    player: int = 1
    index: int = 0  # the option's place in the menu, which tells two of the same text apart


@dataclass(frozen=True, slots=True)
class _Row:
    """An option's text, and the band that it can be clicked in. Places count from the menu's Position."""

    text: Text
    x: float
    y: float
    width: float
    height: float


def _rows(world: World, menu: Menu) -> list[_Row]:
    validate(menu)  # a system may have assigned anything to it
    texts = [
        Text(option, menu.colour, menu.size, menu.align, layer=menu.layer, font=menu.font) for option in menu.options
    ]
    zoom, sizes = world[Zoom].times, [text_size(world, text) for text in texts]
    widest, heights = max(width for width, _ in sizes), [height + menu.gap * zoom for _, height in sizes]
    x, top, rows = widest * (0.5 - ALIGNMENTS[menu.align]), -fsum(heights) / 2, []
    for text, height in zip(texts, heights, strict=True):
        rows.append(_Row(text, x, top + height / 2, widest + 2 * MARGIN * zoom, height))
        top += height
    return rows


def outline_of_menu(world: World, menu: Menu) -> Outline:
    rows = _rows(world, menu)
    return Outline(rows[0].width, fsum(row.height for row in rows), menu.layer, x=rows[0].x)


def drawings_of(world: World, menu: Menu) -> Iterator[tuple[float, float, Drawing, str]]:
    """What a menu shows, each with its offset from the menu's Position and its `Look.menu_part`."""
    for place, row in enumerate(_rows(world, menu)):
        if place == menu.selected % len(menu.options):
            yield row.x, row.y, Box(row.width, row.height, menu.highlight, layer=menu.layer, alpha=0.22), "band"
            yield 0, row.y, replace(row.text, colour=menu.highlight), "selected"
        else:
            yield 0, row.y, row.text, "option"


@plugin.system(Phase.INPUT, during=ALWAYS, needs=Menu)
def work_menus(world: World) -> None:
    """Only one choice is made on a tick, since its handler may well close the menu."""
    menus = [(entity, menu) for entity, (menu,) in world.awake(world.query(Menu))]
    for player in range(1, world[Controls].players + 1):
        controls = world[Controls].of(player)
        own = [(it, menu) for it, menu in menus if menu.player in (None, player) and is_open_to(world, it, player)]
        for entity, menu in reversed(own):
            if not world.has(entity, Position):
                raise PlayfieldError(f"Entity {entity} has a Menu, so it needs a Position.")
            if _is_clicked(world, entity, menu, player) or (entity == own[-1][0] and _is_accepted(menu, controls)):
                world.send(Chosen(entity, menu.options[menu.selected], player, menu.selected))
                return


def _is_clicked(world: World, entity: Entity, menu: Menu, player: int) -> bool:
    """Selects the option that the pointer has moved onto, unless a button lies over the menu there."""
    controls = world[Controls].of(player)
    if not (controls.pointer_moved or CLICK in controls.pressed):
        return False
    if (place := _option_under(world, entity, menu, controls)) is None:
        return False
    buttons = (it for it, _ in world.awake(world.query(Pointable, Position)) if is_open_to(world, it, player))
    if (depth := top_depth(world, buttons, controls)) and depth > (menu.layer, entity):
        return False
    menu.selected = place
    return CLICK in controls.pressed


def covers(world: World, depth: Depth, player: int) -> bool:
    """True if a menu lies under the player's pointer, and over that depth."""
    menus = (each for each in world.awake(world.query(Menu, Position)) if is_open_to(world, each[0], player))
    return any(
        (menu.layer, entity) > depth and _option_under(world, entity, menu, world[Controls].of(player)) is not None
        for entity, (menu, _) in menus
    )


def _option_under(world: World, entity: Entity, menu: Menu, controls: Controls) -> int | None:
    if pointer := pointer_for(world, entity, controls):
        at = world.get(entity, Position)
        x, y = pointer[0] - at.x, pointer[1] - at.y
        for place, row in enumerate(_rows(world, menu)):
            if 2 * abs(x - row.x) <= row.width and -row.height <= 2 * (y - row.y) < row.height:
                return place
    return None


def _is_accepted(menu: Menu, controls: Controls) -> bool:
    """Moves the selection by the keys and the wheel, in the order of pressing."""
    repeated = [each for each in (UP, DOWN) if each not in controls.pressed and controls.repeats(each, **REPEAT)]
    menu.selected = min(max(menu.selected + controls.wheel, 0), len(menu.options) - 1)
    for action in (*repeated, *controls.pressed):
        if action == ACCEPT:
            return True
        menu.selected = (menu.selected + (action == DOWN) - (action == UP)) % len(menu.options)
    return False
