"""The hearts, the bars, the clock and the score. Nothing here changes the course of a game."""

from dataclasses import dataclass
from enum import Enum, auto

import engine as pf

from .creatures import Boss
from .pages import GOLD, PALE
from .power_ups import TIMED
from .sea import HEIGHT, SECOND, WIDTH
from .sub import Rig
from .upgrades import Purse
from .waves import DIVE, Announced, Dive

FRONT = pf.Layer.TOP + 1


class Gauge(Enum):
    CLOCK = auto()
    SCORE = auto()
    EFFECTS = auto()
    PEARLS = auto()
    DASH = auto()
    BOSS = auto()


@dataclass
class Bar:
    left: float
    length: float  # when it is full


@dataclass
class Heart:
    number: int  # from 0


@dataclass
class Notice:
    """On the Text of an announcement."""


plugin = pf.Plugin("hud")
plugin.prefab("gauge", pf.OnScreen(), pf.Position(), pf.Lasts.GAME)


@plugin.on(pf.GameStarted)
def lay_out(world: pf.World, _: pf.GameStarted) -> None:
    world.spawn("gauge", Gauge.CLOCK, pf.Position(WIDTH / 2, 11), pf.Text("", layer=FRONT))
    world.spawn("gauge", Gauge.SCORE, pf.Position(WIDTH - 4, 11), pf.Text("", GOLD, align="right", layer=FRONT))
    world.spawn("gauge", Gauge.EFFECTS, pf.Position(4, HEIGHT - 8), pf.Text("", PALE, align="left", layer=FRONT))
    world.spawn("gauge", pf.Position(WIDTH / 2, 1.5), pf.Box(WIDTH, 3, "#04101c", layer=FRONT))
    for gauge, bar, y, height, colour in (
        (Gauge.PEARLS, Bar(0, WIDTH), 1.5, 3, "#7dffd4"),
        (Gauge.DASH, Bar(4, 23), 18, 2, PALE),
        (Gauge.BOSS, Bar(WIDTH / 2 - 50, 100), 20.5, 3, "#ff5d73"),
    ):
        world.spawn("gauge", gauge, bar, pf.Position(0, y), pf.Box(0, height, colour, layer=FRONT))


@plugin.system(pf.Phase.ANIMATE, during=pf.ALWAYS)
def write_texts(world: pf.World) -> None:
    minutes, seconds = divmod(seconds_in(DIVE - world[Dive].ticks), 60)
    effects = [each for _, (each,) in world.query(pf.TimedEffect) if each.name in TIMED]
    texts = {
        Gauge.CLOCK: f"{minutes}:{seconds:02}",
        Gauge.SCORE: f"{world[pf.Score].points:,}",
        Gauge.EFFECTS: "  ".join(f"{each.name.title()} {seconds_in(each.ticks)}" for each in effects),
    }
    for _, (gauge, text) in world.query(Gauge, pf.Text):
        text.text = texts[gauge]


def seconds_in(ticks: int) -> int:
    """Rounded up, so that a countdown shows 0 only when it is over."""
    return (ticks + SECOND - 1) // SECOND


@plugin.system(pf.Phase.ANIMATE, during=pf.ALWAYS)
def fill_bars(world: pf.World) -> None:
    recharge = pf.active_effect(world, "recharge")
    wait = world.get(recharge, pf.TimedEffect) if recharge else None
    shares = {
        Gauge.PEARLS: min(world[Purse].pearls / world[Purse].price, 1),
        Gauge.DASH: 1 - wait.ticks / wait.full if wait else 1,
        Gauge.BOSS: min((health.hits / boss.full for _, (boss, health) in world.query(Boss, pf.Health)), default=0),
    }
    for _, (gauge, bar, box, at) in world.query(Gauge, Bar, pf.Box, pf.Position):
        box.width = round(bar.length * shares[gauge])
        at.x = bar.left + box.width / 2


@plugin.system(pf.Phase.ANIMATE, during=pf.EVERY_STAGE)
def show_hearts(world: pf.World) -> None:
    for number in range(world.count(Heart), world[Rig].hull):
        world.spawn("gauge", Heart(number), pf.Sprite("heart", FRONT), pf.Position(7.5 + 8 * number, 11))
    hits = world.single(pf.Player, pf.Health).hits if world.count(pf.Player) else 0
    for _, (heart, sprite) in world.query(Heart, pf.Sprite):
        sprite.name = "heart" if heart.number < hits else "lost_heart"


@plugin.on(Announced)
def announce(world: pf.World, news: Announced) -> None:
    at, text = pf.Position(WIDTH / 2, 34 + 12 * world.count(Notice)), pf.Text(news.text, GOLD, layer=FRONT)
    notice = world.spawn(Notice(), pf.OnScreen(), at, text, pf.Lifetime(3 * SECOND))
    pf.tween(world, notice, pf.Text, alpha=0, ticks=SECOND // 2, delay=5 * SECOND // 2)
