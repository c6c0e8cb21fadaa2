"""The plugin that creators write: systems and prefabs, and also how things look and are written on a map."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path

from engine import ecs
from engine.errors import PlayfieldError, blame
from engine.play.art import Art, frames_from_png, frames_from_text, rgb
from engine.play.sound import Sound, parse, read_wav

Gauge = Callable[[ecs.World], int]


@dataclass(frozen=True, slots=True)
class Symbol:
    """What a map character stands for: a prefab, and the components that replace its own."""

    prefab: str
    components: tuple[object, ...] = ()


class Plugin(ecs.Plugin):
    """One feature of a game. What a later plugin declares under the same name replaces an earlier one's."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.art: dict[str, Art] = {}
        self.noises: dict[str, Sound] = {}
        self.symbols: dict[str, Symbol] = {}
        self.readouts: dict[str, Gauge] = {}

    def sprite(
        self,
        name: str,
        *,
        glyph: str,
        colour: str,
        tile: str | Sequence[str] = (),
        pixels: str = "",
        inks: Mapping[str, str] | None = None,
        png: Path | str | None = None,
        frames: int = 1,
    ) -> None:
        """Declares a picture, from `pixels` drawn in characters or from a `png` of so many `frames`.

        A terminal shows the `tile`, or one tile for each frame, and falls back on the ASCII `glyph`.
        """
        with blame(f"Sprite {name!r}"):
            if len(glyph) > 1:
                raise PlayfieldError(f"The glyph {glyph!r} must be one character. A `tile` can be two.")
            main = rgb(colour)
            bitmaps = frames_from_png(Path(png), frames) if png else frames_from_text(pixels, main, inks or {})
        self.art[name] = Art(name, glyph, (tile,) if isinstance(tile, str) else tuple(tile), main, bitmaps)

    def sprites(self, sheet: Traversable) -> None:
        """Declares the sprites of a TOML file. Each table is named for one and holds the arguments of `sprite`."""
        for name, arguments in tomllib.loads(sheet.read_text("utf-8-sig")).items():
            self.sprite(name, **arguments)

    def sound(self, name: str, recipe: str = "", *, wav: Path | str | None = None) -> None:
        """Declares what `play_sound(world, name)` plays: a recipe like "square 880>220 120ms", or a WAV file."""
        with blame(f"Sound {name!r}"):
            if not wav:
                parse(recipe)
            self.noises[name] = Sound(name, recipe, read_wav(Path(wav)) if wav else b"")

    def sounds(self, sheet: Traversable) -> None:
        """Declares the sounds of a TOML file of `name = "recipe"` lines."""
        for name, recipe in tomllib.loads(sheet.read_text("utf-8-sig")).items():
            self.sound(name, recipe)

    def symbol(self, character: str, prefab: str, *components: object) -> None:
        """Lets a character stand for a prefab on a map, and in `sim.text()` for what has these components."""
        check_symbol(character)
        self.symbols[character] = Symbol(prefab, components)

    def readout(self, label: str) -> Callable[[Gauge], Gauge]:
        """Shows what the function returns in the status line."""

        def declare(read: Gauge) -> Gauge:
            self.readouts[label] = read
            return read

        return declare


def check_symbol(character: str) -> None:
    if len(character) != 1 or character in ". " or not character.isprintable():
        raise PlayfieldError(f"{character!r} cannot be a map character. Use one visible character other than '.'.")
