"""The resources that a game declares with `plugin.saved`, in one file for all its modes."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from engine.errors import PlayfieldError, blame
from engine.files import replacing
from engine.game.setup import Setup
from engine.saves.archive import open_archive, pack_archive, refusing_damage, require_format
from engine.saves.state import decode_values, encode_values
from engine.userdata.saves import save_path, set_aside

NOUN = "file of saved resources"
FORMAT = 1
PART = "saved.msgpack"
MOST_UNPACKED = 16_000_000  # bytes


class _File(msgspec.Struct):
    playfield_saved: int
    resources: dict[str, bytes]  # by the name of the class


def _path(setup: Setup) -> Path:
    return save_path(".saved", setup.game.name)


def _read(setup: Setup) -> dict[str, bytes]:
    if not _path(setup).exists():
        return {}
    with open_archive(_path(setup), NOUN, MOST_UNPACKED) as archive:
        stored = msgspec.msgpack.decode(archive[PART], type=_File)
        require_format(stored.playfield_saved, FORMAT)
        return stored.resources


def read_saved(setup: Setup) -> tuple[object, ...]:
    """The stored values of what the mode declares. A file that cannot be opened is set aside, and the error says so."""
    try:
        with blame("What this game had saved cannot be opened"), refusing_damage(NOUN):
            stored = _read(setup) if setup.saved_kinds else {}
            migrated = [name for plugin in setup.plugins for name in plugin.migrations]
            names = dict.fromkeys([*migrated, *(kind.__name__ for kind in setup.saved_kinds)])
            values = [value for name in names if name in stored for value in decode_values(stored[name], setup)]
    except PlayfieldError as error:
        raise PlayfieldError(f"{error} The file is kept as {set_aside(_path(setup))}.") from None
    return tuple({type(value): value for value in values if type(value) in setup.saved_kinds}.values())


def write_saved(setup: Setup, values: Iterable[object]) -> None:
    """Leaves alone what the game's other modes and mods have saved."""
    with blame(_path(setup)):
        resources = _read(setup) | {type(value).__name__: encode_values([value], setup) for value in values}
        if len(content := msgspec.msgpack.encode(_File(FORMAT, resources))) > MOST_UNPACKED:
            raise PlayfieldError(f"A game can save {MOST_UNPACKED // 10**6} MB at most.")
    with replacing(_path(setup)) as file:
        file.write(pack_archive({PART: content}))
