"""Sounds as plain data: a short recipe, or the bytes of a sound file."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.errors import PlayfieldError, blame, match
from engine.files import read_file

WAVES = ("square", "pulse", "saw", "triangle", "sine", "noise", "rest")
LONGEST = 5000  # milliseconds
MOST_VOICES = 4
MOST_MEGABYTES, MOST_SECONDS = 100, 1200  # of a file. One that lasts longer is cut off
RATE = 44_100

_PITCH = r"[A-G][#b]?[0-8]|\d{2,5}"
_NOTE = re.compile(rf"(?:([a-z]+) +)?(?:({_PITCH})(?:>({_PITCH}))? +)?(\d{{1,4}})ms(?: +(\d{{1,3}})%)?")


class Note(NamedTuple):
    wave: str
    start: float  # hertz
    end: float
    milliseconds: int
    volume: float


@dataclass(frozen=True, slots=True)
class Sound:
    name: str
    recipe: str = ""
    file: bytes = b""

    @staticmethod
    def of(name: str, recipe: str) -> "Sound":
        parse(recipe)
        return Sound(name, recipe)


def parse(recipe: str) -> list[list[Note]]:
    """Voices, which `+` lays over each other, of notes, which commas put in a row: "square C5 40ms, G5>C6 90ms 60%".

    A note that names no wave, pitch or volume keeps that of the note before.
    """
    voices = [_voice(voice) for voice in recipe.split("+")]
    if len(voices) > MOST_VOICES or any(sum(note.milliseconds for note in voice) > LONGEST for voice in voices):
        raise PlayfieldError(f"A sound has up to {MOST_VOICES} voices and {LONGEST} ms.")
    return voices


def _voice(text: str) -> list[Note]:
    notes, shape, end, volume = [], "square", 440.0, 1.0
    for written in text.split(","):
        if not (found := _NOTE.fullmatch(written.strip())) or int(found[4]) < 5:
            raise PlayfieldError(f"{written.strip()!r} is not a note of 5 ms or more, like 'square 880>220 120ms 60%'.")
        wave_name = match("wave", found[1] or shape, WAVES)
        start = _hertz(found[2]) if found[2] else end
        end = _hertz(found[3]) if found[3] else start
        shape = shape if wave_name == "rest" else wave_name
        volume = min(int(found[5]) / 100, 1) if found[5] else volume
        notes.append(Note(wave_name, start, end, int(found[4]), volume))
    return notes


def _hertz(pitch: str) -> float:
    if pitch.isdigit():
        return max(int(pitch), 10)
    semitones = "C D EF G A B".index(pitch[0]) + pitch.count("#") - pitch.count("b") + 12 * int(pitch[-1])
    return float(440 * 2 ** ((semitones - 57) / 12))


def read_sound(name: str, path: Path) -> Sound:
    with blame(path):
        content = read_file(path, MOST_MEGABYTES)
        if not any(islice(decode(content), 1)):
            raise PlayfieldError("It holds no sound.")
    return Sound(name, file=content)


def decode(content: bytes) -> Iterator["array[int]"]:
    """A WAV, OGG, FLAC or MP3 file of any depth, rate and channels, as pieces of 16-bit stereo at RATE."""
    import miniaudio

    try:
        yield from islice(
            miniaudio.stream_memory(content, sample_rate=RATE, frames_to_read=RATE // 4), 4 * MOST_SECONDS
        )
    except miniaudio.DecodeError:
        raise PlayfieldError("It is damaged, or is not a WAV, OGG Vorbis, FLAC or MP3 file.") from None
