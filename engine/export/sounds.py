"""A site's sounds: an MP3 of each, and the stubs that take the place of the creator's sound files."""

from collections.abc import Callable, Mapping

from engine.export.contents import Contents
from engine.export.mp3 import MOST_BYTES, MOST_MINUTES, encode
from engine.media.sound import Sound, stub_for
from engine.media.synth import samples_of
from engine.shell.screens.menu import CHOOSE, TICK
from engine.web.audio import sound_path

MUFFLED = 24  # kilobits a second. The creator is told of a sound that gets this bit rate or less


def sound_files(contents: Contents, warn: Callable[[str], None]) -> dict[str, bytes]:
    """The MP3 files, by their paths in the site."""
    sounds = {sound_path(sound): sound for sound in sorted(_sounds_of(contents), key=lambda sound: sound.name)}
    return {path: _encoded(sounds[path], warn) for path in sorted(sounds)}


def with_stubs(files: Mapping[str, bytes], contents: Contents) -> dict[str, bytes]:
    """Replaces each sound file with a stub, unless the game also needs that file as data.

    A stub has the file's name, so a game that lists a folder of sounds still finds each sound.
    """
    encoded = {sound.file for sound in _sounds_of(contents) if sound.file}
    return {
        place: stub_for(content) if content in encoded and contents.files[place] not in contents.data_files else content
        for place, content in files.items()
    }


def _sounds_of(contents: Contents) -> set[Sound]:
    """Includes the files of modes that the export did not start, since the page could not decode every original."""
    plugins = [plugin for game in contents.games for mode in game.modes for plugin in (*mode.plugins, *mode.opening)]
    declared = (sound for plugin in plugins for sound in (*plugin.audio.values(), *plugin.tunes.values()))
    return {*contents.sounds, *(sound for sound in declared if sound.file), TICK, CHOOSE}


def _encoded(sound: Sound, warn: Callable[[str], None]) -> bytes:
    mp3 = encode(samples_of(sound), loops=sound.loops)
    if mp3.quality.kilobits <= MUFFLED:
        cut = f", and only its first {MOST_MINUTES} minutes play" if mp3.is_cut else ""
        warn(
            f"The {'tune' if sound.loops else 'sound'} {sound.name!r} is so long that it is muffled in the site{cut}. "
            f"It gets {mp3.quality.kilobits} kbit/s, to fit into {MOST_BYTES // 10**6} MB. Up to 4 minutes stay clear."
        )
    return mp3.content
