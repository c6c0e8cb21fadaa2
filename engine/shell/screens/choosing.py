"""The way to a game: which one, in which mode, and with what options."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from typing import TypeVar

from engine.errors import blame, match
from engine.game.game import Game
from engine.game.settings import DIFFICULTIES
from engine.game.setup import Setup
from engine.media.sound import Sound
from engine.render.view import View
from engine.shell.ranking import level_key, table_of
from engine.shell.screens.menu import Item, Menu, Shortcuts
from engine.shell.screens.options import Options, PlayerSettings
from engine.shell.screens.overlays import Instructions
from engine.shell.screens.playing import Playing
from engine.shell.screens.preview import Preview
from engine.shell.screens.screen import Context

T = TypeVar("T")

SCORES_SHOWN = 3


class GameList(Menu):
    title = "Playfield"

    def __init__(self, context: Context, games: Sequence[Game]) -> None:
        super().__init__(context)
        self._preview = Preview()
        self.hint = "Up/Down select   Enter choose" + "   Q quit" * (not context.host.is_page)
        with context.reporting(), blame(context.preferences.path):
            for name in context.preferences.keys:  # one that is like no name may be a game that is not installed
                if get_close_matches(name.lower(), (names := [game.name for game in games])):
                    match("game", name, names)
        self._menus = [GameMenu(context, game, self._preview) for game in games]

    def items(self) -> list[Item]:
        games = [Item(menu.title, partial(self.open, menu), menu.setup.game.summary) for menu in self._menus]
        return [*games, *_last_items(self)]

    def shortcuts(self) -> Shortcuts:
        return {"q": self.close}  # Esc does not quit here, since a player may press it once too often

    @property
    def _shown(self) -> "GameMenu":
        return self._menus[min(self.selected, len(self._menus) - 1)]

    def advance(self, seconds: float) -> None:
        self._shown.advance(seconds)

    def scores(self) -> tuple[tuple[str, str], ...]:
        return self._shown.scores()

    def backdrop(self) -> View:
        return self._shown.backdrop()

    def tune(self) -> Sound | None:
        return self._shown.tune()


class GameMenu(Menu):
    hint = "Enter go on   Esc back"

    def __init__(self, context: Context, game: Game, preview: Preview) -> None:
        super().__init__(context)
        self.setup = Setup(game, game.mode())
        self._preview = preview

    @property
    def _solved(self) -> set[int]:
        numbers = range(1, len(self.setup.mode.levels) + 1)
        return {number for number in numbers if level_key(self.setup, number) in self.context.scores.solved}

    @property
    def title(self) -> str:
        return self.setup.game.title

    def items(self) -> list[Item]:
        setup, mode = self.setup, self.setup.mode
        items = [Item("Play", self._play, mode.summary)]
        if len(setup.game.modes) > 1:
            items.append(Item("Mode", self._play, mode.summary, mode.name.title(), self._change_mode))
        if mode.has_difficulties:
            note = "Sets the options that you have not changed yourself."
            items.append(Item("Difficulty", self._play, note, setup.difficulty.title(), self._change_difficulty))
        if len(mode.levels) > 1:
            note = setup.level(setup.first_level).name or f"The {mode.level_noun.lower()} to start from."
            value = f"{setup.first_level}/{len(mode.levels)}"
            if solved := self._solved:
                value += " ✓" if setup.first_level in solved else ""
                note = f"{note.rstrip('.')}. {len(solved)} of {len(mode.levels)} solved."
            items.append(Item(mode.level_noun, self._play, note, value, self._change_level))
        if mode.options:
            note = (
                f"Change the rules. Changed so far: {len(setup.settings)}." if setup.settings else "Change the rules."
            )
            items.append(Item("Options", lambda: self.open(Options(self.context, setup, self._take_options)), note))
        return [*items, *self._way_out()]

    def _way_out(self) -> list[Item]:
        return [Item("Back", self.close)]

    def _play(self) -> None:
        with self.context.reporting():  # the game may refuse these options
            self.open(Instructions(Playing(self.context, self.setup)))

    def _take_options(self, setup: Setup) -> None:
        self.setup, self.selected = setup, 0  # selects Play, so that the next Enter starts the game

    def scores(self) -> tuple[tuple[str, str], ...]:
        best = self.context.scores.best(table_of(self.setup))[:SCORES_SHOWN]
        return tuple((f"{place}. {entry.initials}", f"{entry.score:,}") for place, entry in enumerate(best, 1))

    def _change_mode(self, step: int) -> None:
        setup = self.setup
        self.setup = Setup(setup.game, _cycle(setup.game.modes, setup.mode, step), setup.difficulty)

    def _change_difficulty(self, step: int) -> None:
        self.setup = replace(self.setup, difficulty=_cycle(DIFFICULTIES, self.setup.difficulty, step))

    def _change_level(self, step: int) -> None:
        numbers = range(1, len(self.setup.mode.levels) + 1)
        self.setup = replace(self.setup, first_level=_cycle(numbers, self.setup.first_level, step))

    def close(self) -> None:
        self.selected = 0
        super().close()

    def advance(self, seconds: float) -> None:
        level = self.setup.first_level
        if not self.setup.flow.checkpoints or level == 1 or level in self._solved:  # or it would spoil a puzzle
            self._preview.advance(self.setup, seconds)

    def backdrop(self) -> View:
        return self._preview.view(self.setup)

    def tune(self) -> Sound | None:
        return self.setup.game.tune


class TitleMenu(GameMenu):
    """The first page of a site or an app that holds one game."""

    hint = "Enter go on"

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context, game, Preview())

    def _way_out(self) -> list[Item]:
        return _last_items(self)

    def shortcuts(self) -> Shortcuts:
        return {"q": self.close}


def _last_items(first_page: Menu) -> list[Item]:
    context = first_page.context
    settings = Item("Settings", partial(first_page.open, PlayerSettings(context)), "Sound, shake and keys.")
    return [settings] if context.host.is_page else [settings, Item("Quit", first_page.close)]


def _cycle(options: Sequence[T], current: T, step: int) -> T:
    return options[(options.index(current) + step) % len(options)]
