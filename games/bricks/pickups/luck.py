"""The pickups that act on other pickups."""

from dataclasses import dataclass

from engine import Phase, Plugin, Position, TimedEffect, World, clamp, end_effect, show_sparks
from games.bricks.paddle import Paddle
from games.bricks.pickups.badges import BAD, GOOD, ODD
from games.bricks.pickups.effects import LONGEST, SECOND, Active, Began
from games.bricks.pickups.pickup import Catalogue, Pickup, declare, take

plugin = Plugin("luck")

PULL = 1.75  # pixels a tick


@dataclass(slots=True)
class Magnet:
    draws_good: bool


_HORSESHOE = "##...## ##...## ##...## .##.##. ..###.."
declare(
    plugin,
    "}",
    "magnet",
    GOOD,
    Magnet(True),
    seconds=20,
    icon=_HORSESHOE,
    about="Good pickups drift toward the paddle.",
)
declare(
    plugin, "{", "jinx", BAD, Magnet(False), seconds=20, icon=_HORSESHOE, about="Bad pickups drift toward the paddle."
)


@plugin.system(Phase.THINK, needs=Magnet)
def attract(world: World) -> None:
    drawn, paddle = [magnet.draws_good for _, (magnet,) in world.query(Magnet)], world.single(Paddle, Position)
    for _, (pickup, at) in world.query(Pickup, Position):
        if pickup.good in drawn:
            at.x += clamp(paddle.x - at.x, -PULL, PULL)


@dataclass(slots=True)
class MoreTime:
    pass


_MORE_TIME_ICON = ".#####. ..###.. ...#... ..#.#.. .#####."
declare(
    plugin,
    "&",
    "more_time",
    GOOD,
    MoreTime(),
    letter="T",
    icon=_MORE_TIME_ICON,
    about="Adds seven seconds to all that is active.",
)


@plugin.on(Began, MoreTime)
def add_time(world: World, _: Began) -> None:
    for _entity, (_active, effect) in world.query(Active, TimedEffect):
        effect.ticks = min(effect.ticks + 7 * SECOND, LONGEST)


@dataclass(slots=True)
class TimeUp:
    pass


_TIMES_UP_ICON = ".#...#. ..#.#.. ...#... ..#.#.. .#...#."
declare(plugin, "!", "time's_up", BAD, TimeUp(), icon=_TIMES_UP_ICON, about="Ends all that is active.")


@plugin.on(Began, TimeUp)
def end_all(world: World, _: Began) -> None:
    for _entity, (_active, effect) in world.query(Active, TimedEffect):
        end_effect(world, effect.name)


@dataclass(slots=True)
class Joker:
    pass


_JOKER_ICON = "...#... ####### .#####. ..###.. .#...#."
declare(plugin, "j", "joker", GOOD, Joker(), icon=_JOKER_ICON, about="Catches every good pickup in the air.")


@plugin.on(Began, Joker)
def catch_all_that_is_good(world: World, _: Began) -> None:
    in_the_air = list(world.query(Pickup, Position))
    for pickup, _parts in in_the_air:
        world.despawn(pickup)
    for _pickup, (kind, at) in in_the_air:
        if kind.good:
            take(world, kind, at)
        else:
            show_sparks(world, "spark", at)


@dataclass(slots=True)
class Surprise:
    pass


_SURPRISE_ICON = "..###.. ....#.. ...##.. ....... ...#..."
declare(
    plugin,
    "?",
    "surprise",
    ODD,
    Surprise(),
    letter="?",
    icon=_SURPRISE_ICON,
    about="Becomes any other pickup, good or bad.",
)


@plugin.on(Began, Surprise)
def become_any_other(world: World, _: Began) -> None:
    others, paddle = (
        [kind for key, kind in world[Catalogue].kinds.items() if key != "?"],
        world.single(Paddle, Position),
    )
    take(world, world.random.choice(others), Position(paddle.x, paddle.y - 36))
