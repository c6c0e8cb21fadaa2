"""The part of a plugin that declares pictures, fonts and sounds."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Self

from engine.ecs import is_number, is_whole
from engine.errors import PlayfieldError, blame, match_keys, require_name
from engine.files import FilePath, beside_the_caller, read_toml
from engine.media.art import Art, frames_from_text
from engine.media.colours import rgb
from engine.media.font_files import read_font
from engine.media.monogram import with_letter
from engine.media.sheets import frames_from_sheet, frames_from_strip, main_colour
from engine.media.sound import Sound, read_sound
from engine.media.typeface import LARGEST_SIZE, Font


class MediaDeclarations:
    def __init__(self) -> None:
        self.art: dict[str, Art] = {}
        self.fonts: dict[str, Font] = {}
        self.audio: dict[str, Sound] = {}
        self.tunes: dict[str, Sound] = {}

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
        letter: str = "",
    ) -> None:
        """Declares a picture: `pixels` drawn in characters, a `png` of so many `frames`, or `cells` of one `size`.

        A terminal shows the `tile`, or one tile for each frame, and falls back on the ASCII `glyph`.
        A `letter` is written in the middle of each frame.
        """
        with blame(f"Sprite {require_name(name, 'A sprite')!r}"):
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
            if letter:
                bitmaps = tuple(with_letter(each, letter) for each in bitmaps)
            main = main_colour(bitmaps[0]) if colour is None else rgb(colour)
            self.art[name] = Art(name, glyph, (tile,) if isinstance(tile, str) else tuple(tile), main, bitmaps)

    def sprites(self, file: FilePath | Traversable) -> None:
        """Declares the sprites of a TOML file. Each table is named for one and holds the arguments of `sprite`."""
        _declare_each(beside_the_caller(file), self.sprite, "png")

    def font(self, name: str, *, ttf: FilePath, size: int) -> None:
        """Declares a font for `Text(..., font=name)`. Its `size` is the height of its em, in the pixels of a sprite."""
        with blame(f"Font {require_name(name, 'A font')!r}"):
            if not (is_whole(size) and 4 <= size <= LARGEST_SIZE):
                raise PlayfieldError(f"Its size must be a whole number from 4 to {LARGEST_SIZE}, not {size!r}.")
            self.fonts[name] = read_font(beside_the_caller(ttf), int(size))

    def sound(self, name: str, recipe: str = "", *, wav: FilePath | None = None) -> None:
        """Declares what `play_sound(world, name)` plays: a recipe like "square 880>220 120ms", or a sound file."""
        with blame(f"Sound {name!r}"):
            self.audio[name] = read_sound(name, beside_the_caller(wav)) if wav else Sound.of(name, recipe)

    def sounds(self, file: FilePath | Traversable) -> None:
        """Declares the sounds of a TOML file, each as `name = "recipe"` or as `name = {wav = "file"}`."""
        _declare_each(beside_the_caller(file), self.sound, "wav")

    def music(self, name: str, recipe: str = "", *, wav: FilePath | None = None, volume: float = 1) -> None:
        """Declares a tune that `play_music(world, name)` loops: a recipe of up to three minutes, or a sound file."""
        with blame(f"Tune {require_name(name, 'A tune')!r}"):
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
