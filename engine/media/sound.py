"""Sounds as plain data: a short recipe, or the bytes of a sound file."""

import re
import sys
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import ClassVar, NamedTuple

from engine.errors import PlayfieldError, blame, match
from engine.files import read_file

WAVES = ("square", "pulse", "saw", "triangle", "sine", "noise", "rest")
LONGEST, LONGEST_TUNE = 5000, 180_000  # milliseconds
MOST_VOICES = 4
MOST_MEGABYTES, MOST_SECONDS = 100, 1200  # of a sound file
RATE = 44_100
DAMAGED = "It is damaged, or is not a WAV, AIFF, OGG Vorbis, FLAC or MP3 file."

_STUB = b"Playfield has encoded this sound for the site. Its SHA-256 was "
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
    loops: bool = False  # true of a tune

    @staticmethod
    def of(name: str, recipe: str, *, loops: bool = False) -> "Sound":
        parse(recipe, loops=loops)
        return Sound(name, recipe, loops=loops)


@dataclass(frozen=True, slots=True)
class HostedSound(Sound):
    """A sound file in a browser, where the game finds only a stub, and the page plays the site's MP3.

    Only a replay needs the MP3's bytes in Python, so reading `file` is what fetches them.
    """

    fetch: ClassVar[Callable[["HostedSound"], bytes]]  # set by the page's speaker
    file: bytes = field(init=False, repr=False, compare=False)
    stub: bytes = b""

    def __getattr__(self, name: str) -> bytes:
        if name != "file":
            raise AttributeError(name)
        return HostedSound.fetch(self)


def stub_for(content: bytes) -> bytes:
    """The few bytes that stand for a sound file in a site. A stub stands for itself."""
    return content if content.startswith(_STUB) else _STUB + sha256(content).hexdigest().encode()


def parse(recipe: str, *, loops: bool = False) -> list[list[Note]]:
    """The notes of each voice. `+` separates voices, and commas separate notes: "square C5 40ms, G5>C6 90ms 60%".

    A note keeps the previous note's wave, pitch and volume, unless it names its own. Several pitches can share one
    length, where `-` holds a note and `.` rests: "C4 E4 G4 - | . G4 E4 - 150ms". Bar lines are ignored.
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
        if sys.platform == "emscripten":  # a browser has no miniaudio, and the export has checked the file
            return HostedSound(name, stub=content) if content.startswith(_STUB) else Sound(name, file=content)
        if not sum(map(len, decode(content))):  # the whole file is decoded, so that damage shows now and not in play
            raise PlayfieldError("It holds no sound.")
    return Sound(name, file=content)


def decode(content: bytes, rate: int = RATE) -> Iterator["array[int]"]:
    """A sound file of any format, depth, rate and channels, as pieces of 16-bit stereo at `rate`."""
    import miniaudio

    frames = 0
    try:
        for piece in miniaudio.stream_memory(content, sample_rate=rate, frames_to_read=RATE // 4):
            if (frames := frames + len(piece) // 2) > MOST_SECONDS * rate:
                raise PlayfieldError(f"It lasts over {MOST_SECONDS // 60} minutes, the limit for a sound.")
            yield piece
    except miniaudio.DecodeError:
        raise PlayfieldError(DAMAGED) from None


def sample_rate(content: bytes) -> int:
    """A sound file's own rate. miniaudio's `get_info` functions each know one format, and refuse an ADPCM WAV."""
    from miniaudio import ffi, lib

    decoder = ffi.new("ma_decoder *")
    if lib.ma_decoder_init_memory(content, len(content), ffi.NULL, decoder) != lib.MA_SUCCESS:
        raise PlayfieldError(DAMAGED)
    rate: int = decoder.outputSampleRate
    lib.ma_decoder_uninit(decoder)
    return rate
