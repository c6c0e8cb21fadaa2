"""The files in the player's `mods` and `levels` folders."""

import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal

from engine.files import replacing
from engine.userdata.home import home

Kind = Literal["mods", "levels"]

LONGEST_STEM = 50  # characters, which at four bytes each still fit a file system's 255


def folder_for(kind: Kind, game: str) -> Path:
    return home() / kind / safe_name(game)


def files_in(folder: Path) -> list[Path]:
    with suppress(OSError):  # there may be no such folder
        found = (path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
        return sorted(found, key=lambda path: path.name.lower())
    return []


def safe_name(name: str) -> str:
    """A name that is one visible file's on every system, whatever text it came as."""
    plain = "".join(each if each.isprintable() else "_" for each in re.sub(r'[<>:"/\\|?*]', "_", name))
    path = Path(plain.strip(". ") or "level")
    is_a_device = re.fullmatch(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", path.name, re.IGNORECASE)
    return f"{'_' if is_a_device else ''}{path.stem[:LONGEST_STEM]}{path.suffix[:10]}"


def add_level(game: str, name: str, content: bytes) -> Path:
    """Never replaces a file: a namesake gets a number, and the same file is not added twice."""
    first = folder_for("levels", game) / safe_name(name)
    for number in count(1):
        path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
        if not (path.exists() or path.is_symlink()):
            break
        with suppress(OSError):
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                return path
    with replacing(path) as file:
        file.write(content)
    return path
