"""What a player keeps between runs. A file that cannot be used is reported, left as it is, and played without."""

from engine.userdata.preferences import Preferences
from engine.userdata.scores import Entry, Result, Scores, Table

__all__ = ["Entry", "Preferences", "Result", "Scores", "Table"]
