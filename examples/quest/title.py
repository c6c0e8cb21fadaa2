"""The title and the ending, which are overlays, and the record that is kept from game to game."""

from dataclasses import dataclass, field

import engine as pf

from .pack import Pack
from .panels import CREAM, MUTED
from .places import MIDDLE
from .story import KIND_ENDING, STERN_ENDING
from .talk import Heard, say

LEFT = 116  # the middle of the words, which leave room for the lighthouse


@dataclass
class Record:
    best_ticks: int | None = None
    endings: set[str] = field(default_factory=set)

    def summary(self) -> str:
        if self.best_ticks is None:
            return "Arrows walk. {act} talks and strikes."
        return f"Best time {minutes(self.best_ticks)}. Endings seen: {len(self.endings)} of 2."


@dataclass
class TitleMenu:
    pass


@dataclass(frozen=True)
class LampLit:
    """The ending's picture has settled."""


plugin = pf.Plugin("title")
plugin.saved(Record())


def minutes(ticks: int) -> str:
    return f"{ticks // 3600}:{ticks // 60 % 60:02}"


@plugin.on(pf.GameStarted)
def greet(world: pf.World, _: pf.GameStarted) -> None:
    open_title(world)


@plugin.on(pf.GameContinued)
def welcome_back(world: pf.World, _: pf.GameContinued) -> None:
    if {"title", "ending"}.isdisjoint(world[pf.Clock].overlays):  # the game may have been left on one of those
        open_title(world)


def open_title(world: pf.World) -> None:
    pf.open_overlay(world, "title")
    world.spawn(pf.Sprite("night"), MIDDLE)
    name = world.spawn(pf.Text("The Last Light", "gold", size=2, alpha=0.2), pf.Position(LEFT, 36))
    pf.tween(world, name, pf.Text, alpha=1, ticks=40)
    options = ["Continue", "Start over", "Quit"] if world[Pack].heard else ["Begin", "Quit"]
    world.spawn(TitleMenu(), pf.Menu(options, colour=CREAM, gap=7), pf.Position(LEFT, 92))
    world.spawn(pf.Text(world[Record].summary(), MUTED), pf.Position(LEFT, 176))


@plugin.on(pf.Chosen, TitleMenu)
def choose(world: pf.World, chosen: pf.Chosen) -> None:
    match chosen.option:
        case "Begin":
            pf.close_overlay(world)
            say(world, "opening")
        case "Continue" | "Keep my game":
            pf.close_overlay(world)
        case "Start over":
            world.get(chosen.entity, pf.Menu).options = ["Keep my game", "Erase it", "Quit"]
            world.get(chosen.entity, pf.Menu).selected = 0
        case "Erase it":
            pf.restart_game(world)
        case "Quit":
            pf.quit_game(world)
        case "The end":
            world.despawn(chosen.entity)
            pf.end_game(world, "Thank you for playing", winner=1)


@plugin.on(Heard)
def light_the_lamp(world: pf.World, heard: Heard) -> None:
    if heard.speech != "lighthouse":
        return
    pack, record = world[Pack], world[Record]
    is_kind = "spared" in pack.heard
    record.best_ticks = min(record.best_ticks or pack.ticks, pack.ticks)
    record.endings.add("kind" if is_kind else "stern")
    pf.open_overlay(world, "ending")
    pf.play_sound(world, "treasure")
    world.spawn(pf.Sprite("night"), MIDDLE)
    pf.tween(world, world.spawn(pf.Sprite("dawn", alpha=0), MIDDLE), pf.Sprite, alpha=1, ticks=120)
    world.spawn(pf.Text(KIND_ENDING if is_kind else STERN_ENDING, CREAM, width=200), pf.Position(LEFT, 32))
    world.spawn(pf.Text(f"Your time {minutes(pack.ticks)}.", CREAM), pf.Position(LEFT, 124))
    world.spawn(pf.Text(record.summary(), CREAM), pf.Position(LEFT, 184))
    world.spawn(pf.Timer(230, LampLit()))
    for place, (x, y) in enumerate([(244, 58), (290, 48), (288, 84), (250, 36)] if is_kind else []):
        moth = world.spawn(pf.Sprite("moth"), pf.Animated(6), pf.Position(320, y - 40))
        pf.tween(world, moth, pf.Position, x=x, y=y, ticks=90, delay=60 + 25 * place, ease="back")


@plugin.on(LampLit)
def offer_the_end(world: pf.World, _: LampLit) -> None:
    world.spawn(TitleMenu(), pf.Menu(["The end"]), pf.Position(LEFT, 84))
