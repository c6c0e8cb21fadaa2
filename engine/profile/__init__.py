"""What a player keeps between runs. A file that cannot be used is reported, left as it is, and played without."""

from engine.profile.preferences import Preferences
from engine.profile.scores import Entry, Scores, Table

__all__ = ["Entry", "Preferences", "Scores", "Table"]
