"""examples/swarm.py, beside the same scene in plain esper and arcade, and in pymunk."""

import random
from collections import deque
from dataclasses import dataclass

import engine
from benchmarks.row import Row, timed
from engine.render.compose import compose
from engine.render.view import View

WIDTH, HEIGHT, COUNT, TURNOVER = 800, 600, 10_000, 100


@dataclass(slots=True)
class Position:
    x: float
    y: float


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


def ours(window):
    from engine.window.sprites import Painter

    sim, painter = engine.start("examples/swarm.py", seed=0), Painter(window)

    def step():
        sim.step()
        painter.upload(compose(View(sim.frame()), WIDTH + 2, HEIGHT + 13))

    return step


def plain():
    """As esper's and arcade's docs have it: a loop over components, and a SpriteList with its spatial hash."""
    import arcade
    import esper

    dice, oldest = random.Random(0), deque()
    sprites = arcade.SpriteList(use_spatial_hash=True, spatial_hash_cell_size=8)  # the quickest size here
    calm, cross = (arcade.make_soft_square_texture(4, colour, outer_alpha=255) for colour in ((0, 0, 255), (255, 0, 0)))

    def hatch(count):
        for _ in range(count):
            at = Position(dice.randint(0, WIDTH), dice.randint(0, HEIGHT))
            sprites.append(sprite := arcade.Sprite(calm, center_x=at.x, center_y=at.y))
            oldest.append(esper.create_entity(at, Velocity(dice.uniform(-1, 1), dice.uniform(-1, 1)), sprite))

    def step():
        esper.switch_world("plain")
        for entity in (oldest.popleft() for _ in range(TURNOVER)):
            esper.component_for_entity(entity, arcade.Sprite).remove_from_sprite_lists()
            esper.delete_entity(entity, immediate=True)
        hatch(TURNOVER)
        for _, (at, velocity, sprite) in esper.get_components(Position, Velocity, arcade.Sprite):
            if not 0 <= at.x + velocity.x <= WIDTH:
                velocity.x = -velocity.x
            if not 0 <= at.y + velocity.y <= HEIGHT:
                velocity.y = -velocity.y
            at.x += velocity.x
            at.y += velocity.y
            sprite.position = at.x, at.y
        for sprite in sprites:
            for other in arcade.check_for_collision_with_list(sprite, sprites):
                other.texture = cross
        sprites.write_sprite_buffers_to_gpu()

    esper.switch_world("plain")
    hatch(COUNT)
    return step


def chipmunk():
    """Sensors, which find contacts and push nothing, in a spatial hash tuned as pymunk's docs advise."""
    import pymunk

    dice, oldest, space = random.Random(0), deque(), pymunk.Space()
    space.use_spatial_hash(4, 10 * COUNT)

    def hatch(count):
        for _ in range(count):
            body = pymunk.Body(1, float("inf"))
            body.position = dice.randint(0, WIDTH), dice.randint(0, HEIGHT)
            body.velocity = dice.uniform(-1, 1), dice.uniform(-1, 1)
            shape = pymunk.Poly.create_box(body, (4, 4))
            shape.sensor = True
            space.add(body, shape)
            oldest.append((body, shape))

    def step():
        for _ in range(TURNOVER):
            space.remove(*oldest.popleft())
        hatch(TURNOVER)
        space.step(1)

    hatch(COUNT)
    return step


def rows():
    import arcade

    window = arcade.Window(WIDTH, HEIGHT, visible=False, antialiasing=False)
    work = "10,000 colliding sprites: a tick and its upload"
    yield Row(work, "ms", timed(ours(window), 20, 1e3), "esper and arcade", timed(plain(), 3, 1e3), at_least=13)
    tick = timed(engine.start("examples/swarm.py", seed=0).step, 20, 1e3)
    yield Row("The same, the tick alone", "ms", tick, "a pymunk step", timed(chipmunk(), 20, 1e3), at_most=1.15)
    window.close()
