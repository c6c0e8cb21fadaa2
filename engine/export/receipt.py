"""Tells an earlier export from a creator's own files."""

import json
from collections.abc import Iterable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import msgspec

from engine.loader.release import RELEASE_FILE

RECEIPT = "playfield-files.json"  # in a site, the list of the files that the export wrote


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def receipt_for(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=1).encode()


def read_receipt(site: Path) -> set[str] | None:
    """The files that an export wrote to this folder or zip file. None if no export did."""
    try:
        if is_zip(site):
            with ZipFile(site) as archive:
                return msgspec.json.decode(archive.read(RECEIPT), type=set[str])
        return msgspec.json.decode((site / RECEIPT).read_bytes(), type=set[str])
    except (OSError, BadZipFile, KeyError, msgspec.DecodeError):
        return None


def is_an_app(path: Path) -> bool:
    """An app's table of contents names the release's file."""
    return path.is_file() and path.suffix in ("", ".exe") and f"{RELEASE_FILE}\0".encode() in path.read_bytes()


def is_an_export(path: Path) -> bool:
    return read_receipt(path) is not None or is_an_app(path)
