"""An arcade window that feeds the shell and draws its View."""

import sys
from contextlib import suppress
from math import ceil

import arcade
import pyglet

from engine.render.compose import compose, natural_size
from engine.render.picture import Picture
from engine.render.view import View
from engine.shell import Shell
from engine.window.keys import key_name
from engine.window.pads import Pads
from engine.window.speaker import Speaker
from engine.window.sprites import Painter

TITLE = "Playfield (F5: 3-D view, F11: full screen)"
SCREEN_SHARE = 0.86  # leaves room for a title bar and a dock


class Window(arcade.Window):
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._picture = Picture(1, 1)
        self._tilted = False
        width, height = natural_size(View())
        super().__init__(*_opening_size(width, height), TITLE, resizable=True, antialiasing=False, vsync=True)
        self.set_minimum_size(width, height)
        self._painter = Painter(self)
        self._speaker = Speaker()
        with suppress(
            Exception
        ):  # gamepads cannot be listed, as where there is no /proc/bus/input; the keys still work
            self._pads = Pads(shell, pyglet.input.ControllerManager())

    def on_update(self, delta_time: float) -> None:
        self._shell.poll()
        self._shell.advance(delta_time)
        self._speaker.play(*self._shell.take_sounds())
        if self._shell.closed:
            self.close()

    def on_draw(self) -> None:
        width, height = (max(side, 1) for side in self.get_framebuffer_size())
        self._picture = compose(self._shell.view(), width, height, tilted=self._tilted)
        self._painter.draw(self._picture)

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        if symbol == arcade.key.F5:
            self._tilted = not self._tilted
        elif name := key_name(symbol):
            self._shell.press(name)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._shell.release(key_name(symbol))
        # On release: the switch makes a new window, and pyglet would miss the release and ignore the next press.
        if symbol == arcade.key.F11:
            self._shell.interrupt()
            self.set_fullscreen(not self.fullscreen)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        place = self._in_picture(x, y)
        if button := self._picture.button_at(*place):
            self._shell.hover(button.row)
        self._shell.point(self._picture.on_playfield(*place))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button != arcade.MOUSE_BUTTON_LEFT:
            return
        if pressed := self._picture.button_at(*self._in_picture(x, y)):
            self._picture.buttons.clear()  # the page may change, and a second click must not hit the old one
            self._shell.click(pressed.row, pressed.step)
        else:
            self._shell.press("click")

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_LEFT:
            self._shell.release("click")

    def on_deactivate(self) -> None:
        # On X11 pyglet would go on thinking that a key released elsewhere is down, and ignore its next press.
        getattr(self, "pressed_keys", set()).clear()
        self._shell.interrupt()

    def _in_picture(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale, (self.height - 1 - y) * self.scale


def _opening_size(width: int, height: int) -> tuple[int, int]:
    """The largest whole multiple of the canvas that fits the screen, in the units that pyglet scales up."""
    screen = pyglet.display.get_display().get_default_screen()
    ratio = screen.get_scale()
    # A Mac reports its screen in points, and the others in pixels.
    pixels = ratio if sys.platform == "darwin" else 1
    scale = max(int(SCREEN_SHARE * pixels * min(screen.width / width, screen.height / height)), 1)
    return ceil(width * scale / ratio), ceil(height * scale / ratio)
