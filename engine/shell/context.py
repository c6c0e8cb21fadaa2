"""What all screens share."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from engine.errors import PlayfieldError
from engine.play.recording import Recording
from engine.play.sound import Sound
from engine.profile import Preferences, Scores
from engine.profile.home import home, scores_path

if TYPE_CHECKING:
    from engine.shell.screen import Screen

TROUBLE_SECONDS = 15


class Context:
    def __init__(self, recordings: list[Recording] | None = None) -> None:
        self.stack: list[Screen] = []  # only the top one gets input and time
        self.recordings = recordings  # where each game played is put, if anyone wants them
        self.sounds: deque[Sound] = deque(maxlen=16)  # until a front end takes them
        self.preferences, self.scores = Preferences(home() / "settings.toml"), Scores(scores_path())
        self.initials = "AAA"
        self.has_pad = False
        self.notice, self.notice_seconds = "", 0.0

    def tell(self, notice: str, seconds: float = 6) -> None:
        """Shows a line at the bottom of whatever screen is up."""
        self.notice, self.notice_seconds = notice, seconds

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Trouble with the player's files is told, after any other that is still showing, and play goes on."""
        try:
            yield
        except PlayfieldError as error:
            earlier = self.notice if self.notice_seconds >= TROUBLE_SECONDS and str(error) not in self.notice else ""
            self.tell(f"{earlier} {error}".strip(), TROUBLE_SECONDS)
