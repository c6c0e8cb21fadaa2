"""Loops one tune at a time."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from pyglet import media

from engine.media.sound import Sound, loudness
from engine.window.speaker import source_of


class Jukebox:
    def __init__(self, new_player: Callable[[], media.Player] = media.Player) -> None:
        self._new_player = new_player
        self._tune: Sound | None = None
        self._player: media.Player | None = None
        self._volume = 0.0
        self._loader = ThreadPoolExecutor(1)  # making a tune's samples would hold up many frames
        self._loading: Future[media.Source | None] | None = None

    def play(self, tune: Sound | None, volume: float) -> None:
        """Call it on every frame. At a volume of 0 the tune waits where it is."""
        with suppress(Exception):  # each audio driver has errors of its own, and the next tune tries again
            if tune is not self._tune and (volume or not tune):
                self._change_to(tune)
            if self._loading and self._loading.done():
                self._start(self._loading)
            if self._player and volume != self._volume:
                self._volume, self._player.volume = volume, loudness(volume)
                (self._player.play if volume else self._player.pause)()

    def _change_to(self, tune: Sound | None) -> None:
        old, self._player, self._tune, self._volume = self._player, None, tune, 0
        self._loading = self._loader.submit(source_of, tune) if tune else None
        if old:
            old.pause()
            old.delete()

    def _start(self, loaded: "Future[media.Source | None]") -> None:
        self._loading = None
        if source := loaded.result():
            self._player = self._new_player()
            self._player.loop = True
            self._player.queue(source)
