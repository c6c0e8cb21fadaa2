"""A replay's pictures, with pause, speed and seeking."""

from dataclasses import replace
from itertools import starmap
from string import digits

from engine.media.sound import Sound
from engine.render.view import Keycap, View
from engine.replay import Replay
from engine.replay.playback import Playback
from engine.shell.screens.screen import Context, Screen
from engine.space.arithmetic import clamp

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SEEK_SECONDS = 5
LONGEST_STEP = 0.25  # seconds; a stall should not skip anything
HINT = "Enter {}   Left/Right seek   Up/Down speed   Esc back"


class Watching(Screen):
    bound = frozenset(digits)

    def __init__(self, context: Context, replay: Replay) -> None:
        super().__init__(context)
        self._playback, self._in_turns = Playback(replay), replay.header.turn_based
        self._speed, self._paused = SPEEDS.index(1), False
        if replay.header.shortfall:
            context.tell(replay.header.shortfall)

    @property
    def waiting(self) -> bool:
        return self._paused or self._playback.ended

    def press(self, key: str) -> None:
        playback = self._playback
        stride = 1 if self._paused or self._in_turns else SEEK_SECONDS * playback.rate
        match key:
            case "escape" | "q":
                self.close()
            case "r" | "enter" | "space" | "p" | "click" if key == "r" or playback.tick == playback.last:
                playback.seek(0)
                self._paused = False
            case "enter" | "space" | "p" | "click":
                self._paused = not self._paused
            case "left" | "right":
                playback.seek(playback.tick + (stride if key == "right" else -stride))
            case "up" | "down":
                self._speed = int(clamp(self._speed + (1 if key == "up" else -1), 0, len(SPEEDS) - 1))
            case _ if key in self.bound:
                playback.seek(playback.last * int(key) // 10)

    def advance(self, seconds: float) -> None:
        if not self._paused:
            self.context.sounds.extend(self._playback.advance(min(seconds, LONGEST_STEP) * SPEEDS[self._speed]))

    def tune(self) -> Sound | None:
        return self._playback.replay.tune(self._playback.tick)

    def view(self) -> View:
        tick, last, speed = self._playback.tick, self._playback.last, SPEEDS[self._speed]
        state = "End" if tick == last else "Paused" if self._paused else f"Speed x{speed}"
        verb = "Again" if tick == last else "Play" if self._paused else "Pause"
        place = f"Turn {tick:,} of {last:,}" if self._in_turns else f"{self._time(tick)} of {self._time(last)}"
        notice = f"{place}   {state}   {self.context.device.hint(HINT.format(verb.lower()))}".strip()
        keys = {"Back": "escape", "◀◀": "left", verb: "enter", "▶▶": "right", "Slow": "down", "Fast": "up"}
        toolbar = tuple(starmap(Keycap, keys.items()))
        return replace(self._playback.view(), notice=notice, progress=tick / max(last, 1), toolbar=toolbar)

    def _time(self, tick: int) -> str:
        """While the replay is paused, a step is one tick, so the time shows hundredths."""
        minutes, seconds = divmod(tick / self._playback.rate, 60)
        return f"{minutes:.0f}:{seconds:05.2f}" if self._paused else f"{minutes:.0f}:{int(seconds):02}"
