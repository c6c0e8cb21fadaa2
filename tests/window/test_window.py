"""The real command, in a real window, with real keys."""

import subprocess
import sys

import pytest
from PIL import Image, ImageChops

import engine
from engine import GridCell
from engine.loader.choices import choose
from engine.loader.discovery import installed_games
from engine.render.compose import compose
from engine.render.picture import ACCENT
from engine.render.raster.image import render
from engine.render.view import View
from engine.shell import Shell
from engine.testing import scene
from engine.window.own_keys import OWN_KEYS

EMPTY = "\n".join(["." * 30] * 29 + ["A" + "." * 29])


def shows(desktop, view, **options):
    """Is the window the very picture that Pillow draws? Blending may round the other way."""
    shot = desktop.screenshot()
    difference = ImageChops.difference(shot, render(compose(view, *shot.size, fit=True, **options)))
    return sum(difference.convert("L").histogram()[3:]) <= (
        30 if options else 0
    )  # or a tie, at a scale that is not whole


def shell_of(first):
    shell = Shell(first)
    shell.note_host(keys=tuple(OWN_KEYS.items()))
    return shell


def has_selection(desktop):
    return any(colour == ACCENT[:3] and count > 3000 for count, colour in desktop.screenshot().getcolors(1 << 24))


def has_no_score(desktop):
    """Does the status line start as a new game's does?"""
    shot = desktop.screenshot()
    picture = compose(View(engine.start("centipede").frame()), *shot.size, fit=True)
    left, top, width, _ = picture.projection.field
    corner = (left, 0, left + width // 3, top - 2)
    return ImageChops.difference(shot, render(picture)).crop(corner).convert("L").getextrema()[1] < 8


@pytest.fixture
def empty_field(desktop, tmp_path):
    """Arguments for a game in which only the gun moves."""
    (tmp_path / "empty.toml").write_text(f'game = "centipede"\nmap = """{EMPTY}"""', "utf-8")
    return "play", "centipede", "--level", str(tmp_path / "empty.toml"), "--set", "creatures=false"


def gun_at(col, row):
    sim = scene("centipede", EMPTY)
    sim.world.add(sim.find("player")[0], GridCell(col, row))
    return View(sim.frame())


def test_keys_lead_through_the_menu_into_centipede_where_firing_scores(desktop):
    desktop.launch()
    desktop.xdotool("key Return Down Return Return Return")
    desktop.until(lambda: has_no_score(desktop) and not has_selection(desktop))
    desktop.xdotool("keydown space")
    desktop.until(lambda: not has_no_score(desktop))
    desktop.xdotool("keyup space key q Return Escape Escape q")
    assert desktop.game.wait(60) == 0
    assert desktop.game.stderr.read() == ""


@pytest.mark.parametrize("dpi", [96, 144])
def test_at_any_size_and_pixel_ratio_it_fits_the_screen_is_crisp_and_follows_the_pointer(desktop, empty_field, dpi):
    desktop.run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:\t{dpi}\n")
    desktop.launch(*empty_field)
    assert desktop.size == pytest.approx((680, 568), abs=1)
    desktop.xdotool("key Return")
    desktop.until(lambda: shows(desktop, gun_at(0, 29)))
    desktop.xdotool(f"windowsize {desktop.window} 1001 733")
    desktop.until(lambda: desktop.size == (1001, 733) and shows(desktop, gun_at(0, 29)))
    projection = compose(gun_at(0, 29), 1001, 733, fit=True).projection
    x, y = map(round, projection.to_screen(164, 212)[:2])
    desktop.xdotool(f"mousemove {x} {y}")
    sim = scene("centipede", EMPTY)
    sim.step(pointer=[round(each * 8) / 8 for each in projection.to_playfield(x, y)], ticks=60)
    assert sim.cells("player") == [(20, 26)]
    desktop.until(lambda: shows(desktop, View(sim.frame())))


def test_a_click_starts_the_game_and_f11_goes_full_screen_and_back(desktop):
    instructions = shell_of(choose("centipede", seed=1)).view()
    desktop.launch("play", "centipede", "--seed", "1")
    for size in [(1100, 740), (680, 568)]:
        desktop.xdotool("key F11")
        desktop.until(lambda size=size: desktop.size == size and shows(desktop, instructions))
    start = compose(instructions, 680, 568, fit=True).buttons[0].rect
    desktop.xdotool(f"mousemove {start.x + 9} {start.y + 9} click 1")
    desktop.until(lambda: not has_selection(desktop))


def test_losing_focus_pauses_and_a_key_released_elsewhere_works_again(desktop, empty_field):
    desktop.launch(*empty_field)
    desktop.xdotool(f"windowfocus --sync {desktop.window} keydown Return")
    desktop.until(lambda: shows(desktop, gun_at(0, 29)))
    desktop.xdotool(f"windowfocus {desktop.xdotool('search --maxdepth 0 --name .*').split()[0]}")
    desktop.until(lambda: has_selection(desktop))
    desktop.xdotool("mousemove 1090 730")
    desktop.xdotool(f"keyup Return windowfocus --sync {desktop.window} key Return")
    desktop.until(lambda: shows(desktop, gun_at(0, 29)))


def test_drawing_a_picture_again_makes_no_sprite_texture_or_text_object(desktop):
    program = """
import arcade, pyglet
from engine.loader.choices import choose
from engine.shell import Shell
from engine.window.window import Window

window = Window(Shell(choose("centipede")))
window.on_draw()
made = []
for kind in (arcade.BasicSprite, arcade.gl.Texture2D, arcade.gl.Buffer, arcade.Text, pyglet.text.DocumentLabel):
    kind.__init__ = lambda self, *args, init=kind.__init__, **named: made.append(self) or init(self, *args, **named)
window.on_draw()
print(made, len(arcade.get_image().getcolors(1 << 24)) > 5)
"""
    assert subprocess.check_output([sys.executable, "-c", program], env=desktop.env, encoding="utf-8") == "[] True\n"


def test_the_atlas_stays_small_and_right_while_the_text_never_stops_changing(desktop):
    program = """
import arcade, engine
from PIL import ImageChops
from engine.render.compose import compose
from engine.render.raster.image import render
from engine.render.view import View
from engine.window.sprites import Painter
from tests.restless import game

sim, painter = engine.start(game), Painter(arcade.Window(322, 253, antialiasing=False))
for _ in range(300):
    sim.step()
    painter.draw(picture := compose(View(sim.frame()), 322, 253))
difference = ImageChops.difference(arcade.get_image().convert("RGB"), render(picture)).convert("L")
print(max(painter._atlas.size) <= 2048, difference.getextrema()[1] < 3)
"""
    said = subprocess.check_output([sys.executable, "-c", program], env=desktop.env, encoding="utf-8")
    assert said == "True True\n"


def test_a_crowd_is_drawn_like_any_few_sprites(desktop):
    options = {"seed": 1, "settings": {"gnats": 1500}}
    desktop.launch("play", "examples/swarm.py", "--seed", "1", "--set", "gnats=1500")
    desktop.xdotool(f"windowsize {desktop.window} 900 700")
    desktop.until(
        lambda: desktop.size == (900, 700) and shows(desktop, shell_of(choose("examples/swarm.py", **options)).view())
    )


def test_a_display_that_is_gone_gets_one_clear_line(playfield):
    result = playfield(DISPLAY=":6543") if sys.platform == "linux" else pytest.skip("needs X11")
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "no display with OpenGL" in line) == (2, True)


def test_in_the_3d_view_the_pointer_still_lands_where_it_points(desktop, empty_field):
    desktop.launch(*empty_field)
    desktop.xdotool("key Return F5")
    projection = compose(gun_at(0, 29), 680, 568, tilted=True, fit=True).projection
    x, y = map(round, projection.to_screen(164, 204)[:2])
    desktop.until(lambda: shows(desktop, gun_at(0, 29), tilted=True))
    desktop.xdotool(f"mousemove {x} {y}")
    sim = scene("centipede", EMPTY)
    sim.step(pointer=projection.to_playfield(x, y), ticks=60)
    assert sim.cells("player") == [(20, 25)]
    desktop.until(lambda: shows(desktop, View(sim.frame()), tilted=True))


def test_a_high_score_with_its_initials_is_in_the_menu_of_the_next_run(desktop, playfield):
    desktop.launch("play", "centipede", "--mode", "turns", "--seed", "25")
    sim, keys = engine.start("centipede", "turns", seed=25), []
    for key, action in [("s", "fire")] * 3 + [("space", "wait")] * 2000:
        if sim.status == "playing":
            sim.step(action)
            keys.append(key)
    assert (sim.status, sim.score > 0) == ("lost", True)
    desktop.xdotool(f"key --delay 2 Return {' '.join(keys)} Return z e d Return Escape")
    assert desktop.game.wait(30) == 0
    assert f"1. ZED {sim.score:>9}" in playfield("scores").stdout

    menu = Shell(installed_games())
    assert menu.view().page.scores == (("1. ZED", str(sim.score)),)
    column = (0, 0, 240, 568)  # beside the preview
    wanted = render(compose(menu.view(), 680, 568, fit=True)).crop(column).tobytes()
    desktop.launch()
    desktop.until(lambda: desktop.screenshot().crop(column).tobytes() == wanted)


TURNED = """from engine import *
plugin = Plugin("turned")
plugin.sprite("bar", glyph="-", colour="white", pixels="rrrbbb\\nrrrbbb", inks={{"r": "red", "b": "blue"}})
@plugin.on(LifeStarted)
def place(world, _):
    for n in range({count}):
        look = Sprite("bar", angle=n % 5 * 37, scale=2 + n % 5, tint="#ffc080", alpha=1 - n % 5 / 8)
        world.spawn(Position(20 + n % 5 * 40, 40), look)
game = Game("turned", modes=[Mode("only", plugins=[plugin], grid=Grid(25, 10, 8, 8), turn_based=True)])
"""


@pytest.mark.parametrize("count", [5, 1000], ids=["few", "a crowd"])
def test_turned_scaled_and_tinted_sprites_look_as_they_do_in_a_screenshot(desktop, tmp_path, count):
    (game := tmp_path / "turned.py").write_text(TURNED.format(count=count), "utf-8")
    desktop.launch("play", game)
    desktop.xdotool("key Return")
    desktop.until(lambda: shows(desktop, View(engine.start(game).frame()), tilted=False))


def test_a_very_wide_sprite_is_drawn(desktop, tmp_path):
    Image.linear_gradient("L").resize((4096, 64)).save(tmp_path / "sky.png")
    mod = "from engine import *\nplugin = Plugin('sky')\nplugin.sprite('coin', glyph='$', colour='red', png='sky.png')"
    (tmp_path / "mod.py").write_text(mod, "utf-8")
    desktop.launch("play", "maze", "--level", "2", "--mod", tmp_path / "mod.py")
    desktop.xdotool("key Return")
    shell = Shell(choose("maze", level=2, mods=[tmp_path / "mod.py"]))
    shell.press("enter")
    desktop.until(lambda: shows(desktop, shell.view()))
