"""Plays sound effects. If the audio device fails, the game goes on in silence."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from time import monotonic

from pyglet import media

from engine.errors import PlayfieldError
from engine.media.sound import Sound, loudness

MOST_AT_ONCE = 8
RETRY_SECONDS = 10


class Speaker:
    def __init__(self, new_player: Callable[[], media.Player] = media.Player) -> None:
        self._new_player = new_player
        self._live: deque[tuple[float, media.Player]] = deque()  # each player, with the time when its sound ends
        self._retry_at = 0.0  # when to try the device again, after a failure

    def play(self, sounds: Iterable[Sound], volume: float) -> None:
        """Call on every frame, to free the players that have finished: pyglet does not always free a player."""
        with suppress(Exception):
            self._free(lambda ends: ends < monotonic())
        for sound in dict.fromkeys(sounds) if volume and monotonic() >= self._retry_at else ():
            try:
                if source := source_of(sound):
                    self._start(source, volume)
            except Exception:  # each audio driver has errors of its own
                self._retry_at = monotonic() + RETRY_SECONDS
                return

    def _start(self, source: media.Source, volume: float) -> None:
        if len(self._live) >= MOST_AT_ONCE:
            soonest = min(ends for ends, _ in self._live)  # so that shots do not cut a long jingle off
            self._free(lambda ends: ends <= soonest)
        player = self._new_player()
        self._live.append((monotonic() + (source.duration or 0) + 0.3, player))
        player.volume = loudness(volume)
        player.queue(source)
        player.play()

    def _free(self, is_over: Callable[[float], bool]) -> None:
        for entry in [each for each in self._live if is_over(each[0])]:
            self._live.remove(entry)
            entry[1].pause()
            entry[1].delete()


@lru_cache(maxsize=256)
def source_of(sound: Sound) -> media.Source | None:
    """None if the sound is damaged, as a sound in a stranger's replay can be."""
    from engine.media.synth import wav_of

    with suppress(PlayfieldError):
        return media.load("sound.wav", file=BytesIO(wav_of(sound)), streaming=False)
    return None
