"""A map looks as it does in Tiled."""

import os
import subprocess

import pytest
from PIL import Image, ImageChops

from engine import Grid, Position, Sprite
from tests.tiled.drafts import (
    ACROSS,
    COIN,
    DIAGONAL,
    DOWN,
    HERO,
    SHEET,
    SPIKES,
    WALL,
    group,
    noise,
    objects,
    play,
    properties,
    sheet,
    shot,
    tile_picture,
    tiles,
    write,
)

RED, BLACK = (255, 0, 0), (0, 0, 0)
FLIPS = [across | down | diagonal for across in (0, ACROSS) for down in (0, DOWN) for diagonal in (0, DIAGONAL)]


def cell(image, col, row=0):
    return image.crop((4 * col, 4 * row, 4 * col + 4, 4 * row + 4))


def test_every_flip(file):
    image = shot(play(write(file, tiles([2 | flips for flips in FLIPS]))))
    steps = {
        DIAGONAL: Image.Transpose.TRANSPOSE,
        ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
        DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
    }
    for col, flips in enumerate(FLIPS):
        expected = tile_picture(2)
        for flag, step in steps.items():
            expected = expected.transpose(step) if flips & flag else expected
        assert cell(image, col) == expected


def test_the_modes_ground_lies_under_a_map_unless_that_has_a_background_colour(file):
    image = shot(play(write(file, tiles([0, 1])), ground="hero"))
    assert (image.getpixel((0, 0)), cell(image, 1)) == (RED, tile_picture(1))
    image = shot(play(write(file, tiles([0]), backgroundcolor="#ff102030"), ground="hero"))
    assert image.getpixel((0, 0)) == (16, 32, 48)


def test_layers_cover_the_prefabs_below_them_and_not_those_above(file):
    layers = tiles([1, 0, 0]), tiles([HERO, HERO, 0]), tiles([0, 2, 0])
    image = shot(play(write(file, *layers)))
    assert (image.getpixel((0, 0)), cell(image, 1)) == (RED, tile_picture(2))
    image = shot(play(write(file, tiles([WALL, 0]), tiles([2, 2]), tiles([0, HERO]))))
    assert (cell(image, 0), image.getpixel((4, 0))) == (tile_picture(2), RED)


def test_a_foreground_covers_what_the_game_spawns(file):
    for foreground, expected in ((True, tile_picture(1).getpixel((0, 0))), (False, RED)):
        sim = play(write(file, tiles([1], properties=properties(foreground=foreground))))
        sim.world.spawn(Sprite("hero"), Position(2, 2))
        assert shot(sim).getpixel((0, 0)) == expected


@pytest.mark.parametrize("layer", [tiles([SPIKES, 0]), objects({"gid": SPIKES, "y": 4})])
def test_a_prefab_with_no_picture_shows_its_tile_wherever_it_goes(file, layer):
    sim = play(write(file, layer, width=2, height=1))
    assert cell(shot(sim), 0) == tile_picture(SPIKES)
    sim.world.add(spikes := sim.find("spikes")[0], Position(6, 2))
    assert (shot(sim).getpixel((1, 1)), cell(shot(sim), 1)) == (BLACK, tile_picture(SPIKES))
    sim.world.despawn(spikes)
    assert shot(sim).getbbox() is None


def test_the_tile_of_a_prefab_with_a_sprite_is_not_drawn(file):
    sim = play(write(file, tiles([COIN, 1])))
    sim.world.despawn(sim.find("coin")[0])
    assert cell(shot(sim), 0).getbbox() is None


def test_animated_tiles_keep_time_with_the_ticks(file):
    frames = [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 50}]
    quick = [{"tileid": 3, "duration": 50}, {"tileid": 4, "duration": 50}]
    tileset = sheet({"id": 0, "animation": frames}, {"id": 1, "animation": quick})
    sim = play(write(file, tiles([1, 2, 0]), objects({"gid": 1, "x": 8, "y": 4}), tilesets=[tileset]), tick_rate=20)
    for slow, fast in zip([2, 2, 3] * 3, [4, 5] * 4, strict=False):
        assert [cell(shot(sim), col) for col in range(3)] == list(map(tile_picture, (slow, fast, slow)))
        sim.step()


def test_tiles_are_scaled_to_the_modes_cells(file):
    level = write(file, tiles([1, 2]))
    doubled = SHEET.crop((0, 0, 8, 4)).convert("RGB").resize((16, 8), Image.Resampling.NEAREST)
    assert shot(play(level, grid=Grid(1, 1, 8, 8))) == doubled


def test_a_view_lays_out_only_the_tiles_in_sight_and_a_layer_is_one_entity(file):
    rows = [[1 + (col + row) % 4 for col in range(100)] for row in range(100)]
    rows[50][50] = HERO
    sim = play(write(file, tiles(*rows)), view=(5, 5))
    frame = sim.frame()
    assert (len(sim.world.entities()), len(frame.things), len(frame.figures)) == (2, 2, 25)
    assert cell(shot(sim), 1) == tile_picture(rows[48][49])


def test_a_layer_with_parallax_scrolls_by_its_factor(file):
    """As in Tiled, it is in place when the origin is at the centre of the view."""
    row = [0] * 20
    sky = tiles([*row[:5], 1, *row[6:]], parallaxx=0.5)
    sim = play(write(file, sky, tiles([*row[:10], HERO, *row[11:]]), parallaxoriginx=2), view=(9, 1))
    (tile,) = [each for each in sim.frame().figures if each.art.name != "hero"]
    assert tile.x == 22 + (42 - 2) / 2


def test_an_image_repeats_across_the_view(file):
    image = shot(
        play(write(file, {"type": "imagelayer", "image": "sheet.png", "repeatx": True, "offsetx": 4}, width=40))
    )
    assert [cell(image, col) for col in (0, 1, 37)] == list(map(tile_picture, (4, 1, 1)))
    assert cell(image, 0, 3).getbbox() is None


def test_text_shows_in_its_colour_and_its_box(file):
    text = {"x": 10, "y": 20, "width": 60, "height": 12, "text": {"text": "Hi", "color": "#ff0000", "halign": "right"}}
    image = shot(play(write(file, objects(text), width=20, height=10)))
    left, top, right, bottom = image.getbbox()
    assert (left > 50, top >= 20, right, bottom <= 32) == (True, True, 70, True)
    assert {colour for _, colour in image.getcolors()} == {RED, BLACK}


def test_tiles_can_be_fitted_to_the_grid_and_cut_from_an_image(file):
    noise(20, 20).save(file.parent / "big.png")
    tile = {"id": 0, "image": "big.png", "x": 2, "y": 4, "width": 2, "height": 1}
    tileset = {"firstgid": 1, "tiles": [tile], "tilerendersize": "grid", "fillmode": "preserve-aspect-fit"}
    image = shot(play(write(file, tiles([1]), tilesets=[tileset])))
    assert image.getbbox() == (0, 1, 4, 3)
    assert image.getpixel((3, 1)) == noise(20, 20).getpixel((3, 4))[:3]


def _grid(*gids):
    return [[gids[(3 * row + col) % len(gids)] for col in range(8)] for row in range(6)]


_TALL = {"firstgid": 1, "name": "tall", "tilewidth": 6, "tileheight": 10, "image": "big.png", "margin": 1, "spacing": 2}
_LOOSE = {"firstgid": 1, "name": "loose", "tilewidth": 16, "tileheight": 12}
_LOOSE["tiles"] = [{"id": 0, "image": "sheet.png"}, {"id": 5, "image": "small.png"}]
_TURNED = [{"gid": 1 | ACROSS, "x": 8, "y": 10, "width": 8, "height": 12, "rotation": 90}, {"gid": 2, "x": 10, "y": 13}]
_IMAGE = {"type": "imagelayer", "name": "Image", "image": "big.png", "offsetx": 3, "offsety": 2}

LIKE_TILED = {
    "tall tiles, flipped": ([tiles(*_grid(0, 0, *(2 | each for each in FLIPS)))], {"tilesets": [_TALL]}),
    "tile offset": ([tiles(*_grid(1, 0, 2))], {"tilesets": [_TALL | {"tileoffset": {"x": -3, "y": 2}}]}),
    **{
        order: ([tiles(*_grid(1, 2, 3, 4, 5))], {"tilesets": [_TALL], "renderorder": order})
        for order in ("right-up", "left-down", "left-up")
    },
    "collection": ([tiles(*_grid(0, 0, 0, 0, 1, 0, 6))], {"tilesets": [_LOOSE]}),
    "transparent colour": ([tiles(*_grid(2)), tiles(*_grid(1))], {"tilesets": [sheet(transparentcolor="#250000")]}),
    "groups": (
        [
            tiles(*_grid(1, 2)),
            group(group(tiles(*_grid(3, 0), offsetx=1, opacity=0.8), tintcolor="#80ff40"), opacity=0.5, offsety=2),
            group(tiles(*_grid(4)), visible=False),
        ],
        {},
    ),
    "image layer": ([tiles(*_grid(1)), _IMAGE | {"opacity": 0.5, "tintcolor": "#ff8000"}], {}),
    "objects": ([tiles(*_grid(0)), objects(*_TURNED[::-1], {"gid": 3, "x": 9, "y": 9, "visible": False})], {}),
    "objects in their own order": ([tiles(*_grid(0)), objects(*_TURNED[::-1], draworder="index")], {}),
    **{
        f"aligned {side}": (
            [tiles(*_grid(0)), objects({"gid": 1, "x": 16, "y": 12, "width": 8, "height": 8, "rotation": 180})],
            {"tilesets": [sheet(objectalignment=side, tileoffset={"x": 1, "y": -1})]},
        )
        for side in ("topleft", "center", "right", "bottom")
    },
}


@pytest.mark.parametrize("name", LIKE_TILED)
def test_it_matches_tileds_own_picture(require, tmp_path, name):
    require("tmxrasterizer")
    noise(30, 30, 7).save(tmp_path / "big.png")
    noise(3, 5, 9).save(tmp_path / "small.png")
    layers, fields = LIKE_TILED[name]
    ours = shot(play(file := write(tmp_path / "map.tmx", *layers, **fields)))
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(tmp_path)}
    command = ["tmxrasterizer", "--no-smoothing", file, tmp_path / "theirs.png"]
    subprocess.run(command, env=offscreen, check=True, capture_output=True, timeout=60)
    theirs = Image.new("RGBA", ours.size, "black")
    with Image.open(tmp_path / "theirs.png") as image:
        theirs.alpha_composite(image.convert("RGBA"))
    assert ours.getbbox()
    assert max(high for _, high in ImageChops.difference(ours, theirs.convert("RGB")).getextrema()) <= 3
