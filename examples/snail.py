"""A creature for Centipede that changes one of the game's own rules: a missile does nothing to a shut shell.

playfield play centipede --mod examples/snail.py
"""

from dataclasses import dataclass

from engine import (
    Bounty,
    Collider,
    Deadly,
    Fleeting,
    Grid,
    GridCell,
    Phase,
    Plugin,
    Position,
    Sprite,
    Velocity,
    World,
    damage,
    play_sound,
    show_effect,
)
from games.centipede import Shootable, Shot

CRAWLS, HIDES = 80, 60  # ticks
SPEED = 0.5

CRAWLING = """
    ..####....s.s
    .#+---#...s.s
    #+-##-##..sss
    #+-#+#-#..sks
    ##-#---#.ssss
    .##-####ssss.
    ssssssssssss.
"""
SHUT = """
    .............
    ..####.......
    .#+---#......
    #+-##-##.....
    #+-#+#-#.....
    ##-#---#.....
    .##-####.....
"""


@dataclass(slots=True)
class Snail:
    """Crosses the playfield, and draws into its shell to rest."""

    age: int = 0

    @property
    def shut(self) -> bool:
        return self.age % (CRAWLS + HIDES) >= CRAWLS


plugin = Plugin("snail")
plugin.sprite("snail", glyph="@", tile="🐌", colour="orange", pixels=CRAWLING, inks={"s": "palegreen"})
plugin.sprite("shell", glyph="O", colour="silver", pixels=SHUT)
plugin.sound("clink", "sine E5 70ms 35% + sine A5 50ms 20%")
plugin.prefab("snail", Snail(), Sprite("snail"), GridCell(), Velocity(), Collider(12, 7), Fleeting())
plugin.amend("snail", Shootable(), Bounty(500, shown=True), Deadly("A snail got you."))
plugin.symbol("@", "snail")


@plugin.system(Phase.THINK, every=120)
def release_snail(world: World) -> None:
    if not world.count(Snail):
        rows = world[Grid].rows
        world.spawn("snail", GridCell(-1, world.random.between(rows // 3, rows * 2 // 3)))


@plugin.system(Phase.THINK)
def crawl(world: World) -> None:
    for _, (snail, velocity, sprite) in world.query(Snail, Velocity, Sprite):
        snail.age += 1
        velocity.x, sprite.name = (0, "shell") if snail.shut else (SPEED, "snail")


# The game's handler damages whatever is shot, and an extra handler could not prevent that. So we replace it.
@plugin.replace("missile.wound")
def wound_unless_shut(world: World, shot: Shot) -> None:
    snail = world.maybe(shot.target, Snail)
    if snail and snail.shut:
        show_effect(world, "sparkle", world.get(shot.target, Position))
        play_sound(world, "clink")
    else:
        damage(world, shot.target)
