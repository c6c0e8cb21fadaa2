"""Pickles a snapshot with its classes by name, so that it unpickles into the latest load of a creator's file.

Each environment loads a game or a mod afresh, and so has classes of its own. Plain pickling would refuse those.
"""

import pickle
from importlib import import_module
from io import BytesIO
from operator import attrgetter

from engine.ecs import Snapshot


class _ByName(pickle.Pickler):
    def persistent_id(self, value: object) -> tuple[str, str] | None:
        return (value.__module__, value.__qualname__) if isinstance(value, type) else None


class _FromName(pickle.Unpickler):
    def persistent_load(self, name: tuple[str, str]) -> object:
        return attrgetter(name[1])(import_module(name[0]))


def dump_snapshot(snapshot: Snapshot) -> bytes:
    _ByName(file := BytesIO()).dump(snapshot)
    return file.getvalue()


def load_snapshot(content: bytes) -> Snapshot:
    snapshot: Snapshot = _FromName(BytesIO(content)).load()
    return snapshot
