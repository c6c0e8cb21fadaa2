"""The choice of sub before a dive, and the logbook, which is kept between games and unlocks more subs."""

from dataclasses import dataclass, field
from typing import NamedTuple

import engine as pf

from .creatures import Boss, Creature
from .pages import Caption, show_menu, show_page
from .sea import HEIGHT, WIDTH
from .sub import Rig, launch_sub
from .waves import Announced


@dataclass
class Logbook:
    """Counts of deeds, over all dives."""

    deeds: dict[str, int] = field(default_factory=dict)


class Model(NamedTuple):
    rig: Rig
    help: str
    deed: str = ""  # what unlocks it
    needed: int = 0


MODELS = {
    "Minnow": Model(Rig(5), "Five hearts and a plain gun."),
    "Urchin": Model(Rig(4, {"Drone": 2}), "Four hearts and two drones.", "Creatures sunk", 1000),
    "Narwhal": Model(Rig(3, {"Barbs": 2, "Propeller": 2}), "Frail and fast, with barbed shots.", "Anglers sunk", 1),
    "Bell": Model(Rig(7, {"Sonar": 2}), "Seven hearts and a sonar.", "Dives survived", 1),
}


@dataclass
class Berths:
    """On the Menu of subs."""


@dataclass
class Portrait:
    """On the picture of the selected sub."""


plugin = pf.Plugin("dock")
plugin.saved(Logbook())


def done(world: pf.World, model: Model) -> int:
    return world[Logbook].deeds.get(model.deed, 0)


def is_unlocked(world: pf.World, model: Model) -> bool:
    return done(world, model) >= model.needed


def log(world: pf.World, deed: str) -> None:
    deeds = world[Logbook].deeds
    deeds[deed] = deeds.get(deed, 0) + 1
    for name, model in MODELS.items():
        if (model.deed, model.needed) == (deed, deeds[deed]):
            world.send(Announced(f"New sub unlocked: {name}"))
            pf.play_sound(world, "unlocked")


@plugin.on(pf.Destroyed, Creature)
def log_creature(world: pf.World, death: pf.Destroyed) -> None:
    log(world, "Creatures sunk")
    if world.has(death.entity, Boss):
        log(world, "Anglers sunk")


@plugin.on(pf.GameEnded)
def log_dive(world: pf.World, end: pf.GameEnded) -> None:
    if end.status == "won":
        log(world, "Dives survived")


@plugin.on(pf.LifeStarted)
def open_dock(world: pf.World, _: pf.LifeStarted) -> None:
    pf.open_overlay(world, "dock")


@plugin.on(pf.OverlayOpened)
def show_dock(world: pf.World, opened: pf.OverlayOpened) -> None:
    if opened.name == "dock":
        show_page(world, "Choose your sub")
        show_menu(world, list(MODELS), Berths())
        portrait = pf.Sprite("minnow", pf.Layer.TOP, scale=3), pf.Animated(5)
        world.spawn(Portrait(), *portrait, pf.OnScreen(), pf.Position(WIDTH / 2 - 76, HEIGHT / 2 - 4))


@plugin.system(pf.Phase.ANIMATE, during="dock")
def describe(world: pf.World) -> None:
    menu, portrait = world.single(Berths, pf.Menu), world.single(Portrait, pf.Sprite)
    name = menu.options[menu.selected]
    model, caption = MODELS[name], world.single(Caption, pf.Text)
    portrait.name = name.lower()
    if is_unlocked(world, model):
        portrait.tint, caption.text = "white", model.help
    else:
        portrait.tint, caption.text = "#203850", f"Locked\n{model.deed}: {done(world, model)} of {model.needed}"


@plugin.on(pf.Chosen, Berths)
def set_out(world: pf.World, choice: pf.Chosen) -> None:
    model = MODELS[choice.option]
    if is_unlocked(world, model):
        pf.close_overlay(world)
        launch_sub(world, choice.option.lower(), model.rig)
        pf.play_sound(world, "fitted")
    else:
        pf.play_sound(world, "locked")
