"""Takes the creator's user name out of the copy of Python that goes into an app.

A Python that was installed in the home folder, as by pyenv or uv, holds its own path in its settings and its libraries.
"""

import os
import sys
from pathlib import Path


def anonymous_copy(file: Path, copy: Path) -> Path:
    """Returns `file` if it needs no change, and otherwise writes `copy` and returns that.

    The new path has the same length as the old, so no offset in a library moves. Windows' and macOS's libraries are
    signed, and stay as they are.
    """
    home, content = Path.home(), file.read_bytes()
    prefixes = [each for each in (Path(sys.base_prefix), Path(sys.base_prefix).resolve()) if home in each.parents]
    if home == home.parent or not (file.suffix == ".py" or content.startswith(b"\x7fELF")):
        return file
    changed, length = content, len(os.fsencode(home))
    for prefix in map(os.fsencode, prefixes):
        changed = changed.replace(prefix, b"/".ljust(length, b"_") + prefix[length:])
    if changed == content:
        return file
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(changed)
    return copy
