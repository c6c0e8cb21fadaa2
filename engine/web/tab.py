"""The shell in a browser's tab: the page's events go in, and pictures, sounds and files come out."""

import json
import traceback
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from engine import replay
from engine.errors import PlayfieldError
from engine.game.bindings import ARROWS, CLICKS
from engine.left_out import with_advice
from engine.loader.release import Release
from engine.media.art import Bitmap
from engine.render.compose import compose
from engine.render.picture import Picture
from engine.shell import Shell
from engine.shell.finger import Finger
from engine.shell.gamepads import Gamepads
from engine.shell.host import Command, Host
from engine.shell.input.devices import Device
from engine.shell.input.touch import Gear
from engine.shell.medals import shipped_challenge
from engine.shell.mouse import move_mouse, press_mouse, turn_wheel
from engine.sim.recording import GameFaultError, Recording
from engine.sim.simulation import Simulation
from engine.userdata.home import new_replay_path
from engine.web.address import begin, link_to, read_address
from engine.web.audio import WebSpeaker
from engine.web.browser import Browser
from engine.web.canvas import CanvasPainter
from engine.web.drops import DroppedFiles
from engine.web.keys import read_key
from engine.web.matches import invite, join_party
from engine.web.pads import read_pads
from engine.web.site_store import REFUSED
from engine.web.starting import open_release
from engine.web.storage import FolderMirror
from engine.web.thumbs import Thumbs
from engine.web.wording import reword

KEEP_EVERY = 0.3  # seconds between checks for changed files. Each key, and leaving the page, also brings a check
_FREQUENT = ("frame", "point", "finger_move", "thumb_cross", "thumb_stick")
_KEPT_FROM_THE_BROWSER = (*ARROWS, "space", "enter", "backspace", "escape")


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
            challenge=None if release.is_hosted else self._challenge,
            invite=partial(invite, browser, release) if release.relay else None,
            share=self._share,
            keys=(("Full screen", "Alt-Enter"),),
            commands=self._commands(),
            reword=reword,
        )
        self._picture, self._tilted = Picture(1, 1), False
        self._shown: dict[str, object] = {}  # what each of the page's `show_` functions was last given
        self._unkept_for, self._dropped = 0.0, DroppedFiles()
        self._faulty: Recording | None = None
        self._shell = Shell(release.opening(), host=self._host)
        self._pads, self._finger, self._thumbs = Gamepads(self._shell), Finger(self._shell), Thumbs(self._shell)

    def _commands(self) -> tuple[Command, ...]:
        """What the footer offers, for a phone and for full screen, which have no footer."""
        browser, has_menu = self._browser, any(game.menu for game in self._release.games)
        commands = [Command("3-D view", self.on_tilt, lambda: self._tilted)] if has_menu else []
        commands += [Command("Full screen", browser.switch_full_screen)] if browser.has_full_screen else []
        commands += [Command("Open a file", browser.pick_replay)] if has_menu else []
        return *commands, Command("Licences", browser.open_licences)

    def _replace_shell(self, shell: Shell) -> None:
        shell.use(self._shell.device)
        self._shell = self._pads.shell = shell
        self._finger, self._thumbs = Finger(shell), Thumbs(shell)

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
            if event not in _FREQUENT or self._unkept_for > KEEP_EVERY:
                self._unkept_for = 0
                self._storage.push()

    def state(self) -> str:
        """As `playfield run --json` prints it."""
        return json.dumps(sim.result() if (sim := self._shell.sim) else None)

    # Time and the picture

    def on_open(self, is_touch_screen: bool = False) -> None:
        self._shell.use(Device.TOUCH if is_touch_screen else Device.KEYBOARD)
        try:
            if party := join_party(self._browser, self._release):
                self._replace_shell(Shell(party, host=self._host))
            elif request := read_address(self._browser.address, self._release):
                self._replace_shell(Shell(begin(request), host=self._host, day=request.day))
        except PlayfieldError as error:
            self._browser.show_message(f"This address cannot be played. {reword(str(error))}")

    def on_frame(self, seconds: float, width: int, height: int, pads: str, pixel_ratio: float = 1) -> None:
        read_pads(self._pads, pads)
        self._unkept_for += seconds
        self._storage.pull()
        self._shell.poll()
        self._shell.advance(seconds)
        self._finger.advance(seconds)
        self._speaker.play(*self._shell.take_sounds())
        self._speaker.loop(*self._shell.music())
        if self._shell.closed:
            self._replace_shell(Shell(self._release.opening(), host=self._host))
        view = self._shell.view()
        self._picture = compose(view, width, height, tilted=self._tilted, fit=True, pixel_ratio=pixel_ratio)
        self._painter.draw(self._picture)
        self._update_page()

    def _update_page(self) -> None:
        shell, browser, run = self._shell, self._browser, self._shell.run
        controls, is_touched = shell.touch_controls(), shell.device is Device.TOUCH
        if self._has_changed("controls", (controls, is_touched)):
            browser.show_controls(json.dumps(asdict(controls) | {"touch": is_touched}))
        if self._has_changed("players", controls.players):
            self._thumbs.lift_all()
        if self._has_changed("match", match := urlsplit(shell.party.link).fragment if shell.party else "", at_first=""):
            browser.show_match(match)
        can_challenge = self._host.challenge and not shell.party
        link = self._link_to(run.driver.sim, run.day) if can_challenge and run and run.driver.sim.has_halted else ""
        if self._has_changed("link", link, at_first=""):
            browser.show_link(link)
        if self._has_changed("muted", shell.is_muted):
            browser.show_muted(shell.is_muted)
        if self._has_changed("depth", shell.depth):
            browser.show_depth(shell.depth)

    def _has_changed(self, name: str, value: object, at_first: object = None) -> bool:
        before, self._shown[name] = self._shown.get(name, at_first), value
        return before != value

    def on_back(self) -> int:
        """The browser's Back button. Returns the depth that it has led to."""
        if screen := self._shell.screen:
            screen.go_up()
        self._shown["depth"] = self._shell.depth
        return self._shell.depth

    def on_tilt(self) -> None:
        self._tilted = not self._tilted

    def on_mute(self) -> None:
        self._shell.switch_sound()

    def on_leave(self) -> None:
        """The tab is hidden, or has lost the keys."""
        self._thumbs.lift_all()
        self._shell.interrupt()

    # Keys, the pointer and the controls on a touch screen

    def on_key_down(self, code: str, gives: str, modifiers: str, is_repeat: bool) -> bool:
        """Returns whether the key is the game's, and so must not scroll the page or do anything else there."""
        key, bound = read_key(code, gives, modifiers), self._shell.bound
        name = key.name(bound)
        if not is_repeat:
            self._shell.key_down(key)
        holds_focus = name == "tab" and "shift" not in key.modifiers and not self._shell.shows_a_page
        return not key.is_chord(bound) and (
            name in bound or name in _KEPT_FROM_THE_BROWSER or len(name) == 1 or holds_focus
        )

    def on_key_up(self, code: str, gives: str, modifiers: str) -> None:
        self._shell.key_up(read_key(code, gives, modifiers))

    def on_point(self, x: float, y: float) -> None:
        move_mouse(self._shell, self._picture, x, y)

    def on_click_down(self, number: int, x: float, y: float) -> None:
        if number < len(CLICKS):
            press_mouse(self._shell, self._picture, CLICKS[number], x, y)

    def on_click_up(self, number: int) -> None:
        if number < len(CLICKS):
            self._shell.release(CLICKS[number])

    def on_scroll(self, notches: int) -> None:
        turn_wheel(self._shell, self._picture, notches)

    def on_finger_down(self, x: float, y: float) -> None:
        self._finger.press(self._picture, x, y)

    def on_finger_move(self, x: float, y: float) -> None:
        self._finger.move(self._picture, x, y)

    def on_finger_up(self, is_cancelled: bool = False) -> None:
        self._finger.lift(self._picture, is_cancelled=is_cancelled)

    def on_thumb_button(self, finger: int, key: str) -> None:
        if not self._shell.shows_a_page:  # the buttons outlast the game by a frame
            self._thumbs.hold(finger, [key])

    def on_thumb_cross(self, finger: int, player: int, x: float, y: float) -> str:
        """Returns the directions that the finger now holds."""
        return " ".join(way for gear in self._gear_of(player) for way in self._thumbs.push_cross(finger, gear, x, y))

    def on_thumb_stick(self, finger: int, player: int, stick: int, x: float, y: float) -> None:
        for gear in self._gear_of(player):
            self._thumbs.push_stick(finger, gear, stick, x, y)

    def on_thumb_up(self, finger: int) -> None:
        self._thumbs.lift(finger)

    def _gear_of(self, player: int) -> list[Gear]:
        return [gear for gear in self._shell.touch_controls().players if gear.player == player]

    # Files and links

    def on_stored_elsewhere(self, key: str) -> None:
        self._storage.note_change(key)

    def on_storage_refused(self) -> None:
        self._browser.show_message(REFUSED)

    def on_drop_beside(self, name: str, content: Any, width: int = 0, height: int = 0, rgba: Any = None) -> None:
        """One of several dropped files, with its pixels if it is a picture. `on_drop` brings the last."""
        self._dropped.add(name, content.to_bytes(), Bitmap(width, height, rgba.to_bytes()) if width else None)

    def on_drop(self, name: str, content: Any, *picture: Any) -> None:
        self.on_drop_beside(name, content, *picture)
        if trouble := self._dropped.open_in(self._shell):
            self._browser.show_message(trouble)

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

    def _link_to(self, sim: Simulation, day: date | None) -> str:
        """Empty for a game with a level or a mod that the player has added, since a link cannot carry those."""
        setup, release = sim.setup, self._release
        is_own = setup.own_levels and not (release.level_path or shipped_challenge(setup))
        if is_own or any(mod not in release.mods for mod in setup.mods):
            return ""
        return link_to(sim, release.link or self._browser.address, day)

    def _challenge(self, sim: Simulation, day: date | None) -> str:
        if not (link := self._link_to(sim, day)):
            return "A link cannot carry your mods or your own level. Send a replay instead."
        self._browser.share(link)
        return "The link gives a friend this same game."

    def _share(self, link: str) -> str:
        self._browser.share(link)
        return "Send the link to your friends."
