from dataclasses import replace
from itertools import pairwise

import pytest

import engine
from engine import Grid, Plugin, Position, Progress, Score, Sprite, shake, show_sparks
from engine.game.setup import Setup
from engine.loader.discovery import installed_games
from engine.media import font
from engine.render.board.status import paint_status
from engine.render.compose import compose, natural_size
from engine.render.picture import Inset, Pen
from engine.render.raster.image import render
from engine.render.view import Page, Row, View
from engine.shell import Shell
from engine.testing import scene

SIZES = [(340, 284), (1020, 852), (1921, 1079), (700, 1500), (100, 90)]
SETUPS = [Setup(game, mode) for game in installed_games() for mode in game.modes]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("mode", ["arcade", "classic"])
def test_the_whole_board_shows_in_its_own_aspect_and_the_pointer_maps_onto_it(size, mode):
    sim = engine.start("centipede", mode)
    picture = compose(View(sim.frame()), *size)
    x, y, width, height = picture.batches[-1].clip
    assert 0 <= x < x + width <= size[0]
    assert 0 <= y < y + height <= size[1]
    assert picture.on_playfield(x, y) == (0, 0)
    assert picture.on_playfield(x + width, y + height) == pytest.approx(sim.size, rel=0.01)


@pytest.mark.parametrize("size", SIZES[:-1])
def test_every_pixel_of_a_sprite_is_a_whole_square(size):
    sim = engine.start("centipede")
    sim.world.spawn(Sprite("spider"), Position(50.3, 60.77))
    (crowd,) = compose(View(sim.frame()), *size).batches[-1].stamps
    stamps = list(crowd.stamps())
    (scale,) = {each.rect.width / each.bitmap.width for each in stamps}
    assert {each.rect.height / each.bitmap.height for each in stamps} == {scale} == {int(scale)}


def test_a_sprite_is_cut_off_at_the_edge_of_the_playfield():
    sim = engine.start("centipede", seed=0)
    before = render(compose(View(sim.frame()), 400, 300))
    sim.world.spawn(Sprite("spider"), Position(-9, 100))
    assert render(compose(View(sim.frame()), 400, 300)) == before


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup.game.name} {setup.mode.name}")
def test_the_instructions_fit_their_box_at_full_size(setup):
    _, box, *writing = compose(Shell(setup).view(), 680, 568).batches[-1].stamps
    assert box.rect.width == 660
    assert all(box.rect.contains(x, y) and box.rect.contains(x + w, y + h) for _, (x, y, w, h), *_ in writing)


def test_each_row_is_a_button_and_a_value_has_one_for_each_way():
    shell = Shell([game for game in installed_games() if game.name == "centipede"])
    for key in "enter", "down", "enter":
        shell.press(key)
    picture = compose(shell.view(), 680, 568)
    found = {(button.row, button.step) for button in (picture.button_at(*each.rect[:2]) for each in picture.buttons)}
    assert found == {(row, 1) for row in range(7)} | {(2, -1), (3, -1)}


def test_the_font_has_latin_greek_cyrillic_and_punctuation_and_a_box_for_the_rest():
    box = font.spell("日")
    alphabets = [
        [chr(code) for code in range(33, 127)],
        "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßāăąćčďđēėęěğıłńňőœřśşšťůűźżž“”‘’„«»–—¿¡€£°",
        "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ",
    ]
    for letters in alphabets:
        assert len({font.spell(each) for each in letters} - {box}) == len(letters)
    assert box[0] not in font.spell("".join(alphabets[1:]).upper())
    assert font.spell("é") == font.spell("e\u0301")


@pytest.mark.parametrize("digits", [1, 5, 7, 9])
@pytest.mark.parametrize(
    "mode",
    [(game, mode.name) for game in installed_games() for mode in game.modes],
    ids=lambda each: f"{each[0].name} {each[1]}",
)
def test_no_readouts_overlap_or_leave_the_picture(mode, digits):
    sim = engine.start(*mode)
    sim.world[Score].points, sim.world[Progress].lives = int("8" * digits), 7
    width, _ = natural_size(View(sim.frame()))
    paint_status(pen := Pen([], 0, 0, 1), sim.frame().status, width, 0)
    edges = [edge for stamp in pen.stamps for edge in (stamp.rect.x, stamp.rect.x + stamp.rect.width)]
    assert [0, *edges, width] == sorted([0, *edges, width])
    assert sum(stamp.bitmap == font.spell("8")[0].bitmap for stamp in pen.stamps) == digits


@pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup.game.name} {setup.mode.name}")
def test_the_3d_view_narrows_into_the_distance_and_maps_the_pointer_back(setup):
    frame = engine.Simulation(setup).frame()
    projection, (width, height) = compose(View(frame), 1020, 852, tilted=True).projection, frame.size
    corners = [(x + frame.corner[0], y + frame.corner[1]) for y in (0, height) for x in (0, width)]
    far_left, far_right, near_left, near_right = places = [projection.to_screen(*corner)[:2] for corner in corners]
    assert 0 <= near_left[0] < far_left[0] < far_right[0] < near_right[0] <= 1020
    assert 0 < far_left[1] < near_left[1] < 852
    assert [projection.to_playfield(*place) for place in places] == [pytest.approx(each, abs=1e-6) for each in corners]


def test_sparks_fly_apart_and_calm_turns_off_shake_and_flash():
    sim = scene("centipede", "....\n....\n...A")
    shake(sim.world, 3)
    show_sparks(sim.world, "spider", Position(16, 12), count=9)
    jolt, sparks = sim.frame().effects

    def stamps(effect, run, **options):
        return compose(View(sim.frame(), (replace(effect, progress=run),), **options), 400, 300).batches[-1].stamps

    still = compose(View(sim.frame()), 400, 300).batches[-1].stamps
    assert stamps(jolt, 0.1, calm=True) == still
    assert (stamps(jolt, 0.1)[0] != still[0], len(stamps(jolt, 0.1))) == (True, 2)
    assert [len({each.rect[:2] for each in stamps(sparks, run)[1].stamps()}) for run in (0, 0.5)] == [2, 9]


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080), (1170, 1700), (345, 290)], ids=str)
def test_a_fitted_board_fills_its_room_and_the_pointer_maps_onto_it(size):
    sim = engine.start("bricks")
    picture = compose(View(sim.frame()), *size, fit=True)
    (inset,) = (each for each in picture.batches if isinstance(each, Inset))
    assert max(inset.rect.width / size[0], inset.rect.height / size[1]) > 0.94
    x, y, width, height = picture.projection.field
    assert picture.on_playfield(x + width, y + height) == pytest.approx(sim.size, rel=0.01)


@pytest.mark.parametrize("width", [401, 533, 800, 1001])
def test_between_whole_scales_columns_are_even_and_sharp_and_tiles_have_no_seams(sandbox, width):
    plugin = Plugin("stripes")
    plugin.sprite("tile", pixels="\n".join(["wk" * 5] * 5 + ["w" * 10] * 5))
    picture = compose(View(sandbox(plugin, ground="tile", grid=Grid(20, 2, 10, 10)).frame()), width, 600, fit=True)
    image, (x, y, across, down) = render(picture).convert("L"), picture.projection.field
    stripes, plain = (
        [image.getpixel((col, y + down * at // 8)) for col in range(x + 2, x + across - 2)] for at in (1, 3)
    )
    assert len(set(plain)) == 1
    scale, white, black = width / 202, plain[0], min(stripes)
    ends = [round((number + 0.5) * scale) - 2 for number in range(1, 198, 2)]
    inks = [sum(level - black for level in stripes[start:end]) / (white - black) for start, end in pairwise(ends)]
    assert max(abs(ink - scale) for ink in inks) < 0.3  # by nearest neighbour, they would differ by a whole pixel
    assert sum(black < level < white for level in stripes) <= 200  # at most one blended pixel for each edge


def overlap(one, other):
    return all(one[at] < other[at] + other[at + 2] and other[at] < one[at] + one[at + 2] for at in (0, 1))


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080), (1170, 1700), (340, 284)], ids=str)
@pytest.mark.parametrize("game", ["bricks", "maze"])
def test_no_closing_page_message_or_notice_lies_on_the_board(game, size):
    frame = engine.start(game).frame()
    scores = tuple((f"{place}. ABC", "12,345") for place in range(10))
    closing = Page("Game over", (Row("Try again"),) * 5, 0, ("It got you.",), aside=True, scores=scores)
    views = [
        View(frame, page=closing),
        View(replace(frame, message=("Level 2", "Get ready"))),
        View(frame, notice="Word " * 40),
    ]
    for view in views:
        picture = compose(view, *size, fit=True)
        is_board = [isinstance(each, Inset) or each.clip == picture.projection.field for each in picture.batches]
        board = is_board.index(True)
        above = [stamp.rect for batch in picture.batches[board + 1 :] for stamp in batch.stamps]
        assert above
        assert not any(overlap(rect, picture.projection.field) for rect in above)
