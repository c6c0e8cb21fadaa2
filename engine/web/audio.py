"""Hands sounds to `static/sound.js`. The export has made a file of each recipe that it could know of."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from engine.media.sound import Sound, loudness
from engine.web.browser import Browser


@lru_cache(maxsize=256)
def sound_name(sound: Sound) -> str:
    return sha256(sound.file or f"{sound.loops} {sound.recipe}".encode()).hexdigest()[:16]


class WebSpeaker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._music: tuple[Sound | None, float] = (None, 0)

    def play(self, sounds: Iterable[Sound], volume: float) -> None:
        for sound in dict.fromkeys(sounds) if volume else ():
            self._browser.play_sound(self._ready(sound), loudness(volume))

    def loop(self, music: Sound | None, volume: float) -> None:
        if (music, volume) != self._music:
            self._music = music, volume
            self._browser.play_music(self._ready(music) if music else "", loudness(volume))

    def _ready(self, sound: Sound) -> str:
        name = sound_name(sound)
        if not self._browser.has_sound(name):
            self._browser.add_sound(name, sound.file or _synthesised(sound))
        return name


def _synthesised(sound: Sound) -> bytes:
    """Only a replay of another game brings a recipe that the export has not seen."""
    from engine.media.synth import wav_of

    return wav_of(sound)
