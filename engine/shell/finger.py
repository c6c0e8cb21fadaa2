"""A finger on a picture, as the shell's events. Places are in the picture's pixels."""

from engine.render.picture import Button, Picture
from engine.shell.input.devices import Device
from engine.shell.mouse import click_button
from engine.shell.shell import Shell

SLOP = 10  # CSS pixels. A finger that strays no further than this is tapping, and not swiping
LINGER = 0.05  # seconds for which a game still sees a finger that has lifted, so that a tick sees the quickest tap


class Finger:
    """On a page it taps rows and swipes to scroll. On a game it is the pointer and the left button."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._button: Button | None = None  # what it will tap if it lifts now
        self._start, self._scroll, self._slop = (0.0, 0.0), 0, 0.0
        self._screen: object = None  # the screen that it came down on, while it is on a page or a button
        self._is_on_a_game = self._is_swiping = False
        self._lingers_for = 0.0

    def press(self, picture: Picture, x: float, y: float) -> None:
        shell, self._button = self._shell, picture.button_at(x, y)
        self._start, self._scroll, self._slop = (x, y), picture.scroll.offset, SLOP * (picture.pixel_ratio or 1)
        self._is_on_a_game, self._is_swiping = not (self._button or shell.shows_a_page), False
        self._screen = None if self._is_on_a_game else shell.screen
        if self._is_on_a_game:
            self._lingers_for = 0
            shell.use(Device.TOUCH)
            shell.point(picture.in_view(x, y))
            shell.press("click")

    def move(self, picture: Picture, x: float, y: float) -> None:
        across, down = x - self._start[0], y - self._start[1]
        if self._is_on_a_game:
            self._shell.point(picture.in_view(x, y))
        elif self._screen is self._shell.screen and (self._is_swiping or max(abs(across), abs(down)) > self._slop):
            self._is_swiping = True
            self._shell.slide(min(max(round(self._scroll - down), 0), picture.scroll.most))

    def lift(self, picture: Picture, *, is_cancelled: bool = False) -> None:
        shell = self._shell
        if self._is_on_a_game:
            shell.release("click")
            self._lingers_for = LINGER
        elif self._button and self._screen is shell.screen and not (self._is_swiping or is_cancelled):
            shell.slide(picture.scroll.offset)
            click_button(shell, self._button)
        self._is_on_a_game, self._screen, self._button = False, None, None
        shell.use(Device.TOUCH)  # only now, since a page has other rows for a finger than it had in the picture

    def advance(self, seconds: float) -> None:
        """Call it after the shell's own `advance`."""
        if self._lingers_for > 0:
            self._lingers_for -= seconds
            if self._lingers_for <= 0:
                self._shell.point(None)
