"""A replay's pictures, with pause, speed and seeking."""

from engine.replay import Replay
from engine.shell.context import Context
from engine.shell.effects import Effects
from engine.shell.screen import Screen
from engine.shell.view import View
from engine.systems.space import clamp

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
SEEK_SECONDS = 5
TURNS_A_SECOND = 5
LONGEST_STEP = 0.25  # seconds; a stall should not skip anything


class Watching(Screen):
    def __init__(self, context: Context, replay: Replay) -> None:
        super().__init__(context)
        self._replay, self._last = replay, replay.header.ticks
        self.rate = TURNS_A_SECOND if replay.header.turn_based else replay.header.tick_rate
        self._speed, self._paused = SPEEDS.index(1), False
        self._seek(0)

    @property
    def tick(self) -> int:
        return int(self._place + 1e-6)

    @property
    def ended(self) -> bool:
        return self.tick == self._last and not self._effects

    @property
    def waiting(self) -> bool:
        return self._paused or self.ended

    def _seek(self, tick: float) -> None:
        self._place, self._effects = clamp(tick, 0, self._last), Effects()

    def press(self, key: str) -> None:
        stride = 1 if self._paused or self._replay.header.turn_based else SEEK_SECONDS * self.rate
        match key:
            case "escape" | "q":
                self.close()
            case "r" | "enter" | "space" | "p" | "click" if key == "r" or self.tick == self._last:
                self._seek(0)
                self._paused = False
            case "enter" | "space" | "p" | "click":
                self._paused = not self._paused
            case "left" | "right":
                self._seek(self.tick + (stride if key == "right" else -stride))
            case "up" | "down":
                self._speed = int(clamp(self._speed + (1 if key == "up" else -1), 0, len(SPEEDS) - 1))
            case _ if key.isdigit():
                self._seek(self._last * int(key) // 10)

    def advance(self, seconds: float) -> None:
        if not self._paused:
            seconds, before = min(seconds, LONGEST_STEP) * SPEEDS[self._speed], self.tick
            self._place = min(self._place + seconds * self.rate, self._last)
            self._effects.advance(seconds)
            for tick in range(before + 1, self.tick + 1):
                self._effects.add(self._replay.effects(tick))
                self.context.sounds.extend(self._replay.heard(tick))

    def view(self) -> View:
        state = "End" if self.tick == self._last else "Paused" if self._paused else f"x{SPEEDS[self._speed]}"
        place = f"{self._spell(self.tick)}/{self._spell(self._last)}"
        notice = f"{place}  {state}   Space pause  Left/Right seek  Up/Down speed  Q leave"
        progress = self.tick / max(self._last, 1)
        return View(self._replay.frame(self.tick), self._effects.view(), notice=notice, progress=progress)

    def _spell(self, tick: int) -> str:
        if self._replay.header.turn_based or self._paused:
            return str(tick)
        minutes, seconds = divmod(tick // self.rate, 60)
        return f"{minutes}:{seconds:02}"
