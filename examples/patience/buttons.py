"""The buttons under the table, and the page that one of them opens. Each button has a key too."""

from dataclasses import dataclass

import engine as pf

from .deal import Deal, undo
from .klondike import Move
from .layout import GRID, highlight
from .records import Records
from .strategy import next_move

BAR_Y = GRID.height - 7
WOOD, LIT_WOOD, CREAM = "#3b2418", "#7a4a26", "#f7ecd0"
DEALS = {"Deal, draw one": 1, "Deal, draw three": 3}


@dataclass
class Button:
    action: str


@dataclass
class Counter:
    """The text that counts the moves."""


@dataclass
class Hint:
    move: Move


plugin = pf.Plugin("buttons")


@plugin.on(pf.LifeStarted)
def add_bar(world: pf.World, _: pf.LifeStarted) -> None:
    world.spawn(pf.Box(GRID.width, 14, WOOD, layer=pf.Layer.SCENERY), pf.Position(GRID.width / 2, BAR_Y))
    for place, action in enumerate(("new", "undo", "hint")):
        looks = pf.Box(46, 14, WOOD), pf.Text(action.title(), CREAM)
        world.spawn(Button(action), pf.Clickable(), *looks, pf.Position(23 + 46 * place, BAR_Y))
    world.spawn(Counter(), pf.Text("", "#c9a56b", align="right"), pf.Position(GRID.width - 5, BAR_Y))


@plugin.on(pf.Clicked, Button)
def click_button(world: pf.World, click: pf.Clicked) -> None:
    ACTIONS[world.get(click.entity, Button).action](world)


@plugin.system(pf.Phase.INPUT)
def press_keys(world: pf.World) -> None:
    for action, act in ACTIONS.items():
        if action in world[pf.Controls].pressed:
            act(world)


@plugin.system(pf.Phase.ANIMATE)
def show_bar(world: pf.World) -> None:
    for _, (_, clickable, box) in world.query(Button, pf.Clickable, pf.Box):
        box.colour = LIT_WOOD if clickable.hovered else WOOD
    world.single(Counter, pf.Text).text = f"Moves {world[Deal].moves}"


def give_hint(world: pf.World) -> None:
    if move := next_move(world[Deal].table):
        world.spawn(Hint(move), pf.Lifetime(48))
        pf.play_sound(world, "hint")
    else:
        pf.show_text(world, "No hint. Try Undo.", pf.Position(GRID.width / 2, BAR_Y - 16), seconds=2)
        pf.play_sound(world, "no")


@plugin.system(pf.Phase.ANIMATE)
def show_hints(world: pf.World) -> None:
    """Lights up the cards to move, and then their goal as well."""
    for _, (hint, lifetime) in world.query(Hint, pf.Lifetime):
        highlight(world, hint.move.source, hint.move.count)
        if lifetime.ticks < 32:
            highlight(world, hint.move.target, 1)


def open_page(world: pf.World) -> None:
    pf.open_overlay(world, "new deal")
    middle = GRID.width / 2
    world.spawn(pf.Box(GRID.width, GRID.height, "black", alpha=0.5), pf.Position(middle, GRID.height / 2))
    world.spawn(pf.Box(164, 164, "#c9a56b"), pf.Position(middle, 116))
    world.spawn(pf.Box(160, 160, WOOD), pf.Position(middle, 116))
    world.spawn(pf.Text("Patience", "gold", size=2), pf.Position(middle, 54))
    world.spawn(pf.Text(world[Records].summary(), "#c9a56b"), pf.Position(middle, 92))
    world.spawn(pf.Menu(["Play on", *DEALS], colour=CREAM, gap=10), pf.Position(middle, 156))


@plugin.on(pf.Chosen)
def choose_deal(world: pf.World, chosen: pf.Chosen) -> None:
    pf.close_overlay(world)
    if chosen.option in DEALS:
        world[Records].draw = DEALS[chosen.option]
        pf.restart_game(world)


ACTIONS = {"new": open_page, "undo": undo, "hint": give_hint}
