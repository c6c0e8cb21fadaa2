import struct
import wave
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from engine import PlayfieldError, Plugin
from engine.media.sound import Sound
from engine.media.synth import samples_of, wav_of
from engine.testing import scene
from tests.waves import chord, click_at_the_joint, mismatch, write_wav

FIXTURES = ("ogg", "flac", "mp3", "aiff", "ima.wav", "ms.wav", "cued.mp3")


def samples(recipe):
    with wave.open(BytesIO(wav_of(Sound("test", recipe)))) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


@pytest.mark.parametrize(("pitch", "hertz"), [("A4", 440), ("C#5", 554), ("Bb2", 117), ("1000", 1000)])
def test_a_note_has_its_pitch(pitch, hertz):
    assert np.abs(np.fft.rfft(samples(f"sine {pitch} 1000ms"))).argmax() == hertz


def test_notes_follow_each_other_and_voices_overlap_without_clipping():
    mix = samples("square 220 100ms, rest 50ms, 330 50ms + saw 220 80ms + sine 220 80ms + noise 900 80ms")
    assert (len(mix), mix[0], mix[-1], np.abs(mix[4410:6615]).max()) == (8820, 0, 0, 0)
    assert np.abs(mix).max() == pytest.approx(0.6, abs=0.001)


def test_a_mod_replaces_a_sound_with_a_wav(tmp_path):
    (tmp_path / "pew.wav").write_bytes(content := wav_of(Sound("pew", "sine 440 20ms")))
    plugin = Plugin("pew")
    plugin.sound("shot", wav=tmp_path / "pew.wav")
    sim = scene("centipede", ".\n.\nA", mods=[plugin])
    sim.step("fire")
    assert [each.file for each in sim.heard()] == [content]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"recipe": "sqare 440 50ms"}, "Did you mean 'square'"),
        ({"recipe": "square 440 0.5s"}, "is not a note"),
        ({"recipe": "square 440 9000ms"}, "5000 ms"),
        ({"wav": __file__}, "is not a WAV, AIFF, OGG"),
    ],
)
def test_a_bad_sound_is_named_with_its_fault(options, message):
    with pytest.raises(PlayfieldError, match=f"Sound 'buzz': .*{message}"):
        Plugin("bee").sound("buzz", **options)


def tone(path, bits, channels, is_float):
    """A fifth of a second of A."""
    levels = np.repeat(np.sin(np.arange(4410) * 2 * np.pi * 440 / 22050) / 2, channels)
    if is_float:
        data = levels.astype(f"<f{bits // 8}").tobytes()
    else:
        whole = (levels * 2 ** (bits - 1)).astype(int) + 128 * (bits == 8)
        data = b"".join(int(each).to_bytes(bits // 8, "little", signed=bits > 8) for each in whole)
    size = channels * bits // 8
    header = struct.pack("<4sIHHIIHH", b"fmt ", 16, 3 if is_float else 1, channels, 22050, 22050 * size, size, bits)
    body = b"WAVE" + header + b"data" + struct.pack("<I", len(data)) + data
    path.write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    return path


@pytest.mark.parametrize(
    "kind",
    [(8, 1, False), (24, 2, False), (32, 1, False), (16, 6, False), (32, 2, True), (64, 1, True), *FIXTURES],
    ids=str,
)
def test_an_ordinary_sound_file_plays_at_its_pitch(tmp_path, kind):
    path = f"../fixtures/sounds/a440.{kind}" if isinstance(kind, str) else tone(tmp_path / "a.wav", *kind)
    (plugin := Plugin("any")).sound("a", wav=path)
    with wave.open(BytesIO(wav_of(plugin.audio["a"]))) as file:
        assert file.getparams()[:3] == (2, 2, 44100)
        left = np.frombuffer(file.readframes(10**6), "<i2")[::2]
    assert np.abs(np.fft.rfft(left, 44100)).argmax() == 440
    assert left.max() > 8000


@pytest.mark.parametrize("rate", [8000, 11_025, 22_050, 32_000, 44_100, 48_000, 96_000])
@pytest.mark.parametrize("frames", [4903, 48_000])
def test_a_seamless_loop_at_any_rate_has_no_click_at_its_joint(tmp_path, rate, frames):
    (plugin := Plugin("any")).music("a", wav=write_wav(tmp_path / "a.wav", chord(frames, rate, 2), rate))
    loop = samples_of(plugin.tunes["a"]) / 32767
    assert mismatch(loop, chord(round(frames * 44100 / rate), 44100, 2), most_shift=12) < 0.03
    assert click_at_the_joint(loop) < 1.2


@pytest.mark.parametrize("kind", FIXTURES)
def test_a_file_of_any_kind_is_as_long_as_a_tune_as_it_is_as_an_effect(kind):
    (plugin := Plugin("any")).music("a", wav=f"../fixtures/sounds/a440.{kind}")
    plugin.sound("a", wav=f"../fixtures/sounds/a440.{kind}")
    assert len(samples_of(plugin.tunes["a"])) == pytest.approx(len(samples_of(plugin.audio["a"])), abs=4)


def test_the_mp3_in_a_browsers_replay_plays_without_its_padding():
    file = (Path(__file__).parents[1] / "fixtures" / "sounds" / "a440.cued.mp3").read_bytes()
    original = np.sin(np.arange(8820) * 2 * np.pi * 440 / 44100) / 2
    assert mismatch(samples_of(Sound("a", file=file))[:, 0] / 32768, original, most_shift=1) < 0.01


def test_a_file_past_the_limit_is_refused_and_not_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.media.sound.MOST_SECONDS", 2)
    for seconds in (2, 3):
        with wave.open(str(tmp_path / f"{seconds}.wav"), "wb") as file:
            file.setparams((1, 1, 44100, 0, "NONE", ""))
            file.writeframes(bytes(44100 * seconds))
    Plugin("any").sound("a", wav=tmp_path / "2.wav")
    with pytest.raises(PlayfieldError, match=r"3\.wav: It lasts over"):
        Plugin("any").sound("a", wav=tmp_path / "3.wav")
