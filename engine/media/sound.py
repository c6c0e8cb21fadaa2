"""Sounds as plain data: a short recipe, or a WAV file."""

import re
import wave
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from engine.errors import PlayfieldError, match

WAVES = ("square", "pulse", "saw", "triangle", "sine", "noise", "rest")
LONGEST = 5000  # milliseconds
MOST_VOICES = 4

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
    wav: bytes = b""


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


def read_wav(path: Path) -> bytes:
    try:
        content = path.read_bytes()
        wave.open(BytesIO(content)).close()
    except OSError as error:
        raise PlayfieldError(f"Cannot read {path}: {error.strerror}.") from None
    except (wave.Error, EOFError):
        raise PlayfieldError(f"{path} is not a plain PCM WAV file.") from None
    return content
