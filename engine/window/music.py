"""Loops one tune at a time."""

from collections.abc import Callable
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

    def play(self, tune: Sound | None, volume: float) -> None:
        """Call it on every frame. At a volume of 0 the tune waits where it is."""
        with suppress(Exception):  # each audio driver has errors of its own, and the next tune tries again
            if tune is not self._tune and (volume or not tune):
                self._change_to(tune)
            if self._player and volume != self._volume:
                self._volume, self._player.volume = volume, loudness(volume)
                (self._player.play if volume else self._player.pause)()

    def _change_to(self, tune: Sound | None) -> None:
        old, self._player, self._tune, self._volume = self._player, None, tune, 0
        if old:
            old.pause()
            old.delete()
        if tune and (source := source_of(tune)):
            self._player = self._new_player()
            self._player.loop = True
            self._player.queue(source)
