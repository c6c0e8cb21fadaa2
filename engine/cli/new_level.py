"""`playfield new level`: a Tiled map to start from, and a tileset of a game's pieces."""

import re
import shlex
from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from engine.cli.new_files import create_files
from engine.cli.options import ModeName
from engine.errors import PlayfieldError, harmless
from engine.frame.figure_reader import FigureReader
from engine.game.setup import Setup
from engine.graphics.drawings import Text
from engine.levels import maps
from engine.levels.tiled.copier import copy_of
from engine.levels.tiled.writer import NewTile, map_xml, sheet_of, tileset_xml
from engine.loader.choices import choose
from engine.loader.discovery import featured_game, installed_games
from engine.media.art import Bitmap
from engine.media.colours import rgb
from engine.plugin import Symbol
from engine.sim.simulation import Simulation
from engine.space.grid import Grid, GridCell


def level(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The map's name, with any folder in front.")],
    game: Annotated[str | None, typer.Option(metavar="NAME|FOLDER")] = None,
    mode: ModeName = None,
) -> None:
    """Write NAME.tmx, a map for the Tiled editor, with a tileset of the game's pieces."""
    game = game or featured_game(installed_games()).name
    setup, file = choose(game, mode=mode, seed=0), _file_for(name)
    if (first := setup.level(1)).tiled:
        file = file.with_suffix(Path(first.source).suffix)
        contents = {file: copy_of(Path(first.source), file.parent, _about(setup, file))}
    else:
        contents = _contents(setup, file)
    create_files(contents)
    print(harmless(f"Edit it:  tiled {shlex.quote(str(file))}"))
    print(harmless(f"Play it:  playfield play {shlex.quote(game)} --level {shlex.quote(str(file))} --dev"))
    if setup.rooms:
        names = {room.name.lower(): room.name for room in setup.rooms}
        room = names.get(_about(setup, file)["name"].lower(), first.name)
        print(
            harmless(f"It then stands in for the room {room!r}. To add it to the game, put it among the mode's rooms.")
        )


def _file_for(name: str) -> Path:
    typed = Path(name.strip())
    stem = re.sub(r"(?i)\.tmx$", "", typed.name)
    if not re.fullmatch(r"\w[\w .-]*", stem):
        raise PlayfieldError(f"{name!r} cannot be a level's name. Use letters, digits, spaces, dashes and underscores.")
    return typed.with_name(f"{stem}.tmx")


def _about(setup: Setup, file: Path) -> dict[str, str]:
    title = re.sub(r"[_-]+", " ", file.stem)
    blank = dict.fromkeys(("author", "hint", "solution"), "")
    return {"game": setup.game.name, "mode": setup.mode.name, "name": title[0].upper() + title[1:], **blank}


def _contents(setup: Setup, file: Path) -> dict[Path, bytes]:
    """The map starts as the game's first level, so that the map can be played at once."""
    sim, mode, first = Simulation(setup), setup.mode, setup.level(1)
    if not sim.assets.symbols:
        raise PlayfieldError(f"The game {setup.game.name!r} has no map characters. Declare them with plugin.symbol.")
    rows, legend = first.rows or _opening_rows(sim), maps.legend_for(first, sim.assets.symbols, sim.world)
    artist = _Artist(sim)
    tiles = {character: artist.piece(character, symbol) for character, symbol in legend.items()}
    gids = {character: gid for gid, character in enumerate(tiles, 1)}
    layer = [[gids.get(character, 0) for character in row] for row in rows]
    background = None if mode.ground else rgb(mode.background)  # a colour would hide the ground

    about: dict[str, bool | int | float | str] = {
        **_about(setup, file),
        **{f"settings.{key}": value for key, value in setup.settings_of(first).items()},
    }
    about |= {f"extras.{key}": each for key, each in first.extras.items() if isinstance(each, str | int | float)}
    tileset, image, listed = file.with_suffix(".tsx"), file.with_suffix(".png"), list(tiles.values())
    sheet_of(listed).image().save(png := BytesIO(), "PNG")
    return {
        file: map_xml(layer, artist.size, tileset.name, background, about),
        tileset: tileset_xml(setup.game.name, listed, image.name),
        image: png.getvalue(),
    }


def _opening_rows(sim: Simulation) -> list[str]:
    """The board as map rows, with only one of each prefab in `needs`. The game itself adds a second player's."""
    for prefab in sim.setup.mode.needs:
        for extra in sim.find(prefab)[1:]:
            sim.world.despawn(extra)
    return sim.text().splitlines()


class _Artist:
    """Spawns each piece to draw it, since some pieces get their sprite only as they spawn."""

    def __init__(self, sim: Simulation) -> None:
        self._sim, grid, zoom = sim, sim.world[Grid], sim.setup.mode.zoom
        self._reader = FigureReader(sim.world, sim.assets, zoom)
        self.size = max(grid.cell_width // zoom, 1), max(grid.cell_height // zoom, 1)

    def piece(self, character: str, symbol: Symbol) -> NewTile:
        symbols = self._sim.assets.symbols
        is_a_variant = (maps.first_symbol(symbols, symbol.prefab) or symbol) != symbol
        picture = self.picture(symbol.prefab, *symbol.components)
        if not any(picture.rgba[3::4]):
            picture = self.picture(Text(character))
        return NewTile(picture, symbol.prefab, {"symbol": character} if is_a_variant else {})

    def picture(self, *parts: object) -> Bitmap:
        """The tile for an entity with these parts. A sprite that is larger than a cell is shrunk to fit."""
        from PIL import Image, ImageChops

        entity, tile = self._sim.world.spawn(*parts, GridCell(1, 1)), Image.new("RGBA", self.size)
        for look in (each.look for each in self._reader.things((0, 0)) if each.entity == entity):
            shrink = min(1, *(room / max(side, 1) for room, side in zip(self.size, look.size, strict=True)))
            width, height = (max(round(side * shrink), 1) for side in look.size)
            image = look.bitmap.image().resize((width, height), Image.Resampling.NEAREST).rotate(-look.angle)
            image = ImageChops.multiply(image, Image.new("RGBA", image.size, look.tint))
            tile.alpha_composite(image, ((self.size[0] - width + 1) // 2, (self.size[1] - height + 1) // 2))
        self._sim.world.despawn(entity)
        return Bitmap.of(tile)
