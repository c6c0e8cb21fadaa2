"""Passes the events of keys, gamepads and the pointer to the screen on top."""

from math import inf

from engine.render.view import PAGER
from engine.shell.audio import switch_sound
from engine.shell.input.devices import Device
from engine.shell.input.keys import Key
from engine.shell.input.pad import BUTTONS
from engine.shell.mod_guard import surviving_mods
from engine.shell.screens.menu import Menu
from engine.shell.screens.screen import Context, Screen
from engine.space.position import Point


class EventRouter:
    def __init__(self, context: Context) -> None:
        self._context, self._stack = context, context.stack
        self._held: dict[str, str] = {}  # for each key or button that is down, the name it was pressed as

    @property
    def screen(self) -> Screen | None:
        """The one on top, which gets the input."""
        return self._stack[-1] if self._stack else None

    @property
    def waiting(self) -> bool:
        """Nothing that matters will change until the next input: a page is up, or a turn is awaited."""
        return all(screen.waiting for screen in self._top()) and not any(each.runs_unseen for each in self._stack)

    def key_down(self, key: Key, *, will_be_released: bool = True) -> None:
        for screen in self._top():
            if not key.is_chord(screen.bound):
                self.use(Device.KEYBOARD)
                name = key.name(screen.bound)
                self._held |= {key.place: name} if will_be_released else {}
                (self.press if will_be_released else self.strike)(name)

    def key_up(self, key: Key) -> None:
        """Releases the physical key, even if Shift has changed its symbol since the press."""
        # While Cmd is down, a Mac reports no other key's release.
        for place in list(self._held) if key.symbol == "super" else [key.place]:
            self._let_go_of(place)

    def _let_go_of(self, place: str) -> None:
        if (name := self._held.pop(place, None)) and name not in self._held.values():
            self.release(name)

    def press(self, key: str) -> None:
        """Takes the names that a Binding does."""
        for screen in self._pass_on(key):
            with surviving_mods(self._context):
                screen.press(key)
            self._hand_over(screen, key)

    def _hand_over(self, before: Screen, spent: str) -> None:
        """Tells a screen that has just come to the top which keys are down, other than the one that brought it."""
        for screen in self._top():
            if screen is not before:
                for key in sorted({*self._held.values()} - {spent}):
                    screen.hold(key)

    def release(self, key: str) -> None:
        for screen in self._top():
            screen.release(key)

    def strike(self, key: str) -> None:
        """A press, or a repeat, from a keyboard that will not report the release."""
        for screen in self._pass_on(key):
            with surviving_mods(self._context):
                screen.strike(key)

    def press_button(self, button: str, pad: int = 0) -> None:
        """Takes pyglet's name for a gamepad's button, or a direction. Pads count from 0, one to a player."""
        for screen in self._top():
            self.use(Device.GAMEPAD)
            if (key := screen.buttons(pad).get(button)) and not (button in BUTTONS and self._context.is_stray_press()):
                self._held[f"button {pad} {button}"] = key
                self.press(key)

    def release_button(self, button: str, pad: int = 0) -> None:
        self._let_go_of(f"button {pad} {button}")

    def note_pads(self, count: int) -> None:
        self._context.has_pad = count > 0

    def use(self, device: Device) -> None:
        self._context.use(device)

    def notice_mouse(self) -> None:
        self._context.use(Device.KEYBOARD, is_mouse=True)

    def point(self, pointer: Point | None) -> None:
        """The pointer is here, in playfield pixels from the top left of the view."""
        # Eighths of a pixel are finer than anyone aims, and keep a resting mouse still while the view scrolls.
        pointer = pointer and (round(pointer[0] * 8) / 8, round(pointer[1] * 8) / 8)
        before, self._context.pointer = self._context.pointer, pointer
        for screen in self._top() if pointer != before else ():
            screen.notice_pointer()

    def scroll(self, notches: int) -> None:
        """The wheel has turned, with down positive."""
        for screen in self._top():
            screen.scroll(notches)

    def tilt(self, stick: int, position: Point, pad: int = 0) -> None:
        """A gamepad's left stick is 0, and its right stick 1."""
        self._context.sticks[pad, stick] = position

    def slide(self, offset: int) -> None:
        """Holds the page in sight at this scroll, in screen pixels."""
        if isinstance(self.screen, Menu):
            self.screen.scrolled = offset

    def hover(self, row: int) -> None:
        for screen in self._top():
            if isinstance(screen, Menu) and 0 <= row < len(screen.items()):
                screen.selected = row

    def click(self, row: int, step: int = 1) -> None:
        """A click on a row of the page. On one with a value, `step` says which way to change it."""
        if self._context.is_stray_press():
            return
        self.hover(row)
        for screen in self._pass_on("click"):
            if isinstance(screen, Menu) and row == PAGER:
                self.hover(screen.selected + step)
            elif isinstance(screen, Menu) and screen.selected == row:
                screen.click(step)
                self._hand_over(screen, "click")

    def _top(self) -> list[Screen]:
        """The top screen, or none: events may still come after the last has closed."""
        return self._stack[-1:]

    def _pass_on(self, key: str) -> list[Screen]:
        """Clears a notice, and mutes on M. Returns the screen that the key then goes to, if any."""
        context = self._context
        if self.waiting and context.notice_seconds < inf:
            context.notice_seconds = 0  # the player has read the notice by now
        if key != "m" or any(screen.takes_text or key in screen.bound for screen in self._top()):
            return self._top()
        self.switch_sound()
        return []

    def switch_sound(self) -> None:
        switch_sound(self._context)
