"""2,000 sprites that drift and turn, drawn to the end in a window, beside the same in plain arcade."""

import random
from dataclasses import dataclass

import engine
from benchmarks.row import Row, timed
from engine import Game, Grid, LifeStarted, Mode, Phase, Plugin, Position, Sprite, Velocity
from engine.render.compose import compose
from engine.render.view import View

WIDTH, HEIGHT, COUNT, SPEED = 800, 600, 2000, 0.2  # so slow that they stay in the window

plugin = Plugin("turning")
plugin.sprite(
    "arrow", colour="gold", pixels="\n".join(["....##..", "....###.", *["########"] * 4, "....###.", "....##.."])
)


@dataclass(slots=True)
class Spin:
    degrees: float


def starts():
    dice = random.Random(0)
    for _ in range(COUNT):
        place = dice.uniform(100, WIDTH - 100), dice.uniform(100, HEIGHT - 100)
        yield place, (dice.uniform(-SPEED, SPEED), dice.uniform(-SPEED, SPEED)), dice.uniform(-5, 5)


@plugin.on(LifeStarted)
def scatter(world, _):
    for place, speed, spin in starts():
        world.spawn(Position(*place), Velocity(*speed), Spin(spin), Sprite("arrow"))


@plugin.system(Phase.MOVE)
def turn(world):
    for _, (sprite, spin) in world.query(Sprite, Spin):
        sprite.angle += spin.degrees


def ours(window):
    from engine.window.sprites import Painter

    mode = Mode("only", plugins=[plugin], grid=Grid(WIDTH // 8, HEIGHT // 8, 8, 8))
    sim, painter = engine.start(Game("turning", modes=[mode])), Painter(window)

    def step():
        sim.step()
        painter.draw(compose(View(sim.frame()), window.width, window.height, fit=True))
        window.ctx.finish()

    return step


def plain(window):
    """As arcade's docs have it: sprites with a change of place and angle, in a list that updates and draws them."""
    import arcade

    texture, sprites = arcade.Texture(plugin.art["arrow"].frames[0].image()), arcade.SpriteList()
    for (x, y), speed, spin in starts():
        sprites.append(sprite := arcade.Sprite(texture, center_x=x, center_y=y))
        sprite.velocity, sprite.change_angle = speed, spin

    def step():
        sprites.update()
        window.default_camera.use()
        window.ctx.screen.scissor = None
        window.clear()
        sprites.draw(pixelated=True)
        window.ctx.finish()

    return step


def rows():
    import arcade

    window = arcade.Window(
        WIDTH + 2, HEIGHT + 100, antialiasing=False
    )  # with room for the border and the lines of text
    work = "2,000 turning sprites: a tick, and drawing them"
    yield Row(work, "ms", timed(ours(window), 30, 1e3), "plain arcade", timed(plain(window), 30, 1e3), at_most=1.35)
    window.close()
