from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine import PlayfieldError
from engine.export import mp3
from engine.export.contents import gather
from engine.export.sounds import sound_files, with_stubs
from engine.media.cue import Cue
from engine.media.sound import RATE, Sound
from engine.media.synth import samples_of
from tests.waves import chord, click_at_the_joint, mismatch, write_wav

GAME = """
import wave
from pathlib import Path
from engine import *

plugin = Plugin("band")
plugin.music("song", wav="song.wav")
plugin.sound("beat", wav="beat.wav")
plugin.sound("named", wav="named.wav")
plugin.sound("again", wav="song.wav")
with wave.open(str(Path(__file__).with_name("beat.wav"))) as file:
    BEAT = file.getnframes()
game = Game("band", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8))], files=[".", "named.wav"])
"""


def pcm(levels):
    return (levels * 32767).astype(np.int16)


def played(content, *, loops):
    return samples_of(Sound("any", file=content, loops=loops)) / 32767


@pytest.fixture
def contents(tmp_path):
    write_wav(tmp_path / "song.wav", chord(3 * RATE, RATE), RATE)
    write_wav(tmp_path / "beat.wav", chord(2000, RATE), RATE)
    write_wav(tmp_path / "named.wav", chord(3000, RATE), RATE)
    (tmp_path / "band.py").write_text(GAME, "utf-8")
    return gather([str(tmp_path / "band.py")], [], {})


@pytest.mark.parametrize("quality", mp3.QUALITIES, ids=str)
def test_at_each_quality_a_loop_fits_keeps_its_length_and_has_no_click(quality, monkeypatch):
    loop = chord(30_011, RATE, quality.channels)
    monkeypatch.setattr(mp3, "QUALITIES", [quality])
    content = mp3.encode(pcm(loop), loops=True).content
    assert len(content) <= quality.size(len(loop))
    heard = played(content, loops=True)[:, : quality.channels]
    assert mismatch(heard, loop, most_shift=4) < 0.03
    assert click_at_the_joint(heard) < 1.2


@pytest.mark.parametrize("frames", [1, 100, 1152, 5000])
@pytest.mark.parametrize("loops", [False, True])
def test_a_short_sound_keeps_its_length(frames, loops):
    content = mp3.encode(pcm(np.full((frames, 1), 0.9)), loops=loops).content
    assert len(played(content, loops=loops)) == frames


def test_an_effect_starts_on_its_first_sample():
    effect = chord(5000, RATE) * np.linspace(1, 0, 5000)[:, None]
    assert mismatch(played(mp3.encode(pcm(effect), loops=False).content, loops=False)[:, :1], effect, 1) < 0.01


def test_the_longest_sound_that_is_not_cut_fits_into_a_megabyte():
    assert mp3.QUALITIES[-1].size(mp3.MOST_MINUTES * 60 * RATE) <= 1_000_000


@pytest.mark.parametrize(("most_bytes", "kilobits", "channels"), [(60_000, 128, 2), (27_000, 64, 1), (8500, 16, 1)])
def test_a_longer_sound_gets_a_lower_quality(monkeypatch, most_bytes, kilobits, channels):
    monkeypatch.setattr(mp3, "MOST_BYTES", most_bytes)
    encoded = mp3.encode(pcm(chord(3 * RATE, RATE, 2)), loops=True)
    assert (encoded.quality.kilobits, encoded.quality.channels) == (kilobits, channels)
    assert len(encoded.content) <= most_bytes


def test_a_tune_that_no_quality_fits_fades_out_early_and_its_creator_is_told(contents, monkeypatch):
    monkeypatch.setattr(mp3, "MOST_BYTES", 62_000)
    monkeypatch.setattr(mp3, "MOST_MINUTES", 1)
    contents.sounds.add(Sound("epic", "sine A4 1000ms + rest 70000ms", loops=True))
    warnings = []
    content = max(sound_files(contents, warnings.append).values(), key=len)
    heard = np.abs(played(content, loops=True))
    assert (len(heard), len(content) <= 62_000) == (60 * RATE, True)
    assert heard[-RATE // 2 :].max() < heard[RATE // 2 : RATE].max() / 3
    assert len(warnings) == 1
    assert "tune 'epic' is so long that it is muffled in the site, and only its first" in warnings[0]


def test_an_original_is_shipped_only_if_the_game_also_reads_it_or_names_it(contents):
    originals = {place: file.read_bytes() for place, file in contents.files.items()}
    shipped = with_stubs(originals, contents)
    assert shipped.keys() == originals.keys()
    changed = {Path(place).name: len(shipped[place]) < 200 for place in shipped if shipped[place] != originals[place]}
    assert changed == {"song.wav": True}


def test_a_file_that_is_both_an_effect_and_a_tune_is_encoded_as_each(contents):
    files = sound_files(contents, pytest.fail)
    assert [path[:5] for path in files if Cue.of(files[path]).frames == 3 * RATE] == ["sound", "tunes"]
    assert files == sound_files(contents, pytest.fail)


def test_a_cue_that_lies_is_damage():
    content = mp3.encode(pcm(chord(2000, RATE)), loops=True).content
    cue = Cue.of(content)
    for lie in (cue._replace(frames=0), cue._replace(frames=10**8), cue._replace(lead=999_999)):
        sound = Sound("liar", file=content.replace(cue.tag(), lie.tag()))
        for each in (sound, replace(sound, loops=True)):
            with pytest.raises(PlayfieldError, match="damaged"):
                samples_of(each)
