"""Writes the files of `playfield new`: all of them, or none."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from engine.errors import PlayfieldError, harmless
from engine.files import making_folder


def create_files(contents: dict[Path, bytes]) -> None:
    """Never overwrites a file. After a failure, nothing is left that would block another try."""
    for path in contents:
        if path.exists() or path.is_symlink():
            raise PlayfieldError(f"{path} exists already, and nothing was written.")
    with ExitStack() as undo_on_failure:
        for path, content in contents.items():
            try:
                undo_on_failure.enter_context(making_folder(path.parent))
                with path.open("xb") as file:
                    undo_on_failure.enter_context(_removed_on_failure(path))
                    file.write(content)
            except OSError as error:
                raise PlayfieldError(f"Cannot write {path}: {error.strerror}. Nothing was written.") from None
    for path in contents:
        print(harmless(f"Wrote {path}"))


@contextmanager
def _removed_on_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        path.unlink()
        raise
