"""Creatures drop pearls, and enough pearls stop play for a choice of three upgrades."""

from dataclasses import dataclass
from typing import NamedTuple

import engine as pf

from .creatures import Creature
from .pages import Caption, show_menu, show_page
from .sea import SECOND, way
from .sub import Protects, Refitted, Rig, repair

REACH, PULL = 30, 3.2  # of the magnet, in pixels and pixels a tick


class Upgrade(NamedTuple):
    most: int  # ranks
    help: str


UPGRADES = {
    "Barrel": Upgrade(4, "One more shot in each volley."),
    "Loader": Upgrade(5, "The gun fires more often."),
    "Warhead": Upgrade(3, "Shots hit harder."),
    "Barbs": Upgrade(3, "Shots go through one more creature."),
    "Drone": Upgrade(5, "A saw circles the sub."),
    "Sonar": Upgrade(4, "A pulse hurts and repels all that is near."),
    "Magnet": Upgrade(3, "Pearls come from further away."),
    "Propeller": Upgrade(3, "The sub goes faster."),
    "Plating": Upgrade(99, "One more heart, and two are mended."),
}


@dataclass
class Pearl:
    worth: int


@dataclass
class Magnet:
    """A child of the sub. A pearl that touches its collider is Attracted."""


@dataclass
class Attracted:
    """It flies to the sub."""


@dataclass
class Purse:
    """A resource."""

    pearls: int = 0
    bought: int = 0  # upgrades

    @property
    def price(self) -> int:
        return 6 + 4 * self.bought + self.bought * self.bought


@dataclass
class Offer:
    """On the Menu of upgrades."""


@dataclass
class OfferDue:
    """An event."""


plugin = pf.Plugin("upgrades")
plugin.resource(Purse())
LIES_STILL = pf.Collider(4, 4), pf.Static()
plugin.prefab("pearl", Pearl(1), pf.Sprite("pearl", pf.Layer.SCENERY), pf.Lifetime(25 * SECOND), *LIES_STILL)
plugin.prefab("gem", Pearl(4), pf.Sprite("gem", pf.Layer.SCENERY), pf.Lifetime(40 * SECOND), *LIES_STILL)
plugin.prefab("chest", Pearl(80), pf.Sprite("chest", pf.Layer.SCENERY), *LIES_STILL)


def attract(world: pf.World, pearl: pf.Entity) -> None:
    for kind in (pf.Static, pf.Collider, pf.Lifetime):
        world.remove(pearl, kind)
    world.add(pearl, Attracted())


@plugin.on(pf.Destroyed, Creature)
def drop_pearl(world: pf.World, death: pf.Destroyed) -> None:
    world.spawn(world.get(death.entity, Creature).pearl, world.get(death.entity, pf.Position))


@plugin.on(Refitted)
def fit_magnet(world: pf.World, _: Refitted) -> None:
    for sub, _player in world.query(pf.Player):
        magnet = world.first(Magnet) or world.spawn(Magnet(), pf.ChildOf(sub))
        world.add(magnet, pf.Collider.circle(REACH + 18 * world[Rig].rank("Magnet")))


@plugin.on(pf.Collided, Magnet, Pearl)
def catch_pearl(world: pf.World, touch: pf.Collided) -> None:
    attract(world, touch.second)


@plugin.system(pf.Phase.MOVE, needs=Attracted)
def reel_in(world: pf.World) -> None:
    sub = world.single(pf.Player, pf.Position)
    for entity, (_, pearl, at) in world.query(Attracted, Pearl, pf.Position):
        x, y, distance = way(at, sub)
        at.x, at.y = at.x + x * PULL, at.y + y * PULL
        if distance < 2 * PULL:
            world[Purse].pearls += pearl.worth
            world.despawn(entity)
            pf.play_sound(world, "pearl")


@plugin.system(pf.Phase.JUDGE)
def buy(world: pf.World) -> None:
    purse = world[Purse]
    if purse.pearls >= purse.price:
        purse.pearls -= purse.price
        purse.bought += 1
        pf.start_effect(world, "grace", SECOND // 2, Protects())  # time to find the keys again
        pf.open_overlay(world, "upgrade")


@plugin.on(pf.OverlayOpened)
def show_shop(world: pf.World, opened: pf.OverlayOpened) -> None:
    """The Menu comes a moment later, so that a key which was meant for a dash buys nothing."""
    if opened.name == "upgrade":
        show_page(world, "Choose an upgrade")
        world.spawn(pf.Timer(SECOND // 3, OfferDue()))
        pf.play_sound(world, "offer")


@plugin.on(OfferDue)
def offer(world: pf.World, _: OfferDue) -> None:
    names = [name for name, upgrade in UPGRADES.items() if world[Rig].rank(name) < upgrade.most]
    show_menu(world, world.random.sample(names, min(len(names), 3)), Offer())


@plugin.system(pf.Phase.ANIMATE, during="upgrade", needs=Offer)
def describe(world: pf.World) -> None:
    menu = world.single(Offer, pf.Menu)
    name = menu.options[menu.selected]
    rank = world[Rig].rank(name)
    step = f"Rank {rank} to {rank + 1}" if rank else "New"
    world.single(Caption, pf.Text).text = f"{UPGRADES[name].help}\n{step}"


@plugin.on(pf.Chosen, Offer)
def fit_upgrade(world: pf.World, choice: pf.Chosen) -> None:
    pf.close_overlay(world)
    rig = world[Rig]
    rig.ranks[choice.option] = rig.rank(choice.option) + 1
    if choice.option == "Plating":
        rig.hull += 1
        repair(world, 3)
    world.send(Refitted())
    pf.play_sound(world, "fitted")
