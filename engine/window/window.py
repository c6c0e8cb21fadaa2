"""An arcade window that feeds the shell and draws its View."""

import sys
from contextlib import suppress
from math import ceil, modf
from pathlib import Path
from typing import Any

import arcade
import pyglet
from PIL.Image import Image

from engine.game.bindings import CLICKS
from engine.game.game import Game
from engine.render.compose import compose, natural_size
from engine.render.picture import Picture
from engine.render.raster.icon import icon_images
from engine.render.view import View
from engine.shell import Shell
from engine.shell.drops import main_file
from engine.shell.host import Command
from engine.shell.mouse import move_mouse, press_mouse, turn_wheel
from engine.signals import Ending
from engine.window.keys import KeyReader
from engine.window.music import Jukebox
from engine.window.own_keys import OWN_KEYS
from engine.window.pads import Pads
from engine.window.speaker import Speaker
from engine.window.sprites import Painter

KEYS_HINT = " (F5: 3-D view, F11 or Alt-Enter: full screen)"
SCREEN_SHARE = 0.86  # leaves room for a title bar and a dock
HEADROOM = 1.15  # pyglet starts each frame a little late, so ask for a higher rate and let vsync set the pace

_BUTTONS = {1 << bit: name for bit, name in enumerate(CLICKS)}


class _TakesDrops(pyglet.window.Window):  # type: ignore[misc]
    """arcade does not pass `file_drops` on to pyglet, so this class stands between the two."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, file_drops=True)


class Window(arcade.Window, _TakesDrops):
    _fault: BaseException | None = None

    def __init__(self, shell: Shell) -> None:
        self._shell, self._ending = shell, Ending()
        tilt = Command("3-D view", self._switch_tilt, lambda: self._tilted)
        shell.note_host(keys=tuple(OWN_KEYS.items()), commands=(tilt,))
        self._picture = Picture(1, 1)
        self._tilted = False
        self._turned = 0.0  # the part of a notch that a trackpad has scrolled so far
        self._switching = ""  # the place of the key whose release will switch full screen
        width, height = natural_size(View())
        frame = 1 / (_refresh_rate() * HEADROOM)
        options: dict[str, Any] = {"update_rate": frame, "draw_rate": frame, "antialiasing": False, "vsync": True}
        size = _opening_size(*_shape_of(shell))
        super().__init__(*size, _caption(shell), resizable=True, **options)
        self.set_minimum_size(min(width, size[0]), min(height, size[1]))
        self._game: Game | None = None
        self._show_name()
        self._painter, self._speaker, self._keys = Painter(self), Speaker(), KeyReader(self)
        self._jukebox = Jukebox()
        with suppress(Exception):  # some systems cannot list gamepads, and the keys still work there
            self._pads = Pads(shell, pyglet.input.ControllerManager())

    def play(self) -> None:
        """Runs until the window or the shell closes."""
        with self._ending:  # not earlier, since on a Mac pyglet sets its own signal handlers as it loads
            self.run()
            if self._fault:
                raise self._fault

    def dispatch_event(self, *event: Any) -> Any:
        """Keeps an error for `play` to raise. On Windows and macOS the caller is C code, which swallows errors."""
        try:
            return super().dispatch_event(*event)
        except BaseException as error:
            self._fault = self._fault or error

    def on_update(self, delta_time: float) -> None:
        if self._fault or self._ending.code or self._shell.closed:
            self.close()
            return
        if self._shell.poll():
            self._show_name()
        self._shell.advance(delta_time)
        self._speaker.play(*self._shell.take_sounds())
        self._jukebox.play(*self._shell.music())

    def _show_name(self) -> None:
        """Takes the game's title and icon, which a reload can change."""
        if (game := self._shell.game) is self._game:
            return
        self._game = game
        self.set_caption(_caption(self._shell))
        if game and game.icon_bitmap:
            self.set_icon(*map(_image_data, icon_images(game.icon_bitmap)))

    def on_draw(self) -> None:
        width, height = (max(side, 1) for side in self.get_framebuffer_size())
        self._picture = compose(self._shell.view(), width, height, tilted=self._tilted, fit=True)
        self._painter.draw(self._picture)

    def _switch_tilt(self) -> None:
        self._tilted = not self._tilted

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        key = self._keys.read(symbol, modifiers)
        if key.symbol == "f5":
            self._switch_tilt()
        elif key.symbol == "f11" or (key.symbol == "enter" and "alt" in key.modifiers):
            self._switching = key.place
        elif not self._fault:
            self._shell.key_down(key)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._shell.key_up(key := self._keys.read(symbol, modifiers))
        # On release: the switch makes a new window, and pyglet would miss the release and ignore the next press.
        if key.place == self._switching:
            self._switching = ""
            self.on_deactivate()
            self.set_fullscreen(not self.fullscreen)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        move_mouse(self._shell, self._picture, *self._in_picture(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.on_mouse_motion(x, y, 0, 0)  # a fast sweep's last motion may be far from the edge

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self._turned, notches = modf(self._turned - scroll_y)
        if notches:
            turn_wheel(self._shell, self._picture, int(notches))

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        press_mouse(self._shell, self._picture, _BUTTONS.get(button, ""), *self._in_picture(x, y))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._shell.release(_BUTTONS.get(button, ""))

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self._shell.drop(main_file([*map(Path, paths)]))

    def on_deactivate(self) -> None:
        # On X11 pyglet would go on thinking that a key released elsewhere is down, and ignore its next press.
        getattr(self, "pressed_keys", set()).clear()
        self._shell.interrupt()

    def _in_picture(self, x: float, y: float) -> tuple[float, float]:
        return x * self.scale, (self.height - 1 - y) * self.scale


def _caption(shell: Shell) -> str:
    return shell.title if shell.game and not shell.game.menu else shell.title + KEYS_HINT


def _image_data(image: Image) -> Any:
    return pyglet.image.ImageData(*image.size, "RGBA", image.tobytes(), pitch=-4 * image.width)


def _shape_of(shell: Shell) -> tuple[int, int]:
    """The canvas that the window opens for: the board of a game that has no menu of ours, or else our pages."""
    view = shell.view() if shell.game and not shell.game.menu else View()
    return natural_size(view)


def _refresh_rate() -> float:
    """The screen's refresh rate, and at least 60. Some screens, such as a Mac's own, report no rate."""
    with suppress(Exception):
        return max(pyglet.display.get_display().get_default_screen().get_mode().rate or 0, 60)
    return 60


def _opening_size(width: int, height: int) -> tuple[int, int]:
    """The largest whole multiple of the canvas that fits the screen, in the units that pyglet scales up."""
    screen = pyglet.display.get_display().get_default_screen()
    ratio = screen.get_scale()
    # A Mac reports its screen in points, and the others in pixels.
    pixels = ratio if sys.platform == "darwin" else 1
    fit = SCREEN_SHARE * pixels * min(screen.width / width, screen.height / height)
    scale = int(fit) or fit
    return ceil(width * scale / ratio), ceil(height * scale / ratio)
