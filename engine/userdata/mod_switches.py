"""The player's mods.json: which mods are switched on. It lies outside `mods/`, so a copied folder switches none on."""

import msgspec

from engine.errors import PlayfieldError, sentence
from engine.files import replacing
from engine.userdata.home import home

FORMAT = 1


class ModSwitches(msgspec.Struct):
    format: int = FORMAT
    warned: bool = False  # the player has been told that a mod is a program
    on: dict[str, list[str]] = {}  # each game's mods, such as "examples/ice.py" and "mods/lava.py"
    loading: str = ""  # the mod that is being imported. One that hangs or ends the program leaves its name here


def read_switches() -> ModSwitches:
    path = home() / "mods.json"
    try:
        switches = msgspec.json.decode(path.read_text("utf-8-sig"), type=ModSwitches)
        if switches.format != FORMAT:
            raise ValueError(f"it is in format {switches.format}, and this Playfield reads format {FORMAT}")
    except (FileNotFoundError, NotADirectoryError):
        return ModSwitches()
    except (OSError, ValueError, RecursionError) as error:
        cause = sentence(error.strerror if isinstance(error, OSError) else error)
        raise PlayfieldError(f"A fault in {path}: {cause} The file is left as it is.") from None
    return switches


def write_switches(switches: ModSwitches) -> None:
    read_switches()  # raises for a damaged or newer file, which must not be replaced
    with replacing(home() / "mods.json") as file:
        file.write(msgspec.json.format(msgspec.json.encode(switches)) + b"\n")
