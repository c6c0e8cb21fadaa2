"""Sounds as plain data: a short recipe, or the bytes of a sound file."""

import re
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.errors import PlayfieldError, blame, match
from engine.files import read_file

WAVES = ("square", "pulse", "saw", "triangle", "sine", "noise", "rest")
LONGEST, LONGEST_TUNE = 5000, 180_000  # milliseconds
MOST_VOICES = 4
MOST_MEGABYTES, MOST_SECONDS = 100, 1200  # of a file
RATE = 44_100

_PITCH = r"[A-G][#b]?[0-8]|\d{2,5}"
_STEP = rf"(?:{_PITCH})(?:>(?:{_PITCH}))?|[-.]"  # a pitch, a slide, a hold or a rest
_NOTES = re.compile(rf"(?:([a-z]+) )?((?:(?:{_STEP}) )*)(\d{{1,5}})ms(?: (\d{{1,3}})%)?")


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
    volume: float = 1
    loops: bool = False  # it is a tune

    @staticmethod
    def of(name: str, recipe: str, *, loops: bool = False) -> "Sound":
        parse(recipe, loops=loops)
        return Sound(name, recipe, loops=loops)


def parse(recipe: str, *, loops: bool = False) -> list[list[Note]]:
    """Voices, which `+` lays over each other, of notes, which commas put in a row: "square C5 40ms, G5>C6 90ms 60%".

    A note that names no wave, pitch or volume keeps that of the note before. Several pitches can share one length,
    with `-` to hold the last and `.` to rest: "C4 E4 G4 - | . G4 E4 - 150ms". Bar lines are only for the eye.
    """
    voices, longest = [_voice(voice) for voice in recipe.split("+")], LONGEST_TUNE if loops else LONGEST
    if len(voices) > MOST_VOICES or any(sum(note.milliseconds for note in voice) > longest for voice in voices):
        raise PlayfieldError(f"A {'tune' if loops else 'sound'} has up to {MOST_VOICES} voices and {longest} ms.")
    return voices


def _voice(text: str) -> list[Note]:
    notes: list[Note] = []
    shape, end, volume = "square", 440.0, 1.0
    for written in (" ".join(each.replace("|", " ").split()) for each in text.split(",")):
        if not (found := _NOTES.fullmatch(written)) or (length := int(found[3])) < 5:
            odd = [word for word in written.split()[1:-2] if not re.fullmatch(_STEP, word)]
            raise PlayfieldError(
                f"{(odd or [written])[0]!r:.80} is not a note of 5 ms or more, like 'square 880>220 120ms 60%'."
            )
        wave = match("wave", found[1] or shape, WAVES)
        shape = shape if wave == "rest" else wave
        volume = min(int(found[4]) / 100, 1) if found[4] else volume
        for step in found[2].split() or [""]:
            if step == "-" and notes:
                notes[-1] = notes[-1]._replace(milliseconds=notes[-1].milliseconds + length)
            elif step in ("-", "."):
                notes.append(Note("rest", end, end, length, volume))
            else:
                pitches = [_hertz(pitch) for pitch in step.split(">")] if step else [end]
                notes.append(Note(wave, pitches[0], end := pitches[-1], length, volume))
    return notes


def _hertz(pitch: str) -> float:
    if pitch.isdigit():
        return max(int(pitch), 10)
    semitones = "C D EF G A B".index(pitch[0]) + pitch.count("#") - pitch.count("b") + 12 * int(pitch[-1])
    return float(440 * 2 ** ((semitones - 57) / 12))


def loudness(volume: float) -> float:
    """The gain for a volume from 0 to 1, on a curve that makes equal steps sound equal."""
    return float(volume**1.5)


def read_sound(name: str, path: Path) -> Sound:
    with blame(path):
        content = read_file(path, MOST_MEGABYTES)
        # All of it, so that no fault comes to light only in play. A browser has no miniaudio, and trusts the export.
        if sys.platform != "emscripten" and not sum(map(len, decode(content))):
            raise PlayfieldError("It holds no sound.")
    return Sound(name, file=content)


def decode(content: bytes) -> Iterator["array[int]"]:
    """A WAV, OGG, FLAC or MP3 file of any depth, rate and channels, as pieces of 16-bit stereo at RATE."""
    import miniaudio

    try:
        pieces = miniaudio.stream_memory(content, sample_rate=RATE, frames_to_read=RATE // 4)
        yield from islice(pieces, 4 * MOST_SECONDS)
        if next(pieces, None):
            raise PlayfieldError(f"It lasts over {MOST_SECONDS // 60} minutes, the limit for a sound.")
    except miniaudio.DecodeError:
        raise PlayfieldError("It is damaged, or is not a WAV, OGG Vorbis, FLAC or MP3 file.") from None
