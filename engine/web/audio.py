"""Hands sounds to `static/sound.js`. The export has made an MP3 of each sound that the site's games declare."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256

from engine.media.sound import HostedSound, Sound, loudness, stub_for
from engine.web.browser import Browser


@lru_cache(maxsize=256)
def sound_path(sound: Sound) -> str:
    """Where a site keeps the sound's MP3. A file and its stub get one path, so a desktop's replay finds the MP3 too."""
    source = sound.stub if isinstance(sound, HostedSound) else _source_of(sound)
    return f"{'tunes' if sound.loops else 'sounds'}/{sha256(source).hexdigest()[:16]}.mp3"


def _source_of(sound: Sound) -> bytes:
    return stub_for(sound.file) if sound.file else sound.recipe.encode()


class WebSpeaker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._music: tuple[Sound | None, float] = (None, 0)
        self._fetched: dict[str, bytes] = {}  # MP3 files, by path
        HostedSound.fetch = self._fetch

    def play(self, sounds: Iterable[Sound], volume: float) -> None:
        for sound in dict.fromkeys(sounds) if volume else ():
            self._browser.play_sound(self._ready(sound), loudness(volume))

    def loop(self, music: Sound | None, volume: float) -> None:
        if (music, volume) != self._music:
            self._music = music, volume
            self._browser.play_music(self._ready(music) if music else "", loudness(volume))

    def _ready(self, sound: Sound) -> str:
        path = sound_path(sound)
        if not self._browser.has_sound(path):
            self._browser.add_sound(path, sound.file or _synthesised(sound))
        return path

    def _fetch(self, sound: HostedSound) -> bytes:
        """The MP3, for a replay. With no connection the replay gets the stub, which sounds on this site alone."""
        if (path := sound_path(sound)) not in self._fetched:
            try:
                self._fetched[path] = self._browser.fetch_now(path).to_bytes()
            except Exception:  # a JavaScript error, whose class exists only on Pyodide
                self._browser.show_message("Some sounds cannot be fetched, so this replay plays them only here.")
                return sound.stub
        return self._fetched[path]


def _synthesised(sound: Sound) -> bytes:
    """Only a replay of another game brings a recipe that the export has not seen."""
    from engine.media.synth import wav_of

    return wav_of(sound)
