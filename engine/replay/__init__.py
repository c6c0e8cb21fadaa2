"""Replay files: a game's inputs, to check it, and its pictures, to watch it whatever has changed since."""

from engine.replay.reading import Replay
from engine.replay.storing import check_destination, store
from engine.replay.verifying import verify
from engine.replay.writing import Writer

__all__ = ["Replay", "Writer", "check_destination", "store", "verify"]
