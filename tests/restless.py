"""A game that never looks the same twice, to show that memory stays steady. A benchmark plays it too."""

from dataclasses import dataclass

from engine import (
    Box,
    Clock,
    Disc,
    Game,
    Grid,
    Layer,
    LifeStarted,
    Mode,
    Phase,
    Plugin,
    Polygon,
    Position,
    Sprite,
    Text,
    Velocity,
)

WIDTH, HEIGHT = 320, 240

plugin = Plugin("restless")
plugin.sprite("sky", pixels="\n".join(["#-" * (WIDTH // 2)] * HEIGHT))
plugin.sprite("ring", colour="gold", pixels="\n".join(["#" * 16, *["#" + "." * 14 + "#"] * 14, "#" * 16]))


@dataclass(slots=True)
class Backdrop:
    pass


@plugin.on(LifeStarted)
def begin(world, _):
    middle = Position(WIDTH / 2, HEIGHT / 2)
    world.spawn(middle, Sprite("sky", Layer.GROUND), Backdrop())
    world.spawn(middle, Velocity(), Sprite("ring"), Disc(1, "teal"), Box(1, 1, "maroon"), Text(""))
    world.spawn(middle, Polygon([(0, 0), (1, 0), (0, 1)], "olive"))


@plugin.system(Phase.ANIMATE)
def change(world):
    tick = world[Clock].tick
    for _, (sky, _) in world.query(Sprite, Backdrop):
        sky.tint = f"#{tick * 40_503 % 2**24 & 0x7F7F7F:06x}"
    world.single(Polygon, Polygon).points = [(0, 0), (60, tick / 50), (20, 40)]
    for _, (ring, disc, box, text) in world.query(Sprite, Disc, Box, Text):
        growth = tick / 601 % 1
        ring.scale, disc.radius, box.width, box.height = 1 + 12 * growth, 120 * growth, 300 * growth, 1 + tick / 1000
        text.text = f"Time {tick / 60:.2f} ".ljust(44, ".") + "\nThe quick brown fox jumps over the lazy dog." * 11


game = Game("restless", modes=[Mode("only", plugins=[plugin], grid=Grid(WIDTH // 8, HEIGHT // 8, 8, 8))])
