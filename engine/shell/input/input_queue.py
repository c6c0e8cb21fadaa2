"""Turns the events of keys, the mouse and sticks, which come at any time, into one Input a tick for each seat."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.game.bindings import CLICKS, Binding
from engine.game.game import Mode
from engine.input.inputs import Input, Inputs
from engine.input.players import for_player, of_player, owner_of
from engine.input.ui_actions import ACCEPT, CLICK, UI_ACTIONS
from engine.shell.input.held_keys import HeldKeys
from engine.shell.input.seats import bindings_of
from engine.space.position import Point

REPEAT_DELAY = 0.3  # seconds before a held key repeats a turn

Sticks = Mapping[tuple[int, int], Point]  # by the gamepad's number, and 0 for its left stick or 1 for its right


class _Event(NamedTuple):
    """A press that waits for its tick, or the release of a mouse button."""

    pressed: tuple[str, ...]
    fresh: tuple[str, ...] = ()  # those of the actions that no key was holding already
    place: Point | None = None  # where a mouse button went down or up


class InputQueue:
    """Actions are spelled like "2:fire" here, as in bindings, until a tick takes them."""

    def __init__(
        self, mode: Mode, bindings: Sequence[Binding], sticks: Sticks, pointer: Callable[[], Point | None]
    ) -> None:
        """`pointer` gives the mouse's place, from the view's top left. The mouse is the first player's."""
        self._actions = {key: binding.actions for binding in bindings for key in binding.keys}
        for player in mode.seats:  # a gamepad's keys carry its player's number
            for binding in bindings_of(player, bindings):
                self._actions |= {f"{player}:{key}": for_player(player, binding.actions) for key in binding.keys}
            self._actions |= {f"{player}:{action}": for_player(player, [action]) for action in UI_ACTIONS}
        self._mode, self._sticks, self._pointer = mode, sticks, pointer
        self._pressed_as: dict[str, tuple[str, ...]] = {}  # each key's actions, as they were when it went down
        self._together = {frozenset(actions) for actions in mode.combinations}
        self._keys = HeldKeys(self._go_together)
        self._events: deque[_Event] = deque()
        self._last_held: Collection[str] = ()  # the actions of the latest tick
        self._since_press = 0.0  # seconds
        self.wheel = 0  # notches since the latest tick
        self.viewer: int | None = None  # the player whose own view the screen shows

    def players_of(self, key: str) -> set[int]:
        return {owner_of(action)[0] for action in self._bound_to(key)}

    def _bound_to(self, key: str) -> tuple[str, ...]:
        """A gamepad's button may stand for two keys, with a space between them."""
        return tuple(action for part in key.split() for action in self._actions.get(part, ()))

    def _go_together(self, key: str, other: str) -> bool:
        plain = frozenset(owner_of(action)[1] for action in self._pressed_as[key] + self._pressed_as[other])
        return self.players_of(key) != self.players_of(other) or plain in self._together

    # Events

    def press(self, key: str, ui_action: str = "") -> None:
        """`ui_action` is what the key does on the game's own pages just now, if anything."""
        on_pages = for_player(min(self.players_of(key), default=1), ui_action.split())
        if actions := self._bound_to(key) + on_pages:
            fresh = tuple(action for action in actions if action not in self._held())
            self._pressed_as[key] = actions
            self._events.append(_Event(actions, fresh, self._pointer() if key in CLICKS else None))
            self._keys.press(key)
            self._since_press = 0

    def hold(self, key: str) -> None:
        """The key is down as play starts or resumes. That is a new press, unless it was held when play stopped."""
        if key in self._actions and not self._mode.turn_based:
            if all(action in self._last_held for action in self._actions[key]):
                self._pressed_as[key] = self._actions[key]
                self._keys.press(key)
            else:
                self.press(key)

    def release(self, key: str) -> None:
        if key in CLICKS and key in self._keys.down and not self._mode.turn_based:
            self._events.append(_Event((), place=self._pointer()))
        self._keys.release(key)

    def expect_no_release(self, key: str) -> None:
        if key in self._keys.down and not self._mode.turn_based:
            self._keys.expect_no_release(key)
        else:
            self._keys.release(key)

    def release_all(self) -> None:
        self._keys.release_all()
        self._events.clear()
        self.wheel = 0

    # Ticks

    def next_inputs(self) -> Inputs:
        """Every press counts once, and a click counts where it was made. What does not fit waits for the next tick."""
        pressed, fresh, place = tuple[str, ...](), tuple[str, ...](), None
        while self._events and place is None and set(pressed).isdisjoint(self._events[0].pressed):
            event = self._events.popleft()
            pressed, fresh, place = pressed + event.pressed, fresh + event.fresh, event.place
        held, repressed = self._held(), [action for action in fresh if action in self._last_held]
        self._last_held = {*pressed, *held}
        self._keys.pass_time(1 / self._mode.tick_rate)
        return self._inputs(pressed, held, repressed, place)

    def next_turn(self) -> Inputs | None:
        """In a turn-based game each press is a turn of its own."""
        return self._inputs(self._events.popleft().pressed) if self._events else None

    def repeat_after(self, seconds: float) -> Callable[[], Inputs] | None:
        """Lets time pass in a turn-based game. Once a key has been down for a moment, gives the turn to repeat."""
        self._since_press += seconds
        latest = self._pressed_as[next(reversed(self._keys.down))] if self._keys.down else ()
        repeats = latest and not any(owner_of(action)[1] in (ACCEPT, CLICK) for action in latest)
        return partial(self._inputs, latest) if repeats and self._since_press > REPEAT_DELAY else None

    def idle_turn(self) -> Inputs:
        """A turn with no key, as when the mouse lets go of what it was dragging."""
        return self._inputs(())

    def _held(self) -> list[str]:
        return list(dict.fromkeys(action for key in self._keys.down for action in self._pressed_as[key]))

    def _inputs(
        self,
        pressed: Sequence[str],
        held: Sequence[str] = (),
        repressed: Sequence[str] = (),
        place: Point | None = None,
    ) -> Inputs:
        wheel, self.wheel = self.wheel, 0
        return tuple(
            Input(
                of_player(seat, pressed),
                of_player(seat, held),
                screen_pointer=(place or self._pointer()) if seat == 1 else None,
                wheel=wheel if seat == 1 else 0,
                sticks=self._sticks_of(seat),
                repressed=of_player(seat, repressed),
                own_view=seat == self.viewer,
            )
            for seat in self._mode.seats
        )

    def _sticks_of(self, seat: int) -> dict[str, Point]:
        mode = self._mode
        return {
            mode.sticks[stick]: tilt
            for (pad, stick), tilt in self._sticks.items()
            if pad % mode.players + 1 == seat and stick < len(mode.sticks) and any(tilt)
        }
