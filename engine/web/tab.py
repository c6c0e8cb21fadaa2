"""The shell in a browser's tab: the page's events go in, and pictures, sounds and files come out."""

import json
import traceback
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine import replay
from engine.errors import PlayfieldError
from engine.game.bindings import ARROWS, CLICKS
from engine.game.setup import Setup
from engine.left_out import with_advice
from engine.loader.release import Release
from engine.render.compose import compose
from engine.render.picture import Picture
from engine.shell import Shell
from engine.shell.gamepads import Gamepads
from engine.shell.host import Host
from engine.shell.input.sticks import tilt_of
from engine.shell.mouse import move_mouse, press_mouse
from engine.shell.screens.overview import has_overview_key
from engine.sim.driver import Driver, LocalDriver
from engine.sim.history import History
from engine.sim.recording import GameFaultError, Recording
from engine.sim.simulation import Simulation
from engine.userdata.home import new_replay_path
from engine.web.address import Request, link_to, read_address
from engine.web.audio import WebSpeaker
from engine.web.browser import Browser
from engine.web.canvas import CanvasPainter
from engine.web.keys import read_key
from engine.web.pads import read_pads
from engine.web.site_store import REFUSED
from engine.web.starting import open_release
from engine.web.storage import FolderMirror
from engine.web.touch import FOR_MENUS, controls_for

KEEP_EVERY = 0.3  # seconds between checks for changed files. Each key, and leaving the page, also brings a check
_KEPT_FROM_THE_BROWSER = (*ARROWS, "space", "enter", "backspace", "escape")
_OWN_KEYS = (("3-D view", "Button below"), ("Full screen", "Alt-Enter"))


def open_tab(browser: Browser) -> "Tab":
    """What the page calls once Pyodide has started."""
    return Tab(browser, open_release(lambda name: browser.fetch_now(name).to_bytes()))


class Tab:
    def __init__(self, browser: Browser, release: Release) -> None:
        self._browser, self._release = browser, release
        self._storage = FolderMirror(browser, release)
        self._painter, self._speaker = CanvasPainter(browser), WebSpeaker(browser)
        self._host = Host(
            save_replay=self._save_replay,
            download=self._download,
            is_page=True,
            challenge=self._challenge,
            keys=_OWN_KEYS,
        )
        self._picture, self._tilted = Picture(1, 1), False
        self._controls = FOR_MENUS
        self._controls_of: object = "nothing yet"  # the bindings that they were made from
        self._on_cross: set[str] = set()
        self._link, self._unkept_for = "", 0.0
        self._faulty: Recording | None = None
        self._shell = Shell(release.opening(), host=self._host)
        self._pads = Gamepads(self._shell)

    def handle(self, event: str, *details: Any) -> Any:
        """Calls `on_EVENT`. After a fault the page sends no more events, except to ask for the replay."""
        try:
            return getattr(self, f"on_{event}")(*details)
        except Exception as error:
            with suppress(Exception):  # the score is kept if it can be
                self._shell.shut_down()
            self._speaker.loop(None, 0)
            self._storage.push()
            self._faulty = error.recording if isinstance(error, GameFaultError) else None
            cause = error.error if isinstance(error, GameFaultError) else with_advice(error)
            self._browser.show_fault("".join(traceback.format_exception(cause)), self._faulty is not None)
        finally:
            if event not in ("point", "frame") or self._unkept_for > KEEP_EVERY:
                self._unkept_for = 0
                self._storage.push()

    def state(self) -> str:
        """As `playfield run --json` prints it."""
        return json.dumps(sim.result() if (sim := self._shell.sim) else None)

    # Time and the picture

    def on_open(self) -> None:
        try:
            if request := read_address(self._browser.address, self._release):
                self._shell = self._pads.shell = Shell(_begun(request), host=self._host)
        except PlayfieldError as error:
            self._browser.show_message(f"This address cannot be played. {error}")

    def on_frame(self, seconds: float, width: int, height: int, pads: str) -> None:
        read_pads(self._pads, pads)
        self._unkept_for += seconds
        self._storage.pull()
        self._shell.poll()
        self._shell.advance(seconds)
        self._speaker.play(*self._shell.take_sounds())
        self._speaker.loop(*self._shell.music())
        if self._shell.closed:
            self._shell = self._pads.shell = Shell(self._release.opening(), host=self._host)
        self._picture = compose(self._shell.view(), width, height, tilted=self._tilted, fit=True)
        self._painter.draw(self._picture)
        self._show_controls()
        self._show_link()

    def _show_controls(self) -> None:
        sim, bindings = self._shell.sim, self._shell.bindings
        if bindings != self._controls_of:
            self._controls_of = bindings
            if sim and bindings is not None:
                self._controls = controls_for(sim.setup.mode, bindings, has_map=has_overview_key(sim, bindings))
            else:
                self._controls = FOR_MENUS
            self._browser.show_controls(json.dumps(asdict(self._controls)))

    def _show_link(self) -> None:
        sim = self._shell.sim
        has_ended = sim and (sim.status != "playing" or sim.at_checkpoint)
        link = link_to(sim, self._browser.address) if sim and has_ended else ""
        if link != self._link:
            self._link = link
            self._browser.show_link(link)

    def on_tilt(self) -> None:
        self._tilted = not self._tilted

    def on_mute(self) -> None:
        self._shell.switch_sound()

    def on_leave(self) -> None:
        """The tab is hidden, or has lost the keys."""
        self._on_cross = set()
        self._shell.interrupt()

    # Keys, the pointer and the controls on a touch screen

    def on_key_down(self, code: str, gives: str, modifiers: str, is_repeat: bool) -> bool:
        """Returns whether the key is the game's, and so must not scroll the page or do anything else there."""
        key, bound = read_key(code, gives, modifiers), self._shell.bound
        name = key.name(bound)
        if not is_repeat:
            self._shell.key_down(key)
        return not key.is_chord(bound) and (name in bound or name in _KEPT_FROM_THE_BROWSER or len(name) == 1)

    def on_key_up(self, code: str, gives: str, modifiers: str) -> None:
        self._shell.key_up(read_key(code, gives, modifiers))

    def on_point(self, x: float, y: float) -> None:
        move_mouse(self._shell, self._picture, x, y)

    def on_click_down(self, number: int, x: float, y: float) -> None:
        self.on_point(x, y)  # a finger comes without having moved here
        if number < len(CLICKS):
            press_mouse(self._shell, self._picture, CLICKS[number], x, y)

    def on_click_up(self, number: int) -> None:
        if number < len(CLICKS):
            self._shell.release(CLICKS[number])

    def on_scroll(self, notches: int) -> None:
        self._shell.scroll(notches)

    def on_stick(self, stick: int, x: float, y: float) -> None:
        self._shell.tilt(stick, tilt_of(x, y))

    def on_press(self, key: str) -> None:
        self._shell.press(key)

    def on_release(self, key: str) -> None:
        self._shell.release(key)

    def on_cross(self, x: float, y: float) -> str:
        """Returns the ways that are now held."""
        before, self._on_cross = self._on_cross, self._controls.keys_at(x, y)
        for key in sorted(before - self._on_cross):
            self._shell.release(key)
        for key in sorted(self._on_cross - before):
            self._shell.press(key)
        return " ".join(way for way, key in self._controls.cross.items() if key in self._on_cross)

    # Files and links

    def on_stored_elsewhere(self, key: str) -> None:
        self._storage.note_change(key)

    def on_storage_refused(self) -> None:
        self._browser.show_message(REFUSED)

    def on_drop(self, name: str, content: Any) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, "dropped")
            path.write_bytes(content.to_bytes())
            try:
                self._shell.watch(replay.Replay(path))
            except PlayfieldError as error:
                self._browser.show_message(str(error).replace(str(path), name))

    def on_save_fault(self) -> None:
        if self._faulty:
            writer = replay.Writer(self._faulty)
            list(writer.steps())
            self._download(writer.content, new_replay_path(self._faulty.setup.game.name))

    def _save_replay(self, content: bytes, path: Path) -> str:
        """The replay is always downloaded too, since a browser may clear its storage."""
        self._download(content, path)
        if self._storage.add_replay(content, path.name):
            return f"{path.name} is among your downloads, and under Replays in the menu."
        return f"{path.name} is among your downloads. The menu has no room for it, so drop it on this page to watch it."

    def _download(self, content: bytes, path: Path) -> str:
        self._browser.download(path.name, content)
        return f"{path.name} is among your downloads."

    def _challenge(self, sim: Simulation) -> str:
        self._browser.share(link_to(sim, self._browser.address))
        return "The link gives a friend this same game. It is also at the foot of the page."


def _begun(request: Request) -> Setup | Driver:
    if request.ticks is None:
        return request.setup
    history = History(sim := Simulation(request.setup))
    while sim.tick < request.ticks and sim.status == "playing":
        history.play(sim.bot() if request.bot else sim.idle)
        history.go_on()
    return LocalDriver(history)
