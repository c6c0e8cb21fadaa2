"""Test tones, and measures of what was played, for tests that cannot listen."""

import struct

import numpy as np


def chord(frames, rate, channels=1):
    """A seamless loop of two tones. The loop starts and ends at a peak, where a gap or a fade would show most."""
    turns = np.arange(frames)[:, None] / frames * 2 * np.pi
    pitches = np.array([[220, 1330], [330, 990]])[:, :channels]
    return sum(np.cos(turns * np.round(each * frames / rate)) for each in pitches) * 0.3


def write_wav(path, levels, rate, kind="<i2"):
    """`levels` has a column for each channel. `kind` is a numpy type."""
    is_float, width, channels = "f" in kind, np.dtype(kind).itemsize, levels.shape[1]
    data = (levels if is_float else levels * 32767).astype(kind).tobytes()
    form = (3 if is_float else 1, channels, rate, rate * width * channels, width * channels, 8 * width)
    body = b"WAVE" + struct.pack("<4sIHHIIHH4sI", b"fmt ", 16, *form, b"data", len(data)) + data
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    return path


def click_at_the_joint(loop):
    """The sharpest bend where the loop's end meets its start, over the sharpest bend elsewhere. About 1 is no click."""
    bends = np.abs(np.diff(np.roll(loop.astype(float), 8, axis=0), n=2, axis=0))
    return bends[:16].max() / bends[16:].max()


def mismatch(played, original, most_shift=0):
    """The energy of the difference over the original's energy, at the best shift of up to `most_shift` frames."""
    assert len(played) == len(original)
    errors = (np.roll(played, shift, axis=0) - original for shift in range(-most_shift, most_shift + 1))
    return min(np.sum(each**2) for each in errors) / np.sum(original**2)
