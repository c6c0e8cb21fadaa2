"""A screen, and what all screens share: the stack that they stand on, and the player's files."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from engine.errors import PlayfieldError
from engine.media.sound import Sound
from engine.render.view import View
from engine.shell.host import Host
from engine.shell.input.devices import Device
from engine.shell.input.pad import IN_MENUS
from engine.shell.mods import Mods
from engine.shell.party import Party
from engine.sim.recording import Recording
from engine.space.position import Point
from engine.userdata import Preferences, Scores
from engine.userdata.home import FileStamp, scores_path, settings_path, stamp_of

TROUBLE_SECONDS = 15
MOUSE_SECONDS = 3  # for which the pause button shows after the mouse was used
SETTLE_AGAIN = 0.7  # seconds for which a stray press keeps a page deaf to the next


class Context:
    def __init__(
        self, keep: Callable[[Recording], None], host: Host, make_lobby: Callable[[Context, Party], Screen]
    ) -> None:
        """The lobby leads to a game, whose pages lead to the lobby. So it is passed in, to avoid an import cycle."""
        self.host, self.make_lobby = host, make_lobby
        self.stack: list[Screen] = []  # only the top one gets input
        self.keep = keep  # is given each game that is over
        self.sounds: deque[Sound] = deque(maxlen=16)  # until a front end takes them
        self.preferences, self.scores = Preferences(settings_path()), Scores(scores_path())
        self.mods = Mods(self.report)
        self.initials = "AAA"
        self.has_pad = False
        self.device = Device.KEYBOARD  # the one that was used last
        self.mouse_seconds = 0.0  # for so long yet, the mouse counts as in use
        self.settling_seconds = 0.0  # for so long yet, a tap or a click was meant for the game that has just ended
        self.pointer: Point | None = None  # in playfield pixels, from the top left of the view
        self.sticks: dict[tuple[int, int], Point] = {}  # by the gamepad's number, and the stick's
        self.notice, self.notice_seconds = "", 0.0
        self._loaders = {settings_path(): self._load_preferences, scores_path(): self._load_scores}
        self._stamps: dict[Path, FileStamp] = {}

    def reload(self) -> bool:
        """Reads the player's files that have changed, as when another tab or program writes. True if any has."""
        before, self._stamps = self._stamps, {path: stamp_of(path) for path in self._loaders}
        for path, load in self._loaders.items():
            if path not in before or self._stamps[path] != before[path]:
                load()
        return self._stamps != before

    def _load_preferences(self) -> None:
        bindings = self.preferences.tables
        with self.reporting():
            self.preferences.load()
        if self.preferences.tables != bindings:
            for screen in self.stack:
                screen.reload_bindings()

    def _load_scores(self) -> None:
        known = self.scores.latest
        with self.reporting():
            self.scores.load()
        if (latest := self.scores.latest) and latest != known:
            self.initials = latest.initials[:3]

    def use(self, device: Device, *, is_mouse: bool = False) -> None:
        self.device = device
        if is_mouse or device is not Device.KEYBOARD:
            self.mouse_seconds = MOUSE_SECONDS if is_mouse else 0

    def is_stray_press(self) -> bool:
        """True while a player goes on tapping at a game that has ended. Such a press must answer no page."""
        if is_stray := self.settling_seconds > 0:
            self.settling_seconds = SETTLE_AGAIN
        return is_stray

    def pass_time(self, seconds: float) -> None:
        self.notice_seconds -= seconds
        self.mouse_seconds -= seconds
        self.settling_seconds -= seconds

    def tell(self, notice: str, seconds: float = 6) -> None:
        """Shows a line at the bottom of whatever screen is up."""
        self.notice, self.notice_seconds = notice, seconds

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Trouble with the player's files is told, after any other that is still showing, and play goes on."""
        try:
            yield
        except PlayfieldError as error:
            self.report(str(error))

    def report(self, trouble: str) -> None:
        words = self.host.reword(trouble)
        earlier = self.notice if self.notice_seconds >= TROUBLE_SECONDS and words not in self.notice else ""
        self.tell(f"{earlier} {words}".strip(), TROUBLE_SECONDS)


class Screen(ABC):
    """One thing that the shell can be doing. When the last one closes, the program ends."""

    leads_out = False  # it lies over a game, and going up from it leaves that game
    takes_text = False  # and so M is a letter, and does not mute
    runs_unseen = False  # it needs time to pass, even under a page that waits

    def __init__(self, context: Context) -> None:
        self.context = context

    @property
    def waiting(self) -> bool:
        return True

    @property
    def bound(self) -> Container[str]:
        """The digits, signs and modifier keys that mean something here."""
        return ()

    def buttons(self, pad: int) -> Mapping[str, str]:
        """The key that each button of a gamepad stands for."""
        return IN_MENUS

    def poll(self) -> bool:
        return False

    def reload_bindings(self) -> None:
        """Another tab or program has changed the player's keys or buttons."""
        return

    def open(self, screen: Screen) -> None:
        self.context.stack.append(screen)

    def go_up(self) -> None:
        """A browser's Back button."""
        self.press("escape")

    def close(self) -> None:
        """Leaves this screen, and any that it opened."""
        del self.context.stack[self.context.stack.index(self) :]

    @abstractmethod
    def view(self) -> View: ...

    @abstractmethod
    def press(self, key: str) -> None: ...

    def release(self, key: str) -> None:
        return

    def hold(self, key: str) -> None:
        """The key was down already when this screen came to the top."""
        return

    def strike(self, key: str) -> None:
        self.press(key)

    def notice_pointer(self) -> None:
        """The pointer has moved."""
        return

    def scroll(self, notches: int) -> None:
        return

    def advance(self, seconds: float) -> None:
        return

    def advance_unseen(self, seconds: float) -> None:
        """Time passes while another screen lies over this one."""
        return

    def interrupt(self) -> None:
        """The player can no longer see or reach this screen."""
        return
