"""How it looks and sounds. Nothing here changes the course of a game."""

from dataclasses import dataclass

import engine as pf

NAMES = {1: "Gold", 2: "Pink"}
COLOURS = {1: "#ffc94d", 2: "#ff7fb0"}
CHALK, FENCE = "#3f7396", "#0b2236"


@dataclass
class Scoreboard:
    player: int


plugin = pf.Plugin("art").assets(".")


@plugin.on(pf.GameStarted)
def mark_the_court(world: pf.World, _: pf.GameStarted) -> None:
    width, height, ground = world[pf.Grid].width, world[pf.Grid].height, pf.Layer.GROUND
    x, y = width / 2, height / 2
    world.spawn(pf.Box(width - 56, height - 40, "#1a5276", layer=ground), pf.Position(x, y))
    for across in (-116, -64, 64, 116):
        world.spawn(pf.Box(1, height - 40, CHALK, layer=ground), pf.Position(x + across, y))
    for down, length in [(-68, 232), (0, 128), (68, 232)]:
        world.spawn(pf.Box(length, 1, CHALK, layer=ground), pf.Position(x, y + down))
    for down in range(12, height - 8, 8):
        world.spawn(pf.Box(2, 4, "#7fa9c4", layer=ground), pf.Position(x, down))
    for down in (4, height - 4):
        world.spawn(pf.Box(width, 8, FENCE), pf.Position(x, down))
    for player, across in [(1, 32), (2, -32)]:
        figure = pf.Text(0, COLOURS[player], size=3, layer=pf.Layer.SCENERY)
        world.spawn(Scoreboard(player), figure, pf.Position(x + across, 40))


@plugin.system(pf.Phase.ANIMATE)
def leave_a_trail(world: pf.World) -> None:
    for _, (_, disc) in world.query(pf.Lifetime, pf.Disc):
        disc.alpha *= 0.75
    for _, (_, at) in world.query(pf.Bouncy, pf.Position):
        world.spawn(pf.Disc(2, "#e6ff70", layer=pf.Layer.SCENERY, alpha=0.4), at, pf.Lifetime(7))


@plugin.on(pf.Bounced)
def knock(world: pf.World, bounce: pf.Bounced) -> None:
    sprite = world.maybe(bounce.off, pf.Sprite) if bounce.off else None
    pf.play_sound(world, sprite.name if sprite else "fence")
    if sprite:
        pf.show_sparks(world, sprite.name, world.get(bounce.entity, pf.Position), count=6)
        pf.shake(world, abs(world.get(bounce.entity, pf.Velocity).x) / 5, seconds=0.1)


@plugin.on(pf.Scored)
def chalk_it_up(world: pf.World, point: pf.Scored) -> None:
    pf.play_sound(world, "point")
    pf.shake(world, 2)
    for _, (board, figure, at) in world.query(Scoreboard, pf.Text, pf.Position):
        if board.player == point.player:
            figure.text = point.total
            pf.show_sparks(world, NAMES[point.player].lower(), at, count=24)
