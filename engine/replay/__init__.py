"""Replay files: a game's inputs, to check it, and its pictures, to watch it whatever has changed since."""

from engine.replay.reading import Replay
from engine.replay.verifying import verify
from engine.replay.writing import check_destination, save

__all__ = ["Replay", "check_destination", "save", "verify"]
