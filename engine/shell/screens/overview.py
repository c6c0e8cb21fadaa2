"""The whole of a level that scrolls. The game stands still meanwhile."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.game.bindings import Binding
from engine.render.view import View
from engine.shell.input.help import OVERVIEW
from engine.shell.input.pad import BUTTONS, IN_MENUS
from engine.shell.screens.screen import Context, Screen
from engine.sim.simulation import Simulation
from engine.space.grid import Grid

MOST_IN_SIGHT = 160, 100  # cells; a larger level shows only this much around the player


def has_overview(sim: Simulation) -> bool:
    grid, view = sim.world[Grid], sim.setup.mode.view
    return sim.setup.flow.checkpoints and view is not None and (grid.cols > view[0] or grid.rows > view[1])


def has_overview_key(sim: Simulation, bindings: Iterable[Binding]) -> bool:
    """The game may want that key for itself."""
    return has_overview(sim) and not any(OVERVIEW in binding.keys for binding in bindings)


class Overview(Screen):
    def __init__(self, context: Context, sim: Simulation) -> None:
        super().__init__(context)
        grid = sim.world[Grid]
        self._frame = sim.frame(view=(min(grid.cols, MOST_IN_SIGHT[0]), min(grid.rows, MOST_IN_SIGHT[1])))

    @property
    def bound(self) -> frozenset[str]:
        return frozenset({OVERVIEW})

    def buttons(self, pad: int) -> Mapping[str, str]:
        return dict.fromkeys((*IN_MENUS, *BUTTONS), "escape")

    def view(self) -> View:
        return View(replace(self._frame, message=(f"{self.context.device.any_press} goes back",)), overview=True)

    def press(self, key: str) -> None:
        self.close()
