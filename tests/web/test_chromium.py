"""An exported site in a real browser. Starting Python there is slow, so the tests share one export and few pages."""

import io
import json
import os
import shutil
import struct
import subprocess
import sys
import time
import zlib
from base64 import b64decode, b64encode
from itertools import product
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image, ImageChops

import engine
from engine.loader.discovery import games_imported_by, installed_games
from engine.loader.sources import import_game
from engine.media.sound import RATE, Sound
from engine.media.synth import samples_of, wav_of
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View
from engine.replay import Replay
from tests import medley
from tests.browser import CHROMIUM, DESKTOP, PHONE, firefox_at, open_chromium, reporting_page, serving, visit

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

pytestmark = [
    pytest.mark.site,
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium"),
    pytest.mark.xdist_group("chromium"),
]

EXAMPLES = Path(__file__).parents[2] / "examples"
FOLDERS = sorted(each for each in EXAMPLES.iterdir() if each.is_dir() and any(each.glob("*.py")))
HOSTILE = "<img src=x onerror=alert(1)>"
PROBE = f"""
from engine import *

plugin = Plugin("probe")
plugin.sprite("tile", glyph="t", colour="red", png="art/tile.png")
plugin.sound("beep", wav="beep.wav")
plugin.music("loop", wav="loop.wav")

@plugin.system(Phase.THINK)
def act(world):
    if world[Clock].tick == 1:
        world.spawn(Sprite("tile"), Position(20, 20))
        world.spawn(Sprite("tile", tint="gold", alpha=0.5, scale=2), Position(60, 30))
    if "score" in world[Controls].pressed:
        award(world, 7)
        play_sound(world, "beep")
    if "lose" in world[Controls].pressed:
        lose_life(world)
    if "fail" in world[Controls].pressed:
        raise ValueError({HOSTILE!r})

keys = [Binding("score", "space", "Score"), Binding("lose", "x", "Lose"), Binding("fail", "f", "Fail")]
mode = Mode(
    "only", plugins=[plugin], grid=Grid(20, 12, 8, 8), levels=read_levels("maps"), bindings=keys, flow=Flow(lives=1),
    music="loop",
)
game = Game({HOSTILE!r}, modes=[mode])
"""
MAP = """<map orientation="orthogonal" width="20" height="12" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="embedded" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image format="png" width="8" height="8"><data encoding="base64">{}</data></image></tileset>
<layer name="ground" width="20" height="12"><data encoding="base64" compression="zstd">{}</data></layer></map>"""
RECT_OF_ROW = (
    "(lambda row: json.dumps(next((it.rect for it in js.playfield.tab._picture.buttons if it.row == row), 0)))"
)
FIRST_ROW = "js.playfield.tab._shell.view().page.rows[0].label"
EVERY_MODES_CONTROLS = """
from dataclasses import asdict
from engine.shell.input.touch import gear_for
modes = [mode for game in js.playfield.tab._release.games for mode in game.modes]
dashing = [engine.Binding("dash", "space", "Dash"), engine.Binding("bomb", "b", "Bomb")]
modes.append(engine.Mode("sticks", plugins=[], grid=modes[0].grid, sticks=["move", "aim"], bindings=dashing))
json.dumps([
    [mode.name, [asdict(gear_for(mode, mode.bindings, seat)) for seat in range(1, people + 1)]]
    for mode in modes for people in {1, *mode.player_counts}
])"""
# Names each mode in which a control is off the screen, too small or over another, or leaves the board little room.
MISPLACED_CONTROLS = """async (modes) => {
  const { show_controls } = await import(new URL("touch.js", document.querySelector("script[type=module]").src));
  const extras = [["Pause", "p"], ["Rewind", "r"]];
  return modes.filter(([, players]) => {
    show_controls(JSON.stringify({ players, extras, touch: true, is_choosing: false }));
    const parts = document.querySelectorAll("#stage, .cross, .stick, .touch button");
    const boxes = [...parts].map((it) => it.getBoundingClientRect());
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isOff = (it) => it.left < 0 || it.top < 0 || it.right > innerWidth || it.bottom > innerHeight;
    const isWrong = (it) => isOff(it) || Math.min(it.width, it.height) < 36 || boxes.some((other) => meet(it, other));
    return boxes.some(isWrong) || Math.min(boxes[0].width, boxes[0].height) < 220;
  }).map(([name, players]) => `${name} for ${players.length}`);
}"""
# Notes each sound that starts, with its loudest sample.
LISTENING = """window.heard = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  const peak = this.buffer.getChannelData(0).reduce((most, level) => Math.max(most, level));
  heard.push({ peak, seconds: this.buffer.duration, source: this });
  start.call(this);
};"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("export")
    (folder / "art").mkdir()
    Image.frombytes("RGB", (8, 8), bytes(range(60, 252))).save(folder / "art" / "tile.png")
    Image.frombytes("RGB", (8, 8), bytes(range(192))).save(embedded := io.BytesIO(), "PNG")
    parts = embedded.getvalue(), zstd.compress(struct.pack("<240I", *[1, 0, 0] * 80))
    (folder / "maps").mkdir()
    (folder / "maps" / "only.tmx").write_text(MAP.format(*(b64encode(each).decode() for each in parts)), "utf-8")
    (folder / "beep.wav").write_bytes(wav_of(Sound("beep", "sine A4 321ms")))
    (folder / "loop.wav").write_bytes(wav_of(Sound("loop", "sine C4 E4 G4 - 300ms", loops=True)))
    (folder / "probe.py").write_text(PROBE, "utf-8")
    games = ["probe.py", *(game.name for game in installed_games()), *FOLDERS]
    subprocess.run([command, "export", *games, "--web", "served/a folder"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def site(folder):
    with serving(folder / "served") as address:
        yield f"{address}/a%20folder/"


@pytest.fixture(scope="module")
def browser():
    with open_chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def desktop_page(browser, site):
    with browser.new_page(**DESKTOP | {"device_scale_factor": 1.25}) as page:
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        page.add_init_script(LISTENING)
        visit(page, site)
        yield page


def state(page):
    return page.evaluate("playfield.state()")


def shown(page):
    """The title and the rows of the menu that is up, once the last event has had its frame."""
    page.evaluate("new Promise(requestAnimationFrame)")
    menu = "import js, json; it = js.playfield.tab._shell.view().page; "
    return json.loads(python(page, f"{menu}json.dumps(it and [it.title, *(row.label for row in it.rows), *it.scores])"))


def python(page, code):
    return page.evaluate("code => playfield.python.runPython(code)", code)


def selected(page):
    return python(page, "js.playfield.tab._shell.view().page.selected")


def choose(page, label):
    steps = shown(page)[1:].index(label) - selected(page)
    for _ in range(abs(steps)):
        page.keyboard.press("ArrowDown" if steps > 0 else "ArrowUp")
    page.keyboard.press("Enter")


def wait_for(page, title):
    code = f"import js; it = js.playfield.tab._shell.view().page; (it and it.title) == {title!r}"
    page.wait_for_function("code => playfield.python.runPython(code)", arg=code, polling=100)


def test_a_players_visit_from_the_menu_to_a_score_a_replay_a_link_and_a_reload(desktop_page, site, tmp_path):
    page = desktop_page
    for label in (HOSTILE.title(), "Play", "Start"):
        choose(page, label)
    page.keyboard.press("Space")
    page.wait_for_function("playfield.state().score == 7 && heard.some(it => Math.round(it.seconds * 1000) == 321)")
    page.wait_for_function(
        "heard.length > 1 && heard.every(it => it.peak > 0.05 && it.source.context.state == 'running')"
    )
    page.wait_for_function("heard.some(it => it.source.loop && Math.round(it.seconds * 1000) == 1200)")

    page.evaluate("dispatchEvent(new Event('blur'))")
    assert shown(page)[0] == "Paused"
    page.wait_for_function("heard.findLast(it => it.source.loop).source.playbackRate.value == 0")
    choose(page, "Resume")
    page.keyboard.press("x")
    wait_for(page, "Best score!")
    page.keyboard.type("zoe\n")
    ended = state(page)
    with page.expect_download() as download:
        page.keyboard.press("v")
    download.value.save_as(tmp_path / "mine.replay")
    assert Replay(tmp_path / "mine.replay").header.seed == ended["seed"]
    assert samples_of(Replay(tmp_path / "mine.replay").tune(1)).shape == (1200 * RATE // 1000, 2), "it carries the MP3"
    link = page.get_attribute("#challenge", "href")

    drop = """content => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(content), it => it.charCodeAt())], "mine.replay"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, b64encode((tmp_path / "mine.replay").read_bytes()).decode())
    wait_for(page, None)
    assert "Left/Right seek" in python(page, "js.playfield.tab._shell.view().notice")

    assert all(url.removeprefix("blob:").startswith(site.split("/a%20")[0]) for url in page.asked)
    assert not [url for url in page.asked if urlsplit(url).path.endswith(".zip")], "only what a start needs is fetched"
    visit(page, f"{link}&ticks=5")
    assert (state(page)["seed"], state(page)["tick"]) == (ended["seed"], 5)
    page.keyboard.type("qq")
    shown(page)
    choose(page, HOSTILE.title())
    assert shown(page)[-1] == ["1. ZOE", "7"]
    while shown(page)[0] != "Playfield":
        choose(page, "Back")
    choose(page, "Replays")
    page.keyboard.press("Enter")
    assert shown(page)[1:] == ["Watch", "Download", "Delete", "Back"]


def test_the_canvas_shows_the_desktops_picture(desktop_page, folder):
    page = desktop_page
    setups = [(import_game(folder / "probe.py"), 3), *((game, 0) for game in installed_games())]
    for (game, ticks), fit in product(setups, (False, True)):
        code = f"""
import engine, js
from engine.render.compose import compose
from engine.render.view import View
tab, canvas = js.playfield.tab, js.document.querySelector("canvas")
sim = engine.start(next(each for each in tab._release.games if each.name == {game.name!r}), seed=1)
sim.step(ticks={ticks})
tab._painter.draw(compose(View(sim.frame()), canvas.width, canvas.height, fit={fit}))
canvas.toDataURL()"""
        theirs = Image.open(io.BytesIO(b64decode(python(page, code).partition(",")[2]))).convert("RGB")
        sim = engine.start(game, seed=1)
        sim.step(ticks=ticks)
        ours = render(compose(View(sim.frame()), *theirs.size, fit=fit))
        assert theirs.width == 1.25 * DESKTOP["viewport"]["width"]
        allowed = 32 if fit else 2  # Chromium blends in sixteenths, across and down
        assert max(most for _, most in ImageChops.difference(ours, theirs).getextrema()) <= allowed, game.name


def test_painting_only_what_has_changed_gives_the_same_picture_as_painting_it_all(desktop_page):
    code = """
import engine, js
from engine.render.compose import compose
from engine.render.view import View
tab, canvas, differing = js.playfield.tab, js.document.querySelector("canvas"), []
pixels = lambda: canvas.getContext("2d").getImageData(0, 0, 500, 430).data.to_bytes()
for game in (each for each in tab._release.games if each.mode().bot):
    sim = engine.start(game, seed=1)
    sim.autoplay(70)
    for _ in range(8):
        sim.autoplay(3)
        tab._painter.draw(picture := compose(View(sim.frame(), sim.effects()), 500, 430, fit=True))
    bit_by_bit = pixels()
    tab._painter = type(tab._painter)(tab._browser)
    tab._painter.draw(picture)
    # The browser's blending can round differently under a clip, by up to 2 levels of 255.
    if (whole := pixels()) != bit_by_bit and any(abs(one - other) > 2 for one, other in zip(whole, bit_by_bit)):
        differing.append(game.name)
" ".join(differing)"""
    assert python(desktop_page, code) == ""


def test_the_page_holds_few_images_while_a_backdrop_cycles_through_tints(desktop_page):
    desktop_page.evaluate("""() => {
      const transfer = (window.transfer = OffscreenCanvas.prototype.transferToImageBitmap);
      window.images = [];
      OffscreenCanvas.prototype.transferToImageBitmap = function () {
        return images[images.push(transfer.call(this)) - 1];
      };
    }""")
    code = """
import js
from engine.cache import trim_caches
from engine.media.art import Bitmap
from engine.render.picture import Picture
from engine.render.projection import Rect
backdrop = Bitmap(256, 256, bytes([255]) * 4 * 256 * 256)
for red in range(120):
    trim_caches()
    (picture := Picture(256, 256)).pen(Rect(0, 0, 256, 256), 256, 256).stamp(backdrop, 0, 0, (red, 7, 9, 255))
    js.playfield.tab._painter.draw(picture)
" ".join(map(str, js.document.querySelector("canvas").getContext("2d").getImageData(9, 9, 1, 1).data))"""
    assert python(desktop_page, code) == "119 7 9 255"
    desktop_page.evaluate("() => { OffscreenCanvas.prototype.transferToImageBitmap = transfer }")
    sizes = desktop_page.evaluate("images.map((it) => 4 * it.width * it.height)")
    assert (len(sizes) >= 120, sum(sizes) < 9_000_000) == (True, True)


# Run by both Pythons. A mode with no bot is given each of its actions in turn.
CHECKSUMS = """
import engine
from engine.loader.sources import import_game

def with_mod(file):
    return {"mods": [file], "level": file.with_suffix(".toml") if file.with_suffix(".toml").exists() else None}

def checksums(games, files, mods):
    results = {}
    for game, options in [*((game, {}) for game in (*games, *map(import_game, files))), *mods]:
        for mode in game.modes:
            sim = engine.start(game, mode.name, seed=7, **options)
            for tick in range(3 if len(sim.world.entities()) > 5000 else 250):
                sim.autoplay() if mode.bot else sim.step(*mode.combinations[tick // 9 % len(mode.combinations)])
            results[" ".join([game.name, mode.name, *(mod.name for mod in options.get("mods", ()))])] = sim.result()
    return results
"""


def test_every_mode_and_example_gives_the_desktops_checksum(desktop_page):
    """An example in one file is put straight into the page. That way the crowd of one must fetch numpy late."""
    page, names = desktop_page, {}
    sources = {file: file.read_text("utf-8") for file in sorted(EXAMPLES.glob("*.py"))}
    files = [file for file, source in sources.items() if "\ngame = " in source]
    mods = [(game, file) for file in sources.keys() - files for game in games_imported_by(file)]
    for file in EXAMPLES.glob("*.*"):
        page.evaluate(
            "([name, text]) => playfield.python.FS.writeFile(name, text)", [file.name, file.read_text("utf-8")]
        )

    exec(CHECKSUMS, names)
    games = [*installed_games(), *map(import_game, FOLDERS)]
    ours = names["checksums"](games, files, [(game, names["with_mod"](file)) for game, file in mods])
    theirs = f"""{CHECKSUMS}
import js, json
from pathlib import Path
games = {{game.name: game for game in js.playfield.tab._release.games[1:]}}
mods = [(games[name], with_mod(Path(file))) for name, file in {[(game.name, file.name) for game, file in mods]}]
json.dumps(checksums(games.values(), map(Path, {[file.name for file in files]}), mods))"""
    assert json.loads(python(page, theirs)) == ours
    assert len(files) >= 2 <= len(mods)
    assert python(page, "import sys; 'numpy' in sys.modules")


def test_random_scenes_of_the_engines_components_give_the_desktops_checksums(desktop_page):
    source = Path(medley.__file__).read_text("utf-8")
    desktop_page.evaluate("(text) => playfield.python.FS.writeFile('/tmp/medley.py', text)", source)
    theirs = "import json, sys; sys.path.append('/tmp'); import medley; json.dumps(medley.checksums(6, 100))"
    assert json.loads(python(desktop_page, theirs)) == medley.checksums(6, 100)


def test_a_phone_plays_by_touch_in_both_orientations(browser, site, playfield):
    with browser.new_page(**PHONE) as page:
        visit(page, f"{site}?game=centipede&seed=3&ticks=40&bot")
        assert state(page) == json.loads(
            playfield("run", "centipede", "--seed=3", "--ticks=40", "--bot", "--json").stdout
        )
        touch = page.context.new_cdp_session(page)

        def middle(selector):
            box, size = page.locator(selector).bounding_box(), page.viewport_size
            assert 0 <= box["x"] <= size["width"] - box["width"]
            assert 0 <= box["y"] <= size["height"] - box["height"]
            return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

        def held():
            return sorted(python(page, "' '.join(js.playfield.tab._shell.sim.world[engine.Controls].held)").split())

        python(page, "import engine, js")
        for size, way in (({"width": 390, "height": 760}, "left"), ({"width": 760, "height": 360}, "right")):
            page.set_viewport_size(size)
            thumbs = [middle(f"[data-way={way}]") | {"id": 0}, middle("text=Fire") | {"id": 1}]
            for kind, fingers, actions in (("touchStart", thumbs, ["fire", way]), ("touchEnd", [], [])):
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
                page.wait_for_function(f"playfield.state().tick > {state(page)['tick'] + 2}")
                assert held() == actions

        page.tap("text=Pause")
        assert shown(page)[0] == "Paused"
        assert page.locator("canvas").bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
        assert page.locator(".cross, button").filter(visible=True).count() == 0

        def tap(label):
            row = shown(page)[1:].index(label)
            while not (rect := json.loads(python(page, f"{RECT_OF_ROW}({row})"))):
                for kind, ys in (("touchStart", [250]), ("touchMove", [200]), ("touchMove", [50]), ("touchEnd", [])):
                    touch.send(
                        "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 99, "y": y} for y in ys]}
                    )
                shown(page)
            page.touchscreen.tap((rect[0] + rect[2] / 2) / 3, (rect[1] + rect[3] / 2) / 3)

        for label in ("Back to the menu", "Snake", "Duel"):
            tap(label)
        assert shown(page)[1] == "Play"
        for first_row in ("Gardens", HOSTILE.title()):
            page.evaluate("history.back()")
            page.wait_for_function("code => playfield.python.runPython(code)", arg=f"{FIRST_ROW} == {first_row!r}")

        for size in ({"width": 320, "height": 568}, {"width": 568, "height": 320}):
            page.set_viewport_size(size)
            assert page.evaluate(MISPLACED_CONTROLS, json.loads(python(page, EVERY_MODES_CONTROLS))) == []


def test_a_site_has_a_manifest_opens_offline_after_one_visit_and_takes_up_a_new_export(browser, folder, tmp_path):
    copy = shutil.copytree(folder / "served" / "a folder", tmp_path / "site")
    with browser.new_page(**DESKTOP) as page:
        with serving(copy) as address:
            visit(page, f"{address}/")
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
            assert (manifest["errors"], json.loads(manifest["data"])["name"]) == ([], "Playfield")
            assert [Image.open(copy / it["src"]).width for it in json.loads(manifest["data"])["icons"]] == [192, 512]
            newer = (copy / "index.html").read_text("utf-8").replace("<title>", "<title>New ")
            (copy / "index.html").write_text(newer, "utf-8")
            os.utime(copy / "index.html", (time.time() + 9,) * 2)
            page.goto(f"{address}/?again", wait_until="domcontentloaded")
            assert page.title() == "New Playfield"
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        visit(page, f"{address}/?game=snake&ticks=9")
        assert (state(page)["tick"], python(page, "import numpy; int(numpy.ones(3).sum())")) == (9, 3)
        assert python(page, "import email.mime.text, xml.dom.minidom; 'я'.encode('koi8-r').hex()") == "d1"


def test_firefox_plays_from_the_menu_to_a_signed_score_and_has_the_desktops_checksum(folder, require, tmp_path):
    require("firefox-esr")
    tour = Path(__file__).with_name("tour.js").read_text("utf-8")
    with reporting_page(folder / "served" / "a folder", tour) as (address, reports), firefox_at(address, tmp_path):
        report = reports.get(timeout=180)
    sim = engine.start("centipede", seed=7)
    sim.autoplay(120)
    assert report == {
        "hidden": "Paused",
        "back": "Paused",
        "scores": [["1. ZOE", "7"]],
        "stored": True,
        "checksum": sim.checksum(),
        "fault": True,
    }


def test_refused_storage_a_bad_address_and_a_fault_are_told_as_text(browser, site):
    with browser.new_page(**DESKTOP) as page:
        page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })")
        visit(page, f"{site}?seed={HOSTILE}")
        assert "refuses to store" in page.inner_text("#message")
        assert f"The seed must be a whole number, not '{HOSTILE}'" in page.inner_text("#message")
        message = page.locator("#message").bounding_box()
        assert message["y"] + message["height"] <= page.locator("canvas").bounding_box()["y"], "it covers nothing"
        page.click("#message button")
        for label in (HOSTILE.title(), "Play", "Start"):
            choose(page, label)
        page.keyboard.press("f")
        page.wait_for_selector("#fault")
        assert f"raise ValueError({HOSTILE!r})\nValueError: {HOSTILE}" in page.inner_text("#fault")
        assert page.locator("img").count() == 0
        with page.expect_download() as download:
            page.click("#save")
        assert Replay(download.value.path()).header.faulted


def test_a_desktops_replay_plays_its_sound_files(desktop_page, site, folder, playfield, tmp_path):
    playfield("run", folder / "probe.py", "--ticks", 300, "--record", tmp_path / "a.replay").check_returncode()
    visit(desktop_page, site)
    desktop_page.set_input_files("#file", tmp_path / "a.replay")
    desktop_page.wait_for_function("heard.some(it => it.source.loop && Math.round(it.seconds * 1000) == 1200)")


def test_in_a_frame_the_game_takes_the_keys_or_asks_for_a_click_and_a_dropped_folder_gets_a_message(
    desktop_page, site, folder
):
    (folder / "served" / "host.html").write_text(f'<iframe src="{site}?game=snake" width="800" height="600">', "utf-8")
    desktop_page.goto(site.replace("a%20folder/", "host.html"))
    (frame,) = desktop_page.main_frame.child_frames
    frame.wait_for_function("window.playfield", timeout=120_000)
    desktop_page.keyboard.press("Enter")
    frame.wait_for_function("playfield.state()")
    for key in ("Tab", "Space"):
        desktop_page.keyboard.press(key)
    assert (frame.inner_text("#mute"), frame.locator("#focus").is_hidden()) == ("Sound: on", True)
    desktop_page.mouse.click(1000, 700)
    frame.wait_for_selector("#focus")

    drop = {"x": 99, "y": 99, "data": {"items": [], "files": [str(folder)], "dragOperationsMask": 1}}
    protocol = desktop_page.context.new_cdp_session(desktop_page)
    for kind in ("dragEnter", "dragOver", "drop"):
        protocol.send("Input.dispatchDragEvent", drop | {"type": kind})
    frame.wait_for_selector("text=is not a file that can be read")


def test_the_site_is_under_25_mb_with_no_sound_over_1_mb_and_no_original_sound_file(folder):
    site = folder / "served" / "a folder"
    sizes = {file: file.stat().st_size for file in site.rglob("*") if file.is_file()}
    assert sum(sizes.values()) < 25e6
    assert max(size for file, size in sizes.items() if file.parent.name in ("sounds", "tunes")) <= 1e6
    assert b"WAVEfmt " not in zlib.decompress((site / "playfield.zlib").read_bytes())


def test_the_site_carries_licences_and_no_path_of_this_machine(folder):
    site = folder / "served" / "a folder"
    licences = (site / "licences.txt").read_text("utf-8")
    for name in ("playfield", "Mozilla Public License", "PYTHON SOFTWARE", "esper", "msgspec", "numpy", "tomlkit"):
        assert name in licences
    code = zlib.decompress((site / "playfield.zlib").read_bytes())
    assert b"probe.py" in code
    assert not any(os.fsencode(path) in code for path in (folder, EXAMPLES.parent, Path.home() / ".cache"))
