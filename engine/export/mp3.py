"""Encodes a sound as MP3, the one compressed format that every current browser decodes."""

from typing import NamedTuple

import numpy as np

from engine.media.cue import CLICK_LEVEL, Cue
from engine.media.samples import Pcm, wrapped
from engine.media.sound import RATE

MOST_BYTES = 1_000_000  # of one MP3
MOST_MINUTES = 16  # what fits into MOST_BYTES at the lowest bit rate that MP3 has
FADE_OUT = 2 * RATE  # frames, at the end of a sound that is cut short
MP3_FRAME = 1152  # samples. A codec's noise spreads about this far from its cause
PADDING = 10 * MP3_FRAME  # more samples than the margins, the tag and the encoder add to a sound


class Quality(NamedTuple):
    kilobits: int  # per second
    rate: int
    channels: int

    def size(self, frames: int) -> float:
        """The most bytes that a sound of this length can take."""
        return (frames / RATE + PADDING / self.rate) * self.kilobits * 1000 / 8


QUALITIES = (  # the best comes first
    Quality(128, 44_100, 2),
    Quality(96, 44_100, 2),
    Quality(80, 32_000, 2),
    Quality(64, 24_000, 2),
    Quality(64, 44_100, 1),
    Quality(48, 32_000, 1),
    Quality(40, 24_000, 1),
    Quality(32, 22_050, 1),
    Quality(24, 16_000, 1),
    Quality(16, 11_025, 1),
    Quality(8, 8_000, 1),
)


class Mp3(NamedTuple):
    content: bytes
    quality: Quality
    is_cut: bool  # to MOST_MINUTES


def encode(samples: Pcm, *, loops: bool) -> Mp3:
    """Uses the best quality that fits into MOST_BYTES. `engine.media.cue` describes the file's layout."""
    import lameenc

    if is_cut := len(samples) > MOST_MINUTES * 60 * RATE:
        samples = _faded_out(samples[: MOST_MINUTES * 60 * RATE])
    channels = 1 if np.array_equal(samples[:, 0], samples[:, -1]) else 2
    quality = next(each for each in QUALITIES if each.channels <= channels and each.size(len(samples)) <= MOST_BYTES)
    if quality.channels < samples.shape[1]:
        samples = (samples[:, :1] >> 1) + (samples[:, 1:] >> 1)
    margin = MP3_FRAME * RATE // quality.rate
    # A loop's margins are more of the loop, so that the codec meets no edge at the joint.
    body = wrapped(samples, margin) if loops else np.pad(samples, ((margin, margin), (0, 0)))

    encoder = lameenc.Encoder()
    encoder.silence()
    encoder.set_in_sample_rate(RATE)
    encoder.set_out_sample_rate(quality.rate)
    encoder.set_channels(quality.channels)
    encoder.set_bit_rate(quality.kilobits)
    encoder.set_quality(5)  # LAME's own default, 3, takes longer and is hardly closer
    stream = encoder.encode(np.concatenate([_click(margin, quality.channels), body]).tobytes()) + encoder.flush()
    return Mp3(Cue(quality.rate, lead=2 * margin, frames=len(samples)).tag() + stream, quality, is_cut)


def _click(margin: int, channels: int) -> Pcm:
    """A smooth pulse of 1 ms in silence. The pulse rises through CLICK_LEVEL with `margin` frames on either side."""
    pulse, click = np.hanning(45) * 2 * CLICK_LEVEL * 2**15, np.zeros((2 * margin, channels), np.int16)
    click[margin - len(pulse) // 4 :][: len(pulse)] = pulse[:, None]
    return click


def _faded_out(samples: Pcm) -> Pcm:
    end = samples[-FADE_OUT:] * np.linspace(1, 0, FADE_OUT)[:, None]
    return np.concatenate([samples[:-FADE_OUT], end.astype(np.int16)])
