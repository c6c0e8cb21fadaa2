"""A feature in one piece: its prefabs, systems and handlers, and how its things look, sound and show on a map."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass, replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Self, TypeVar, get_args

from engine.ecs import (
    Adapter,
    Components,
    Entity,
    Handler,
    Hook,
    Phase,
    Rules,
    Stage,
    System,
    World,
    is_number,
    is_whole,
)
from engine.ecs.rules import check_function, function_name
from engine.ecs.state import field_types
from engine.ecs.store import require_kind
from engine.ecs.validation import admit
from engine.errors import PlayfieldError, blame, match_keys
from engine.files import FilePath, beside_the_caller, read_toml
from engine.media.art import Art, frames_from_text
from engine.media.colours import rgb
from engine.media.sheets import frames_from_sheet, frames_from_strip, main_colour
from engine.media.sound import Sound, read_sound

E = TypeVar("E")
F = TypeVar("F", bound=Callable[..., None])
SystemFunction = Callable[[World], None]
HandlerFunction = Callable[[World, E], None]
HookFunction = Callable[[World, Entity, Collection[type]], None]
AdapterFunction = Callable[[World, Components, Collection[type]], Components | None]
ReadoutFunction = Callable[[World], float | str | tuple[int, int]]
Migration = Callable[[dict[str, Any]], object]
R = TypeVar("R", bound=ReadoutFunction)


@dataclass(frozen=True, slots=True)
class Symbol:
    """What a map character stands for: a prefab, and the components that replace its own."""

    prefab: str
    components: tuple[object, ...] = ()


class Plugin(Rules):
    """Holds declarations, and no state. A later plugin's declaration replaces an earlier one of the same name."""

    def __init__(self, name: str) -> None:
        super().__init__(_name(name, "A plugin"))
        self.art: dict[str, Art] = {}
        self.audio: dict[str, Sound] = {}
        self.tunes: dict[str, Sound] = {}
        self.symbols: dict[str, Symbol] = {}
        self.readouts: dict[str, ReadoutFunction] = {}
        self.migrations: dict[str, Migration] = {}
        self.results: dict[str, bool] = {}  # for each readout, whether it is part of a level's result

    # Things

    def prefab(self, name: str, *components: object) -> None:
        """Declares what `world.spawn(name)` copies."""
        self.prefabs[_name(name, "A prefab")] = tuple(map(admit, components))

    def amend(self, name: str, *components: object) -> None:
        """Adds components to an earlier plugin's prefab, in place of its own of the same kinds."""
        self.amendments.append((_name(name, "A prefab"), tuple(map(admit, components))))

    def symbol(self, character: str, prefab: str, *components: object) -> None:
        """Lets a character stand for a prefab on a map, and in `sim.text()` for what has these components."""
        check_symbol(character)
        self.symbols[character] = Symbol(_name(prefab, "A prefab"), tuple(map(admit, components)))

    def resource(self, *values: object) -> None:
        """Gives each world its own copy of these, as `world[type(value)]`."""
        self.resources += (admit(value, "A resource") for value in values)

    # Rules

    def system(
        self,
        phase: Phase,
        *,
        every: int = 1,
        during: Stage | Iterable[Stage] = Stage.PLAYING,
        needs: type | None = None,
    ) -> Callable[[SystemFunction], SystemFunction]:
        """Runs the function in `phase`, on every `every`th tick of the stages in `during`.

        With `needs`, it is not called while no entity has that component.
        """
        if not isinstance(phase, Phase) or not is_whole(every) or every < 1:
            raise PlayfieldError(
                "A system needs a phase, and a whole `every` of 1 or more: @plugin.system(Phase.THINK, every=60)."
            )
        stages = tuple(during) if isinstance(during, Iterable) else (during,)
        if not stages or not all(isinstance(stage, Stage) for stage in stages):
            raise PlayfieldError(f"`during` takes a Stage, or several, and not {during!r}.")

        def declare(run: SystemFunction) -> SystemFunction:
            check_function(run, "A system", "world")
            self.systems.append(System(*self._rule(run), phase, stages, int(every), needs and require_kind(needs)))
            return run

        return declare

    def on(self, event: type[E], *traits: type) -> Callable[[HandlerFunction[E]], HandlerFunction[E]]:
        """Runs the function for each such event whose leading fields are entities with these traits."""
        subjects = _subjects(event, traits)

        def declare(run: HandlerFunction[E]) -> HandlerFunction[E]:
            check_function(run, "A handler", "world", "event")
            self.handlers.append(Handler(*self._rule(run), event, subjects))
            return run

        return declare

    def replace(self, name: str) -> Callable[[F], F]:
        """Runs the function in place of the system or handler called "plugin.function", just when that would run."""
        _name(name, "What is replaced")

        def declare(run: F) -> F:
            self.replacements[name] = run
            return run

        return declare

    def on_change(self, kind: type, *more: type) -> Callable[[HookFunction], HookFunction]:
        """Runs the function as soon as an entity gains, loses or is given a new one of these components.

        It also gets the kinds that the caller passed, as against a prefab's. A restore does not run it.
        """
        kinds: frozenset[type] = frozenset(map(require_kind, (kind, *more)))

        def declare(run: HookFunction) -> HookFunction:
            check_function(run, "A hook", "world", "entity", "given")
            self.hooks.append(Hook(*self._rule(run), kinds))
            return run

        return declare

    def adapter(self, *kinds: type) -> Callable[[AdapterFunction], AdapterFunction]:
        """For the engine's own components: see `Adapter`."""

        def declare(run: AdapterFunction) -> AdapterFunction:
            self.adapters.append(Adapter(run, frozenset(kinds)))
            return run

        return declare

    def readout(self, label: str, *, result: bool = False) -> Callable[[R], R]:
        """Shows what the function returns in the status line. A pair, `(3, 5)`, shows as "3/5", and "" hides it.

        With `result`, it is a tally that also shows when a level is cleared, and whose highest is kept.
        """
        _name(label, "A readout")

        def declare(read: R) -> R:
            check_function(read, "A readout", "world")
            self.readouts[label], self.results[label] = read, result
            return read

        return declare

    def migration(self, name: str) -> Callable[[Migration], Migration]:
        """Turns a saved instance of the class `name` into today's, if that class is gone or its fields have changed.

        The function is given the saved fields as a dict. If it returns None, the component or resource is dropped.
        """
        _name(name, "A migration")

        def declare(migrate: Migration) -> Migration:
            check_function(migrate, "A migration", "fields")
            self.migrations[name] = migrate
            return migrate

        return declare

    def _rule(self, run: Callable[..., None]) -> tuple[Callable[..., None], str, str]:
        """The fields that every system, handler and hook begins with."""
        return run, self.name, f"{self.name}.{function_name(run)}"

    # Pictures and sounds

    def sprite(
        self,
        name: str,
        *,
        glyph: str | None = None,
        colour: str | None = None,
        tile: str | Sequence[str] = (),
        pixels: str = "",
        inks: Mapping[str, str] | None = None,
        png: FilePath | None = None,
        frames: int = 1,
        size: Sequence[int] | None = None,
        cells: Iterable[int] | None = None,
        margin: int = 0,
        spacing: int = 0,
    ) -> None:
        """Declares a picture: `pixels` drawn in characters, a `png` of so many `frames`, or `cells` of one `size`.

        A terminal shows the `tile`, or one tile for each frame, and falls back on the ASCII `glyph`.
        """
        with blame(f"Sprite {_name(name, 'A sprite')!r}"):
            glyph = next(filter(str.isascii, name.strip()), "#") if glyph is None else glyph
            if len(glyph) > 1:
                raise PlayfieldError(f"The glyph {glyph!r} must be one character. A `tile` can be two.")
            if png and size is not None and frames == 1:
                bitmaps = frames_from_sheet(beside_the_caller(png), size, cells, margin, spacing)
            elif size is not None or cells is not None or margin or spacing:
                raise PlayfieldError("A sheet needs a `png` and the `size` of a cell, and takes no `frames`.")
            elif png:
                bitmaps = frames_from_strip(beside_the_caller(png), frames)
            else:
                bitmaps = frames_from_text(pixels, "white" if colour is None else colour, inks or {})
            main = main_colour(bitmaps[0]) if colour is None else rgb(colour)
            self.art[name] = Art(name, glyph, (tile,) if isinstance(tile, str) else tuple(tile), main, bitmaps)

    def sprites(self, file: FilePath | Traversable) -> None:
        """Declares the sprites of a TOML file. Each table is named for one and holds the arguments of `sprite`."""
        _declare_each(beside_the_caller(file), self.sprite, "png")

    def sound(self, name: str, recipe: str = "", *, wav: FilePath | None = None) -> None:
        """Declares what `play_sound(world, name)` plays: a recipe like "square 880>220 120ms", or a sound file."""
        with blame(f"Sound {name!r}"):
            self.audio[name] = read_sound(name, beside_the_caller(wav)) if wav else Sound.of(name, recipe)

    def sounds(self, file: FilePath | Traversable) -> None:
        """Declares the sounds of a TOML file, each as `name = "recipe"` or as `name = {wav = "file"}`."""
        _declare_each(beside_the_caller(file), self.sound, "wav")

    def music(self, name: str, recipe: str = "", *, wav: FilePath | None = None, volume: float = 1) -> None:
        """Declares a tune that `play_music(world, name)` loops: a recipe of up to three minutes, or a sound file."""
        with blame(f"Tune {_name(name, 'A tune')!r}"):
            if not is_number(volume) or not 0 <= volume <= 1:
                raise PlayfieldError(f"Its volume must be a number from 0 to 1, not {volume!r}.")
            tune = read_sound(name, beside_the_caller(wav)) if wav else Sound.of(name, recipe, loops=True)
            self.tunes[name] = replace(tune, volume=volume, loops=True)

    def assets(self, folder: FilePath | Traversable) -> Self:
        """Declares what a folder's `sprites.toml`, `sounds.toml` and any `music.toml` hold. Returns the plugin."""
        self.sprites(beside_the_caller(folder) / "sprites.toml")
        self.sounds(beside_the_caller(folder) / "sounds.toml")
        if (tunes := beside_the_caller(folder) / "music.toml").exists():
            _declare_each(tunes, self.music, "wav")
        return self


def _declare_each(file: Path, declare: Callable[..., None], path_key: str) -> None:
    """Calls `declare` for each entry of a TOML file. A path there counts from that file."""
    keys = list(inspect.signature(declare).parameters)[1:]
    with blame(file):
        for name, entry in read_toml(file, 16).items():
            with blame(f"[{name}]"):
                arguments = match_keys("key", entry, keys) if isinstance(entry, dict) else {keys[0]: entry}
            if path_key in arguments:
                arguments[path_key] = file.absolute().parent / str(arguments[path_key])
            try:
                declare(name, **arguments)
            except (TypeError, AttributeError) as error:
                raise PlayfieldError(f"[{name}] lacks a key, or has a value of the wrong kind: {error}.") from None


def check_symbol(character: str) -> None:
    if not isinstance(character, str) or len(character) != 1 or character in ". " or not character.isprintable():
        raise PlayfieldError(f"{character!r} cannot be a map character. Use one visible character other than '.'.")


def _name(name: str, owner: str) -> str:
    if not isinstance(name, str):
        raise PlayfieldError(f"{owner} needs a name in quotes here, and not {name!r}.")
    return name


def _subjects(event: type, traits: Sequence[type]) -> tuple[tuple[str, type], ...]:
    """Pairs each trait with the field of the event that it filters."""
    if not (isinstance(event, type) and is_dataclass(event)):
        raise PlayfieldError("A handler needs a dataclass as its event: @plugin.on(Destroyed).")
    # A creator may well annotate an entity as a plain int. The engine's own events always say Entity.
    hints, is_ours = field_types(event), event.__module__.startswith("engine.")
    names = [
        name
        for name, hint in hints.items()
        if (Entity in (hint, *get_args(hint)) if is_ours else hint not in (float, bool, str))
    ]
    if len(traits) > len(names) or names[: len(traits)] != list(hints)[: len(traits)]:
        raise PlayfieldError(
            f"{event.__name__} does not begin with {'an entity' if len(traits) == 1 else f'{len(traits)} entities'}, "
            "so a handler with these traits would never run."
        )
    return tuple(zip(names, map(require_kind, traits), strict=False))
