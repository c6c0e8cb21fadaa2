"""How a game describes itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from importlib.resources.abc import Traversable
from itertools import chain, product
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from engine.ecs import Need, Size, Validated, is_whole, validate
from engine.errors import PlayfieldError, blame, match, unknown
from engine.files import FilePath, beside_the_caller, callers_file
from engine.game.bindings import Binding, check_bindings, with_directions
from engine.game.settings import NoSettings, Option, options_of
from engine.input.inputs import Input
from engine.input.players import MOST_PLAYERS, for_player, of_player, owner_of, require_player
from engine.input.ui_actions import UI_ACTIONS
from engine.levels.level import Level, LevelReader
from engine.media.art import Bitmap
from engine.media.colours import opaque
from engine.media.sheets import frames_from_strip
from engine.media.sound import Sound
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.systems.outcome import Flow


def _one(kind: type) -> Need:
    return Need(f"a {kind.__name__}", lambda value: isinstance(value, kind))


def _list_of(kind: type) -> Need:
    def holds(value: object) -> bool:
        return isinstance(value, list | tuple) and all(isinstance(each, kind) for each in value)

    return Need(f"a list of {kind.__name__}", holds)


def _from_one_to(most: int) -> Need:
    return Need(f"a whole number from 1 to {most}", lambda value: is_whole(value) and 1 <= value <= most)


def _is_a_view(view: Any) -> bool:
    return view is None or (
        isinstance(view, Sequence) and [type(side) is int and side > 0 for side in view] == [True] * 2
    )


def _are_paths(paths: object) -> bool:
    return isinstance(paths, list | tuple) and all(each and isinstance(each, str | PathLike) for each in paths)


_VIEW = Need("two whole numbers of cells, such as (20, 10)", _is_a_view)
_SCORE = Need('"each", "shared" or "hidden"', lambda score: score in ("each", "shared", "hidden"))
_FUNCTIONS = Need("a list of functions", lambda value: isinstance(value, list | tuple) and all(map(callable, value)))
_PATHS = Need('a list of paths, such as ["maps"]', _are_paths)
PLAYERS = "players"  # the setting that lets a player choose how many play

Plugins = Annotated[Sequence[Plugin], _list_of(Plugin)]
Names = Annotated[Sequence[str], _list_of(str)]


@dataclass(frozen=True, eq=False)
class Mode(Validated):
    """One way to play a game: a list of plugins, and the data that they run on."""

    name: str
    _: KW_ONLY
    summary: str = ""
    instructions: str = ""

    plugins: Plugins
    opening: Plugins = ()  # fill the playfield, unless a user's map or a scene does
    settings: type = NoSettings
    grid: Annotated[Grid, _one(Grid)]
    flow: Annotated[Flow, _one(Flow)] = field(default_factory=Flow)
    levels: Annotated[Sequence[Level], _list_of(Level)] = ()
    rooms: Annotated[
        Sequence[Level], _list_of(Level)
    ] = ()  # in place of levels: places that are kept as they were left
    needs: Names = ()  # the prefabs that a map must hold exactly one of
    goals: Names = ()  # the prefabs, other than a Target, without one of which a map cannot be won
    fit: Callable[[Grid], Grid] | None = None  # makes the playfield's Grid from a map's Grid

    players: Annotated[int, _from_one_to(MOST_PLAYERS)] = 1
    score: Annotated[str, _SCORE] = "each"
    turn_based: bool = False  # each key is one tick
    tick_rate: Annotated[int, _from_one_to(1000)] = 60  # a second; in turns, how fast a held key repeats
    bindings: Annotated[Sequence[Binding], _list_of(Binding)] = ()
    pointer: str = ""  # what the pointer does, if anything
    sticks: Names = ()  # the names of a gamepad's left stick, and of its right
    axes: Sequence[Sequence[str]] = ()  # groups of actions; one from each group can be done at once
    bot: Callable[..., Input] | None = None  # takes the world and perhaps a player's number, and only reads

    zoom: Annotated[int, _from_one_to(64)] = 1  # playfield pixels to one pixel of a sprite
    view: Annotated[tuple[int, int] | None, _VIEW] = None  # the most cells in sight, across and down
    own_views: bool = False  # each player has a camera, for a screen of their own
    shared_view: Annotated[tuple[int, int] | None, _VIEW] = None  # in place of `view`, where people share a screen
    glide: Size = 0  # the seconds that a move takes to show in a window
    ground: str = ""  # a sprite that tiles the playfield
    background: str = "black"
    music: str = ""  # the tune at the start
    level_noun: str = "Level"
    life_sprite: str = ""
    status_below: bool = False
    status_line: bool = True
    rewind: bool = True  # the player can go back in time, or undo turns

    def __post_init__(self) -> None:
        for each in (self, self.grid, self.flow):
            validate(each)
        opaque(self.background)
        options_of(self.settings)
        if len(self.sticks) > 2 or len(set(self.sticks)) < len(self.sticks):
            raise PlayfieldError(f"A mode has one stick or two, each with a name of its own, unlike {self.sticks!r}.")
        if self.own_views and not self.view:
            raise PlayfieldError("A mode with own_views needs a view, such as view=(20, 15).")
        if self.shared_view and not self.own_views:
            raise PlayfieldError("A shared_view is for a mode with own_views. In any other, give it as the view.")
        _check_rooms(self)
        if self.sticks:
            object.__setattr__(self, "bindings", with_directions(self.bindings))
        check_bindings(self.bindings)
        for action in chain.from_iterable(binding.actions for binding in self.bindings):
            with blame(f"The binding {action!r}"):
                require_player(owner_of(action)[0], self.players)
        for axis in self.axes:
            for action in axis:
                match("action", action, self.actions)

    @property
    def seats(self) -> range:
        """The players' numbers."""
        return range(1, self.players + 1)

    @property
    def player_counts(self) -> range:
        """How many can play: the limits of its setting `players`, if it has one."""
        least, most = self.options[PLAYERS].between if PLAYERS in self.options else (self.players, self.players)
        return range(int(least), int(most) + 1)

    def for_players(self, count: int) -> "Mode":
        """The same mode for another of its `player_counts`, without the keys of any player who is left out."""
        if count != self.players and count not in self._variants:
            bindings = [each for each in self.bindings if each.player <= count]
            self._variants[count] = replace(self, players=count, bindings=bindings)
        return self._variants.get(count, self)

    @cached_property
    def _variants(self) -> dict[int, "Mode"]:
        return {}

    @property
    def viewers(self) -> range:
        """The players who have cameras of their own."""
        return self.seats if self.own_views else range(0)

    def view_of(self, viewer: int | None) -> tuple[int, int] | None:
        """The most cells that a player sees in their own view, or with None that people see on a shared screen."""
        return self.view if viewer else self.shared_view or self.view

    @cached_property
    def actions(self) -> list[str]:
        """Every player has all that any has a key for, since a gamepad or the bot may play."""
        plain = dict.fromkeys(owner_of(action)[1] for binding in self.bindings for action in binding.actions)
        return [action for player in self.seats for action in for_player(player, plain)]

    def named(self, actions: Iterable[str]) -> tuple[str, ...]:
        """The actions that a person meant."""
        return tuple(match("action", str(each).strip().removeprefix("1:"), self._all_actions) for each in actions)

    @cached_property
    def _all_actions(self) -> list[str]:
        return [*self.actions, *(action for player in self.seats for action in for_player(player, UI_ACTIONS))]

    @property
    def combinations(self) -> list[tuple[str, ...]]:
        """Each set of one player's actions that makes sense in one tick, from doing nothing on."""
        if not self.axes:
            return list(dict.fromkeys([(), *(of_player(each.player, each.actions) for each in self.bindings)]))
        return [tuple(filter(None, pick)) for pick in product(*(("", *axis) for axis in self.axes))]

    @property
    def title(self) -> str:
        return title_from(self.name)

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.settings)

    @property
    def has_difficulties(self) -> bool:
        return any(len(set(option.defaults.values())) > 1 for option in self.options.values())


def _check_rooms(mode: Mode) -> None:
    names = [room.name.lower() for room in mode.rooms]
    if names and mode.levels:
        raise PlayfieldError("A mode has levels or rooms, and not both. For the next floor, enter a room.")
    if not all(names) or len(set(names)) < len(names):
        raise PlayfieldError(f"Each room needs a name of its own, unlike {[room.name for room in mode.rooms]}.")


def title_from(name: str) -> str:
    return name.replace("_", " ").title()


def _check_players(mode: Mode) -> None:
    if option := mode.options.get(PLAYERS):
        least, most = option.between
        is_sound = option.kind is int and 1 <= least <= mode.players <= most <= MOST_PLAYERS
        if not is_sound or set(option.defaults.values()) != {mode.players}:
            raise PlayfieldError(
                f"The setting {PLAYERS!r} chooses how many play the mode {mode.name!r}. Give it the mode's own number "
                f"as its one default, and limits from 1 to {MOST_PLAYERS}: "
                f"setting({mode.players}, ..., between=({mode.players}, {MOST_PLAYERS})). Or give it another name."
            )


def _check_challenges(game: "Game") -> None:
    names = [level.name.lower() for level in game.challenges]
    for level in game.challenges:
        with blame(level.source):
            game.mode(level.mode)
            if not (level.challenge and level.name and names.count(level.name.lower()) == 1):
                raise PlayfieldError("Each of a game's challenges needs a name of its own, and a [challenge].")
    for level in (level for mode in game.modes for level in (*mode.levels, *mode.rooms) if level.challenge):
        with blame(level.source):
            raise PlayfieldError("A level with a [challenge] is played alone. List it in Game(challenges=...).")


@dataclass(frozen=True, eq=False)
class Game(Validated):
    """What a `playfield.games` entry point names. The first mode is the default."""

    name: str
    _: KW_ONLY
    title: str = ""  # made from the name, if it is empty
    icon: FilePath = ""  # a sprite's name, or the path of a PNG file
    menu: bool = True  # or else it opens straight into its first mode
    summary: str = ""
    modes: Annotated[Sequence[Mode], _list_of(Mode)]
    creature_template: Traversable | None = None  # the folder that `playfield new creature` copies
    mod_templates: Mapping[str, Traversable] = field(default_factory=dict)  # the same for each kind of `new mod`
    challenges: Annotated[Sequence[Level], _list_of(Level)] = ()
    first_mode: str = ""  # the best for a newcomer, which a menu leads with
    music: str = ""  # the tune for the menu, which a plugin of one of its modes declares
    level_readers: Annotated[Sequence[LevelReader], _FUNCTIONS] = ()  # for level files in formats of its own
    source: Path = field(default_factory=callers_file, init=False, repr=False)  # the file that declares it
    icon_bitmap: Bitmap | None = field(default=None, init=False, repr=False)
    featured: bool = False  # the default game, where none is named
    files: Annotated[Sequence[FilePath | Traversable], _PATHS] = ()  # files and folders that an export must take

    def __post_init__(self) -> None:
        validate(self)
        object.__setattr__(self, "files", [beside_the_caller(path).absolute() for path in self.files])
        names = [mode.name.lower() for mode in self.modes]
        if not names or len(set(names)) < len(names):
            raise PlayfieldError(f"The game {self.name!r} needs at least one mode, and a different name for each.")
        for mode in self.modes:
            _check_players(mode)
        _check_challenges(self)
        object.__setattr__(self, "first_mode", self.mode(self.first_mode or None).name)
        if self.music and self.tune is None:
            raise unknown("tune", self.music, self._tunes)
        object.__setattr__(self, "title", " ".join(self.title.split()) or title_from(self.name))
        object.__setattr__(self, "icon_bitmap", self._read_icon())

    def _read_icon(self) -> Bitmap | None:
        art = {name: each for mode in self.modes for plugin in mode.plugins for name, each in plugin.art.items()}
        if not self.icon or self.icon in art:
            return art[str(self.icon)].frames[0] if self.icon else None
        if not Path(self.icon).suffix:
            raise unknown("sprite", self.icon, art)
        with blame("The game's icon"):
            return frames_from_strip(beside_the_caller(self.icon), 1)[0]

    @cached_property
    def _tunes(self) -> dict[str, Sound]:
        return {name: tune for mode in self.modes for plugin in mode.plugins for name, tune in plugin.tunes.items()}

    @property
    def tune(self) -> Sound | None:
        return self._tunes.get(self.music)

    @property
    def modes_for_a_menu(self) -> list[Mode]:
        """The best for a newcomer comes first."""
        return sorted(self.modes, key=lambda mode: mode.name != self.first_mode)

    def mode(self, name: str | None = None) -> Mode:
        modes = {mode.name: mode for mode in self.modes}
        return self.modes[0] if name is None else modes[match("mode", name, modes)]
