"""Writes a site to a folder or a zip file, and keeps every file there that no export wrote."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from engine.errors import PlayfieldError
from engine.export.bundle import Files, zipped
from engine.export.receipt import RECEIPT, is_zip, read_receipt, receipt_for
from engine.files import replace_together


def check_place(path: Path) -> set[str]:
    """Refuses a place that holds anything but an earlier export. Returns the files that the earlier export wrote."""
    if not path.exists() or (path.is_dir() and not is_zip(path) and not any(path.iterdir())):
        return set()
    if (earlier := read_receipt(path)) is None:
        raise PlayfieldError(f"{path} exists, and is not an earlier export. Choose another name.")
    return earlier


def write_site(site: Files, path: Path) -> None:
    """Replaces the earlier export's files, and keeps those added since. A failure leaves the earlier export whole."""
    write = _write_zip if is_zip(path) else _write_folder
    write(site, path, check_place(path))


def _write_zip(site: Files, path: Path, earlier: set[str]) -> None:
    content = BytesIO(zipped(site | {RECEIPT: receipt_for(site)}))
    if path.exists():
        try:
            with ZipFile(path) as old, ZipFile(content, "a") as new:
                for entry in old.infolist():
                    if entry.filename in site.keys() - earlier:
                        raise _in_the_way(path / entry.filename)
                    if entry.filename not in (*earlier, RECEIPT):
                        new.writestr(entry, old.read(entry))
        except (BadZipFile, RuntimeError) as error:  # an entry is damaged, encrypted, or packed in an unknown way
            raise PlayfieldError(f"Cannot keep the files that were added to {path}: {error}.") from None
    replace_together({path: content.getvalue()})


def _write_folder(site: Files, path: Path, earlier: set[str]) -> None:
    for name in sorted(site.keys() - earlier):
        if (path / name).exists() or (path / name).is_symlink():
            raise _in_the_way(path / name)
    # The receipt goes first, so that an export which is killed can be made again. The page goes last.
    files = {path / name: site[name] for name in sorted(site, key="index.html".__eq__)}
    replace_together({path / RECEIPT: receipt_for({*earlier, *site})} | files)
    for old in (path / name for name in earlier - site.keys()):
        if old.parent.resolve().is_relative_to(path.resolve()):
            old.unlink(missing_ok=True)
            with suppress(OSError):  # the folder holds other files
                old.parent.rmdir()
    replace_together({path / RECEIPT: receipt_for(site)})


def _in_the_way(path: Path) -> PlayfieldError:
    return PlayfieldError(f"{path} is in the way, and is not from an earlier export.")
