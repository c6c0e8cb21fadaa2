"""Turns a sound into a plain WAV."""

import wave
from functools import cache
from io import BytesIO
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.media.sound import RATE, Note, Sound, decode, parse

PEAK = 0.6  # which leaves room for other sounds at the same time
FADE = 0.004  # seconds at each end of a note, without which it would click
DECAY = 2.2  # over a note's length, in powers of e

Samples = NDArray[np.float64]


def wav_of(sound: Sound) -> bytes:
    with BytesIO() as file:
        with wave.open(file, "wb") as out:
            out.setparams((2 if sound.file else 1, 2, RATE, 0, "NONE", ""))
            out.writeframes(b"".join(decode(sound.file)) if sound.file else _synthesise(sound))
        return file.getvalue()


def _synthesise(sound: Sound) -> bytes:
    """In a tune, a short voice repeats until the longest has ended."""
    play, voices = cache(_play), []
    for notes in parse(sound.recipe, loops=sound.loops):
        # Each note starts on the clock, or rounding would pull long voices apart.
        ends = [RATE * end // 1000 for end in accumulate(note.milliseconds for note in notes)]
        voices.append(np.zeros(ends[-1]))
        for note, end in zip(notes, ends, strict=True):
            voices[-1][end - len(play(note)) : end] = play(note)
    mix = np.zeros(max(map(len, voices)))
    for voice in voices:
        for start in range(0, len(mix), len(voice)) if sound.loops else [0]:
            mix[start : start + len(voice)] += voice[: len(mix) - start]
    mix *= PEAK / max(np.abs(mix).max(), 1)
    return (mix * 32767).astype(np.int16).tobytes()


def _play(note: Note) -> Samples:
    count = RATE * note.milliseconds // 1000
    cycles = np.cumsum(np.geomspace(note.start, note.end, count)) / RATE
    ramp = np.minimum(np.arange(count) / (FADE * RATE), 1)
    envelope, shape = ramp * ramp[::-1] * np.exp(np.linspace(0, -DECAY, count)), _shape(note.wave, cycles)
    samples: Samples = (shape - np.average(shape, weights=envelope)) * envelope  # centred, or it would thump
    return samples * note.volume


def _shape(name: str, cycles: Samples) -> Samples:
    phase: Samples = cycles % 1
    match name:
        case "square":
            return np.where(phase < 0.5, 0.7, -0.7)  # quieter, to sound as loud as the others
        case "pulse":
            return np.where(phase < 0.25, 0.9, -0.3)
        case "saw":
            return 2 * phase - 1
        case "triangle":
            return np.where(phase < 0.5, 4 * phase - 1, 3 - 4 * phase)
        case "sine":
            return np.sin(2 * np.pi * phase)
        case "noise":  # a new level on each half cycle, so that it has a pitch
            steps = (2 * cycles).astype(int)
            noise: Samples = np.random.default_rng(0).uniform(-1, 1, int(steps[-1]) + 1).take(steps)
            return noise
    return np.zeros(len(cycles))
