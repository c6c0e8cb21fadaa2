from dataclasses import replace

import pyte
import pytest
from wcwidth import wcswidth

import engine
from engine import GridCell, Plugin, Position, Sprite
from engine.frame.figures import Look
from engine.game.setup import Setup
from engine.loader.discovery import installed_games
from engine.render.view import Page, Row, View
from engine.shell import Shell
from engine.terminal.ansi import changes
from engine.terminal.canvas import Style
from engine.terminal.compose import compose
from engine.terminal.glyphs import tile_of
from engine.testing import picture, scene

SETUPS = [Setup(game, mode, seed=1) for game in installed_games() for mode in game.modes]
every_mode = pytest.mark.parametrize("setup", SETUPS, ids=lambda setup: f"{setup.game.name} {setup.mode.name}")
COLOUR, PLAIN, ASCII = Style(), Style(colour=False), Style(unicode=False)


def board(sim, style=COLOUR, size=(80, 24)):
    return [line.strip() for line in compose(View(sim.frame()), style, *size).text().splitlines() if line.strip()]


def test_a_board_that_fits_has_two_columns_a_cell_inside_a_border():
    sim = scene("maze", "P#g\n.$F")
    assert board(sim)[1:] == ["┌──────┐", "│🙂██👺│", "│· 💰🚩│", "└──────┘"]
    assert board(sim, ASCII)[1:] == ["+------+", "|P ##g |", "|  $ F |", "+------+"]


def test_turn_based_centipede_fills_80_by_24_exactly():
    lines = board(engine.start("centipede", "turns"))
    assert (len(lines), lines[1]) == (24, "┌" + "─" * 78 + "┐")


def test_glyphs_face_the_way_that_their_sprites_do():
    assert board(scene("centipede", ">.<\nA.."))[2] == "│@>  <@│"
    assert picture("\n".join(board(scene("snake", "o\nv"), ASCII)[2:4])) == "|o |\n|v |"


@pytest.mark.parametrize(
    ("tile", "turns", "shown"), [("●▶", 0, "W>"), ("●▶", 1, "Wv"), ("◀●", 0, "<W"), ("▶▶", 0, "W "), ("●●", 0, "W ")]
)
def test_in_ascii_a_tile_with_one_arrow_keeps_it_beside_the_glyph(tile, turns, shown):
    mod = Plugin("wasp")
    mod.sprite("wasp", glyph="W", tile=tile, colour="gold", pixels="#.")
    sim = scene("maze", "P.", mods=[mod])
    sim.world.spawn(Sprite("wasp", turns=turns), GridCell(1, 0))
    assert board(sim, ASCII)[2] == f"|P {shown}|"


def test_a_creators_sprite_shows_with_no_line_written_for_the_terminal():
    plugin = Plugin("wasp")
    plugin.sprite("wasp", glyph="W", colour="gold", pixels="#.#\n.#.")
    sim = engine.start("centipede", seed=1, mods=[plugin])
    sim.world.spawn(Sprite("wasp"), GridCell(3, 1))
    assert board(sim, size=(62, 33))[3].startswith("│      W")
    cells = [cell for row in compose(View(sim.frame()), COLOUR, 80, 24).cells for cell in row]
    assert any((255, 215, 0) in (cell.ink, cell.paper) for cell in cells)


def test_a_ball_is_drawn_in_pixels_that_get_finer_with_the_terminal():
    def places(size):
        sim, seen = scene("bricks", "#" * 10, mode="classic"), set()
        for y in range(100, 300):
            sim.world.add(sim.find("ball")[0], Position(100, y))
            seen.add(compose(View(sim.frame()), PLAIN, *size).text())
        return len(seen)

    assert (places((80, 24)), places((120, 40))) == pytest.approx((23, 39), abs=1)


@every_mode
@pytest.mark.parametrize("style", [COLOUR, PLAIN, ASCII], ids=["colour", "plain", "ascii"])
@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=str)
def test_the_changes_alone_keep_a_terminal_showing_the_picture_with_rows_of_one_width(setup, style, size):
    sim, screen, shown = engine.Simulation(setup), pyte.Screen(*size), None
    stream = pyte.Stream(screen)
    for _ in range(4):
        canvas = compose(View(sim.frame()), style, *size)
        stream.feed(changes(shown, canvas))
        assert "\n".join(screen.display) == canvas.text()
        assert {wcswidth(line) for line in canvas.text().splitlines()} == {size[0]}
        assert changes(canvas, compose(View(sim.frame()), style, *size)) == ""
        shown = canvas
        sim.autoplay(7)


@every_mode
def test_at_80_by_24_the_instructions_show_whole(setup):
    view = Shell(setup).view()
    words = compose(view, COLOUR, 80, 24).text().replace("│", " ").split()
    assert set(" ".join([*view.page.text, *(" ".join(pair) for pair in view.page.keys)]).split()) <= set(words)


@every_mode
def test_each_kind_of_thing_has_a_shape_of_its_own_that_fits_a_cell(setup):
    art = {name: each for plugin in setup.plugins for name, each in plugin.art.items()}
    prefabs = engine.Simulation(setup).world.prefabs.values()
    names = {parts[Sprite].name for parts in prefabs if Sprite in parts}
    assert len({tile_of(Look(art[name]), unicode=True) or art[name].glyph for name in names}) == len(names)
    assert len({art[name].glyph for name in names}) == len(names)
    assert all(wcswidth(tile) <= 2 for each in art.values() for tile in each.tiles)


def test_in_ascii_a_wide_creature_keeps_to_its_cell():
    assert board(scene("centipede", ".*.s\nA...", mode="turns"), ASCII)[2] == "|  *   s |"


def test_without_colour_bricks_keep_their_seams():
    assert board(scene("bricks", "#" * 10), PLAIN, (120, 40))[1].count("█ ") == 10


@pytest.mark.parametrize("tile", ["👍🏽", "👨‍👩‍👧", "🇩🇪", "❤️", "🏴󠁧󠁢󠁷󠁬󠁳󠁿"])
def test_an_emoji_of_several_parts_takes_one_cell_and_the_row_stays_straight(tile):
    mod = Plugin("skin")
    mod.sprite("coin", glyph="$", colour="gold", pixels="#", tile=tile)
    canvas = compose(View(scene("maze", "P$.F", mods=[mod]).frame()), Style(), 80, 24)
    assert tile in canvas.text()
    assert {wcswidth(row) for row in canvas.text().splitlines()} == {80}


def test_a_whole_level_that_is_too_wide_gets_one_column_to_a_cell():
    frame = scene("maze", "P#" + "." * 56 + "$F").frame(view=(60, 1))
    assert f"|P#{' ' * 56}$F|" in compose(View(frame, overview=True), ASCII, 80, 24).text()


@pytest.mark.parametrize("game", ["centipede", "maze", "snake", "bricks"])
def test_at_80_by_24_a_message_a_notice_and_a_closing_page_cover_none_of_the_board(game):
    frame = engine.start(game, seed=1).frame()
    closing = Page("Game over", (Row("Try again"),), 0, ("It got you.",), aside=True)
    views = {
        "Get ready": View(replace(frame, message=("Level 2", "Get ready"))),
        "Sound off.": View(frame, notice="Sound off."),
        "Word": View(frame, notice="Word " * 30),
        "It got you.": View(frame, page=closing),
    }
    for words, view in views.items():
        canvas = compose(view, ASCII if game == "maze" else COLOUR, 80, 24)
        x, y, width, height = canvas.board[0]
        on_the_board = ("".join(cell.text for cell in row[x : x + width]) for row in canvas.cells[y : y + height])
        assert words in canvas.text()
        assert not any(words[:3] in line for line in on_the_board)
