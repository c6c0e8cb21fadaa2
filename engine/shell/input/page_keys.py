"""The keys and buttons that work a game's own pages. They need no bindings, and act only while such a page is up."""

from collections.abc import Mapping

from engine.ecs import Clock
from engine.input.ui_actions import ACCEPT, CLICK, DOWN, LEFT, RIGHT, UP
from engine.sim.driver import Driver
from engine.ui.gestures import has_nothing_to_click, open_menus, takes_clicks, takes_menu_keys

GRACE = 0.4  # seconds after a menu opens, in which a player who is still firing does not choose by mistake

_ARROWS = {"up": UP, "down": DOWN, "left": LEFT, "right": RIGHT}
_KEYS = _ARROWS | {"w": UP, "s": DOWN, "a": LEFT, "d": RIGHT, "enter": ACCEPT, "space": ACCEPT}
_BUTTONS = _ARROWS | {"a": ACCEPT}


class PageKeys:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def action_of(self, key: str, *, is_bound: bool) -> str:
        """What a key does on the page that is up, if anything. On a page with nothing to click, a click accepts."""
        world = self._driver.sim.world
        if key == "click":
            action = CLICK if takes_clicks(world) else ""
        else:
            action = _KEYS.get(key, "") if takes_menu_keys(world) else ""
        if is_bound and action in (ACCEPT, CLICK) and self._has_just_opened:
            return ""
        return f"{CLICK} {ACCEPT}" if action == CLICK and has_nothing_to_click(world) else action

    def buttons(self, player: int, in_play: Mapping[str, str]) -> dict[str, str]:
        """A gamepad's buttons, each with its action on the page after the key that it stands for in play."""
        if not takes_menu_keys(self._driver.sim.world):
            return dict(in_play)
        usable = {name: it for name, it in _BUTTONS.items() if not (it == ACCEPT and self._has_just_opened)}
        return {**in_play, **{name: f"{in_play.get(name, '')} {player}:{it}".strip() for name, it in usable.items()}}

    @property
    def _has_just_opened(self) -> bool:
        """Only a menu that interrupts real-time play counts. A title is open from the start, and interrupts nothing."""
        sim, clock = self._driver.sim, self._driver.sim.world[Clock]
        if sim.setup.mode.turn_based or not (clock.overlays and open_menus(sim.world)):
            return False
        return clock.ticks_in_overlays[0] < min(GRACE * sim.setup.mode.tick_rate, clock.tick - 1)
