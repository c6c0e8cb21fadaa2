"""A site's sounds, decoded by real browsers and compared with what the window plays."""

import json
import os
import subprocess
import zlib
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from queue import Queue
from zipfile import ZipFile

import numpy as np
import pytest

from engine.loader.discovery import installed_games
from engine.media.sound import RATE, Sound, read_sound
from engine.media.synth import samples_of
from engine.replay import Replay
from engine.web.audio import sound_path
from tests.browser import CHROMIUM, DESKTOP, Plain, open_chromium, serving, visit
from tests.waves import chord, click_at_the_joint, mismatch, write_wav

pytestmark = [pytest.mark.skipif(not CHROMIUM, reason="needs chromium"), pytest.mark.xdist_group("sound")]

FIXTURES = Path(__file__).parents[1] / "fixtures" / "sounds"
BAND = """
from pathlib import Path
from engine import *

plugin = Plugin("band")
for file in sorted(Path(__file__).with_name("effects").iterdir()):
    plugin.sound(file.name, wav=file)
plugin.music("loop", wav="loop.wav")

@plugin.system(Phase.THINK, every=20)
def drum(world):
    play_sound(world, "double.wav")

@plugin.system(Phase.THINK)
def give_up(world):
    if "lose" in world[Controls].pressed:
        lose_life(world)

keys = [Binding("lose", "x", "Lose")]
mode = Mode("only", plugins=[plugin], grid=Grid(20, 12, 8, 8), bindings=keys, flow=Flow(lives=1), music="loop")
game = Game("band", modes=[mode])
"""
LOOP_FRAMES, DRUM_FRAMES = 22_059, 4410  # at 44,100 Hz

# Decodes each file as the page does, and posts the samples back. `trim` acts as a browser that trims the codec's delay.
DECODER = """<script type="module">
import { decode } from "./%s/cue.js";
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
LISTENER = """window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  heard.push(`${this.loop ? "tune" : "effect"} ${Math.round(this.buffer.duration * 1000)}`);
  start.call(this);
};"""
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, command):
    """Holds a game with a sound file of each kind, and a site of that game with all the installed ones."""
    folder = tmp_path_factory.mktemp("band")
    (folder / "effects").mkdir()
    for file in FIXTURES.glob("a440.*"):
        (folder / "effects" / file.name).write_bytes(file.read_bytes())
    drum = chord(DRUM_FRAMES, RATE) * np.linspace(1, 0, DRUM_FRAMES)[:, None]
    write_wav(folder / "effects" / "double.wav", drum, RATE, "<f8")
    write_wav(folder / "loop.wav", chord(24_010, 48_000, channels=2), 48_000)
    (folder / "band.py").write_text(BAND, "utf-8")
    games = ["band.py", *(game.name for game in installed_games())]
    subprocess.run([command, "export", *games, "--web", "site"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def chromium():
    with open_chromium() as browser:
        yield browser


@contextmanager
def firefox_at(address, profile):
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in QUIET_FIREFOX.items())
    (profile / "user.js").write_text("\n".join(settings), "utf-8")
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", profile, address]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as firefox:
        try:
            yield
        finally:
            firefox.terminate()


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
        def do_POST(self):
            answers.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    (site / "decoder.html").write_text(DECODER % (next(site.glob("scripts-*")).name, json.dumps(tasks)), "utf-8")
    with serving(site, Receiver) as address, open_page(f"{address}/decoder.html"):
        return [np.array(channels).T for channels in answers.get(timeout=120)]


def test_the_menus_site_is_under_25_mb_with_no_sound_over_1_mb(folder):
    sizes = {file: file.stat().st_size for file in (folder / "site").rglob("*") if file.is_file()}
    assert sum(sizes.values()) < 25e6
    assert 500_000 < max(size for file, size in sizes.items() if file.parent.name in ("sounds", "tunes")) <= 1e6


def test_no_original_sound_file_is_in_the_site(folder):
    with ZipFile(BytesIO(zlib.decompress((folder / "site" / "playfield.zlib").read_bytes()))) as code:
        sizes = [each.file_size for each in code.infolist() if "/effects/" in each.filename or ".wav" in each.filename]
    assert len(sizes) == len(list((folder / "effects").iterdir())) + 1
    assert max(sizes) < 200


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


def test_a_game_plays_its_files_and_replays_carry_them_both_ways(folder, chromium, playfield, tmp_path):
    def hear_both():
        page.wait_for_function("heard.includes('tune 500') && heard.includes('effect 100')")

    with serving(folder / "site") as address, chromium.new_page(**DESKTOP) as page:
        page.add_init_script(LISTENER)
        visit(page, f"{address}/?game=band&ticks=30")
        first_picture = "performance.getEntriesByName('first picture')[0].startTime"
        early = f"performance.getEntriesByType('resource').filter(it => it.startTime < {first_picture})"
        assert page.evaluate(f"{early}.filter(it => it.name.includes('/sounds/')).length") == 0
        page.keyboard.press("Enter")
        hear_both()
        page.keyboard.press("x")
        page.wait_for_function("playfield.state().status == 'lost'")
        downloads = []
        page.on("download", lambda download: downloads.append(download))
        while not downloads:  # the closing page comes after a pause
            assert page.evaluate("performance.now()") < 120_000
            page.keyboard.press("v")
            page.wait_for_timeout(200)
        downloads[0].save_as(tmp_path / "browser.replay")
        playfield("run", folder / "band.py", "--ticks", 100, "--record", tmp_path / "desktop.replay").check_returncode()
        for name in ("browser.replay", "desktop.replay"):
            page.evaluate("heard.length = 0")
            page.set_input_files("#file", tmp_path / name)
            hear_both()
            page.keyboard.press("Escape")
            page.evaluate("new Promise(requestAnimationFrame)")

    browser, desktop = (Replay(tmp_path / name) for name in ("browser.replay", "desktop.replay"))
    for carried, original in [(browser.tune(20), desktop.tune(20)), (*browser.heard(20), *desktop.heard(20))]:
        assert mismatch(samples_of(carried) / 32768, samples_of(original) / 32768, most_shift=1) < 0.01
