import pytest
from PIL import Image

from engine import PlayfieldError, Plugin


@pytest.fixture
def sheet(tmp_path):
    """Three cells by two of 4 x 3, with a margin of 1 and spacing of 2. Each is as red as its number."""
    image = Image.new("RGB", (18, 10), "blue")
    for cell in range(6):
        image.paste((100 + cell, 0, 0), (x := 1 + cell % 3 * 6, y := 1 + cell // 3 * 5, x + 4, y + 3))
    image.save(tmp_path / "sheet.png")
    return {"png": tmp_path / "sheet.png", "size": (4, 3), "margin": 1, "spacing": 2}


@pytest.mark.parametrize(("cells", "cut"), [([5, 0, 3], [5, 0, 3]), (range(2), [0, 1]), (4, [4]), (None, range(6))])
def test_cells_count_across_and_then_down(sheet, cells, cut):
    (plugin := Plugin("art")).sprite("hero", cells=cells, **sheet)
    art = plugin.art["hero"]
    assert [frame.rgba for frame in art.frames] == [bytes([100 + cell, 0, 0, 255]) * 12 for cell in cut]
    assert (art.glyph, art.colour) == ("h", (100 + cut[0], 0, 0))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cells": [6]}, "is 18 x 10, so it holds 6 cells of 4 x 3. They count from 0, so there is no cell 6"),
        ({"cells": [-1]}, "no cell -1"),
        ({"cells": []}, "needs at least one"),
        ({"size": (40, 3)}, "holds 0 cells"),
        ({"size": 4}, "width and height"),
        ({"spacing": -1}, "from 0 up"),
        ({"size": None, "cells": [1]}, "needs a `png` and the `size`"),
        ({"frames": 2}, "takes no `frames`"),
    ],
)
def test_a_cut_that_does_not_fit_is_refused(sheet, change, words):
    with pytest.raises(PlayfieldError, match=words):
        Plugin("art").sprite("hero", **sheet | change)


def test_a_photo_stands_as_a_viewer_shows_it(tmp_path):
    (exif := Image.Exif())[0x0112] = 6  # turned by a quarter
    Image.new("RGB", (8, 4)).save(tmp_path / "photo.jpg", exif=exif)
    (plugin := Plugin("art")).sprite("photo", png=tmp_path / "photo.jpg")
    assert (plugin.art["photo"].frames[0].width, plugin.art["photo"].frames[0].height) == (4, 8)
