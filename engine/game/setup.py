"""Everything that is chosen before a game starts, checked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from engine.game.game import Game, Mode
from engine.game.settings import Value, validate_settings
from engine.levels.level import Level
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems.outcome import Flow

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    game: Game
    mode: Mode
    difficulty: str = "normal"
    settings: Mapping[str, Value] = field(default_factory=dict)  # only those that the user chose
    seed: int | None = None  # None: a new one for each game
    first_level: int = 1
    own_levels: tuple[Level, ...] = ()  # a user's, which are then the whole game
    mods: tuple[Plugin, ...] = ()
    saved: tuple[object, ...] = ()  # opening values, in place of those that `plugin.saved` declares

    def __deepcopy__(self, memo: object) -> "Setup":
        return self  # it never changes

    @property
    def plugins(self) -> list[Plugin]:
        """The game's and then the mods, in the order in which they declare."""
        return [*self.mode.plugins, *(() if self.own_levels else self.mode.opening), *self.mods]

    @cached_property
    def flow(self) -> Flow:
        flow = self._resource(self.mode.flow)
        return replace(flow, endless=False) if self.own_levels else flow

    def grid_for(self, level: Level) -> Grid:
        grid = self._resource(self.mode.grid)
        if not level.size:
            return grid
        grid = replace(grid, cols=level.size[0], rows=level.size[1])
        return self.mode.fit(grid) if self.mode.fit else grid

    def settings_of(self, level: Level) -> dict[str, Value]:
        """A Tiled map has no sections, so any of its properties that has a setting's name is that setting."""
        loose = {key: each for key, each in level.extras.items() if level.tiled and key.lower() in self.mode.options}
        return validate_settings(self.mode.settings, loose | dict(level.settings))

    def _resource(self, the_modes: T) -> T:
        """The mode's own, unless a plugin gives another."""
        given = [each for plugin in self.plugins for each in plugin.resources if type(each) is type(the_modes)]
        return given[-1] if given else the_modes

    @property
    def levels(self) -> Sequence[Level]:
        return self.own_levels or self.mode.levels

    @property
    def last_level(self) -> int:
        """Unless the flow is endless."""
        return max(len(self.levels), 1)

    def level(self, number: int) -> Level:
        if number <= len(self.levels):
            return self.levels[number - 1]
        return replace(self.own_levels[-1], rows=(), tiled=None) if self.own_levels else Level()  # a game may go on
