import struct
import subprocess
import sys

import pytest
from PIL import Image, ImageColor

from engine import Palette, PlayfieldError, Plugin, Position, Sprite
from engine.media.art import Bitmap
from engine.media.colours import rgb
from engine.testing import scene


def shown(plugin, frame=0, palette=None):
    sim = scene("centipede", "A", mods=[plugin])
    sim.world.spawn(Sprite("bee", frame=frame), Position(4, 4))
    sim.world.set(palette or Palette())
    bitmap = sim.frame().figures[-1].bitmap
    return [tuple(bitmap.rgba[at : at + 4]) for at in range(0, len(bitmap.rgba), 4)]


def test_frames_in_text_stand_side_by_side_and_start_over():
    plugin = Plugin("bee")
    plugin.sprite("bee", glyph="b", colour="red", inks={"o": "#0000ff"}, pixels="\n   #. wo\r\n")
    assert shown(plugin, 0) == shown(plugin, 2) == [(255, 0, 0, 255), (0, 0, 0, 0)]
    assert shown(plugin, 1) == [(255, 255, 255, 255), (0, 0, 255, 255)]


def test_a_png_is_cut_into_frames(tmp_path):
    Image.frombytes("RGB", (2, 1), bytes([1, 2, 3, 4, 5, 6])).save(tmp_path / "bee.png")
    plugin = Plugin("bee")
    plugin.sprite("bee", glyph="b", colour="red", png=tmp_path / "bee.png", frames=2)
    assert shown(plugin, 1) == [(4, 5, 6, 255)]


def test_a_palette_swaps_a_colour_with_its_shades():
    plugin = Plugin("bee")
    plugin.sprite("bee", glyph="b", colour="red", pixels="#-w")
    swapped = shown(plugin, palette=Palette((("red", "blue"),)))
    assert swapped == [(0, 0, 255, 255), (0, 0, 153, 255), (255, 255, 255, 255)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pixels": "##\n#"}, "Row 2"),
        ({"pixels": "#z"}, "ink 'z'"),
        ({"pixels": ""}, "no pixels"),
        ({"pixels": "#", "colour": "golld"}, "Did you mean 'gold'"),
        ({"png": "absent.png"}, "Cannot read .*absent.png"),
    ],
)
def test_a_bad_sprite_is_named_with_its_fault(options, message):
    with pytest.raises(PlayfieldError, match=f"Sprite 'bee': .*{message}"):
        Plugin("bee").sprite("bee", **{"glyph": "b", "colour": "red"} | options)


def test_sixteen_bit_grey_is_as_it_was_drawn(tmp_path):
    picture = Image.frombytes("I;16", (4, 1), struct.pack("<4H", *(257 * each for each in (0, 64, 128, 255))))
    picture.save(tmp_path / "grey.png", transparency=257 * 128)
    (plugin := Plugin("any")).sprite("grey", glyph="g", colour="red", png=tmp_path / "grey.png")
    rgba = plugin.art["grey"].frames[0].rgba
    assert (list(rgba[::4]), list(rgba[3::4])) == ([0, 64, 128, 255], [255, 255, 0, 255])


@pytest.mark.parametrize(
    ("size", "frames"), [((16, 16), 3), ((16, 16), 20), ((16, 16), 0), ((64, 48), 12), ((16, 16), "2"), ((4097, 1), 1)]
)
def test_frames_that_do_not_fit_are_refused_with_the_sizes(tmp_path, size, frames):
    Image.new("RGB", size).save(tmp_path / "strip.png")
    with pytest.raises(PlayfieldError, match=f"is {size[0]} x {size[1]}, "):
        Plugin("any").sprite("strip", glyph="s", colour="red", png=tmp_path / "strip.png", frames=frames)


def test_a_crop_takes_a_part_and_refuses_one_that_sticks_out():
    sheet = Bitmap(3, 3, bytes(range(36)))
    assert sheet.crop(1, 1, 2, 2) == Bitmap.of(sheet.image().crop((1, 1, 3, 3)))
    with pytest.raises(PlayfieldError, match="not inside a picture of 3 x 3"):
        sheet.crop(2, 0, 2, 1)


def test_colours_are_those_of_css():
    for name in (*ImageColor.colormap, "Gold", "#1aF", "#1af8", "#12abEF", "#12abef80"):
        assert rgb(name) == ImageColor.getrgb(name)[:3]


def test_a_running_game_does_not_load_pillow():
    code = "import sys, engine, engine.shell, engine.render.compose; engine.start('snake').frame()"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'PIL' not in sys.modules"], check=True)
