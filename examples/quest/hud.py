"""The strip along the top: hearts, coins, and what the action key would do. It lasts the game, so it travels."""

from dataclasses import dataclass

import engine as pf

from .pack import Pack
from .panels import CREAM, INK, MUTED
from .places import GRID, MIDDLE
from .talk import talker_ahead

MOST_HEARTS = 8
LAYER = pf.Layer.TOP + 1


@dataclass
class HeartIcon:
    number: int


@dataclass
class Purse:
    pass


@dataclass
class Caption:
    pass


@dataclass
class BagButton:
    pass


plugin = pf.Plugin("hud")
plugin.prefab("readout", pf.OnScreen(), pf.Lasts.GAME)


@plugin.on(pf.GameStarted)
def add_hud(world: pf.World, _: pf.GameStarted) -> None:
    world.spawn("readout", pf.Box(GRID.width, 12, INK, layer=LAYER, alpha=0.75), pf.Position(MIDDLE.x, 6))
    for number in range(MOST_HEARTS):
        world.spawn("readout", HeartIcon(number), pf.Sprite("heart", LAYER), pf.Position(10 + 12 * number, 6))
    world.spawn("readout", Caption(), pf.Text("", MUTED, layer=LAYER), pf.Position(MIDDLE.x, 6))
    world.spawn("readout", pf.Sprite("coin", LAYER), pf.Position(226, 6))
    world.spawn("readout", Purse(), pf.Text(0, CREAM, align="left", layer=LAYER), pf.Position(234, 6))
    world.spawn("readout", BagButton(), pf.Clickable(), pf.Text("Bag (I)", CREAM, layer=LAYER), pf.Position(282, 6))


@plugin.system(pf.Phase.ANIMATE, during=pf.ALWAYS)
def update_hud(world: pf.World) -> None:
    pack = world[Pack]
    for _, (icon, sprite) in world.query(HeartIcon, pf.Sprite):
        sprite.name = "heart" if icon.number < pack.hearts else "lost_heart"
        sprite.alpha = 1 if icon.number < pack.most_hearts else 0
    world.single(Purse, pf.Text).text = pack.count("coin")
    can_talk = not world[pf.Clock].overlay and talker_ahead(world)
    world.single(Caption, pf.Text).text = "Press {act}" if can_talk else f"The {world[pf.Rooms].name}"
