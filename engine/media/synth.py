"""Turns a sound into samples, or into a plain WAV."""

import wave
from functools import cache
from io import BytesIO
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from engine.media.samples import Pcm, file_samples
from engine.media.sound import RATE, Note, Sound, parse

PEAK = 0.6  # of full scale, which leaves headroom for other sounds
FADE = 0.004  # seconds of fade at each end of a note, which prevent a click
DECAY = 2.2  # a note's level falls by this power of e over the note's length

Samples = NDArray[np.float64]


def samples_of(sound: Sound) -> Pcm:
    """16-bit samples at RATE: in stereo for a file, and in mono for a recipe."""
    return file_samples(sound) if sound.file else _synthesise(sound)


def wav_of(sound: Sound) -> bytes:
    samples = samples_of(sound)
    with BytesIO() as file:
        with wave.open(file, "wb") as out:
            out.setparams((samples.shape[1], 2, RATE, 0, "NONE", ""))
            out.writeframes(samples.tobytes())
        return file.getvalue()


def _synthesise(sound: Sound) -> Pcm:
    """In a tune, a short voice repeats until the longest voice has ended."""
    play, voices = cache(_play), []
    for notes in parse(sound.recipe, loops=sound.loops):
        # Each note is placed by the total time so far. Summing rounded lengths would pull long voices apart.
        ends = [RATE * end // 1000 for end in accumulate(note.milliseconds for note in notes)]
        voices.append(np.zeros(ends[-1]))
        for note, end in zip(notes, ends, strict=True):
            voices[-1][end - len(play(note)) : end] = play(note)
    mix = np.zeros(max(map(len, voices)))
    for voice in voices:
        for start in range(0, len(mix), len(voice)) if sound.loops else [0]:
            mix[start : start + len(voice)] += voice[: len(mix) - start]
    mix *= PEAK / max(np.abs(mix).max(), 1)
    return (mix * 32767).astype(np.int16).reshape(-1, 1)


def _play(note: Note) -> Samples:
    count = RATE * note.milliseconds // 1000
    cycles = np.cumsum(np.geomspace(note.start, note.end, count)) / RATE
    ramp = np.minimum(np.arange(count) / (FADE * RATE), 1)
    envelope, shape = ramp * ramp[::-1] * np.exp(np.linspace(0, -DECAY, count)), _shape(note.wave, cycles)
    samples: Samples = (shape - np.average(shape, weights=envelope)) * envelope  # a DC offset would thump
    return samples * note.volume


def _shape(name: str, cycles: Samples) -> Samples:
    phase: Samples = cycles % 1
    match name:
        case "square":
            return np.where(phase < 0.5, 0.7, -0.7)  # lowered, to sound as loud as the other waves
        case "pulse":
            return np.where(phase < 0.25, 0.9, -0.3)
        case "saw":
            return 2 * phase - 1
        case "triangle":
            return np.where(phase < 0.5, 4 * phase - 1, 3 - 4 * phase)
        case "sine":
            return np.sin(2 * np.pi * phase)
        case "noise":  # a new level on each half cycle, so that the noise has a pitch
            steps = (2 * cycles).astype(int)
            noise: Samples = np.random.default_rng(0).uniform(-1, 1, int(steps[-1]) + 1).take(steps)
            return noise
    return np.zeros(len(cycles))
