"""The files that are dropped on the page together, such as a map with its tilesets and pictures."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.errors import PlayfieldError
from engine.media.art import Bitmap, keep_decoded
from engine.shell import Shell
from engine.shell.drops import main_file
from engine.userdata.collection import safe_name

TOGETHER = " Drop a map together with its tilesets and pictures, which must all lie in one folder."


class DroppedFiles:
    def __init__(self) -> None:
        self._files: dict[str, tuple[bytes, Bitmap | None]] = {}

    def add(self, name: str, content: bytes, picture: Bitmap | None = None) -> None:
        self._files[safe_name(name)] = content, picture

    def open_in(self, shell: Shell) -> str:
        """Returns what went wrong, if anything."""
        files, self._files = self._files, {}
        with TemporaryDirectory() as folder:
            for name, (content, picture) in files.items():
                Path(folder, name).write_bytes(content)
                if picture:
                    keep_decoded(Path(folder, name), picture)
            try:
                shell.open_file(main_file([Path(folder, name) for name in files]))
            except PlayfieldError as error:
                return str(error).replace(folder + os.sep, "") + (TOGETHER if "No such file" in str(error) else "")
        return ""
