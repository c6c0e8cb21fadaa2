"""A mode's page in the menu: Play, the difficulty, the level, options, keys and best scores."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TypeVar

from engine.game.game import Game, Mode
from engine.game.settings import DIFFICULTIES
from engine.game.setup import Setup
from engine.shell import daily
from engine.shell.ranking import solved_levels, table_of
from engine.shell.screens.extras import extra_items
from engine.shell.screens.key_list import KeyList, can_change_keys
from engine.shell.screens.level_grid import LevelGrid
from engine.shell.screens.lobby import Lobby
from engine.shell.screens.menu import Item, Menu
from engine.shell.screens.openings import continue_items, first_screen
from engine.shell.screens.options import Options
from engine.shell.screens.preview import Preview
from engine.shell.screens.screen import Context
from engine.shell.screens.showcase import Showcase
from engine.userdata import Table

T = TypeVar("T")

DAILY = "Daily game"


class ModeMenu(Showcase):
    def __init__(self, context: Context, game: Game, mode: Mode, preview: Preview) -> None:
        super().__init__(context, preview)
        self.setup = Setup(game, mode)

    @property
    def game(self) -> Game:
        return self.setup.game

    @property
    def title(self) -> str:
        return self.setup.game.title

    def subtitle(self) -> str:
        return self.setup.mode.title if len(self.setup.game.modes) > 1 else ""

    @property
    def shown(self) -> Setup:
        """The setup that Play starts. In a mode with checkpoints, play starts at the first unsolved level."""
        setup = self.context.mods.added_to(self.setup)
        if not self._has_grid:
            return setup
        solved = solved_levels(self.context.scores, self.setup)
        unsolved = (number for number in range(1, self.setup.last_level + 1) if number not in solved)
        return replace(setup, first_level=next(unsolved, 1))

    @property
    def _has_grid(self) -> bool:
        return self.setup.flow.checkpoints and self.setup.last_level > 1

    def items(self) -> list[Item]:
        setup, mode = self.shown, self.setup.mode
        onward = f"Go on at {mode.level_noun.lower()} {setup.first_level}. {setup.level(setup.first_level).name}"
        summary = mode.summary or setup.game.summary
        mods = ", ".join(mod.name for mod in setup.mods)
        note = onward if self._has_grid and setup.first_level > 1 else summary
        items = continue_items(self.context, self.context.mods.added_to(self.setup))
        items += [Item("Play", self._play, f"With {mods}, so it sets no record." if mods else note)]
        if self.context.host.invite and mode.player_counts[-1] > 1:
            note = f"Friends need the same mods: {mods}." if mods else "Get a link that friends open to play with you."
            items.append(Item("Play online", self._invite, note))
        if daily.has_daily(setup.game, mode):
            note = f"The same game for everyone today, {'so without mods' if mods else 'with a table of its own'}."
            items.append(Item(DAILY, self._play_daily, note))
        if mode.has_difficulties:
            note = "Sets the options that you have not changed yourself."
            items.append(Item("Difficulty", self._play, note, setup.difficulty.title(), self._change_difficulty))
        if len(mode.levels) > 1:
            items.append(self._level_item())
        if mode.options:
            note = (
                f"Change the rules. Changed so far: {len(setup.settings)}." if setup.settings else "Change the rules."
            )
            items.append(
                Item("Options", lambda: self.open(Options(self.context, self.setup, self._take_options)), note)
            )
        if can_change_keys(self.context, mode):
            note = "Change the keys and the gamepad's buttons."
            items.append(Item("Keys", lambda: self.open(KeyList(self.context, setup.game, mode)), note))
        if tables := [table for table in self._tables if self.context.scores.best(table)]:
            items.append(
                Item(
                    "Best scores",
                    lambda: self.open(BestScores(self.context, self.subtitle() or self.title, tables)),
                    "The best ten.",
                )
            )
        extras = extra_items(self.context, setup.game) if len(setup.game.modes) == 1 else ()
        return [*items, *extras, *self.last_items()]

    def _level_item(self) -> Item:
        setup, noun, count = self.setup, self.setup.mode.level_noun, self.setup.last_level
        if self._has_grid:
            solved = f"{len(solved_levels(self.context.scores, setup))}/{count}"
            return Item(f"{noun}s", self._open_grid, "Pick any, and see your results.", detail=f"{solved} ✓")
        note = setup.level(setup.first_level).name or f"The {noun.lower()} to start from."
        return Item(noun, self._play, note, f"{setup.first_level}/{count}", self._change_level)

    @property
    def _tables(self) -> list[Table]:
        """The high-score tables of the chosen difficulty, of today's daily game, and of the other difficulties."""
        own = table_of(self.setup)
        others = [own._replace(difficulty=each) for each in DIFFICULTIES if each != own.difficulty]
        return [own, table_of(self.setup, daily.today()), *others]

    def table(self) -> Table:
        return self._tables[self.item.label == DAILY]

    def _play(self) -> None:
        self._start(self.shown)

    def _invite(self) -> None:
        if invite := self.context.host.invite:
            with self.context.reporting():
                self.open(Lobby(self.context, invite(self.shown)))

    def _play_daily(self) -> None:
        self._start(daily.daily_setup(self.setup.game, self.setup.mode, day := daily.today()), day)

    def _start(self, setup: Setup, day: date | None = None) -> None:
        with self.context.reporting():  # the game may refuse these options
            self.open(first_screen(self.context, setup, day))

    def _open_grid(self) -> None:
        self.open(LevelGrid(self.context, self.shown, self._start))

    def _take_options(self, setup: Setup) -> None:
        self.setup = setup
        self.selected = [item.label for item in self.items()].index("Play")  # so that the next Enter starts the game

    def _change_difficulty(self, step: int) -> None:
        self.setup = replace(self.setup, difficulty=_cycle(DIFFICULTIES, self.setup.difficulty, step))

    def _change_level(self, step: int) -> None:
        numbers = range(1, self.setup.last_level + 1)
        self.setup = replace(self.setup, first_level=_cycle(numbers, self.setup.first_level, step))

    def close(self) -> None:
        self.selected = 0
        super().close()


class BestScores(Menu):
    def __init__(self, context: Context, title: str, tables: Sequence[Table]) -> None:
        super().__init__(context)
        self._title, self._tables, self._table = title, tables, tables[0]

    @property
    def title(self) -> str:
        return self._title

    def table(self) -> Table:
        return self._table

    def items(self) -> list[Item]:
        name = "Today" if self._table.daily else self._table.difficulty.title()
        turn = [Item("Table", self.close, value=name, change=self._change)] if len(self._tables) > 1 else []
        return [*turn, Item("Back", self.close)]

    def _change(self, step: int) -> None:
        self._table = _cycle(self._tables, self._table, step)


def _cycle(options: Sequence[T], current: T, step: int) -> T:
    return options[(options.index(current) + step) % len(options)]
