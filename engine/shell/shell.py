"""The shell as a front end sees it: events and time go in, and a View comes out."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from engine.game.game import Game
from engine.game.setup import Setup
from engine.media.sound import Sound
from engine.render.view import View
from engine.replay import Replay
from engine.shell.audio import music_of, take_sounds
from engine.shell.dev.project import Project
from engine.shell.dev.screen import start_developing
from engine.shell.drops import play_dropped_level
from engine.shell.event_router import EventRouter
from engine.shell.host import DESKTOP, Host
from engine.shell.input.devices import Device
from engine.shell.input.touch import TouchControls
from engine.shell.mod_guard import surviving_mods
from engine.shell.party import Party
from engine.shell.run import Run
from engine.shell.screens.game_list import GameList, menu_of
from engine.shell.screens.head_start import HeadStart
from engine.shell.screens.lobby import Lobby
from engine.shell.screens.menu import Menu
from engine.shell.screens.openings import first_screen
from engine.shell.screens.play import Playing
from engine.shell.screens.preview import Preview
from engine.shell.screens.replay_viewer import Watching
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase
from engine.sim.driver import Driver
from engine.sim.recording import Recording
from engine.sim.simulation import Simulation


class Shell(EventRouter):
    """Opens on a menu of games, a game's menu or instructions, a game in progress, a project, a replay or a match."""

    def __init__(
        self,
        first: Sequence[Game] | Game | Setup | Driver | Project | Replay | Party,
        *,
        keep: Callable[[Recording], None] = lambda _: None,
        host: Host = DESKTOP,
        day: date | None = None,
    ) -> None:
        """`keep` is given the recording of each game that is left. With a `day`, the Setup is that day's daily game."""
        super().__init__(context := Context(keep, host, Lobby))
        self._game = first.game if isinstance(first, Setup) else first if isinstance(first, Game) else None
        self._is_released = isinstance(first, Game)  # it is an exported game's own menu
        self._is_one_run = isinstance(first, Driver | Project)
        self._games = [self._game] if self._game else list(first) if isinstance(first, Sequence) else []
        context.mods.is_release = self._is_released or host.is_page
        context.reload()
        match first:
            case Game(menu=False):
                self._stack.append(first_screen(context, Setup(first, first.mode())))
            case Game():
                self._stack.append(menu_of(context, first, Preview(context.mods)))
            case Driver():
                self._stack.append(HeadStart(context, first))
            case Setup():
                self._stack.append(first_screen(context, first, day, offer=True))
            case Project():
                self._stack.append(start_developing(context, first))
            case Replay():
                self._stack.append(Watching(context, first))
            case Party():
                self._stack.append(Lobby(context, first))
            case _:
                self._stack.append(GameList(context, first))

    @property
    def game(self) -> Game | None:
        """The one game that the shell was opened for. Under `--dev`, its latest version."""
        return self.sim.setup.game if self._is_one_run and self.sim else self._game

    @property
    def title(self) -> str:
        """For a window or a terminal."""
        if not (game := self.game):
            return "Playfield"
        return game.title if self._is_released or not game.menu else f"{game.title} - Playfield"

    @property
    def closed(self) -> bool:
        return not self._stack

    @property
    def sim(self) -> Simulation | None:
        """The game in hand, whether it is running, paused or over."""
        return run.driver.sim if (run := self.run) else None

    @property
    def run(self) -> Run | None:
        return next((screen.run for screen in self._stack if isinstance(screen, Playing)), None)

    @property
    def party(self) -> Party | None:
        return next((screen.party for screen in self._stack if isinstance(screen, Lobby)), None)

    @property
    def shows_a_page(self) -> bool:
        return isinstance(self.screen, Menu)

    @property
    def depth(self) -> int:
        """How many times `go_up` has somewhere to go. Up from play is the pause page, and up from that the menu."""
        if self.sim is None:
            return max(len(self._stack) - 1, 0)
        return len(self._stack) - (2 if any(screen.leads_out for screen in self._stack) else 0)

    @property
    def device(self) -> Device:
        return self._context.device

    @property
    def is_muted(self) -> bool:
        return self._context.preferences.choices.muted

    def touch_controls(self) -> TouchControls:
        """A page has none."""
        return self.screen.touch_controls() if isinstance(self.screen, Playing) else TouchControls()

    @property
    def bound(self) -> Container[str]:
        """The digits, signs, modifier keys and Tab that mean something just now."""
        return self._stack[-1].bound if self._stack else ()

    @property
    def previewing(self) -> bool:
        """A game plays itself beside a menu."""
        return any(isinstance(screen, Showcase) for screen in self._top())

    def view(self) -> View:
        view = View()
        with surviving_mods(self._context):
            view = self._stack[-1].view() if self._stack else view
        told = self._context.notice if self._context.notice_seconds > 0 else ""
        return replace(
            view,
            notice=f"{told} {view.notice}".strip(),
            calm=self._context.preferences.choices.calm,
            touch=self.device is Device.TOUCH,
            pause_button=self._context.mouse_seconds > 0 and (bool(view.toolbar) or isinstance(self.screen, Playing)),
        )

    def take_sounds(self) -> tuple[list[Sound], float]:
        """The sounds since the last call, and their volume from 0 to 1."""
        return take_sounds(self._context)

    def music(self) -> tuple[Sound | None, float]:
        """The tune that should be looping, and its volume from 0 to 1. While a game stands still, that is 0."""
        return music_of(self._context)

    def poll(self) -> bool:
        """Call it several times a second, even while waiting. True if the view has changed."""
        reloaded = self._context.reload()
        return any(screen.poll() for screen in list(self._stack)) or reloaded

    def advance(self, seconds: float) -> None:
        self._context.pass_time(seconds)
        with surviving_mods(self._context):
            for screen in self._stack[:-1]:
                screen.advance_unseen(seconds)
            for screen in self._top():
                screen.advance(seconds)

    def note_host(self, **fields: Any) -> None:
        """The front end says what it can do itself, by the fields of a Host."""
        self._context.host = replace(self._context.host, **fields)

    def interrupt(self) -> None:
        """Focus is lost: every key is released, and a game pauses."""
        self._held.clear()
        for screen in self._stack[:-1]:
            if isinstance(screen, Playing):
                screen.keep()
        for screen in self._top():
            screen.interrupt()

    def watch(self, replay: Replay) -> None:
        """Shows a replay in place of any other. A game in hand waits beneath it."""
        self.interrupt()
        self._stack[:] = [screen for screen in self._stack if not isinstance(screen, Watching)]
        self._stack.append(Watching(self._context, replay))

    def open_file(self, file: Path) -> None:
        """Shows a replay, or plays a level and keeps it. Raises for any other file."""
        if file.suffix.lower() == ".replay" or is_zipfile(file):
            self.watch(Replay(file))
        else:
            play_dropped_level(self._context, [game for game in self._games if game.menu], file)

    def drop(self, file: Path) -> None:
        """The same as `open_file`, but any trouble is shown."""
        with self._context.reporting():
            self.open_file(file)

    def leave(self) -> None:
        """Leaves the game in hand, or else the menu in sight, without asking."""
        games = [screen for screen in self._stack if isinstance(screen, Playing)]
        for screen in games or self._top():
            screen.close()

    def shut_down(self) -> None:
        """Closes each screen from the top down, so that a game keeps its score and its recording."""
        while self._stack:
            self._stack[-1].close()
