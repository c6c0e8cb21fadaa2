"""Loops one tune at a time."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from pyglet import media
from pyglet.media.codecs import AudioData, AudioFormat

from engine.errors import PlayfieldError
from engine.media.sound import RATE, Sound, loudness


class Loop(media.Source):
    """A tune as an endless stream. pyglet's `Player.loop` stops, rewinds and restarts, which leaves a gap."""

    def __init__(self, samples: bytes, channels: int) -> None:
        self.audio_format = AudioFormat(channels, 16, RATE)  # type: ignore[assignment]  # pyglet gives no type
        self._duration = len(samples) / (2 * channels * RATE)  # type: ignore[assignment]  # of one pass
        self._samples, self._offset = samples, 0

    def is_precise(self) -> bool:
        return True

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        packet = bytearray()
        while len(packet) < num_bytes:
            piece = self._samples[self._offset : self._offset + num_bytes - len(packet)]
            packet += piece
            self._offset = (self._offset + len(piece)) % len(self._samples)
        return AudioData(bytes(packet), len(packet))


class Jukebox:
    def __init__(self, new_player: Callable[[], media.Player] = media.Player) -> None:
        self._new_player = new_player
        self._tune: Sound | None = None
        self._player: media.Player | None = None
        self._volume = 0.0
        self._loader = ThreadPoolExecutor(1)  # making a tune's samples would hold up many frames
        self._loading: Future[media.Source | None] | None = None

    def play(self, tune: Sound | None, volume: float) -> None:
        """Call on every frame. A volume of 0 pauses the tune."""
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
        self._loading = self._loader.submit(_loop_of, tune) if tune else None
        if old:
            old.pause()
            old.delete()

    def _start(self, loaded: "Future[media.Source | None]") -> None:
        self._loading = None
        if source := loaded.result():
            self._player = self._new_player()
            self._player.queue(source)


def _loop_of(tune: Sound) -> Loop | None:
    """None if the tune is damaged, as a tune in a stranger's replay can be."""
    from engine.media.synth import samples_of

    with suppress(PlayfieldError):
        samples = samples_of(tune)
        return Loop(samples.tobytes(), channels=samples.shape[1])
    return None
