"""The pickups that change the paddle, or stand in for it."""

from dataclasses import dataclass

from engine import (
    Bounced,
    Box,
    Collided,
    Collider,
    Controls,
    Fleeting,
    Grid,
    Layer,
    LifeStarted,
    Phase,
    Plugin,
    Position,
    Solid,
    Sprite,
    Velocity,
    World,
    clamp,
    damage,
    play_sound,
    show_effect,
)
from games.bricks.ball import Ball
from games.bricks.brick import Breakable, Brick
from games.bricks.paddle import Paddle
from games.bricks.pickups.art import PADDLE_WIDTHS
from games.bricks.pickups.badges import BAD, GOOD
from games.bricks.pickups.effects import LONGEST, Began, Ended
from games.bricks.pickups.launching import Stride, rest_on_paddle
from games.bricks.pickups.pickup import declare
from games.bricks.serving import Waiting, hold

plugin = Plugin("paddle pickups")

USUAL_WIDTH = 64
RELOAD = 10  # ticks
FADE = 15  # ticks of standing still, after which a ghost paddle is gone


@dataclass(slots=True)
class Mounted:
    """An effect that shows on the paddle, so far above its centre. A Box is as wide as the paddle."""

    height: float


@plugin.system(Phase.ANIMATE, needs=Mounted)
def follow_the_paddle(world: World) -> None:
    paddle = world.single(Paddle, Position)
    for effect, (mounted,) in world.query(Mounted):
        world.add(effect, Position(paddle.x, paddle.y - mounted.height))
        if box := world.maybe(effect, Box):
            box.width = world.single(Paddle, Collider).width


@dataclass(slots=True)
class Resize:
    by: int


_WIDER_ICON = "..#.#.. .#...#. ####### .#...#. ..#.#.."
declare(plugin, "+", "wider", GOOD, Resize(16), icon=_WIDER_ICON, about="Widens the paddle.")
_NARROWER_ICON = "#.....# .#...#. ###.### .#...#. #.....#"
declare(plugin, "-", "narrower", BAD, Resize(-16), icon=_NARROWER_ICON, about="Narrows the paddle.")


@plugin.on(Began, Resize)
def resize(world: World, began: Began) -> None:
    _set_width(world, world.single(Paddle, Collider).width + world.get(began.effect, Resize).by)


@plugin.on(LifeStarted)
def restore_width(world: World, _: LifeStarted) -> None:
    _set_width(world, USUAL_WIDTH)


def _set_width(world: World, width: float) -> None:
    at, width = world.single(Paddle, Position), min(PADDLE_WIDTHS, key=lambda each: abs(each - width))
    world.single(Paddle, Collider).width, world.single(Paddle, Sprite).name = width, f"paddle_{width}"
    at.x = clamp(at.x, width / 2, world[Grid].width - width / 2)


@dataclass(slots=True)
class Sticky:
    pass


_GLUE = Box(0, 2, GOOD.colour, layer=Layer.PLAYER), Mounted(3)
_STICKY_ICON = "..###.. ..###.. ####### .#.#.#. ...#..."
declare(
    plugin,
    "s",
    "sticky",
    GOOD,
    Sticky(),
    *_GLUE,
    seconds=20,
    icon=_STICKY_ICON,
    about="The paddle holds the ball until you serve.",
)


@plugin.on(Bounced, Ball, Paddle)
def stick(world: World, bounced: Bounced) -> None:
    if world.count(Sticky):
        rest_on_paddle(world, bounced.entity)
        hold(world, bounced.entity, LONGEST)


@plugin.on(Ended, Sticky)
def let_go(world: World, _: Ended) -> None:
    for _ball, (wait,) in world.query(Waiting):
        wait.ticks = 0


@dataclass(slots=True)
class Gun:
    reloading: int = 0  # ticks


@dataclass(slots=True)
class Bullet:
    pass


_TURRET = Sprite("gun", Layer.PLAYER), Mounted(8)
_GUN_ICON = "...#... ..###.. ..###.. ..###.. .##.##."
declare(
    plugin,
    "p",
    "gun",
    GOOD,
    Gun(),
    *_TURRET,
    seconds=5,
    letter="^",
    icon=_GUN_ICON,
    about="The paddle shoots while you hold serve.",
)
plugin.prefab("shot", Bullet(), Sprite("shot"), Position(), Velocity(0, -8), Collider(4, 10), Fleeting())


@plugin.system(Phase.THINK, needs=Gun)
def shoot(world: World) -> None:
    gun, paddle = world.single(Gun, Gun), world.single(Paddle, Position)
    gun.reloading -= 1
    if gun.reloading <= 0 and "serve" in world[Controls].held:
        gun.reloading = RELOAD
        world.spawn("shot", Position(paddle.x, paddle.y - 12))
        play_sound(world, "shot")


@plugin.on(Collided, Bullet, Brick)
def hit_brick(world: World, touch: Collided) -> None:
    world.despawn(touch.first)
    show_effect(world, "spark", world.get(touch.first, Position), seconds=0.15)
    if world.has(touch.second, Breakable):
        damage(world, touch.second)


@dataclass(slots=True)
class Floor:
    pass


_FLOOR_ICON = ".#...#. ..#.#.. ...#... ....... #######"
declare(plugin, "w", "floor", GOOD, Floor(), seconds=10, icon=_FLOOR_ICON, about="No ball can fall out.")


@plugin.on(Began, Floor)
def lay_floor(world: World, began: Began) -> None:
    width, at = world[Grid].width, Position(world[Grid].width / 2, world.single(Paddle, Position).y + 5)
    world.add(began.effect, at, Collider(width, 2), Solid(platform=True), Box(width, 2, "#35c8f5", layer=Layer.SCENERY))


@plugin.on(Bounced, Ball, Floor)
def sound_the_floor(world: World, _: Bounced) -> None:
    play_sound(world, "edge")


@dataclass(slots=True)
class Frozen:
    pass


_ICE = Box(0, 12, "#8fe4ff", layer=Layer.PLAYER, alpha=0.75), Mounted(0)
_FROZEN_ICON = ".#.#.#. ..###.. ####### ..###.. .#.#.#."
declare(
    plugin,
    "f",
    "frozen",
    BAD,
    Frozen(),
    *_ICE,
    seconds=1,
    letter="Z",
    icon=_FROZEN_ICON,
    about="The paddle cannot move.",
)


@plugin.system(Phase.INPUT, needs=Frozen)
def hold_still(world: World) -> None:
    world.single(Paddle, Position).x = world.single(Paddle, Stride).start


@dataclass(slots=True)
class Ghostly:
    still: int = 0  # ticks


_GHOST_ICON = "..###.. .#.#.#. .#####. .#####. .#.#.#."
declare(
    plugin,
    "~",
    "ghost",
    BAD,
    Ghostly(),
    seconds=20,
    icon=_GHOST_ICON,
    about="The paddle is gone while it stands still.",
)


@plugin.system(Phase.THINK, needs=Ghostly)
def fade_while_still(world: World) -> None:
    ghost, has_moved = (
        world.single(Ghostly, Ghostly),
        world.single(Paddle, Position).x != world.single(Paddle, Stride).start,
    )
    ghost.still = 0 if has_moved else ghost.still + 1
    _set_presence(world, ghost.still < FADE)


@plugin.on(Ended, Ghostly)
def reappear(world: World, _: Ended) -> None:
    _set_presence(world, True)


def _set_presence(world: World, is_there: bool) -> None:
    for paddle, (_, sprite) in world.query(Paddle, Sprite):
        sprite.alpha = 1 if is_there else 0.2
        if not is_there:
            world.remove(paddle, Solid)
        elif not world.has(paddle, Solid):
            world.add(paddle, Solid(platform=True))
