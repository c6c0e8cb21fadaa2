"""The inventory: an overlay that lists what the hero carries, and lets the player drink a tonic."""

from dataclasses import dataclass

import engine as pf

from .hud import BagButton
from .pack import Pack
from .panels import CREAM, MUTED, add_panel
from .places import MIDDLE
from .talk import Blanks

ITEMS = {
    "tonic": "Choose it to fill all your hearts.",
    "sword": "Oda's. {act} swings it.",
    "key": "It opens the door in the ruins.",
    "pearl": "Finn has lost three of these.",
    "flame": "Take it to the lighthouse!",
}


@dataclass
class Contents:
    items: list[str]  # in the order of the Menu's options


@dataclass
class Detail:
    """On the picture and the words for the selected item."""


plugin = pf.Plugin("bag")


@plugin.system(pf.Phase.INPUT, during=(pf.Stage.PLAYING, "bag"))
def toggle_bag(world: pf.World) -> None:
    if "bag" in world[pf.Controls].pressed:
        if world[pf.Clock].overlay == "bag":
            pf.close_overlay(world)
        elif not world[pf.Clock].overlay:  # a talk may have begun on this very tick
            pf.open_overlay(world, "bag")


@plugin.on(pf.Clicked, BagButton)
def click_bag(world: pf.World, _: pf.Clicked) -> None:
    pf.open_overlay(world, "bag")


@plugin.on(pf.OverlayOpened)
def fill_bag(world: pf.World, opened: pf.OverlayOpened) -> None:
    if opened.name != "bag":
        return
    pack = world[Pack]
    items = [item for item in ITEMS if pack.count(item)]
    options = [f"{item.title()} x{pack.count(item)}".removesuffix(" x1") for item in items]
    add_panel(world, MIDDLE, 220, 136)
    world.spawn(pf.Text("Wren's bag", "gold"), pf.Position(MIDDLE.x, 42))
    world.spawn(Contents(items), pf.Menu([*options, "Close"], colour=CREAM, gap=5), pf.Position(92, MIDDLE.y))
    world.spawn(Detail(), pf.Sprite("coin", scale=2), pf.Position(196, 76))
    world.spawn(Detail(), pf.Text("", CREAM, width=104), pf.Position(196, 110))
    if "song" in pack.heard:
        world.spawn(pf.Text(f"Finn's song: {world[Blanks].words['song']}", MUTED), pf.Position(MIDDLE.x, 150))
    pf.play_sound(world, "talk")


@plugin.system(pf.Phase.ANIMATE, during="bag")
def describe(world: pf.World) -> None:
    for _, (contents, menu) in world.query(Contents, pf.Menu):
        item = [*contents.items, "coin"][menu.selected]
        world.single(Detail, pf.Sprite).name = item
        for _entity, (_detail, text) in world.query(Detail, pf.Text):
            text.text = ITEMS.get(item, f"Coins: {world[Pack].count('coin')}")


@plugin.on(pf.Chosen, Contents)
def use(world: pf.World, chosen: pf.Chosen) -> None:
    pack = world[Pack]
    if chosen.option.startswith("Tonic") and pack.hearts < pack.most_hearts:
        pack.add("tonic", -1)
        pack.heal(pack.most_hearts)
        pf.play_sound(world, "heart")
    pf.close_overlay(world)
