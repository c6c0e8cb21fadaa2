"""How a game describes itself."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from importlib.resources.abc import Traversable
from itertools import product

from engine.ecs import World
from engine.errors import match
from engine.play.keys import Binding, check_bindings
from engine.play.levels import Level
from engine.play.plugin import Plugin
from engine.play.settings import NoSettings, Option, options_of
from engine.systems.controls import Input
from engine.systems.flow import Flow
from engine.systems.space import Grid


@dataclass(frozen=True, eq=False)
class Mode:
    """One way to play a game: a list of plugins, and the data that they run on."""

    name: str
    _: KW_ONLY
    summary: str = ""
    instructions: str = ""

    plugins: Sequence[Plugin]
    opening: Sequence[Plugin] = ()  # what fills the playfield when no map of the user's does
    settings: type = NoSettings
    grid: Grid
    flow: Flow = field(default_factory=Flow)
    levels: Sequence[Level] = ()
    needs: Sequence[str] = ()  # the prefabs that a map must hold exactly one of
    goals: Sequence[str] = ()  # the prefabs, other than a Target, without one of which a map cannot be won
    fit: Callable[[Grid], Grid] | None = None  # the playfield for a map of this size, if it is not the map's own

    turn_based: bool = False  # each key is one tick
    tick_rate: int = 60  # a second; in a turn-based mode, how fast a held key or the menu's bot goes
    bindings: Sequence[Binding] = ()
    pointer: str = ""  # what the pointer does, if anything
    axes: Sequence[Sequence[str]] = ()  # groups of actions; one from each group can be done at once
    bot: Callable[[World], Input] | None = None  # only reads the world, and keeps no state

    zoom: int = 1  # playfield pixels to one pixel of a sprite
    view: tuple[int, int] | None = None  # the most cells in sight, across and down; it follows the Player
    glide: float = 0  # the seconds that a move takes to show in a window
    ground: str = ""  # a sprite that tiles the playfield
    background: str = "black"
    level_noun: str = "Level"
    life_sprite: str = ""
    status_below: bool = False

    def __post_init__(self) -> None:
        check_bindings(self.bindings)
        for axis in self.axes:
            for action in axis:
                match("action", action, self.actions)

    @property
    def actions(self) -> list[str]:
        return list(dict.fromkeys(action for binding in self.bindings for action in binding.actions))

    @property
    def combinations(self) -> list[tuple[str, ...]]:
        """Each set of actions that makes sense in one tick, from doing nothing on."""
        if not self.axes:
            return list(dict.fromkeys([(), *(binding.actions for binding in self.bindings)]))
        return [tuple(filter(None, pick)) for pick in product(*(("", *axis) for axis in self.axes))]

    def grid_for(self, level: Level) -> Grid:
        if not level.rows:
            return self.grid
        grid = replace(self.grid, cols=len(level.rows[0]), rows=len(level.rows))
        return self.fit(grid) if self.fit else grid

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.settings)

    @property
    def has_difficulties(self) -> bool:
        return any(len(set(option.defaults.values())) > 1 for option in self.options.values())


@dataclass(frozen=True, eq=False)
class Game:
    """What a `playfield.games` entry point names. The first mode is the default."""

    name: str
    _: KW_ONLY
    summary: str = ""
    modes: Sequence[Mode]
    creature_template: Traversable | None = None  # the folder that `playfield new creature` copies

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").title()

    def mode(self, name: str | None = None) -> Mode:
        modes = {mode.name: mode for mode in self.modes}
        return self.modes[0] if name is None else modes[match("mode", name, modes)]
