"""Writes the files of `playfield new`."""

from pathlib import Path

from engine.errors import PlayfieldError, harmless


def create_files(contents: dict[Path, bytes]) -> None:
    """Writes none of them if any exists already."""
    for path in contents:
        if path.exists() or path.is_symlink():
            raise PlayfieldError(f"{path} exists already, and nothing was written.")
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
            print(harmless(f"Wrote {path}"))
    except OSError as error:
        raise PlayfieldError(f"Cannot write {error.filename}: {error.strerror}.") from None
