"""The pickups that pay."""

from dataclasses import dataclass

from engine import Plugin, Position, Progress, World, award, play_sound
from games.bricks.pickups.badges import GOLD, GOOD
from games.bricks.pickups.effects import Began
from games.bricks.pickups.pickup import CameUpEmpty, declare, drop

plugin = Plugin("prizes")


@dataclass(slots=True)
class Prize:
    points: int


for _key, _points, _letter, _icon in (
    ("0", 200, ".", "###.###.### ..#.#.#.#.# ###.#.#.#.# #...#.#.#.# ###.###.###"),
    ("1", 500, ":", "###.###.### #...#.#.#.# ###.#.#.#.# ..#.#.#.#.# ###.###.###"),
    ("2", 1000, "1", ".#..#.# ##..#.# .#..##. .#..#.# ###.#.#"),
    ("3", 2000, "2", "###.#.# ..#.#.# ###.##. #...#.# ###.#.#"),
    ("4", 5000, "5", "###.#.# #...#.# ###.##. ..#.#.# ###.#.#"),
    ("5", 10_000, "$", ".#..###.#.# ##..#.#.#.# .#..#.#.##. .#..#.#.#.# ###.###.#.#"),
):
    declare(
        plugin, _key, str(_points), GOLD, Prize(_points), icon=_icon, letter=_letter, about=f"Pays {_points:,} points."
    )


@plugin.on(Began, Prize)
def pay(world: World, began: Began) -> None:
    award(world, world.get(began.effect, Prize).points)


@dataclass(slots=True)
class GoldRush:
    pass


_GOLD_ICON = "..####. .#.#... ..###.. ...#.#. .####.."
declare(
    plugin, "g", "gold", GOOD, GoldRush(), seconds=20, icon=_GOLD_ICON, about="Each empty brick drops 1,000 points."
)


@plugin.on(CameUpEmpty)
def drop_gold(world: World, empty: CameUpEmpty) -> None:
    if world.count(GoldRush):
        drop(world, "2", world.get(empty.brick, Position))


@dataclass(slots=True)
class SpareBall:
    pass


_SPARE_BALL_ICON = ".##.##. ####### .#####. ..###.. ...#..."
declare(
    plugin, "l", "spare_ball", GOOD, SpareBall(), letter="L", icon=_SPARE_BALL_ICON, about="Gives you another life."
)


@plugin.on(Began, SpareBall)
def grant_spare_ball(world: World, _: Began) -> None:
    world[Progress].lives += 1
    play_sound(world, "extra_life")
