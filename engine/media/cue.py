"""Where the sound lies in an MP3 that an export has made. `web/static/cue.js` reads the same format.

A codec pads both ends of a sound, and each browser trims a different amount of that padding. So the MP3 opens with a
click, which is never played, and an ID3 tag says how long after the click the sound starts. Replays store such files.
"""

import re
from typing import NamedTuple

CLICK_LEVEL = 0.4  # of full scale. The click's time is that of the first sample above this level
BLEND = 441  # frames. A loop's start is crossfaded with the frames after the loop's end, which hides the joint

_TAG = re.compile(rb"ID3.{18}Playfield cue\0(\d{1,6}) (\d{1,6}) (\d{1,9})\0", re.DOTALL)


class Cue(NamedTuple):
    rate: int  # the MP3's sample rate. The other two fields count frames at 44,100 Hz
    lead: int  # from the click to the sound's start
    frames: int  # the sound's length

    @staticmethod
    def of(file: bytes) -> "Cue | None":
        return Cue(*map(int, found.groups())) if (found := _TAG.match(file)) else None

    def tag(self) -> bytes:
        """An ID3v2.3 tag with one frame of user-defined text."""
        text = b"\0Playfield cue\0%d %d %d\0" % self
        frame = b"TXXX" + len(text).to_bytes(4) + bytes(2) + text
        return b"ID3\3\0\0" + len(frame).to_bytes(4) + frame
