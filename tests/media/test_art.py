import pytest
from PIL import Image

from engine import Palette, PlayfieldError, Plugin, Position, Sprite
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
        ({"png": "absent.png"}, "Cannot read absent.png"),
    ],
)
def test_a_bad_sprite_is_named_with_its_fault(options, message):
    with pytest.raises(PlayfieldError, match=f"Sprite 'bee': .*{message}"):
        Plugin("bee").sprite("bee", **{"glyph": "b", "colour": "red"} | options)
