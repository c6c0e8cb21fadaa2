"""Memory is bounded in bytes, wherever a game is shown."""

import gc
import tracemalloc
from contextlib import contextmanager
from itertools import count

import pytest
from PIL import Image

import engine
from engine import Input, Palette, Plugin, Position, Sprite, cache
from engine.cache import cached, trim_caches
from engine.gym import PlayfieldEnv
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View
from engine.replay import Replay, Writer, store
from engine.sim.recording import Recording
from engine.terminal.canvas import Style
from engine.terminal.compose import compose as compose_text
from engine.web.canvas import CanvasPainter
from tests.restless import game

SPARE = 20_000


@pytest.fixture(autouse=True)
def small_caches(monkeypatch):
    """They fill within a few pictures."""
    monkeypatch.setattr(cache, "SPARE_BYTES", SPARE)
    monkeypatch.setattr(cache, "ENTRY_BYTES", 600)


def counting_cache(size):
    made = []
    return made, cached(lambda *_: size)(lambda key: made.append(key) or {key})


def test_a_cache_keeps_what_each_picture_uses_however_large_that_is():
    made, fetch = counting_cache(100 * SPARE)
    for picture in range(9):
        trim_caches()
        for key in ("sky", picture, "hills"):
            fetch(key)
    assert made == ["sky", 0, "hills", *range(1, 9)]


def test_a_cache_has_spare_room_for_an_animation_beside_a_large_backdrop():
    made = []
    fetch = cached(lambda _, key: 100 * SPARE if key == "sky" else 0)(made.append)
    for picture in range(30):
        trim_caches()
        fetch("sky"), fetch(picture % 10)
    assert made == ["sky", *range(10)]


def test_a_cache_forgets_even_when_old_entries_keep_coming_back():
    made, fetch = counting_cache(SPARE // 4)
    for longest in range(40):
        for key in range(longest):
            trim_caches()
            fetch(key)
    assert made[-39:] == list(range(39))


@contextmanager
def measuring():
    """Gives a function for the bytes in use. tracemalloc does not see Pillow's pixels, so those are added."""

    def used():
        images = [each for each in gc.get_objects() if issubclass(type(each), Image.Image)]
        return tracemalloc.get_traced_memory()[0] + sum(4 * each.width * each.height for each in images)

    gc.collect()
    tracemalloc.start()
    try:
        yield used
    finally:
        tracemalloc.stop()


def growth(show, times=40):
    with measuring() as used:
        for _ in range(6):
            show()
        before = used()
        for _ in range(times):
            show()
        return used() - before


class Page:
    def __init__(self):
        self.bitmaps = {}
        self.forget_bitmap = self.bitmaps.pop

    def add_bitmap(self, number, width, height, rgba):
        self.bitmaps[number] = bytearray(rgba)

    def draw(self, rows):
        assert {number for number in rows[::10] if number >= 0} <= self.bitmaps.keys()


@pytest.mark.parametrize("place", ["screenshot", "tilted", "browser", "terminal"])
def test_a_restless_game_takes_steady_memory(place):
    sim, painter = engine.start(game), CanvasPainter(Page())
    show = {
        "screenshot": lambda view: render(compose(view, 322, 253)),
        "tilted": lambda view: compose(view, 322, 253, tilted=True),
        "browser": lambda view: painter.draw(compose(view, 400, 300, fit=True)),
        "terminal": lambda view: compose_text(view, Style(), 48, 18),
    }[place]
    assert growth(lambda: (sim.step(), show(View(sim.frame()))), times=20) < 500_000


def test_an_agents_pixels_take_steady_memory():
    env = PlayfieldEnv(game, obs_type="rgb", frameskip=1)
    env.reset(seed=0)
    assert growth(lambda: env.step(0), times=20) < 500_000


def test_a_palette_that_never_stops_changing_takes_steady_memory(sandbox):
    (plugin := Plugin("art")).sprite("wall", colour="red", pixels="\n".join(["#" * 50] * 50))
    sim, shades = sandbox(plugin), count()
    sim.world.spawn(Position(50, 50), Sprite("wall", mirrored=True))

    def show():
        sim.world.set(Palette((("red", f"#{next(shades):06x}"),)))
        compose(View(sim.frame()), 102, 113)

    assert growth(show) < 100_000


def test_saving_and_watching_a_replay_take_a_small_multiple_of_its_unpacked_size(sandbox, tmp_path):
    (plugin := Plugin("art")).sprite("dot", pixels="#")

    @plugin.system(engine.Phase.ANIMATE)
    def glitter(world):
        if world.count(Sprite) < 50:
            world.spawn(Position(), Sprite("dot"))
        for _, (sprite,) in world.query(Sprite):
            sprite.tint = f"#{world.random.between(0, 0xFFFFFF):06x}"

    recording = Recording(sandbox(plugin))
    for _ in range(125):  # 5,000 looks, of about 50 bytes each in the file
        recording.play((Input(),))
    with measuring() as used:
        before = used()
        list((writer := Writer(recording)).steps())
        saving = used() - before
        store(writer.content, tmp_path / "glitter.replay")
        replay = Replay(tmp_path / "glitter.replay")
        assert len(replay.frame(125).figures) == 50
        watching = used() - before - saving
    assert (saving < 1_500_000, watching < 1_500_000) == (True, True), (saving, watching)
