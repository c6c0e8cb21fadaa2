"""Effects on the front end's clock."""

from collections.abc import Iterable

from engine.play.frame import Effect


class Effects:
    def __init__(self) -> None:
        self._running: list[tuple[Effect, float]] = []  # each with its age

    def __bool__(self) -> bool:
        return bool(self._running)

    def add(self, effects: Iterable[Effect]) -> None:
        self._running += [(effect, 0) for effect in effects if effect.seconds > 0]

    def advance(self, seconds: float) -> None:
        self._running = [(effect, age + seconds) for effect, age in self._running if age + seconds < effect.seconds]

    def view(self) -> tuple[tuple[Effect, float], ...]:
        return tuple((effect, age / effect.seconds) for effect, age in self._running)
