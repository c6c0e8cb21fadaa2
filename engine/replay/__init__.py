"""Replay files: a game's inputs, to check it, and its pictures, to watch it whatever has changed since."""

from engine.replay.destination import check_destination, store
from engine.replay.reader import Replay
from engine.replay.verifier import verify
from engine.replay.writer import Writer

__all__ = ["Replay", "Writer", "check_destination", "store", "verify"]
