"""The id under which a browser stores a site's scores, settings and replays.

Nothing in a game can serve as that id: another creator's game may have the same name, edits change the code, and
itch.io gives each upload a new path. So the id is random, and a file beside the game remembers it for later exports.
"""

import os
import re
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path

import tomlkit

from engine.errors import PlayfieldError, blame
from engine.files import read_toml, replacing
from engine.game.game import Game
from engine.loader.discovery import game_path
from engine.userdata.home import home

IDS_FILE = "playfield-sites.toml"
_HEADING = """# A player's browser keeps each site's scores, settings and replays under the id below.
# Keep this file with your game, and in version control, so that the next export has the same id.
# If you copied the game from someone else, delete this file.
"""


def site_id(
    games: Sequence[Game], names: Sequence[str], mods: Sequence[Path], level: str | None, say: Callable[[str], None]
) -> str:
    """The id of the site of these games, made on its first export. `names`, `mods` and `level` are as typed."""
    extras = [*mods, Path(level)] if level and Path(level).is_file() else mods
    own_paths = [path.resolve() for path in (*filter(None, map(game_path, names)), *extras)]
    folders = [path if path.is_dir() else path.parent for path in own_paths]
    parts = [*sorted(game.name for game in games), *sorted(path.name for path in extras)]
    site = " + ".join(parts) if names else "all installed games"
    # Where the id may be noted, and under which key. Installed games and read-only folders use the fallback.
    places = [(folder / IDS_FILE, site) for folder in folders]
    fallback = home() / IDS_FILE, f"{site} in {min(folders)}" if folders else site
    for file, key in (*places, fallback):
        if known := _read_id(file, key):
            return known
    file, key = next((place for place in places if os.access(place[0].parent, os.W_OK)), fallback)
    _write_id(file, key, new := secrets.token_hex(8))
    say(f"This is a new site. Keep {file}, so that players keep their scores when you export it again.")
    return new


def _read_id(file: Path, key: str) -> str | None:
    if not file.exists():
        return None
    with blame(file):
        found = read_toml(file, 1).get(key)
        if found is not None and not (isinstance(found, str) and re.fullmatch(r"[\w-]{1,64}", found, re.ASCII)):
            raise PlayfieldError(f"The id of {key!r} must be up to 64 letters, digits and hyphens, in quotes.")
    return found


def _write_id(file: Path, key: str, new: str) -> None:
    document = tomlkit.parse(file.read_text("utf-8-sig") if file.exists() else _HEADING)
    document[key] = new
    with replacing(file) as stream:
        stream.write(tomlkit.dumps(document).encode())
