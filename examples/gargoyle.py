"""A monster for Maze that only says where it wants to go. The game moves it, and keeps it out of walls.

playfield play maze --mod examples/gargoyle.py --level examples/gargoyle.toml
"""

from dataclasses import dataclass

from engine import Deadly, GridCell, Heading, Phase, Player, Plugin, Sprite, World, play_sound
from games.maze import Monster

PIXELS = """
    ....k......k....
    ...k+k....k+k...
    .k.k+#kkkk#+k.k.
    k-k.k+####+k.k-k
    k--kk######kk--k
    k---kee##eek---k
    k---k#e##e#k---k
    k---k######k---k
    k-k-k#wkkw#k-k-k
    kk.kkk####kkk.kk
    ...k+######+k...
    ...k#k####k#k...
    ...k#k#--#k#k...
    ..k++k#kk#k++k..
    ..k----------k..
    ..kkkkkkkkkkkk..
"""


@dataclass(slots=True)
class Gargoyle:
    """A monster that stands still while the player faces toward it, and chases them when they face away."""


plugin = Plugin("gargoyle")
plugin.sprite("statue", glyph="Y", tile="🗿", colour="darkgrey", pixels=PIXELS, inks={"e": "dimgrey"})
plugin.sprite("gargoyle", glyph="y", tile="👿", colour="mediumorchid", pixels=PIXELS, inks={"e": "yellow"})
plugin.sound("gargoyle", "saw F2>C3 180ms 35% + noise 300 180ms 20%")
plugin.prefab("gargoyle", Gargoyle(), Monster(), Sprite("statue"), GridCell(), Deadly("A gargoyle crept up on you."))
plugin.symbol("Y", "gargoyle")


@plugin.system(Phase.THINK)
def creep(world: World) -> None:
    player, gaze = world.single(Player, GridCell), world.single(Player, Heading)
    for _, (_, monster, cell, sprite) in world.query(Gargoyle, Monster, GridCell, Sprite):
        gains = {way: way.dx * (player.col - cell.col) + way.dy * (player.row - cell.row) for way in Heading}
        nearer = sorted((way for way in Heading if gains[way] > 0), key=lambda way: -gains[way])
        watched = gains[gaze.back] == max(gains.values())  # the gargoyle is within 45 degrees of the player's gaze
        monster.ways = () if watched else tuple(nearer)
        if sprite.name == "statue" and not watched:
            play_sound(world, "gargoyle")
        sprite.name = "statue" if watched else "gargoyle"
