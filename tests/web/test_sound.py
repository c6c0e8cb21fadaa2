"""A site's sounds, decoded by real browsers and compared with what the window plays."""

import json
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from queue import Queue

import numpy as np
import pytest

from engine.export import mp3
from engine.export.contents import gather
from engine.export.sounds import sound_files
from engine.files import replace_together
from engine.media.sound import RATE, Sound, read_sound
from engine.media.synth import samples_of
from engine.web.audio import sound_path
from tests.browser import CHROMIUM, Plain, firefox_at, open_chromium, serving
from tests.waves import chord, click_at_the_joint, mismatch, write_wav

pytestmark = [
    pytest.mark.site,
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium"),
    pytest.mark.xdist_group("sound"),
]

FIXTURES = Path(__file__).parents[1] / "fixtures" / "sounds"
BAND = """
from pathlib import Path
from engine import *

plugin = Plugin("band")
for file in sorted(Path(__file__).with_name("effects").iterdir()):
    plugin.sound(file.name, wav=file)
plugin.music("loop", wav="loop.wav")
game = Game("band", modes=[Mode("only", plugins=[plugin], grid=Grid(5, 5, 8, 8), music="loop")])
"""
LOOP_FRAMES, DRUM_FRAMES = 22_059, 4410  # at 44,100 Hz

# Decodes each file as the page does, and posts the samples back. `trim` acts as a browser that trims the codec's delay.
DECODER = """<script type="module">
import { decode } from "./cue.js";
const real = OfflineAudioContext.prototype.decodeAudioData, results = [];
for (const [path, sampleRate, trim] of %s) {
  OfflineAudioContext.prototype.decodeAudioData = async function (file) {
    const whole = await real.call(this, file), { length, numberOfChannels, sampleRate } = whole;
    const trimmed = new AudioBuffer({ length: length - trim, numberOfChannels, sampleRate });
    for (let at = 0; at < numberOfChannels; at++) trimmed.copyToChannel(whole.getChannelData(at).subarray(trim), at);
    return trimmed;
  };
  const buffer = await decode(await (await fetch(path)).arrayBuffer(), { sampleRate }, path.startsWith("tunes"));
  results.push(Array.from({ length: buffer.numberOfChannels }, (_, at) => [...buffer.getChannelData(at)]));
}
await fetch("results", { method: "POST", body: JSON.stringify(results) });
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds a game with a sound file of each kind, and in `site` the game's MP3 files and the page's decoder."""
    folder = tmp_path_factory.mktemp("band")
    (folder / "effects").mkdir()
    for file in FIXTURES.glob("a440.*"):
        (folder / "effects" / file.name).write_bytes(file.read_bytes())
    drum = chord(DRUM_FRAMES, RATE) * np.linspace(1, 0, DRUM_FRAMES)[:, None]
    write_wav(folder / "effects" / "double.wav", drum, RATE, "<f8")
    write_wav(folder / "loop.wav", chord(24_010, 48_000, channels=2), 48_000)
    (folder / "band.py").write_text(BAND, "utf-8")
    contents = gather([str(folder / "band.py")], [], {})
    decoder = (files("engine.web") / "static" / "cue.js").read_bytes()
    replace_together({folder / "site" / path: content for path, content in sound_files(contents, pytest.fail).items()})
    (folder / "site" / "cue.js").write_bytes(decoder)
    return folder


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(params=["chromium", "firefox"])
def open_page(request, require, tmp_path):
    @contextmanager
    def in_chromium(address):
        with request.getfixturevalue("chromium").new_page() as page:
            page.goto(address)
            yield

    if request.param == "chromium":
        return in_chromium
    require("firefox-esr")
    return lambda address: firefox_at(address, tmp_path)


def decoded(open_page, site, tasks):
    answers = Queue()

    class Receiver(Plain):
        def do_POST(self):  # noqa: N802
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    (site / "decoder.html").write_text(DECODER % json.dumps(tasks), "utf-8")
    with serving(site, Receiver) as address, open_page(f"{address}/decoder.html"):
        return [np.array(channels).T for channels in answers.get(timeout=120)]


def test_each_kind_of_file_sounds_as_in_the_window_on_time_and_a_loop_has_no_click(folder, open_page):
    tune = replace(read_sound("loop", folder / "loop.wav"), loops=True)
    sounds = [tune, *(read_sound(file.name, file) for file in (folder / "effects").iterdir())]
    sounds.append(Sound("tick", "triangle E5 35ms 45%"))
    cases = [(sound, trim) for sound in sounds for trim in (0, 1105)]
    tasks = [(sound_path(sound), RATE, trim) for sound, trim in cases] + [(sound_path(tune), 48_000, 0)]
    *results, resampled = decoded(open_page, folder / "site", tasks)
    for (sound, trim), heard in zip(cases, results, strict=True):
        original = samples_of(sound)[:, : 1 + sound.loops] / 32768
        assert mismatch(heard, original, most_shift=1) < 0.01, (sound.name, trim)
    assert (len(results[0]), len(resampled)) == (LOOP_FRAMES, 24_010)
    assert max(map(click_at_the_joint, (results[0], results[1], resampled))) < 1.2


def test_a_loop_at_each_quality_keeps_its_length_and_has_no_click(folder, open_page, monkeypatch):
    tasks, qualities = [], mp3.QUALITIES
    for number, quality in enumerate(qualities):
        monkeypatch.setattr(mp3, "QUALITIES", [quality])
        loop = (chord(RATE // 2, RATE, quality.channels) * 32767).astype(np.int16)
        (folder / "site" / "tunes" / f"{number}.mp3").write_bytes(mp3.encode(loop, loops=True).content)
        tasks.append((f"tunes/{number}.mp3", 48_000, 0))
    for quality, heard in zip(qualities, decoded(open_page, folder / "site", tasks), strict=True):
        rate = min(48_000, 2 * quality.rate)
        assert mismatch(heard, chord(rate // 2, rate, quality.channels), most_shift=4) < 0.05, quality
        assert click_at_the_joint(heard) < 1.2, quality
