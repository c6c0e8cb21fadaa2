"""Real key events under X11, on several layouts. A number is a key's X11 code."""

import pytest

LOGGER = """from engine import *
plugin = Plugin("logger")
@plugin.system(Phase.INPUT)
def log(world):
    with open({log!r}, "w") as file:
        file.write(" ".join(world[Controls].held) + ".")
keys = dict(slash="/", walk="w", one="1", left="left", run="rshift", fire="lctrl", aim="rightclick", zed="z")
bindings = [Binding(action, key, action) for action, key in keys.items()]
game = Game("logger", modes=[Mode("only", plugins=[plugin], grid=Grid(20, 20, 8, 8), bindings=bindings)])
"""
SHIFT = 50
COMMON = [("keydown 83", "left", "keyup 83"), ("keydown 62", "run", "keyup 62"), ("mousedown 3", "aim", "mouseup 3")]
COMMON += [("keydown 37 keydown 113", "fire left", "keyup 113 keyup 37"), ("keydown 10", "one", "keyup 10")]
LAYOUTS = {
    "us": [("keydown 61", "slash", f"keydown {SHIFT} keyup 61 keyup {SHIFT}"), ("keydown 25", "walk", "keyup 25")],
    "de": [(f"keydown {SHIFT} keydown 16", "slash", f"keyup {SHIFT} keyup 16")] * 2
    + [("keydown 29", "zed", "keyup 29")],
    "fr": [("keydown 52", "walk", "keyup 52"), ("keydown 25", "zed", "keyup 25")],
    "ru": [("keydown 25", "walk", "keyup 25"), ("keydown 52", "zed", "keyup 52")],
    "us -variant dvorak": [("keydown 59", "walk", "keyup 59"), ("key 24 keydown 34", "slash", "keyup 34")],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_key_is_held_until_its_release(desktop, require, tmp_path, layout):
    require("setxkbmap")
    (log := tmp_path / "log").touch()
    (game := tmp_path / "logger.py").write_text(LOGGER.format(log=str(log)), "utf-8")
    desktop.xdotool("key 50")  # the keyboard that xdotool types on is set up by its first key
    desktop.run("setxkbmap", *layout.split())
    desktop.launch("play", game)
    desktop.xdotool("key 36")
    for down, held, up in LAYOUTS[layout] + COMMON:
        desktop.xdotool(down)
        desktop.until(lambda held=held: log.read_text("utf-8") == f"{held}.")
        desktop.xdotool(up)
        desktop.until(lambda: log.read_text("utf-8") == ".")


def test_alt_enter_goes_full_screen_and_back(desktop):
    desktop.launch("play", "centipede")
    for size in [(1100, 740), (680, 568)]:
        desktop.xdotool("key alt+Return")
        desktop.until(lambda size=size: desktop.size == size)
