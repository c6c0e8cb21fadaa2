"""The look that the dock and the choice of upgrades share."""

from collections.abc import Sequence
from dataclasses import dataclass

import engine as pf

from .sea import HEIGHT, WIDTH

PANEL_WIDTH, PANEL_HEIGHT = 250, 140
GOLD, PALE = "#ffd45e", "#a9d6e8"


@dataclass
class Caption:
    """On the Text that describes the selected option."""


def show_page(world: pf.World, title: str) -> None:
    """Fills the overlay that has just opened with a panel, its title and an empty Caption."""
    show(world, 0, pf.Box(PANEL_WIDTH + 2, PANEL_HEIGHT + 2, "#3d86a8"))
    show(world, 0, pf.Box(PANEL_WIDTH, PANEL_HEIGHT, "#071626"))
    show(world, -52, pf.Text(title, GOLD, size=2))
    show(world, 50, pf.Text("", PALE), Caption())


def show_menu(world: pf.World, options: Sequence[str], trait: object) -> None:
    """The Menu gets the trait, so that a handler can tell whose it is."""
    show(world, -4, pf.Menu(options, highlight=GOLD), trait)


def show(world: pf.World, below_middle: float, *parts: object) -> None:
    world.spawn(pf.OnScreen(), pf.Position(WIDTH / 2, HEIGHT / 2 + below_middle), *parts)
