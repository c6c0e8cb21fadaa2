"""What all screens share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engine.play.recording import Recording

if TYPE_CHECKING:
    from engine.shell.screen import Screen


@dataclass(slots=True)
class Context:
    stack: list[Screen] = field(default_factory=list)  # only the top one gets input and time
    recordings: list[Recording] | None = None  # where each game played is put, if anyone wants them
    notice: str = ""
    notice_seconds: float = 0

    def tell(self, notice: str, seconds: float = 6) -> None:
        """Shows a line at the bottom of whatever screen is up."""
        self.notice, self.notice_seconds = notice, seconds
