"""Feeds the shell with a terminal's events and the time, and shows the shell's View."""

import time
from dataclasses import replace

from engine.game.bindings import RESERVED_KEYS, SHORTCUTS
from engine.shell import Shell
from engine.shell.mouse import click_button
from engine.signals import Ending
from engine.space.position import Point
from engine.terminal import ansi
from engine.terminal.canvas import Canvas, Style
from engine.terminal.compose import compose, fits
from engine.terminal.device import Device
from engine.terminal.events import Event, MouseEvent, Reader
from engine.terminal.keys import KeyEvent
from engine.ui.gestures import takes_clicks

INTERRUPTED, HUNG_UP = 130, 129  # exit codes
OWN_KEYS = {"Suspend": "Ctrl-Z", "Repaint": "Ctrl-L", "Quit": "Ctrl-C"}

# In seconds.
PICTURE = 1 / 30
PREVIEW_PICTURE = 1 / 10
PREVIEW_PATIENCE = 60  # an idle menu's preview stops after this long, to spare a slow link
BUSY_POLL = 1 / 120  # while a game runs
IDLE_POLL = 0.2  # while nothing runs, only to notice a resize


class Loop:
    def __init__(self, shell: Shell, style: Style) -> None:
        self._shell, self._style = shell, style
        shell.note_host(keys=tuple(OWN_KEYS.items()), has_sound=False)
        self._device, self._ending = Device(ansi.title(shell.title, style) if shell.game else ""), Ending()
        self._reader = Reader(self._device.terminal)
        self._canvas = Canvas(0, 0, style)
        self._cramped = False
        self._mouse_at: tuple[int, int] | None = None
        self._grip: Point | None = None  # while the button is down: how far the press was moved, to land on a text
        self._corner: Point = (0, 0)  # of the view in the latest picture

    def run(self) -> None:
        device = self._device
        with self._ending:
            while not (self._shell.closed or self._ending.code):
                with device.taken_over():
                    self._play()
                wanted, device.wanted = device.wanted, None
                self._shell.interrupt()
                if wanted == "stop":
                    device.stop()

    def _play(self) -> None:
        shell, device = self._shell, self._device
        then = touched = time.monotonic()
        next_picture, size, stale = 0.0, device.size, True
        while not (shell.closed or device.wanted or self._ending.code):
            if size != (size := device.size):
                device.forget_picture()
                stale = True
            # On a slow link pictures are skipped, and the ticks below go on.
            if stale and not device.busy and then >= next_picture:
                self._draw(*size)
                next_picture, stale = then + (PREVIEW_PICTURE if shell.previewing else PICTURE), False
            moving = not shell.waiting or (shell.previewing and then - touched < PREVIEW_PATIENCE)
            events = self._reader.read(BUSY_POLL if moving or stale else IDLE_POLL)
            seconds, then = (now := time.monotonic()) - then, now
            if moving or (shell.sim and any(isinstance(each, KeyEvent) for each in events)):
                shell.advance(seconds)
                stale = True
            stale |= shell.poll()
            for event in events:
                self._handle(event)
                if self._may_show(event):
                    stale, touched, next_picture = True, now, 0 if shell.waiting else next_picture

    def _may_show(self, event: Event) -> bool:
        if isinstance(event, MouseEvent):
            return event.kind != "move" or bool(self._canvas.buttons) or self._shell.waiting
        return event not in ("receipt", "releases offered")

    def _draw(self, cols: int, rows: int) -> None:
        view = self._shell.view()
        self._cramped = not fits(view, self._style, cols, rows)
        if self._cramped:
            self._shell.interrupt()
        if self._shell.waiting and not view.preview:
            # This picture stands until the next key, so only the latest turn's effects belong in it.
            view = replace(view, effects=tuple(effect for effect in view.effects if not effect.progress))
        self._canvas = compose(view, self._style, cols, rows)
        self._device.show(self._canvas)
        self._corner = view.frame.corner if view.frame else (0, 0)
        self._point()

    def _handle(self, event: Event) -> None:
        match event:
            case KeyEvent(key, "press") if "ctrl" in key.modifiers and key.name() in ("c", "\\"):
                self._ending.code = INTERRUPTED
            case KeyEvent(key, "press") if "ctrl" in key.modifiers and key.name() == "z":
                self._device.wanted = "stop"
            case KeyEvent(key, "press") if "ctrl" in key.modifiers and key.name() == "l":
                self._device.forget_picture()
            case KeyEvent(key, "press") if self._cramped and key.name() in ("q", "escape"):
                self._shell.leave()
            case KeyEvent() if not self._cramped:
                self._key(event)
            case MouseEvent():
                self._mouse(event)
            case "focus lost":
                self._shell.interrupt()
            case "releases offered":
                self._device.accept_releases()
            case "receipt":
                self._device.note_receipt()
            case "hung up":
                self._ending.code = self._ending.code or HUNG_UP

    def _key(self, event: KeyEvent) -> None:
        shell, (key, action) = self._shell, event
        if action == "release":
            shell.key_up(key)
        elif not self._device.reports_releases:
            shell.key_down(key, will_be_released=False)
        elif shell.waiting and (action == "press" or self._repeats(key.name())):
            shell.key_down(key, will_be_released=False)  # in menus and turns, the terminal does the repeating
        elif action == "press":
            shell.key_down(key)

    def _repeats(self, key: str) -> bool:
        return key == "backspace" or key in self._shell.bound or key not in (*RESERVED_KEYS, *SHORTCUTS)

    def _point(self) -> None:
        """A small terminal scrolls within the view, so a resting mouse is pointed again after each picture."""
        if self._mouse_at and (place := self._canvas.on_playfield(*self._mouse_at)):
            dx, dy = self._grip or self._snap()
            self._shell.point((place[0] + dx - self._corner[0], place[1] + dy - self._corner[1]))

    def _snap(self) -> Point:
        """From the middle of the mouse's cell to the text that the cell shows, if the game has things to click."""
        sim, canvas = self._shell.sim, self._canvas
        if not (self._mouse_at and sim and takes_clicks(sim.world)):
            return 0, 0
        (x, y), (to_x, to_y) = (canvas.on_playfield(*self._mouse_at, snaps=each) or (0, 0) for each in (False, True))
        return to_x - x, to_y - y

    def _mouse(self, mouse: MouseEvent) -> None:
        button = next((each for each in self._canvas.buttons if each.rect.contains(mouse.x, mouse.y)), None)
        self._mouse_at = mouse.x, mouse.y
        self._shell.notice_mouse()
        if mouse.kind == "press":
            self._grip = self._snap()
        self._point()
        if mouse.kind in ("wheel up", "wheel down"):
            self._shell.scroll(-1 if mouse.kind == "wheel up" else 1)
        elif mouse.kind == "release":
            self._grip = None
            self._shell.release(mouse.button)
        elif button and mouse.button == "click":
            self._canvas.buttons.clear()  # the page may change, and a second click must not hit the old one
            click_button(self._shell, button)
        elif button and not button.key:
            self._shell.hover(button.row)
        elif mouse.kind == "press":
            self._shell.press(mouse.button)
