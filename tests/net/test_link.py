"""The site that a host serves, the QR code of its link, and a real browser against a real desktop."""

import json
import shutil
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from engine.cli.hosted_site import HostedSite, Recipe
from engine.loader.choices import choose
from engine.loader.fingerprints import fingerprints_of
from engine.loader.release import RELEASE_FILE, Release
from engine.net.qr_code import qr_code_of
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_in_cells
from tests.browser import CHROMIUM, HOME_NETWORK, PHONE, open_chromium
from tests.net.test_commands import finished, running
from tests.net.test_online_pages import Table

TENNIS = str(Path(__file__).parents[2] / "examples" / "tennis")
HOME_LINK = "http://192.168.100.100:65535/a-simulated-match-code/"
LONG_LINK = "https://games.example.org/a/long/way/down/snake/#match=wss://relay.example.org/r/a-simulated-match-code"
MOD = """
from engine import *
plugin = Plugin("gift")

@plugin.system(Phase.THINK)
def give(world):
    if world[Clock].tick == 1:
        award(world, 1)
"""
# Headless Chromium hides no tab. What a hidden one lacks is its frames.
HIDING = """
const request = requestAnimationFrame;
window.requestAnimationFrame = (then) => request((now) => (window.isHidden ? requestAnimationFrame(then) : then(now)));
"""
DRIVER = "playfield.tab._shell.party.client.driver"
WATCHING = f"""
import js
driver, was_the_bots = js.{DRIVER}, []
driver.last_tick, usual = 900, driver.on_confirmed
driver.on_confirmed = lambda: (usual(), was_the_bots.append(2 in driver.bots))
"""


def until(is_so):
    for _ in range(1200):
        if is_so():
            return
        time.sleep(0.05)
    pytest.fail("It has not happened within a minute.")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_a_site_that_cannot_be_built_says_why_to_the_host_alone(scratch, tmp_path):
    site = HostedSite(Recipe("snake", [tmp_path / "lost.py"]))
    assert b'http-equiv="refresh"' in site.file("index.html")[1]
    until(lambda: "playfield join LINK still works" in site.news())
    site.close()
    assert "lost.py" in site.news()
    assert b"cannot open in a browser" in site.file("index.html")[1]
    assert b"lost.py" not in site.file("index.html")[1]
    assert site.file("../index.html") is None
    assert not list(scratch.iterdir())


@pytest.mark.posix
def test_closing_a_site_stops_its_builder_and_leaves_no_file(scratch, tmp_path):
    mark = tmp_path / "started"
    (tmp_path / "slow.py").write_text(f"import time\nopen({str(mark)!r}, 'w').close()\ntime.sleep(60)", "utf-8")
    site = HostedSite(Recipe(str(tmp_path / "slow.py")))
    site.build()
    until(mark.exists)
    assert list(scratch.iterdir())
    site.close()
    assert site._builder.returncode is not None
    assert not list(scratch.iterdir())


def test_a_site_needs_a_relay():
    result = finished("host", "snake", "--mode", "duel", "--headless", "--site", "https://example.org/")
    assert "--site goes with --relay" in result.stderr


def test_an_exported_game_has_the_fingerprints_of_its_source(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.loader.fingerprints.exported", exported := {})
    monkeypatch.setattr("engine.loader.release.exported", exported)
    monkeypatch.setattr("engine.left_out._is_exported", False)
    (tmp_path / RELEASE_FILE).write_text(
        json.dumps({"sources": [], "fingerprints": {"the game snake": "as exported"}}), "utf-8"
    )
    Release.read(tmp_path)
    assert fingerprints_of(choose("snake"))["the game snake"] == "as exported"


def lobby_view(link):
    (host,) = Table(people=1).shells
    host.screen.party = replace(host.party, link=link, qr_code=qr_code_of(link))
    return host.view()


def scanned(image, folder):
    image.save(folder / "screen.png")
    return subprocess.run(
        ["zbarimg", "-q", "--raw", folder / "screen.png"], capture_output=True, encoding="utf-8"
    ).stdout


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg")
@pytest.mark.parametrize("link", [HOME_LINK, LONG_LINK])
def test_a_decoder_reads_the_link_from_the_lobby_on_each_kind_of_screen(link, tmp_path):
    view = lobby_view(link)
    for width, height, ratio in [(680, 568, 0), (640, 1136, 2)]:
        picture = compose(replace(view, touch=bool(ratio)), width, height, fit=True, pixel_ratio=ratio)
        assert scanned(render(picture), tmp_path) == f"{link}\n"
    cols, rows = (80, 24) if link == HOME_LINK else (100, 30)
    lines = compose_in_cells(view, Style(), cols, rows).text().splitlines()
    dots = bytes(255 * (cell in lit) for line in lines for lit in ("█▀", "█▄") for cell in line)
    image = Image.frombytes("L", (cols, 2 * rows), dots).resize((8 * cols, 16 * rows), Image.Resampling.NEAREST)
    assert scanned(image, tmp_path) == f"{link}\n"


@pytest.mark.parametrize("style", [Style(), Style(unicode=False)])
@pytest.mark.parametrize("size", [(60, 24), (80, 24), (120, 40)])
def test_a_terminal_shows_the_whole_of_a_long_link(style, size):
    text = compose_in_cells(lobby_view(LONG_LINK), style, *size).text()
    assert LONG_LINK in "".join(each for each in text if each not in "│| \n█▀▄")


@pytest.mark.site
@pytest.mark.skipif(not CHROMIUM, reason="needs chromium")
def test_a_phone_on_the_home_network_plays_a_desktop_and_ends_with_the_same_game(tmp_path):
    (mod := tmp_path / "gift.py").write_text(MOD, "utf-8")
    options = "--mod", str(mod), "--headless", "--ticks", "900", "--seed", "1"
    with (
        running("host", TENNIS, *options) as host,
        open_chromium() as browser,
        browser.new_page(**PHONE | {"device_scale_factor": 1}) as page,
    ):
        page.add_init_script(HIDING)
        page.goto(host.stdout.readline().strip().replace("127.0.0.1", HOME_NETWORK))
        assert "being prepared" in page.inner_text("h1")
        page.wait_for_function(f"window.playfield && {DRIVER}", timeout=240_000)
        assert not page.evaluate("isSecureContext")
        page.evaluate("code => playfield.python.runPython(code)", WATCHING)
        page.wait_for_function(f"{DRIVER}.confirmed.tick > 10")
        page.evaluate("window.isHidden = true")
        page.wait_for_timeout(2500)
        page.evaluate("window.isHidden = false")
        page.keyboard.down("ArrowUp")
        ours = json.loads(host.stdout.readline())
        page.wait_for_function(f"{DRIVER}.confirmed.tick == {ours['tick']}")
        theirs = page.evaluate(f"playfield.python.pyimport('json').dumps({DRIVER}.confirmed.result())")
        bots = page.evaluate("[...playfield.python.globals.get('was_the_bots')]")
    assert json.loads(theirs) | {"seat": 1} == ours
    assert ours["checksum"]
    assert any(bots)
    assert not bots[-1]
