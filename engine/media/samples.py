"""A sound file's samples, as 16-bit stereo at RATE. A loop that is seamless in the file stays seamless."""

import numpy as np
from numpy.typing import NDArray

from engine.errors import PlayfieldError
from engine.media.cue import BLEND, CLICK_LEVEL, Cue
from engine.media.sound import DAMAGED, RATE, Sound, decode, sample_rate

Pcm = NDArray[np.int16]  # a row for each frame, and a column for each channel


def file_samples(sound: Sound) -> Pcm:
    if cue := Cue.of(sound.file):
        return _cued(_decoded(sound.file, RATE), cue, loops=sound.loops)
    if sound.loops and (rate := sample_rate(sound.file)) != RATE:
        return _resampled_loop(_decoded(sound.file, rate), rate)
    return _decoded(sound.file, RATE)


def wrapped(loop: Pcm, margin: int) -> Pcm:
    """The loop, with `margin` frames of its end put before the start, and as many of its start put after the end."""
    return np.pad(loop, ((margin, margin), (0, 0)), mode="wrap")


def _decoded(file: bytes, rate: int) -> Pcm:
    if not (content := b"".join(decode(file, rate))):
        raise PlayfieldError(DAMAGED)
    return np.frombuffer(content, np.int16).reshape(-1, 2)


def _cued(samples: Pcm, cue: Cue, *, loops: bool) -> Pcm:
    start = int(np.argmax(samples[:RATE, 0] > CLICK_LEVEL * 2**15)) + cue.lead
    if not 0 < cue.frames <= len(samples) - start - BLEND:
        raise PlayfieldError(DAMAGED)
    return _cut_loop(samples, start, cue.frames) if loops else samples[start : start + cue.frames]


def _resampled_loop(loop: Pcm, rate: int) -> Pcm:
    """A resampler starts from silence, which would click at the joint. So the resampler gets a run-up."""
    import miniaudio

    margin, depth = -(-rate // 10), miniaudio.SampleFormat.SIGNED16
    content = miniaudio.convert_frames(depth, 2, rate, wrapped(loop, margin).tobytes(), depth, 2, RATE)
    samples = np.frombuffer(content, np.int16).reshape(-1, 2)
    return _cut_loop(samples, margin * RATE // rate, max(round(len(loop) * RATE / rate), 1))


def _cut_loop(samples: Pcm, start: int, frames: int) -> Pcm:
    """Cuts one pass out of a longer run of a loop, and crossfades the joint."""
    loop, blend = samples[start : start + frames].copy(), min(BLEND, frames)
    share = np.arange(blend)[:, None] / blend
    loop[:blend] = np.round(share * loop[:blend] + (1 - share) * samples[start + frames :][:blend])
    return loop
