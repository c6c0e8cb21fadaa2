"""The way to a game: which one, in which mode, and with what options."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from engine.play.game import Game
from engine.play.settings import DIFFICULTIES, Option, Value
from engine.play.setup import Setup
from engine.shell.context import Context
from engine.shell.overlays import Instructions
from engine.shell.playing import Playing
from engine.shell.preview import Preview
from engine.shell.screen import Item, Menu, Shortcuts
from engine.shell.view import View
from engine.systems.space import clamp

T = TypeVar("T")


class GameList(Menu):
    title = "Playfield"
    hint = "Up/Down select   Enter choose   Q quit"

    def __init__(self, context: Context, games: Sequence[Game]) -> None:
        super().__init__(context)
        self._preview = Preview()
        self._menus = [GameMenu(context, game, self._preview) for game in games]

    def items(self) -> list[Item]:
        games = [Item(menu.title, partial(self.open, menu), menu.setup.game.summary) for menu in self._menus]
        return [*games, Item("Quit", self.close)]

    def shortcuts(self) -> Shortcuts:
        return {"q": self.close}  # and not Esc: one too many of those should not end the program

    @property
    def _shown(self) -> "GameMenu":
        return self._menus[min(self.selected, len(self._menus) - 1)]

    def advance(self, seconds: float) -> None:
        self._shown.advance(seconds)

    def backdrop(self) -> View:
        return self._shown.backdrop()


class GameMenu(Menu):
    hint = "Enter go on   Esc back"

    def __init__(self, context: Context, game: Game, preview: Preview) -> None:
        super().__init__(context)
        self.setup = Setup(game, game.mode())
        self._preview = preview
        self._solved: set[int] = set()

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
            items.append(Item("Options", lambda: self.open(Options(self)), note))
        return [*items, Item("Back", self.close)]

    def _play(self) -> None:
        self.open(Instructions(Playing(self.context, self.setup, self._solved)))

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
        if not self.setup.mode.flow.checkpoints or level == 1 or level in self._solved:  # or it would spoil a puzzle
            self._preview.advance(self.setup, seconds)

    def backdrop(self) -> View:
        return self._preview.view(self.setup)


class Options(Menu):
    """Made from the mode's typed settings."""

    title = "Options"
    hint = "Enter done"

    def __init__(self, menu: GameMenu) -> None:
        super().__init__(menu.context)
        self._menu = menu

    def items(self) -> list[Item]:
        items = [
            Item(
                option.name.replace("_", " ").capitalize(),
                self.close,
                option.help,
                _spell(self._value(option)),
                partial(self._change, option),
            )
            for option in self._menu.setup.mode.options.values()
        ]
        reset = Item("Reset", partial(self._choose, {}), "Back to what the difficulty sets.")
        return [*items, reset, Item("Done", self.close)]

    def close(self) -> None:
        self._menu.selected = 0  # on Play, so that Enter goes on and does not come back here
        super().close()

    def _value(self, option: Option) -> Value:
        setup = self._menu.setup
        return setup.settings.get(option.name, option.defaults[setup.difficulty])

    def _change(self, option: Option, step: int) -> None:
        setup, (low, high) = self._menu.setup, option.between
        value = self._value(option)
        value = (
            not value if option.kind is bool else option.kind(round(clamp(value + step * option.step, low, high), 6))
        )
        choices = {**setup.settings, option.name: value}
        if value == option.defaults[setup.difficulty]:
            del choices[option.name]
        self._choose(choices)

    def _choose(self, settings: dict[str, Value]) -> None:
        self._menu.setup = replace(self._menu.setup, settings=settings)


def _cycle(options: Sequence[T], current: T, step: int) -> T:
    return options[(options.index(current) + step) % len(options)]


def _spell(value: Value) -> str:
    return ("On" if value else "Off") if isinstance(value, bool) else f"{value:,}"
