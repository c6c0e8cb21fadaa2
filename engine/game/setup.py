"""Everything that is chosen before a game starts, checked once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from engine.errors import PlayfieldError, blame
from engine.game.attempt import Referee
from engine.game.game import PLAYERS, Game, Mode
from engine.game.settings import Value, validate_settings
from engine.levels.level import Level
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems.outcome import Flow

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    game: Game
    mode: Mode  # with as many players as the setting `players` asks for, if it has that
    difficulty: str = "normal"
    settings: Mapping[str, Value] = field(default_factory=dict)  # only the settings that the user chose
    seed: int | None = None  # None: a new one for each game
    first_level: int = 1
    own_levels: tuple[Level, ...] = ()  # a user's, which are then the whole game
    mods: tuple[Plugin, ...] = ()
    saved: tuple[object, ...] = ()  # opening values, in place of those that `plugin.saved` declares

    def __post_init__(self) -> None:
        if PLAYERS in self.mode.options:
            declared = self.game.mode(self.mode.name)
            chosen = (self.settings_of(self.own_levels[0]) if self.own_levels else {}) | dict(self.settings)
            object.__setattr__(self, "mode", declared.for_players(int(chosen.get(PLAYERS, declared.players))))

    def with_players(self, count: int) -> "Setup":
        """The same setup for one of the mode's `player_counts`."""
        counts = self.mode.player_counts
        if type(count) is not int or count not in counts:
            span = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
            raise PlayfieldError(f"The mode {self.mode.name!r} cannot have {count!r} players. It takes {span}.")
        return self if count == self.mode.players else replace(self, settings={**self.settings, PLAYERS: count})

    def __deepcopy__(self, memo: object) -> "Setup":
        return self  # a Setup is immutable

    @property
    def plugins(self) -> list[Plugin]:
        """The game's plugins and then the mods, in the order of declaration."""
        return [*self._rules, *([self.referee.plugin] if self.referee else [])]

    @property
    def _rules(self) -> list[Plugin]:
        return [*self.mode.plugins, *(() if self.own_levels else self.mode.opening), *self.mods]

    @cached_property
    def referee(self) -> Referee | None:
        """The judge of the first level's challenge, if that level is a file with one."""
        if not (self.own_levels and (challenge := self.own_levels[0].challenge)):
            return None
        readouts = {label: read for plugin in self._rules for label, read in plugin.readouts.items()}
        with blame(self.own_levels[0].source):
            return Referee(challenge, self.mode, readouts)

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

    @cached_property
    def rooms(self) -> Sequence[Level]:
        """A user's own map comes first. It stands in for the room of its name, or else for the mode's first."""
        rooms = {room.name.lower(): room for room in self.mode.rooms}
        for own in reversed(self.own_levels if rooms else ()):
            replaced = rooms.pop(own.name.lower(), None) or rooms.pop(next(iter(rooms)))
            rooms = {replaced.name.lower(): replace(own, name=replaced.name)} | rooms
        return list(rooms.values())

    @property
    def levels(self) -> Sequence[Level]:
        """The maps, which are the rooms in a mode that has those."""
        return self.rooms or self.own_levels or self.mode.levels

    def needs_of(self, number: int) -> Sequence[str]:
        """The prefabs that a map must hold one of. Among rooms, only the first must."""
        return () if self.rooms and number > 1 else self.mode.needs

    @property
    def saved_kinds(self) -> list[type]:
        return [kind for plugin in self.plugins for kind in plugin.saved_kinds]

    @property
    def last_level(self) -> int:
        """The number of the level that wins the game, unless the flow is endless."""
        return 1 if self.rooms else max(len(self.levels), 1)

    def level(self, number: int) -> Level:
        if number <= len(self.levels):
            return self.levels[number - 1]
        is_own = self.own_levels and not self.rooms  # a user's settings go on holding in later, made-up levels
        return replace(self.own_levels[-1], rows=(), tiled=None) if is_own else Level()
